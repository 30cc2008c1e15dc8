"""The edges of a graph of dots: strands, arrowheads, outlets and counts of repeats."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.drawing import Item, Style
from core.sandpile.boards import Plane, as_plane
from core.sandpile.model import Cells, Graph
from core.sandpile.pictures import LINE_WIDTH, Figure, curve_items
from gui.sandpile.view.graphs.boxes import boxes_of
from gui.sandpile.view.surface import along
from gui.widgets.theme import colours
from gui.widgets.tile_cache import TileSpot

_FEW_STRANDS = 2000  # these are always all drawn
_MOST_INK = 1.5  # pixels of line to a pixel; past it a tangle looks the same with fewer strands
_MOST_INK_FOR_A_WIDE_PEN = 0.06
_SHORTEST = 3  # pixels


class Edges:
    """`curves` and their `ends` are shuffled, so that the first few are a fair sample."""

    def __init__(self, graph: Graph, figure: Figure) -> None:
        order = np.random.default_rng(0).permutation(len(figure.rows))
        self.ends: Cells = graph.data.edges[figure.rows[order], :2]
        self.curves: Plane = as_plane(figure.strands)[order] / figure.unit
        self._boxes = boxes_of(self.curves)
        self._lengths = np.abs(np.diff(self.curves)).sum(1)
        self._ink = self._lengths.sum() * figure.unit**2 / (figure.box[2] * figure.box[3])

    def meeting(self, area: QRectF, among_first: int | None = None) -> Cells:
        """The strands that may cross `area`."""
        found = self._boxes.meeting(area, among_first)
        curves, middle = self.curves[found], complex(*area.center().toTuple())
        # A long strand's box meets much that the strand itself passes far from.
        across = ((curves - middle) * np.sign(curves[:, 3:] - curves[:, :1]).conj()).imag
        reach = abs(complex(area.width(), area.height())) / 2
        return np.asarray(found[(across.min(1) < reach) & (across.max(1) > -reach)])

    def at(self, point: QPointF, reach: float) -> tuple[int, int] | None:
        """The ends of the nearest edge within `reach`."""
        found = self.meeting(QRectF(point, point).adjusted(-reach, -reach, reach, reach))
        points = along(self.curves[found], np.linspace(0, 1, 400))
        distances = np.abs(points - complex(*point.toTuple())).min(1)
        if not found.size or distances.min() > reach:
            return None
        tail, head = self.ends[found[distances.argmin()]].tolist()
        return tail, head

    def items(self, spot: TileSpot, ratio: float) -> Iterator[Item]:
        ink = self._ink / spot.scale
        sample = max(int(len(self.curves) * _MOST_INK / max(ink, _MOST_INK)), _FEW_STRANDS)
        found = self.meeting(spot.area(2 + LINE_WIDTH * spot.scale), sample)
        found = found[self._lengths[found] * spot.scale >= _SHORTEST]
        colour = f"{colours().muted.name()}{round(255 * max(0.25 / max(ink, 0.25), 0.25)):02x}"
        is_wide = ink * ratio < _MOST_INK_FOR_A_WIDE_PEN
        pixels = max(LINE_WIDTH * spot.scale, ratio) if is_wide else 1
        return curve_items(self.curves[found], Style("edge", "", colour, pixels / spot.scale))
