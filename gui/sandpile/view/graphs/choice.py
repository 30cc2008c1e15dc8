"""Which surface shows a graph, and what it takes over from the last one."""

from core.sandpile.model.graph import Graph
from core.sandpile.pictures.figure import drawing_of, unit_of
from gui.sandpile.view.graphs.base import GraphSurface
from gui.sandpile.view.graphs.dots import DotSurface
from gui.sandpile.view.graphs.tiles import TileSurface
from gui.sandpile.view.surface import Surface
from gui.sandpile.view.tiling import Cell


def surface_of(
    graph: Graph, old: Surface | None, layer: int | None, *, keep_unit: bool
) -> DotSurface | TileSurface:
    """With no `layer` it stays on the slice of `old`, or else starts at the middle one."""
    drawing = drawing_of(graph)
    layers = 1 if drawing.slices is None else int(drawing.slices.max()) + 1
    last = old if isinstance(old, GraphSurface) else None
    if layer is None:
        layer = last.layer if last and last.layers == layers else layers // 2
    keeps_unit = keep_unit or (last and last.graph is graph and layer != last.layer)
    unit = last.unit if last and keeps_unit else unit_of(drawing)
    return (TileSurface if drawing.tiles else DotSurface)(graph, drawing, unit, layer)


def carried_over(cell: Cell | None, old: Surface | None, new: GraphSurface) -> Cell | None:
    """The vertex of the same name, or on another slice the one in the same place."""
    if cell is None or not isinstance(old, GraphSurface):
        return None
    vertex = new.graph.find(old.graph.data.names[cell[0]])
    if vertex is not None and new.is_shown[vertex]:
        return vertex, 0
    return new.nearest(old.centre(*cell), reach=0.01)
