"""The `.sandpile` document: a board and its sand, settled or not. See docs/internals.

Each version has a struct for its header. Sand is written in the oldest version that holds it, so
that older programs can read it too.
"""

import json
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, convert, to_builtins

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress, chunks
from core.sandpile.boards.data import GraphData
from core.sandpile.chips import DollarGame
from core.sandpile.formats.graphs import packing
from core.sandpile.model.board import Board, painted_sinks
from core.sandpile.model.checks import Counts, checked_size
from core.sandpile.model.graph import Graph, any_graph, drawn_graph
from core.sandpile.piles.sand import Chance, Sand
from core.sandpile.rules import rule_named
from core.text import check_version

_FIRST_LINES = re.compile(rb'SANDPILE (\d{1,9})\n(\{"[^\n]{0,500})\n?')
_DAMAGED = "This pile document is damaged or cut short."


class _GridHead(Struct, forbid_unknown_fields=True):
    width: int
    height: int
    neighbours: int
    wrap: bool
    outline: str
    sinks: bool
    bits: Annotated[int, Meta(ge=1, le=MAX_GRAINS.bit_length())]


class _RandomHead(Struct, forbid_unknown_fields=True):
    rule: str
    seed: int
    sand: Annotated[int, Meta(ge=0)]


class _WaitingHead(Struct, forbid_unknown_fields=True):
    waits: bool


class _GameHead(Struct, forbid_unknown_fields=True):
    moves: Annotated[int, Meta(ge=0)]


_VERSIONS: list[type[Struct]] = [_GridHead, packing.GraphHead, _RandomHead, _WaitingHead, _GameHead]
VERSION = len(_VERSIONS)


def is_document(data: bytes) -> bool:
    """Whether the bytes start as a document does, and not as a pile titled "SANDPILE 2"."""
    return bool(_FIRST_LINES.match(data))


def document_parts(sand: Sand, progress: Progress) -> Iterator[bytes]:
    """The bytes of the document, a piece at a time."""
    if isinstance(sand, DollarGame):
        yield _first_lines(_GameHead(sand.moves))
    elif not sand.rule.has_group:
        inner = b"".join(document_parts(Sand(sand.raw_heights, sand.board), progress))
        yield _first_lines(_RandomHead(sand.rule.name, sand.chance.seed, len(inner))) + inner
        parts = chunks(len(sand.turns), progress, cells=8)
        yield from _deflated(sand.turns[part].astype("<i8").tobytes() for part in parts)
        return
    if sand.waits and not sand.board.problem:
        yield _first_lines(_WaitingHead(waits=True))
    if isinstance(sand.board, Graph):
        head, content = packing.packed(sand.raw_heights, sand.board)
        yield _first_lines(head)
        yield from _deflated(content[part] for part in chunks(len(content), progress, cells=1))
    elif isinstance(sand.board, Board):
        yield from _grid_parts(sand.raw_heights, sand.board, progress)


def read_document(data: bytes, progress: Progress) -> Sand:
    head, rest = _head(memoryview(data))
    if isinstance(head, _GameHead):
        chips, graph = _read_graph(*_head(rest), progress)
        return DollarGame(DollarGame.on(any_graph(graph), chips).divisor, head.moves)
    if isinstance(head, _WaitingHead):
        drawn = _read_sand(*_head(rest), progress)
        return Sand(drawn.raw_heights, drawn.board, waits=True)
    if not isinstance(head, _RandomHead):
        return _read_sand(head, rest, progress)
    sand, rule = _read_sand(*_head(rest[: head.sand]), progress), rule_named(head.rule)
    turns = np.frombuffer(_inflated(rest[head.sand :], 8 * sand.raw_heights.size, progress), "<i8")
    is_misplaced = sand.board.problem or (rule.longest_line and sand.raw_heights.ndim != 2)
    if rule.has_group or is_misplaced or not 0 <= turns.min() <= turns.max() < 2**62:
        raise SandsawError(_DAMAGED)
    return Sand(sand.raw_heights, sand.board, Chance(rule, head.seed, turns))


def _first_lines(head: Struct) -> bytes:
    return f"SANDPILE {_VERSIONS.index(type(head)) + 1}\n{json.dumps(to_builtins(head))}\n".encode()


def _head(data: memoryview) -> tuple[Struct, memoryview]:
    if found := _FIRST_LINES.match(data):
        check_version("pile", version := int(found[1]), VERSION)
        with suppress(ValueError, RecursionError):
            return convert(json.loads(found[2]), _VERSIONS[version - 1]), data[found.end() :]
    raise SandsawError(_DAMAGED)


def _read_sand(head: Struct, stream: memoryview, progress: Progress) -> Sand:
    if isinstance(head, _GridHead):
        return _read_grid(head, stream, progress)
    grains, graph = _read_graph(head, stream, progress)
    return Sand(grains, drawn_graph(graph))


def _read_graph(head: Struct, stream: memoryview, progress: Progress) -> tuple[object, GraphData]:
    if isinstance(head, packing.GraphHead) and (
        found := packing.unpacked(head, _inflated(stream, head.layout.itemsize, progress))
    ):
        return found
    raise SandsawError(_DAMAGED)


def _grid_parts(heights: Counts, board: Board, progress: Progress) -> Iterator[bytes]:
    sinks, bits = painted_sinks(board), max(int(heights.max()).bit_length(), 1)

    def packed(rows: slice) -> bytes:
        planes = [np.packbits(heights[rows] & (1 << bit) != 0, axis=1) for bit in range(bits)]
        if sinks is not None:
            planes.append(np.packbits(sinks[rows], axis=1))
        return np.hstack(planes).tobytes()

    kind = board.neighbours, board.wrap, board.outline
    yield _first_lines(_GridHead(board.width, board.height, *kind, sinks is not None, bits))
    yield from _deflated(map(packed, chunks(board.height, progress, cells=board.width)))


def _read_grid(head: _GridHead, stream: memoryview, progress: Progress) -> Sand:
    width, height = checked_size(head.width, head.height)
    shape = height, head.bits + head.sinks, -(-width // 8)
    planes = np.frombuffer(_inflated(stream, math.prod(shape), progress), np.uint8).reshape(shape)
    heights = np.zeros((height, width), np.uint8 if head.bits <= 8 else np.int64)
    for rows in chunks(height, progress, cells=width):
        for bit in range(head.bits):
            plane = np.unpackbits(planes[rows, bit], axis=1, count=width)
            heights[rows] |= plane.astype(heights.dtype, copy=False) << bit
    sinks = np.unpackbits(planes[:, -1], axis=1, count=width) != 0 if head.sinks else None
    options = {key: getattr(head, key) for key in ("neighbours", "wrap", "outline")}
    return Sand(heights, Board(width, height, sinks=sinks, **options))


def _deflated(content: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(level=1)
    yield from map(packer.compress, content)
    yield packer.flush()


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
