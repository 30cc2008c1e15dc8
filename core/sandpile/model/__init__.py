"""Cells, links, thresholds and sinks as data, and the rule over them. Start at `toppling.py`."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.model.any_board import AnyBoard, Mask, checked_board
    from core.sandpile.model.board import OUTLINES, Board, grid_of, painted_sinks
    from core.sandpile.model.checks import Counts
    from core.sandpile.model.graph import Graph, graph_of
    from core.sandpile.model.lattices import LATTICES
    from core.sandpile.model.links import Cells, follow_all
    from core.sandpile.model.rule import Rule
else:
    __getattr__ = lazy_names(__name__)
