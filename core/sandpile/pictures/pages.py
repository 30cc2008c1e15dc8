"""Pictures side by side, and a picture on its page."""

import math
import numbers
import reprlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.drawing import (
    MM_PER_INCH,
    Group,
    Item,
    Lazy,
    Sheet,
    Style,
    Text,
    channels,
    check_for_tex,
    fitting,
    orientations,
    paper_named,
)
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.pictures.palettes import CLEAR, TEXT_COLOUR
from core.sandpile.pictures.picture import MAX_PICTURE_SIDE, USUAL_SIDE, BoardPicture, on_white

USUAL_MARGIN_MM, USUAL_DPI, MAX_DPI = 15, 300, 2400

_SCREEN_DPI = 96
_WIDEST_HANDOUT_MM = 120


class Page(NamedTuple):
    """A picture in the middle of a page. In pixels it is drawn at `scale`, with a margin."""

    picture: BoardPicture
    scale: int
    size: complex  # in the picture's units
    pixels: tuple[int, int]
    millimetres: float  # to a unit, or 0 if only pixels were asked for

    @property
    def ground(self) -> str:
        """A margin is white, unless the palette asks for a clear ground."""
        cells = self.picture.colours[: -1 if self.picture.is_flat else None]
        return "#ffffff" * (self.size != self.picture.size and CLEAR not in cells)

    @property
    def is_covered(self) -> bool:
        """Whether squares fill it."""
        return self.size == self.picture.size and self.size.imag.is_integer()

    def pixel_rows(self, counts: Counts, progress: Progress) -> Iterator[NDArray[np.uint8]]:
        """As the picture gives them, with the margin."""
        rows = self.picture.pixel_rows(counts, self.scale, progress)
        inner = self.picture.pixel_size(self.scale)
        if inner == self.pixels:
            yield from rows
            return
        (width, height), is_flat, last = self.pixels, self.picture.is_flat, None
        ground = [len(self.picture.colours) - 1] if is_flat else channels([self.ground])
        blank = line = np.array(ground, np.uint8).repeat(width, 0)
        left, top = (width - inner[0]) // 2, (height - inner[1]) // 2
        yield from [blank] * top
        for row in rows:
            if row is not last:
                line, last = blank.copy(), row
                if self.ground and not is_flat:
                    row = np.asarray(on_white(Image.fromarray(row[None])).convert("RGBA"))[0]
                line[left : left + len(row)] = row
            yield line
        yield from [blank] * (height - inner[1] - top)

    def sheet(self, counts: Counts, progress: Progress) -> Sheet:
        items = Lazy(lambda: self.picture.items(counts, self.scale, progress))
        placed = Group(items, origin=(self.size - self.picture.size) / 2)
        unit = self.millimetres or self.scale
        # In pixels it is as large as the PNG, but for hexagons, which pixels make too tall.
        size = (
            self.size if self.millimetres or self.picture.is_flat else complex(*self.pixels) / unit
        )
        return Sheet(size, [placed], self.ground, "", unit, not self.millimetres)


class Format(NamedTuple):
    """How large a picture is: `scale` pixels to a cell, or all of a `paper` but for its margin."""

    scale: int | None = None
    paper: str | None = None
    margin: float | None = None  # millimetres
    dpi: int | None = None

    def page(self, picture: BoardPicture, kind: str) -> Page:
        """For a file with that extension."""
        dpi = (
            0
            if self.dpi is None
            else whole_number(self.dpi, "The resolution", least=1, most=MAX_DPI)
        )
        margin = USUAL_MARGIN_MM * (self.paper is not None) if self.margin is None else self.margin
        if not (isinstance(margin, numbers.Real) and 0 <= margin <= 1000):
            raise SandsawError(f"A margin is from 0 to 1,000 mm, not {reprlib.repr(margin)}.")
        if kind == ".tex":
            check_for_tex(picture.cell_count)
        if self.paper is not None:
            page = self._on_paper(picture, 2 * margin * (1 + 1j), dpi or USUAL_DPI)
        else:
            scale = picture.checked_scale(self.scale)
            unit = scale * MM_PER_INCH / (dpi or _SCREEN_DPI)
            if is_handout := kind in (".tex", ".pdf") and self.scale is None and not dpi:
                unit = min(
                    picture.handout_mm, fitting(picture.size, _WIDEST_HANDOUT_MM * (1 + 1.5j))
                )
            rim = 2 * margin / unit
            width, height = (side + round(rim * scale) for side in picture.pixel_size(scale))
            size = picture.size + rim * (1 + 1j)
            page = Page(
                picture, scale, size, (width, height), unit * bool(is_handout or dpi or margin)
            )
        if kind == ".png" and max(page.pixels) > MAX_PICTURE_SIDE:
            raise SandsawError(f"With its margin it would pass {MAX_PICTURE_SIDE:,} pixels a side.")
        return page

    def _on_paper(self, picture: BoardPicture, margins: complex, dpi: int) -> Page:
        """The resolution rises until a cell is a whole number of pixels, so that all are alike."""
        if self.scale is not None:
            raise SandsawError("Give a picture a paper or a scale, not both.")
        upright, wide = orientations(paper_named(self.paper))
        if margins.real >= upright.real:
            raise SandsawError(f"That margin leaves no room on {self.paper} paper.")
        paper = wide if picture.size.real > 1.05 * picture.size.imag else upright
        unit = fitting(picture.size, paper - margins)
        scale = min(math.ceil(unit * dpi / MM_PER_INCH), picture.largest_scale)
        pixels = paper / fitting(complex(*picture.pixel_size(scale)), paper - margins)
        return Page(picture, scale, paper / unit, (round(pixels.real), round(pixels.imag)), unit)


class StepsPicture(BoardPicture):
    """The steps of a cascade in rows, each over its number. Its counts are an array of steps."""

    def __init__(self, one: BoardPicture, steps: int) -> None:
        self._one, self.style = one, one.style
        self.colours = one.colours[: -1 if one.is_flat else None]
        self.handout_mm, self.cell_count = one.handout_mm, one.cell_count * steps
        self._type = max(one.size.real / 9, 0.4)
        self._card = complex(max(one.size.real, 4.5 * self._type), one.size.imag + 2 * self._type)
        self._pitch = self._card + self._type * (2.4 + 1j)
        most = max(round(math.sqrt(1.5 * steps * self._pitch.imag / self._pitch.real)), 4)
        rows = math.ceil(steps / most)
        self._columns = math.ceil(steps / rows)
        self.size = self._corner(rows * self._columns - 1) + self._card

    def items(self, counts: Counts, scale: float, progress: Progress) -> Iterator[Item]:
        pen, width = Style("caption", TEXT_COLOUR), self._card.real
        for step, heights in enumerate(counts):
            corner, share = self._corner(step), step / len(counts)
            items = self._one.items(heights, scale, part_of(progress, share, share))
            yield Group(items, f"step-{step}", corner + (width - self._one.size.real) / 2)
            foot = corner + complex(width / 2, self._card.imag - self._type)
            yield Text(f"Step {step}" if step else "Start", foot, self._type, pen)
            if step % self._columns:
                middle = corner + complex(-1.2 * self._type, self._one.size.imag / 2)
                yield Text("→", middle, 1.4 * self._type, pen._replace(name="step arrow"))

    def default_scale(self, side: int = USUAL_SIDE) -> int:
        return max(min(self._one.default_scale(side // 2), self.largest_scale), 1)

    def _corner(self, step: int) -> complex:
        row, column = divmod(step, self._columns)
        return complex(column * self._pitch.real, row * self._pitch.imag)
