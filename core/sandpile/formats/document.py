"""The `.sandpile` document: a board and its sand, settled or not. docs/formats.md defines it."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress, chunks
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board, painted_sinks
from core.sandpile.model.checks import Counts, checked_size, whole_number

DOCUMENT_MAGIC = b"SANDPILE "
VERSION = 1

_FIRST_LINE = re.compile(re.escape(DOCUMENT_MAGIC) + rb"(\d{1,9})\n")
_LONGEST_HEADER = 500
_KEYS = {"width", "height", "neighbours", "wrap", "outline", "sinks", "bits"}
_DAMAGED = "This pile document is damaged or cut short."


def is_document(data: bytes) -> bool:
    """Whether the bytes start as a document does, and not as a pile titled "SANDPILE 2"."""
    first_line = _FIRST_LINE.match(data)
    return bool(first_line and data.startswith(b'{"', first_line.end()))


def document_parts(heights: Counts, board: Board, progress: Progress) -> Iterator[bytes]:
    """The bytes of the document, a piece at a time."""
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
    yield b"%s%d\n%s\n" % (DOCUMENT_MAGIC, VERSION, json.dumps(header).encode())
    packer = zlib.compressobj(level=1)
    for rows in chunks(board.height, progress, cells=board.width):
        planes = [np.packbits(heights[rows] & (1 << bit) != 0, axis=1) for bit in range(bits)]
        if sinks is not None:
            planes.append(np.packbits(sinks[rows], axis=1))
        yield packer.compress(np.hstack(planes).tobytes())
    yield packer.flush()


def read_document(data: bytes, progress: Progress) -> Heap:
    header, start = _header(data)
    width, height = checked_size(header["width"], header["height"])
    bits = whole_number(header["bits"], "The bits of a cell", least=1, most=MAX_GRAINS.bit_length())
    planes = _planes(data, start, (height, bits + bool(header["sinks"]), -(-width // 8)), progress)
    heights = np.zeros((height, width), np.uint8 if bits <= 8 else np.int64)
    for rows in chunks(height, progress, cells=width):
        for bit in range(bits):
            plane = np.unpackbits(planes[rows, bit], axis=1, count=width)
            heights[rows] |= plane.astype(heights.dtype, copy=False) << bit
    sinks = np.unpackbits(planes[:, -1], axis=1, count=width) != 0 if header["sinks"] else None
    options = {key: header[key] for key in ("neighbours", "wrap", "outline")}
    return Heap(heights, Board(width, height, sinks=sinks, **options))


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
    if not isinstance(header, dict) or header.keys() != _KEYS:
        raise SandsawError(_DAMAGED)
    return header, first_line.end() + len(line) + 1


def _planes(
    data: bytes, start: int, shape: tuple[int, int, int], progress: Progress
) -> NDArray[np.uint8]:
    """Inflate no more than the header declares, and insist on exactly that much."""
    size = shape[0] * shape[1] * shape[2]
    unpacker, planes = zlib.decompressobj(), bytearray()
    stream = memoryview(data)[start:]
    with suppress(zlib.error):
        for part in chunks(len(stream), lambda _: progress(0), cells=64):  # a byte inflates to many
            planes += unpacker.decompress(stream[part], size + 1 - len(planes))
            if len(planes) > size or unpacker.unused_data:
                raise SandsawError(_DAMAGED)
    if len(planes) != size or not unpacker.eof:
        raise SandsawError(_DAMAGED)
    return np.frombuffer(planes, np.uint8).reshape(shape)
