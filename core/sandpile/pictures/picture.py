"""What the picture of every kind of board answers for. A unit of length is about one cell."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.base.errors import SandsawError
from core.base.progress import Progress, chunks, no_progress
from core.drawing import Item, Sheet, sheet_image
from core.sandpile.boards.data import Numbers, Plane
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.pictures.faces import CellStyle, Face, face_items

MAX_PICTURE_SIDE = 65_536
MOST_FACES = 40_000
USUAL_SIDE = 1024  # pixels

Painter = Callable[[Counts], Image.Image]


class BoardPicture(ABC):
    """Its methods take `counts`: any whole number for each cell. `scale` is pixels to a unit."""

    size: complex
    cell_count: int
    style: CellStyle
    colours: list[str]  # those that its cells can take

    is_flat = False  # if so, each pixel is one of `colours`, and the last is for no cell
    most_side = 8192  # pixels, since the picture is held in memory whole
    handout_mm = 8.0  # a unit, in a document

    @abstractmethod
    def items(self, counts: Counts, scale: float, progress: Progress) -> Iterable[Item]: ...

    @abstractmethod
    def default_scale(self, side: int = USUAL_SIDE) -> int:
        """For about `side` pixels in all, or more if shapes and text need it."""

    def shown_board(self, scale: int) -> AnyBoard | None:
        """The board, as far as it could be copied from the picture with its sand, if at all."""
        return None

    def pixel_size(self, scale: int) -> tuple[int, int]:
        width, height = (
            math.ceil(round(side * scale, 3)) or 1 for side in (self.size.real, self.size.imag)
        )
        return width, height

    @property
    def largest_scale(self) -> int:
        return max(int(self.most_side / max(self.size.real, self.size.imag)), 1)

    def checked_scale(self, scale: int | None) -> int:
        if scale is None:
            return min(self.default_scale(), self.largest_scale)
        scale = whole_number(scale, "The scale", least=1, most=MAX_PICTURE_SIDE)
        width, height = self.pixel_size(scale)
        if max(width, height) > self.most_side:
            raise SandsawError(
                f"At scale {scale} the picture would be {width:,}×{height:,} pixels, past the "
                f"limit of {self.most_side:,} a side."
            )
        return scale

    def painter(self, scale: int, progress: Progress, *, is_film: bool = False) -> Painter:
        """What makes its pixels. It may do once whatever the counts leave alone."""
        return lambda counts: self._image(self.items(counts, scale, progress), scale, progress)

    def pixel_rows(self, counts: Counts, scale: int, progress: Progress) -> Iterator[NDArray[Any]]:
        """From the top, as RGBA, or as positions in `colours` if it is flat.

        A row that repeats the last one may be the same object.
        """
        return iter(np.asarray(self.painter(scale, progress)(counts)))

    def thinned(self, counts: Counts, stride: int) -> Image.Image:
        """Of a flat picture, a pixel for one cell in every `stride` each way."""
        raise NotImplementedError

    def small_image(self, counts: Counts, side: int) -> Image.Image:
        """About `side` pixels across, as RGBA."""
        return self.painter(self.default_scale(side), no_progress)(counts)

    def _image(self, items: Iterable[Item], scale: int, progress: Progress) -> Image.Image:
        return sheet_image(Sheet(self.size, items), scale, self.pixel_size(scale), progress)


def check_faces(count: int, noun: str) -> None:
    if count > MOST_FACES:
        raise SandsawError(
            f"Dots and numbers are drawn on up to {MOST_FACES:,} {noun}. Show this board in colour."
        )


def faces_at(
    places: Plane,
    keys: Iterable[NDArray[Any]],
    dress: Callable[..., tuple[Face, float]],
    scale: float,
    rim: float,
    progress: Progress,
) -> Iterator[Item]:
    """`dress` gives a face and its size from a cell's `keys`."""
    for values, cells in alike_cells(list(keys), progress):
        face, size = dress(*values)
        yield from face_items(face, places[cells], size, scale, rim)


def alike_cells(
    keys: list[NDArray[Any]], progress: Progress
) -> Iterator[tuple[list[Any], Numbers]]:
    """Values of `keys`, and some of the cells that have them, which can be drawn together."""
    order = np.lexsort(keys)
    for part in chunks(len(order), progress):
        changes = np.any([np.diff(each[order[part]]) for each in keys], axis=0)
        for cells in np.split(order[part], np.flatnonzero(changes) + 1):
            yield [each[cells[0]].item() for each in keys], cells


def on_white(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
