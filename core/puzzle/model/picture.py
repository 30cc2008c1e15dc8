"""A picture that was cut into a puzzle, and which part of it each piece carries."""

import io
from dataclasses import dataclass

from core.base.errors import SandsawError
from core.puzzle.model.layout import Layout, Size
from core.puzzle.model.outlines import Cell

MAX_PICTURE_SIDE = 4096


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A PNG or JPEG image of `pixels` (width, height), whole and upright on `layout`."""

    data: bytes
    pixels: tuple[int, int]
    layout: Layout


def cell_for(pixels: tuple[int, int] | None, size: Size, *, rotate: bool) -> Cell:
    """The shape of the pieces, with or without a picture, scaled so that the shorter side is 1."""
    if rotate or pixels is None:
        return Cell(turnable=rotate)
    across, down = pixels[0] / size[0], pixels[1] / size[1]
    return Cell(across / min(across, down), down / min(across, down))


def checked_pixels(data: bytes, longest: int = MAX_PICTURE_SIDE) -> tuple[int, int]:
    """The size of a PNG or JPEG image, which must be within the limit and decode to its end."""
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    kind = PngImageFile if data.startswith(b"\x89PNG") else JpegImageFile
    try:
        with kind(io.BytesIO(data)) as image:
            width, height = image.size
            if max(width, height) <= longest:
                image.load()
                return width, height
    except Exception as error:  # Pillow has no one error type for damaged images
        raise SandsawError("Its picture cannot be decoded.") from error
    raise SandsawError(
        f"Its picture of {width:,}×{height:,} pixels is past the limit of {longest:,} a side."
    )
