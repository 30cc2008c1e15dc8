"""The picture of a grid of squares or hexagons, and of a heap on a line, seen from the side."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.base.progress import Progress, no_progress
from core.drawing import HEXAGON_PITCH, Cells, Item, Style, Text, channels
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, painted_sinks
from core.sandpile.model.checks import Counts
from core.sandpile.model.rule import Rule
from core.sandpile.pictures.faces import CellStyle, Face, Form
from core.sandpile.pictures.palettes import CLEAR, TEXT_COLOUR, Colouring, Shades, paint_of
from core.sandpile.pictures.picture import (
    MAX_PICTURE_SIDE,
    USUAL_SIDE,
    BoardPicture,
    Painter,
    check_faces,
    faces_at,
)

_LARGEST_DEFAULT_SCALE = 64
_SMALLEST_HEXAGON, _SMALLEST_FACE, _LARGEST_FACE = 6, 24, 160  # pixels
_FACE, _RIM = 0.93, 0.015  # of a cell's width


class GridPicture(BoardPicture):
    def __init__(self, board: Board, colouring: Colouring, style: CellStyle) -> None:
        self._board, self._colouring, self.style = board, colouring, style
        self.size, self.is_flat = self._cells(np.zeros(0, int)).size, style == "colour"
        self.colours = colouring.colours + [CLEAR] * self.is_flat
        self.cell_count = board.size
        if self.is_flat:
            self.most_side = MAX_PICTURE_SIDE
        else:
            check_faces(board.size, "cells")

    def items(self, counts: Counts, scale: float, progress: Progress) -> Iterable[Item]:
        cells, board = self._cells(counts), self._board
        if self.is_flat:
            return [cells]
        shown = np.ones(board.shape, np.bool_)
        if board.outline != "rectangle":  # what it cuts away is left out
            painted = painted_sinks(board)
            shown = board.live_cells if painted is None else board.live_cells | painted
        ys, xs = np.nonzero(shown)
        keys = counts[shown], cells.shades(slice(None))[shown]
        return faces_at(cells.centres(xs, ys), keys, self._dress, scale, _RIM, progress)

    def default_scale(self, side: int = USUAL_SIDE) -> int:
        longest = max(self._board.shape)
        if not self.is_flat:
            return min(max(side // longest, _SMALLEST_FACE), _LARGEST_FACE)
        scale = min(side // longest, _LARGEST_DEFAULT_SCALE)
        if self._board.lattice.hexagonal and longest * _SMALLEST_HEXAGON <= 8 * side:
            return max(scale - scale % 2, _SMALLEST_HEXAGON)
        return max(scale, 1)

    def shown_board(self, scale: int) -> AnyBoard:
        return self._board

    def pixel_size(self, scale: int) -> tuple[int, int]:
        if not (self.is_flat and self._board.lattice.hexagonal):
            return super().pixel_size(scale)
        (height, width), (pitch, tip) = self._board.shape, _hexagon(scale)
        return width * scale + scale // 2 * (height > 1), height * pitch + tip

    def pixel_rows(self, counts: Counts, scale: int, progress: Progress) -> Iterator[NDArray[Any]]:
        if not self.is_flat:
            return super().pixel_rows(counts, scale, progress)
        rows = (
            self._shades(counts, slice(y, y + 1))[0].repeat(scale)
            for y in range(self._board.height)
        )
        if self._board.lattice.hexagonal:
            return self._hexagon_rows(rows, scale)
        return (row for row in rows for _ in range(scale))

    def painter(self, scale: int, progress: Progress, *, is_film: bool = False) -> Painter:
        if not self.is_flat:
            return super().painter(scale, progress)
        return lambda counts: self._indexed(np.stack([*self.pixel_rows(counts, scale, progress)]))

    def thinned(self, counts: Counts, stride: int) -> Image.Image:
        return self._indexed(self._shades(counts, slice(None, None, stride))[:, ::stride])

    def small_image(self, counts: Counts, side: int) -> Image.Image:
        if (longest := max(self._board.shape)) > 2 * side:
            return self.thinned(counts, -(-longest // (2 * side))).convert("RGBA")
        return self.painter(max(side // longest, 1), no_progress)(counts).convert("RGBA")

    def _shades(self, counts: Counts, rows: slice) -> Shades:
        shades = self._colouring.shades(counts[rows])
        if (sinks := self._board.sinks) is not None:
            shades[sinks[rows]] = self._colouring.sink
        return shades

    def _cells(self, counts: Counts) -> Cells:
        board, colours = self._board, list(map(paint_of, self._colouring.colours))
        hexagonal = board.lattice.hexagonal
        return Cells(
            board.width, board.height, hexagonal, lambda rows: self._shades(counts, rows), colours
        )

    def _dress(self, count: int, shade: int) -> tuple[Face, float]:
        form: Form = "hexagon" if self._board.lattice.hexagonal else "square"
        ring, cross = shade == self._colouring.unstable, shade == self._colouring.sink
        return Face(self.colours[shade], form, self.style, count, ring, cross), _FACE

    def _indexed(self, shades: Shades) -> Image.Image:
        image = Image.fromarray(shades)
        image.putpalette(channels(self.colours).tobytes(), "RGBA")
        return image

    def _hexagon_rows(self, rows: Iterator[Shades], scale: int) -> Iterator[Shades]:
        (pitch, tip), width = _hexagon(scale), self.pixel_size(scale)[0]
        above = blank = np.full(width, len(self.colours) - 1, np.uint8)
        # For each pixel, how far it is from the middle of its hexagon: 0 there, 1 at the sides.
        offsets = [
            np.abs((np.arange(width) - shift) % scale * 2 + 1 - scale) / scale
            for shift in (0, scale // 2)
        ]
        for y in range(self._board.height + 1):
            row, cells = blank.copy(), next(rows, blank[:0])
            row[scale // 2 * (y % 2) :][: len(cells)] = cells
            for depth in range(tip):
                yield np.where(offsets[y % 2] < (depth + 0.5) / tip, row, above)
            yield from [row] * (pitch - tip) * bool(len(cells))
            above = row


class SidePicture(GridPicture):
    """A cell is a column of squares, one for each grain. With faces, its count stands below it."""

    def __init__(self, line: AnyBoard, rule: Rule, colouring: Colouring, style: CellStyle) -> None:
        super().__init__(Board(line.size, 2 * line.size + 1), colouring, style)
        self._line, self._rule = line, rule
        self.size += 1j * (not self.is_flat)

    def items(self, counts: Counts, scale: float, progress: Progress) -> Iterator[Item]:
        cells, pen = self._cells(counts), Style("count", TEXT_COLOUR)
        if self.is_flat:
            yield cells
            return
        ys, xs = np.nonzero(shades := cells.shades(slice(None)))
        yield from faces_at(
            cells.centres(xs, ys), [shades[ys, xs]], self._grain, scale, _RIM, progress
        )
        for x, count in enumerate(counts.ravel().tolist()):
            yield Text(str(count), complex(x + 0.5, cells.height + 0.5), 0.6, pen)

    def shown_board(self, scale: int) -> AnyBoard:
        return self._line

    def _grain(self, shade: int) -> tuple[Face, float]:
        return Face(self.colours[shade], "square", "colour"), _FACE

    def _shades(self, counts: Counts, rows: slice) -> Shades:
        levels = np.arange(self._board.height)[::-1][rows, None]
        return np.asarray((levels < self._rule.grains(counts)) * self._colouring.shades(counts))


def _hexagon(scale: int) -> tuple[int, int]:
    """In pixels, how far apart the rows of hexagons are, and how high their tips."""
    pitch = round(scale * HEXAGON_PITCH)
    return pitch, round(pitch / 3)
