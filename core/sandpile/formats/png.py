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
from core.drawing import channels
from core.sandpile.formats.document import document_parts, read_document
from core.sandpile.model.checks import Counts
from core.sandpile.pictures.pages import Page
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


def png_parts(
    page: Page, counts: Counts, carried: Sand | None, progress: Progress
) -> Iterator[bytes]:
    """The bytes of the file, a piece at a time. `carried` is what it will open as."""
    yield PNG_MAGIC
    checksum = 0
    for kind, body in _picture_chunks(page, counts, part_of(progress, 0, 0.8)):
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
    page: Page, counts: Counts, progress: Progress
) -> Iterator[tuple[bytes, bytes]]:
    picture, (width, height) = page.picture, page.pixels
    is_packed = picture.is_flat and len(picture.colours) <= 16  # two pixels to a byte
    depth_and_kind = 4 if is_packed else 8, 3 if picture.is_flat else 6  # indexed, or RGBA
    yield b"IHDR", struct.pack(">IIBBBBB", width, height, *depth_and_kind, 0, 0, 0)
    yield _SIGNATURE[:4], _SIGNATURE[4:]
    if page.millimetres:
        per_metre = round(1000 * width / (page.size.real * page.millimetres))
        yield b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)
    if picture.is_flat:
        colours = channels([*picture.colours[:-1], page.ground])
        yield b"PLTE", colours[:, :3].tobytes()
        if not colours[: -1 if page.is_covered else None, 3].all():
            yield b"tRNS", colours[:, 3].tobytes()
    # Pillow cannot write a PNG row by row, and the largest picture would take 4 GiB as a whole.
    packer, last = zlib.compressobj(6 if width * height <= _QUICK_ABOVE_PIXELS else 3), None
    for done, row in enumerate(page.pixel_rows(counts, part_of(progress, 0, 0))):
        if row is last:
            line = _UP_FILTER + bytes(-(-row.size // (1 + is_packed)))
        elif is_packed:
            pairs = row[::2] * np.uint8(16)
            pairs[: len(row) // 2] |= row[1::2]
            line = _NO_FILTER + pairs.tobytes()
        else:
            line = _NO_FILTER + row.tobytes()
        if body := packer.compress(line):
            yield b"IDAT", body
        last = row
        progress(done / height)
    yield b"IDAT", packer.flush()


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
