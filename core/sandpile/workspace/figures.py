"""The figure of a graph on show, which a job works out so that the window need not."""

from functools import lru_cache

from core.sandpile import pictures
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.graph import Graph


def shown_figure(graph: Graph) -> "pictures.Figure":
    return _figure(graph, id(graph))  # an equal graph may be drawn differently


@lru_cache(maxsize=2)
def _figure(graph: Graph, identity: int) -> "pictures.Figure":
    return pictures.figure_of(graph.data, pictures.drawing_of(graph))


def needs_layout(board: AnyBoard) -> bool:
    return isinstance(board, Graph) and board.data.drawing is None


def lay_out(board: AnyBoard) -> None:
    """Work out in a job what the view will ask for. It is remembered."""
    if isinstance(board, Graph):
        shown_figure(board)
