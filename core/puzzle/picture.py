"""A picture that was cut into a puzzle, and which part of it each piece carries."""

import io
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.errors import SandsawError
from core.puzzle.outlines import Cell
from core.puzzle.solution import Outcome, Solution

MAX_PICTURE_SIDE = 4096

_PNG_MARK = b"\x89PNG"


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A PNG or JPEG image of `pixels` (width, height) that spans a board of `width`×`height`.

    Piece `i` carries place `places[i]`, which is `y * width + x`, and shows it upright after
    `turns[i]` clockwise quarter turns.
    """

    data: bytes
    pixels: tuple[int, int]
    width: int
    height: int
    places: tuple[int, ...]
    turns: tuple[int, ...]

    @property
    def media_type(self) -> str:
        return "image/png" if self.data.startswith(_PNG_MARK) else "image/jpeg"

    @cached_property
    def answer(self) -> Solution:
        """The board that makes the picture whole and upright."""
        return uncut(self.width, self.height, self.places, self.turns)


def uncut(width: int, height: int, places: tuple[int, ...], turns: tuple[int, ...]) -> Solution:
    """The board that pieces with these places and turns were cut from."""
    return Solution(Outcome.SOLVED, width, height, *by_place(places, turns))


def by_place(
    places: tuple[int, ...], turns: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Each piece's place and turns, turned into each place's piece and turns."""
    layout = np.argsort(places)
    return tuple(layout.tolist()), tuple(np.array(turns)[layout].tolist())


def picture_cell(pixels: tuple[int, int], width: int, height: int, *, rotate: bool) -> Cell:
    """The cell of a picture cut `width`×`height`, scaled so that its shorter side is 1."""
    if rotate:
        return Cell(turnable=True)
    across, down = pixels[0] / width, pixels[1] / height
    return Cell(across / min(across, down), down / min(across, down))


def checked_pixels(data: bytes) -> tuple[int, int]:
    """The size of a PNG or JPEG image, which must be within the limit and decode to its end."""
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    kind = PngImageFile if data.startswith(_PNG_MARK) else JpegImageFile
    try:
        with kind(io.BytesIO(data)) as image:
            width, height = image.size
            if max(width, height) <= MAX_PICTURE_SIDE:
                image.load()
                return width, height
    except Exception as error:  # Pillow has no one error type for damaged images
        raise SandsawError("Its picture cannot be decoded.") from error
    raise SandsawError(
        f"Its picture of {width:,}×{height:,} pixels is past the limit of "
        f"{MAX_PICTURE_SIDE:,} a side."
    )
