"""An animated, lossless WebP. Pillow's own writer would hold the whole film, so it gets stills."""

import io
from collections.abc import Iterable
from typing import BinaryIO

from core.base.errors import SandsawError
from core.sandpile.films.camera import Camera
from core.sandpile.model.checks import Counts

_ANIMATION_AND_ALPHA, _NO_BLENDING = b"\x12\0\0\0", b"\x02"
_MOST_BYTES = 2**32 - 2


def write_webp(stream: BinaryIO, camera: Camera, frames: Iterable[tuple[Counts, int]]) -> None:
    """Frames come with their milliseconds."""
    size = b"".join((side - 1).to_bytes(3, "little") for side in camera.framed.size)
    start = stream.tell()
    stream.write(b"RIFF\0\0\0\0WEBP" + _chunk(b"VP8X", _ANIMATION_AND_ALPHA + size))
    stream.write(_chunk(b"ANIM", bytes(6)))  # a clear ground, and loops for ever
    for heights, duration in frames:
        still = io.BytesIO()
        camera.smooth(heights).save(still, "WEBP", lossless=True, method=1, quality=30)
        picture = still.getvalue()[still.getvalue().index(b"VP8L") :]
        place = bytes(6) + size + duration.to_bytes(3, "little")
        stream.write(_chunk(b"ANMF", place + _NO_BLENDING + picture))
        if stream.tell() - start > _MOST_BYTES:
            raise SandsawError("A WebP file cannot pass 4 GiB. Save the film as MP4.")
    length = stream.tell() - start - 8
    stream.seek(start + 4)
    stream.write(length.to_bytes(4, "little"))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)
