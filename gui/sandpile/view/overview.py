"""The pile in miniature, for when a pixel covers many cells.

Picking one cell for each pixel would show moiré, so blocks are averaged. That takes too long
for one frame on a large pile, so it goes tile by tile, and only changed tiles are redone.
"""

import math
import time
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from gui.sandpile.view.scene import Codes, Scene
from gui.widgets.images import to_image

_TILE = 512  # cells
_SECONDS_A_FRAME = 0.005


@dataclass
class _Tile:
    blocks: QImage  # one pixel to a block, which serves until the zoom has doubled or halved
    codes: Codes | None = None  # None while `blocks` is only a sample
    scene: Scene | None = None
    checked: float = 0.0
    fitted: QImage = field(default_factory=QImage)  # at its size on the screen


class Overview:
    def __init__(self) -> None:
        self.is_complete = True
        self._tiles: dict[tuple[int, int], _Tile] = {}
        self._made_for: tuple[object, ...] = ()

    def prepare(
        self, scene: Scene, table: list[int], rows: slice, columns: slice, scale: float
    ) -> None:
        """Get the tiles of these cells as ready as one frame allows."""
        block = min(2 ** math.floor(-math.log2(scale)), _TILE)
        if self._made_for != (made_for := (scene.board.shape, block, table)):
            self._made_for, self._tiles = made_for, {}
        corners = [(top, left) for top in _tile_starts(rows) for left in _tile_starts(columns)]
        self._tiles = {
            corner: self._tiles.get(corner) or _Tile(_colours(_codes(scene, corner, block), table))
            for corner in corners
        }
        self._refine(scene, table)

    def paint(self, painter: QPainter, origin: QPoint, cell: QSizeF, board: QSize) -> None:
        """Edges are rounded from `origin`, so that panning leaves each tile's size alone."""

        def pixel(x: int, y: int) -> QPoint:
            x, y = min(x, board.width()), min(y, board.height())
            return origin + QPoint(math.ceil(x * cell.width()), math.ceil(y * cell.height()))

        for (top, left), tile in self._tiles.items():
            box = QRect(pixel(left, top), pixel(left + _TILE, top + _TILE) - QPoint(1, 1))
            if tile.fitted.size() != box.size():
                tile.fitted = _shrunk(tile.blocks, box.width(), box.height())
            painter.drawImage(box.topLeft(), tile.fitted)

    def carry_over(self, old: Scene, new: Scene, cell: int) -> None:
        """`new` differs from `old` in one cell, so the other tiles need no checking."""
        x, y = new.board.address(cell)
        for corner, tile in self._tiles.items():
            if tile.scene is old and corner != (y - y % _TILE, x - x % _TILE):
                tile.scene = new

    def _refine(self, scene: Scene, table: list[int]) -> None:
        stale = [corner for corner, tile in self._tiles.items() if tile.scene is not scene]
        stale.sort(key=lambda corner: self._tiles[corner].checked, reverse=True)
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        while stale and time.perf_counter() < deadline:
            corner = stale.pop()
            tile, codes = self._tiles[corner], _codes(scene, corner, 1)
            if tile.codes is None or not np.array_equal(codes, tile.codes):
                width, height = tile.blocks.width(), tile.blocks.height()
                tile.blocks = _shrunk(_colours(codes, table), width, height)
                tile.codes, tile.fitted = codes, QImage()
            tile.scene, tile.checked = scene, time.perf_counter()
        self.is_complete = not stale


def _shrunk(image: QImage, width: int, height: int) -> QImage:
    """Each pixel is the mean of those that it covers."""
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(max(width, 1), max(height, 1), Qt.AspectRatioMode.IgnoreAspectRatio, smooth)


def _codes(scene: Scene, corner: tuple[int, int], stride: int) -> Codes:
    top, left = corner
    return scene.codes(slice(top, top + _TILE, stride), slice(left, left + _TILE, stride))


def _colours(codes: Codes, table: list[int]) -> QImage:
    return to_image(codes, table).convertToFormat(QImage.Format.Format_RGB32)


def _tile_starts(cells: slice) -> range:
    return range(cells.start // _TILE * _TILE, cells.stop, _TILE)
