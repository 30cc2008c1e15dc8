"""Draws a film's frames, all of one size."""

import math
from typing import NamedTuple

from PIL import Image

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import channels
from core.sandpile.pictures.pixels import (
    checked_scale,
    colour_table,
    default_scale,
    picture_shades,
    picture_size,
)

MAX_FILM_SIDE = 4096

_MOST_PIXELS = 2048  # unless more are asked for
_DEFAULT_SIDE = 512
_FINE_SCALE = 97  # at which rows of hexagons are very nearly a whole number of pixels apart
_MOST_SAMPLES = 2_500_000  # for each frame of a graph


class Framing(NamedTuple):
    """One cell in every `stride` is drawn, `scale` pixels wide, and that is brought to `size`."""

    stride: int
    scale: int
    size: tuple[int, int]


def framing(board: AnyBoard, scale: int | None, side: int | None, noun: str = "film") -> Framing:
    """`side` is the longer one of the film, in pixels."""
    longest, stride = max(board.shape), 1
    if side is not None:
        if scale is not None:
            raise SandsawError("Give a film a size or a scale, not both.")
        side = whole_number(side, "The size of a film", least=2, most=MAX_FILM_SIDE)
        stride = max(longest // (2 * side), 1) if isinstance(board, Board) else 1
        true_shape = picture_size(board, _FINE_SCALE)  # small hexagons are drawn too tall
        zoom = side / max(true_shape)
        width, height = (max(round(each * zoom), 1) for each in true_shape)
        return Framing(stride, math.ceil(zoom * _FINE_SCALE), (width, height))
    if scale is not None:
        scale = checked_scale(board, scale)
        width, height = picture_size(board, scale)
        if max(width, height) > MAX_FILM_SIDE:
            raise SandsawError(
                f"At scale {scale} the {noun} would be {width:,}×{height:,} pixels, past the limit "
                f"of {MAX_FILM_SIDE:,} a side."
            )
    else:
        scale = default_scale(board, _DEFAULT_SIDE)
        if isinstance(board, Board):
            stride, scale = (
                -(-longest // _MOST_PIXELS),
                min(scale, max(_MOST_PIXELS // (longest + 1), 1)),
            )
    width, height = (-(-each // stride) for each in picture_size(board, scale))
    return Framing(stride, scale, (width, height))


class Camera:
    def __init__(self, board: AnyBoard, framed: Framing, palette: str, progress: Progress) -> None:
        self.board, self.framed, self.palette = board, framed, palette
        if isinstance(board, Graph):
            from core.sandpile.pictures.raster import Raster

            self._raster = Raster(board, framed.scale, palette, progress, _MOST_SAMPLES)

    def indexed(self, heights: Counts) -> Image.Image:
        """Of a grid, in its `colour_table` alone."""
        return self._shades(heights).resize(self.framed.size, Image.Resampling.NEAREST)

    def smooth(self, heights: Counts) -> Image.Image:
        """As RGBA."""
        is_grid = isinstance(self.board, Board)
        image = self._shades(heights).convert("RGBA") if is_grid else self._raster.image(heights)
        return image.resize(self.framed.size, Image.Resampling.HAMMING)

    def _shades(self, heights: Counts) -> Image.Image:
        board, (stride, scale, _) = self.board, self.framed
        assert isinstance(board, Board)
        image = Image.fromarray(picture_shades(heights, board, stride, scale))
        image.putpalette(channels(colour_table(board, self.palette)).tobytes(), "RGBA")
        return image
