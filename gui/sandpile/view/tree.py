"""The spanning tree of a burning test, over any surface."""

import numpy as np
from PySide6.QtGui import QImage, QPainter

from core.drawing import Style
from core.sandpile.algebra import FROM_SINK
from core.sandpile.boards import Plane
from core.sandpile.model import AnyBoard, Cells
from core.sandpile.pictures import curve_items
from gui.sandpile.view.surface import LOST, Frame, Patches, Routes, Surface, on_patch
from gui.widgets.sheets import SheetPainter
from gui.widgets.theme import colours
from gui.widgets.tile_cache import TileSpot

_MOST_WIDE_BRANCHES = 600  # to a patch; a wide pen is slow


class TreePainter:
    """`parents` are as `burning_tree` gives them."""

    def __init__(self, surface: Surface, board: AnyBoard, parents: Cells) -> None:
        self._surface, self._parents, self._colour = surface, parents, colours().accent
        self._board = board
        self._patches = Patches(self._patch, surface.bounds().adjusted(-1, -1, 1, 1))

    def serves(self, surface: Surface, parents: Cells) -> bool:
        is_same = surface is self._surface and parents is self._parents
        return is_same and self._colour == colours().accent

    def paint(self, painter: QPainter, frame: Frame) -> bool:
        return self._patches.paint(painter, frame, lambda image: image)

    def _patch(self, spot: TileSpot) -> QImage:
        ways = self._surface.ways(self._board, self._surface.cells_near(spot.area(4)))
        curves, image = branches(ways, self._parents), spot.blank()
        width = spot.scale * self._surface.grain_radius if len(curves) < _MOST_WIDE_BRANCHES else 1
        with QPainter(image) as painter:
            pen = Style("branch", stroke=self._colour.name(), width=max(width, 1) / spot.scale)
            SheetPainter(painter).paint(curve_items(curves, pen), on_patch(spot))
        return image


def branches(ways: Routes, parents: Cells) -> Plane:
    """One of `ways` for each cell: from its parent, or else to the sink that lit it."""
    is_lost = ways.heads == LOST
    children = np.where(is_lost, ways.tails, ways.heads)
    fitting = np.flatnonzero(parents[children] == np.where(is_lost, FROM_SINK, ways.tails))
    chosen = fitting[np.unique(children[fitting], return_index=True)[1]]
    wrapped = chosen[np.abs(ways.jumps[chosen]) > 0.5]
    return np.concatenate([ways.curves[chosen], ways.curves[wrapped] + ways.jumps[wrapped, None]])
