"""PNG pictures that can carry their pile, so that they read back at any scale and palette.

After the picture come the pile's document, in private chunks, and a checksum of the picture: the
document is trusted only while the picture is the one that it was saved with.
"""

import struct
import zlib
from collections.abc import Iterator

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.formats.document import document_parts, read_document
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, grid_of
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import channels
from core.sandpile.pictures.pixels import blank_shade, colour_table, picture_size, pixel_rows
from core.sandpile.piles.sand import Sand

PNG_MAGIC = b"\x89PNG\r\n\x1a\n"

_SIGNATURE = b"tEXtSoftware\0Sandsaw"
_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
# A last letter in upper case tells editors to drop the chunk if they change the picture.
_DOCUMENT_CHUNK, _CHECKSUM_CHUNK = b"saND", b"saCK"
_MOST_CHUNKS = 2**16
_NO_FILTER, _UP_FILTER = b"\0", b"\2"
_QUICK_ABOVE_PIXELS = 2**22


def is_own_png(first_bytes: bytes) -> bool:
    return first_bytes.startswith(PNG_MAGIC) and _SIGNATURE in first_bytes[:64]


def shows_all(board: AnyBoard, scale: int) -> bool:
    """Whether a picture gives the whole board away in any case. A named board is no secret."""
    if not isinstance(board, Graph) or board.data.title:
        return True
    from core.sandpile.pictures.sheet import sheet_of

    return sheet_of(board).shows_all(scale)


def shown_part(pile: Sand, scale: int) -> Sand | None:
    """What a picture can carry and still tell no more than it shows."""
    if not shows_all(pile.board, scale):
        return None
    if not isinstance(pile.board, Graph) or pile.board.data.title:
        return pile
    from core.sandpile.pictures.sheet import as_pictured

    return Sand(pile.raw_heights, as_pictured(pile.board), pile.chance)


def png_parts(
    pile: Sand, carried: Sand | None, scale: int, palette: str, progress: Progress
) -> Iterator[bytes]:
    """The bytes of the file, a piece at a time. `carried` is what it will open as."""
    yield PNG_MAGIC
    checksum, shown, drawing = 0, pile.as_picture(), part_of(progress, 0, 0.8)
    for kind, body in _picture_chunks(shown.raw_heights, shown.board, scale, palette, drawing):
        yield _chunk(kind, body)
        if kind in _PICTURE_CHUNKS:
            checksum = zlib.crc32(body, checksum)
    if carried is not None:
        for body in filter(None, document_parts(carried, part_of(progress, 0.8, 1))):
            yield _chunk(_DOCUMENT_CHUNK, body)
        yield _chunk(_CHECKSUM_CHUNK, checksum.to_bytes(4))
    yield _chunk(b"IEND", b"")


def read_png(data: bytes, progress: Progress) -> Sand:
    document, checksum, saved_checksum = bytearray(), 0, None
    for kind, body in _chunks(data):
        if kind in _PICTURE_CHUNKS:
            checksum = zlib.crc32(body, checksum)
        elif kind == _DOCUMENT_CHUNK:
            document += body
        elif kind == _CHECKSUM_CHUNK:
            saved_checksum = int.from_bytes(body[:4])
        progress(0)
    if not document:
        raise SandsawError(
            "This PNG holds no pile: it was exported as a picture alone, or another program "
            "saved it. Sandsaw does not guess grains from colours."
        )
    if checksum != saved_checksum:
        raise SandsawError(
            "This PNG was edited after Sandsaw exported it, so it may no longer show its pile. "
            "Open the original export."
        )
    return read_document(bytes(document), progress)


def _picture_chunks(
    heights: Counts, board: AnyBoard, scale: int, palette: str, progress: Progress
) -> Iterator[tuple[bytes, bytes]]:
    width, height = picture_size(board, scale)
    depth_and_kind = (8, 6) if isinstance(board, Graph) else (4, 3)  # RGBA, or indexed
    yield b"IHDR", struct.pack(">IIBBBBB", width, height, *depth_and_kind, 0, 0, 0)
    yield _SIGNATURE[:4], _SIGNATURE[4:]
    if isinstance(board, Graph):
        from core.sandpile.pictures.raster import graph_pixels

        pixels = graph_pixels(heights, board, scale, palette, part_of(progress, 0, 0.5))
        lines: Iterator[bytes] = (_NO_FILTER + row.tobytes() for row in pixels)
        progress = part_of(progress, 0.5, 1)
    else:
        board = grid_of(board)
        colours = channels(colour_table(board, palette))
        yield b"PLTE", colours[:, :3].tobytes()
        if board.lattice.hexagonal or not colours[: blank_shade(board), 3].all():
            yield b"tRNS", colours[:, 3].tobytes()
        lines = _grid_lines(heights, board, scale)
    # Pillow cannot write a PNG row by row, and the largest picture would take 4 GiB as a whole.
    packer = zlib.compressobj(6 if width * height <= _QUICK_ABOVE_PIXELS else 3)
    for done, line in enumerate(lines):
        if body := packer.compress(line):
            yield b"IDAT", body
        progress(done / height)
    yield b"IDAT", packer.flush()


def _grid_lines(heights: Counts, board: Board, scale: int) -> Iterator[bytes]:
    last = None
    for row in pixel_rows(heights, board, scale):
        if row is last:
            yield _UP_FILTER + bytes(-(-len(row) // 2))
        else:
            pairs = row[::2] * np.uint8(16)
            pairs[: len(row) // 2] |= row[1::2]
            yield _NO_FILTER + pairs.tobytes()
        last = row


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def _chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    view, start = memoryview(data), len(PNG_MAGIC)
    for _ in range(_MOST_CHUNKS):
        end = start + 8 + int.from_bytes(view[start : start + 4])
        if zlib.crc32(view[start + 4 : end]).to_bytes(4) != view[end : end + 4]:
            break
        if (kind := data[start + 4 : start + 8]) == b"IEND":
            return
        yield kind, view[start + 8 : end]
        start = end + 4
    raise SandsawError("This PNG is damaged or cut short.")
