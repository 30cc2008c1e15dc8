"""The pile in miniature, for when a pixel covers many cells.

Picking one cell for each pixel would show moiré, so blocks are averaged. That takes too long
for one frame on a large pile, so it goes tile by tile, and only changed tiles are redone.
"""

import time
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from gui.images import to_image
from gui.sandpile.scene import Codes, Scene

_TILE = 512  # cells
_SECONDS_A_FRAME = 0.005


@dataclass
class _Tile:
    image: QImage
    codes: Codes | None = None  # None while `image` is only a sample
    scene: Scene | None = None
    checked: float = 0.0


class Overview:
    def __init__(self) -> None:
        self.is_complete = True
        self._tiles: dict[tuple[int, int], _Tile] = {}
        self._made_for: tuple[object, ...] = ()

    def image(
        self, scene: Scene, table: list[int], rows: slice, columns: slice, block: int
    ) -> tuple[QImage, slice, slice]:
        """One pixel for `block` × `block` cells, and the whole blocks that the image covers."""
        block, board = min(block, _TILE), scene.board
        if self._made_for != (made_for := (board.width, board.height, block, table)):
            self._made_for, self._tiles = made_for, {}
        rows, columns = _whole_blocks(rows, block), _whole_blocks(columns, block)
        corners = [(top, left) for top in _tile_starts(rows) for left in _tile_starts(columns)]
        self._tiles = {
            corner: self._tiles.get(corner) or _sample(scene, table, corner, block)
            for corner in corners
        }
        self._refine(scene, table, block)
        width, height = (columns.stop - columns.start) // block, (rows.stop - rows.start) // block
        mosaic = QImage(width, height, QImage.Format.Format_RGB32)
        with QPainter(mosaic) as painter:
            for (top, left), tile in self._tiles.items():
                x, y = (left - columns.start) // block, (top - rows.start) // block
                painter.drawImage(x, y, tile.image)
        return mosaic, rows, columns

    def _refine(self, scene: Scene, table: list[int], block: int) -> None:
        stale = [corner for corner, tile in self._tiles.items() if tile.scene is not scene]
        stale.sort(key=lambda corner: self._tiles[corner].checked, reverse=True)
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        while stale and time.perf_counter() < deadline:
            top, left = stale.pop()
            tile = self._tiles[top, left]
            codes = scene.codes(slice(top, top + _TILE), slice(left, left + _TILE))
            if tile.codes is None or not np.array_equal(codes, tile.codes):
                whole = to_image(codes, table).convertToFormat(QImage.Format.Format_RGB32)
                tile.image, tile.codes = (
                    shrunk(whole, tile.image.width(), tile.image.height()),
                    codes,
                )
            tile.scene, tile.checked = scene, time.perf_counter()
        self.is_complete = not stale


def shrunk(image: QImage, width: int, height: int) -> QImage:
    """Each pixel is the mean of those that it covers."""
    stretch, smooth = (
        Qt.AspectRatioMode.IgnoreAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    return image.scaled(max(width, 1), max(height, 1), stretch, smooth)


def _sample(scene: Scene, table: list[int], corner: tuple[int, int], block: int) -> _Tile:
    top, left = corner
    codes = scene.codes(slice(top, top + _TILE, block), slice(left, left + _TILE, block))
    return _Tile(to_image(codes, table).convertToFormat(QImage.Format.Format_RGB32))


def _whole_blocks(cells: slice, block: int) -> slice:
    return slice(cells.start // block * block, -(-cells.stop // block) * block)


def _tile_starts(cells: slice) -> range:
    return range(cells.start // _TILE * _TILE, cells.stop, _TILE)
