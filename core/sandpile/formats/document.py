"""The `.sandpile` document: a board and its sand, settled or not. docs/formats.md defines it."""

import json
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress, chunks
from core.sandpile.formats.graphs import packing
from core.sandpile.model.board import Board, painted_sinks
from core.sandpile.model.checks import Counts, checked_size, whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Chance, Sand
from core.sandpile.rules import rule_named

DOCUMENT_MAGIC = b"SANDPILE "
VERSION = 4
"""Sand is written in the oldest version that holds it, so that older programs can read it too."""

_FIRST_LINE = re.compile(re.escape(DOCUMENT_MAGIC) + rb"(\d{1,9})\n")
_LONGEST_HEADER = 500
_GRID_KEYS = {"width", "height", "neighbours", "wrap", "outline", "sinks", "bits"}
_RANDOM_KEYS = {"rule", "seed", "sand"}
_WAITING_KEYS = {"waits"}
_DAMAGED = "This pile document is damaged or cut short."


def is_document(data: bytes) -> bool:
    """Whether the bytes start as a document does, and not as a pile titled "SANDPILE 2"."""
    first_line = _FIRST_LINE.match(data)
    return bool(first_line and data.startswith(b'{"', first_line.end()))


def document_parts(sand: Sand, progress: Progress) -> Iterator[bytes]:
    """The bytes of the document, a piece at a time."""
    if not sand.rule.has_group:
        yield from _random_parts(sand, progress)
        return
    if sand.waits and not sand.board.problem:
        yield _first_lines(4, {"waits": True})
    if isinstance(sand.board, Graph):
        yield from _parts(2, *packing.packed(sand.raw_heights, sand.board, progress))
    elif isinstance(sand.board, Board):
        yield from _parts(1, *_packed_grid(sand.raw_heights, sand.board, progress))


def read_document(data: bytes, progress: Progress) -> Sand:
    header, start = _header(data)
    if header.keys() == _WAITING_KEYS:
        drawn = _read_sand(data[start:], progress)
        return Sand(drawn.raw_heights, drawn.board, waits=True)
    if header.keys() != _RANDOM_KEYS:
        return _read_sand(data, progress)
    end = start + whole_number(header["sand"], "The length of the sand")
    sand, rule = _read_sand(data[start:end], progress), rule_named(header["rule"])
    turns = np.frombuffer(
        _inflated(memoryview(data)[end:], 8 * sand.raw_heights.size, progress), "<i8"
    )
    is_misplaced = sand.board.problem or (rule.longest_line and sand.raw_heights.ndim != 2)
    if rule.has_group or is_misplaced or not 0 <= turns.min() <= turns.max() < 2**62:
        raise SandsawError(_DAMAGED)
    return Sand(sand.raw_heights, sand.board, Chance(rule, header["seed"], turns))


def _random_parts(pile: Sand, progress: Progress) -> Iterator[bytes]:
    sand = b"".join(document_parts(Sand(pile.raw_heights, pile.board), progress))
    turns = (
        pile.turns[part].astype("<i8").tobytes()
        for part in chunks(len(pile.turns), progress, cells=8)
    )
    parts = _parts(3, {"rule": pile.rule.name, "seed": pile.chance.seed, "sand": len(sand)}, turns)
    yield next(parts) + sand
    yield from parts


def _read_sand(data: bytes, progress: Progress) -> Sand:
    header, start = _header(data)
    if header.keys() in (_RANDOM_KEYS, _WAITING_KEYS):
        raise SandsawError(_DAMAGED)
    if header.keys() == _GRID_KEYS:
        return _read_grid(header, memoryview(data)[start:], progress)
    content = _inflated(memoryview(data)[start:], packing.layout_of(header).itemsize, progress)
    if (heap := packing.unpacked(header, content)) is None:
        raise SandsawError(_DAMAGED)
    return heap


def _first_lines(version: int, header: dict[str, Any]) -> bytes:
    return b"%s%d\n%s\n" % (DOCUMENT_MAGIC, version, json.dumps(header).encode())


def _parts(version: int, header: dict[str, Any], content: Iterable[bytes]) -> Iterator[bytes]:
    yield _first_lines(version, header)
    packer = zlib.compressobj(level=1)
    yield from map(packer.compress, content)
    yield packer.flush()


def _packed_grid(
    heights: Counts, board: Board, progress: Progress
) -> tuple[dict[str, Any], Iterator[bytes]]:
    sinks = painted_sinks(board)
    bits = max(int(heights.max()).bit_length(), 1)
    header = {
        "width": board.width,
        "height": board.height,
        "neighbours": board.neighbours,
        "wrap": board.wrap,
        "outline": board.outline,
        "sinks": sinks is not None,
        "bits": bits,
    }

    def packed(rows: slice) -> bytes:
        planes = [np.packbits(heights[rows] & (1 << bit) != 0, axis=1) for bit in range(bits)]
        if sinks is not None:
            planes.append(np.packbits(sinks[rows], axis=1))
        return np.hstack(planes).tobytes()

    return header, map(packed, chunks(board.height, progress, cells=board.width))


def _read_grid(header: dict[str, Any], stream: memoryview, progress: Progress) -> Sand:
    width, height = checked_size(header["width"], header["height"])
    bits = whole_number(header["bits"], "The bits of a cell", least=1, most=MAX_GRAINS.bit_length())
    shape = height, bits + bool(header["sinks"]), -(-width // 8)
    planes = np.frombuffer(_inflated(stream, math.prod(shape), progress), np.uint8).reshape(shape)
    heights = np.zeros((height, width), np.uint8 if bits <= 8 else np.int64)
    for rows in chunks(height, progress, cells=width):
        for bit in range(bits):
            plane = np.unpackbits(planes[rows, bit], axis=1, count=width)
            heights[rows] |= plane.astype(heights.dtype, copy=False) << bit
    sinks = np.unpackbits(planes[:, -1], axis=1, count=width) != 0 if header["sinks"] else None
    options = {key: header[key] for key in ("neighbours", "wrap", "outline")}
    return Sand(heights, Board(width, height, sinks=sinks, **options))


def _header(data: bytes) -> tuple[dict[str, Any], int]:
    first_line = _FIRST_LINE.match(data)
    if not first_line:
        raise SandsawError(_DAMAGED)
    if (version := int(first_line[1])) > VERSION:
        raise SandsawError(
            f"This pile was saved by a newer Sandsaw, in version {version} of the format; this "
            f"one reads up to version {VERSION}. Update Sandsaw to open it."
        )
    line = data[first_line.end() : first_line.end() + _LONGEST_HEADER].partition(b"\n")[0]
    try:
        header = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise SandsawError(_DAMAGED) from error
    keys = {2: packing.GRAPH_KEYS, 3: _RANDOM_KEYS, 4: _WAITING_KEYS}.get(version, _GRID_KEYS)
    if not isinstance(header, dict) or header.keys() != keys:
        raise SandsawError(_DAMAGED)
    return header, first_line.end() + len(line) + 1


def _inflated(stream: memoryview, size: int, progress: Progress) -> bytearray:
    """Inflate no more than the header declares, and insist on exactly that much."""
    unpacker, content = zlib.decompressobj(), bytearray()
    with suppress(zlib.error):
        for part in chunks(len(stream), lambda _: progress(0), cells=64):  # a byte inflates to many
            content += unpacker.decompress(stream[part], size + 1 - len(content))
            if len(content) > size or unpacker.unused_data:
                raise SandsawError(_DAMAGED)
    if len(content) != size or not unpacker.eof:
        raise SandsawError(_DAMAGED)
    return content
