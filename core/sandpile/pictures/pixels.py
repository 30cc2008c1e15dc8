"""A pile as pixels, in squares or hexagons, and the size of the picture of any board."""

import io
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, grid_of
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import CLEAR, DEFAULT_PALETTE, channels, palette_named

MAX_PICTURE_SIDE = 4 * MAX_SIDE
_MAX_GRAPH_SIDE = 8192  # such a picture is held in memory whole

_DEFAULT_SIDE = 1024
_LARGEST_DEFAULT_SCALE = 64
_SMALLEST_HEXAGON = 6
_NOTEBOOK_SIDE, _NOTEBOOK_CELL = 480, 32

Shades = NDArray[np.uint8]
"""Positions in `colour_table`."""


def colour_table(board: Board, palette: str) -> list[str]:
    """A colour for each stable height, then for unstable cells, sinks and the blank margin."""
    chosen = palette_named(palette)
    return [*chosen.heights[board.threshold], chosen.unstable, chosen.sink, CLEAR]


def blank_shade(board: Board) -> int:
    """The shade of the pixels that no hexagon covers."""
    return board.threshold + 2


def shades_of(heights: Counts, board: Board, where: slice | tuple[slice, slice]) -> Shades:
    """The shades of a part of the board."""
    shades = np.minimum(heights[where], board.threshold).astype(np.uint8)
    if board.sinks is not None:
        shades[board.sinks[where]] = board.threshold + 1
    return shades


def default_scale(board: AnyBoard, side: int = _DEFAULT_SIDE) -> int:
    """The pixels per cell that come nearest to `side` pixels in all, from below if they can."""
    if isinstance(board, Graph):
        from core.sandpile.pictures.sheet import sheet_of

        return sheet_of(board).default_scale(side)
    board = grid_of(board)
    longest = max(board.width, board.height)
    scale = min(side // longest, _LARGEST_DEFAULT_SCALE)
    if board.lattice.hexagonal and longest * _SMALLEST_HEXAGON <= 8 * side:
        return max(scale - scale % 2, _SMALLEST_HEXAGON)
    return max(scale, 1)


def checked_scale(board: AnyBoard, scale: int | None) -> int:
    if scale is None:
        return default_scale(board)
    scale = whole_number(scale, "The scale", least=1, most=MAX_PICTURE_SIDE)
    width, height = picture_size(board, scale)
    limit = _MAX_GRAPH_SIDE if isinstance(board, Graph) else MAX_PICTURE_SIDE
    if max(width, height) > limit:
        raise SandsawError(
            f"At scale {scale} the picture would be {width:,}×{height:,} pixels, past the limit "
            f"of {limit:,} a side."
        )
    return scale


def picture_size(board: AnyBoard, scale: int) -> tuple[int, int]:
    """The width and height in pixels, when a cell is `scale` pixels wide."""
    if isinstance(board, Graph):
        from core.sandpile.pictures.sheet import sheet_of

        return sheet_of(board).size(scale)
    if not (board := grid_of(board)).lattice.hexagonal:
        return board.width * scale, board.height * scale
    pitch, tip = _hexagon(scale)
    return board.width * scale + scale // 2 * (board.height > 1), board.height * pitch + tip


def pixel_rows(heights: Counts, board: Board, scale: int) -> Iterator[Shades]:
    """The picture from the top. A row that repeats the last one is the same object."""
    return shaded_rows(
        lambda y: shades_of(heights, board, slice(y, y + 1))[0], board, scale, blank_shade(board)
    )


def shaded_rows(
    row_of: Callable[[int], Counts], board: Board, scale: int, blank: int
) -> Iterator[Any]:
    """The same, for any shades of each row of cells."""
    if board.lattice.hexagonal:
        yield from _hexagon_rows(row_of, board, scale, blank)
        return
    for y in range(board.height):
        yield from [row_of(y).repeat(scale)] * scale


def picture_shades(heights: Counts, board: Board, stride: int, scale: int) -> Shades:
    """The whole picture at `scale`, or a pixel for one cell in every `stride` if that is over 1."""
    if stride > 1:
        return shades_of(heights, board, np.s_[::stride, ::stride])
    return np.stack(list(pixel_rows(heights, board, scale)))


def small_picture(heights: Counts, board: AnyBoard, side: int, palette: str) -> NDArray[np.uint8]:
    """About `side` pixels across, as an array [y, x, RGBA]."""
    if isinstance(board, Graph):
        from core.sandpile.pictures.raster import graph_pixels

        return graph_pixels(heights, board, default_scale(board, side), palette)
    board, stride = grid_of(board), -(-max(heights.shape) // (2 * side))
    shades = picture_shades(heights, board, stride, max(side // max(heights.shape), 1))
    return channels(colour_table(board, palette))[shades]


def notebook_png(heights: Counts, board: AnyBoard) -> bytes:
    from PIL import Image

    side = (
        min(_NOTEBOOK_SIDE, _NOTEBOOK_CELL * max(board.shape))
        if isinstance(board, Board)
        else _NOTEBOOK_SIDE
    )
    Image.fromarray(small_picture(heights, board, side, DEFAULT_PALETTE)).save(
        file := io.BytesIO(), "PNG"
    )
    return file.getvalue()


def _hexagon(scale: int) -> tuple[int, int]:
    """In pixels, how far apart the rows of hexagons are, and how high their tips."""
    pitch = round(scale * math.sqrt(3) / 2)
    return pitch, round(pitch / 3)


def _hexagon_rows(
    row_of: Callable[[int], Counts], board: Board, scale: int, margin: int
) -> Iterator[Shades]:
    (pitch, tip), width = _hexagon(scale), picture_size(board, scale)[0]
    above = blank = np.full(width, margin, np.uint8)
    # For each pixel, how far it is from the middle of its hexagon: 0 there, 1 at the sides.
    offsets = [
        np.abs((np.arange(width) - shift) % scale * 2 + 1 - scale) / scale
        for shift in (0, scale // 2)
    ]
    for y in range(board.height + 1):
        row = blank.copy()
        if y < board.height:
            cells = row_of(y).repeat(scale)
            row[scale // 2 * (y % 2) :][: len(cells)] = cells
        for depth in range(tip):
            yield np.where(offsets[y % 2] < (depth + 0.5) / tip, row, above)
        if y < board.height:
            yield from [row] * (pitch - tip)
        above = row
