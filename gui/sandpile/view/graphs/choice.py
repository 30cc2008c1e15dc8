"""Which surface shows a graph, and what it takes over from the last one."""

from core.sandpile.model import Graph
from core.sandpile.pictures import drawing_of, figure_of
from core.sandpile.workspace import shown_figure
from gui.sandpile.view.graphs.base import GraphSurface, layers_of
from gui.sandpile.view.graphs.dots import DotSurface
from gui.sandpile.view.graphs.tiles import TileSurface
from gui.sandpile.view.surface import Surface


def surface_of(
    graph: Graph, old: Surface | None, layer: int | None, *, keep_unit: bool
) -> DotSurface | TileSurface:
    """With no `layer` it stays on the slice of `old`, or else starts at the middle one."""
    last = old if isinstance(old, GraphSurface) else None
    if last and keep_unit:
        figure = figure_of(graph.data, drawing_of(graph), last.unit)
    else:
        figure = shown_figure(graph)
    if layer is None:
        layers = layers_of(figure.drawing)
        layer = last.layer if last and last.layers == layers else layers // 2
    return (TileSurface if figure.drawing.tiles else DotSurface)(graph, figure, layer)


def carried_over(cell: int | None, old: Surface | None, new: GraphSurface) -> int | None:
    """The vertex of the same name, or on another slice the one in the same place."""
    if cell is None or not isinstance(old, GraphSurface):
        return None
    vertex = new.graph.find(old.graph.data.names[cell])
    if vertex is not None and new.is_shown[vertex]:
        return vertex
    return new.nearest(old.centre(cell), reach=0.01)
