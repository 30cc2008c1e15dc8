"""Turns clicks, drags and keys into edits. The view's cursor is the chosen vertex."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication

from core.sandpile.boards import Vertex
from core.sandpile.piles import Sand
from core.sandpile.workspace import Edit, graph_edits
from gui.sandpile.control.edit_graph.bar import EditBar
from gui.sandpile.control.stage import Stage
from gui.sandpile.dialogs.rename_dialog import RenameDialog
from gui.sandpile.view.graphs.dots import DotSurface
from gui.sandpile.view.graphs.marks import Marks
from gui.sandpile.view.grid import ARROWS

_NUDGE = 0.25  # units
_EDGE_REACH = 6  # points
_USUAL_HINT = "Click to add a vertex. Drag one to move it, or onto another to join them."


class GraphEditor:
    def __init__(self, stage: Stage, done: Callable[[], object]) -> None:
        self._session, self._grid, self._caption = stage.session, stage.grid, stage.caption
        self._stage = stage
        self._tail: int | None = None  # of an edge that still needs its head
        self._edge: tuple[int, int] | None = None  # chosen by a click
        self._pressed: QPointF | None = None  # on the chosen vertex
        self._dragged_to: QPointF | None = None
        self._nudging: object = None
        self.bar = EditBar(self, done)
        self._grid.overlays.insert(0, self._paint)
        self._grid.laid_out.connect(self.cancel)
        self._grid.pointed.connect(self.refresh)

    def cancel(self) -> bool:
        """Let go of the chosen edge, or of one that is being drawn. Whether there was any."""
        was_busy = bool(self._pair) or self._dragged_to is not None
        self._tail = self._edge = self._pressed = self._dragged_to = None
        self.refresh()
        return was_busy

    def refresh(self) -> None:
        if self._is_on:
            graph, vertex = self._surface.graph, self._vertex
            is_sink = vertex is not None and graph.is_sink(vertex)
            self.bar.offer(vertex is not None, bool(self._edge), is_sink, graph.directed)
            self._caption.hint = self._hint()
            self._grid.update()

    def add_vertex(self, point: QPointF | None = None) -> None:
        """At `point`, or else in free room near the chosen vertex."""
        if point is None:
            chosen, seen = self._grid.cursor_cell, self._grid.visible_world()
            point = self._surface.room_near(
                seen.center() if chosen is None else self._surface.centre(chosen)
            )

        def choose() -> None:
            self._grid.put_cursor(self._surface.nearest(point))

        self._do(graph_edits.add_vertex, self._place(point), then=choose)

    def join(self) -> None:
        """Begin an edge at the chosen vertex, or end it there. Or repeat the chosen edge."""
        if pair := self._pair:
            self._do(graph_edits.add_edge, *self._names(*pair))
        else:
            self._tail = self._vertex
            self.refresh()

    def add_loop(self) -> None:
        self._do(graph_edits.add_edge, *self._names(self._vertex, self._vertex))

    def mark_sink(self, sink: bool) -> None:
        self._do(graph_edits.mark_sinks, self._names(self._vertex), sink)

    def set_directed(self, directed: bool) -> None:
        self._do(graph_edits.set_directed, directed)

    def rename(self) -> None:
        (name,) = self._names(self._vertex)
        dialog = RenameDialog(self._grid, self._surface.graph, name)
        dialog.renamed.connect(lambda text: self._do(graph_edits.rename_vertex, name, text))
        dialog.open()

    def delete(self) -> None:
        if pair := self._pair:
            self._do(graph_edits.remove_edge, *self._names(*pair))
        else:
            self._do(graph_edits.remove_vertex, *self._names(self._vertex))

    def on_press(self, point: QPointF) -> bool:
        if (cell := self._grid.cell_at(point)) is not None:
            self._edge, self._pressed = None, point
            self._grid.put_cursor(cell)
            self.refresh()
        return cell is not None

    def on_drag(self, point: QPointF) -> None:
        if self._pressed is not None:
            pixels = (point - self._pressed).manhattanLength() * self._grid.scale
            if self._dragged_to is not None or pixels >= QApplication.startDragDistance():
                self._tail, self._dragged_to = None, point
                self.refresh()

    def on_release(self, point: QPointF) -> None:
        self.on_drag(point)
        if (target := self._drag_target()) is not None:
            names = self._names(self._vertex, target)
            self._grid.put_cursor(target)
            self._do(graph_edits.add_edge, *names)
        elif (place := self._drag_place()) is not None:
            self._do(graph_edits.move_vertex, *self._names(self._vertex), self._place(place))
        elif self._tail is not None:
            self.join()
        self._pressed = None

    def on_click(self, point: QPointF) -> None:
        if self._tail is not None or not self._is_on:
            self.cancel()
        elif not self._choose_edge(point):
            self.add_vertex(point)

    def on_right_click(self, point: QPointF) -> None:
        self.cancel()
        if self._is_on and (self.on_press(point) or self._choose_edge(point)):
            self._pressed = None
            self.bar.menu.popup(self._grid.mapToGlobal(self._grid.to_screen(point).toPoint()))

    def on_key(self, event: QKeyEvent) -> bool:
        """False leaves the key to the view."""
        if event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._grid.move_cursor(0, 0)
                self.join()
            return True
        if event.key() not in ARROWS:
            return False
        if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier or self._vertex is None:
            self._edge = None
            return False
        if not event.isAutoRepeat():
            self._nudging = object()
        point = self._surface.centre(self._vertex) + QPointF(*ARROWS[Qt.Key(event.key())]) * _NUDGE
        move = *self._names(self._vertex), self._place(point)
        self._do(graph_edits.move_vertex, *move, gesture=self._nudging, then=self._follow_cursor)
        return True

    @property
    def _is_on(self) -> bool:
        return self._grid.tool is self and isinstance(self._grid.surface, DotSurface)

    @property
    def _surface(self) -> DotSurface:
        assert isinstance(self._grid.surface, DotSurface)
        return self._grid.surface

    @property
    def _vertex(self) -> int | None:
        return self._grid.cursor_cell

    @property
    def _pair(self) -> tuple[int, int] | None:
        if self._tail is not None and self._vertex is not None:
            return self._tail, self._vertex
        return self._edge

    def _names(self, *vertices: int | None) -> list[Vertex]:
        """Edits go by name, since each one numbers the vertices anew."""
        return [self._surface.graph.data.names[each] for each in vertices if each is not None]

    def _place(self, point: QPointF) -> graph_edits.Place:
        return point.x() * self._surface.unit, point.y() * self._surface.unit

    def _do(
        self,
        edit: Callable[..., Sand],
        *arguments: Any,
        gesture: object = None,
        then: Callable[[], object] | None = None,
    ) -> None:
        def shown() -> None:
            self._stage.refresh()
            if then is not None and self._is_on:
                then()

        self.cancel()
        self._session.do(Edit(lambda sand: edit(sand, *arguments), gesture, shown))

    def _follow_cursor(self) -> None:
        self._grid.move_cursor(0, 0)

    def _choose_edge(self, point: QPointF) -> bool:
        self._edge = self._surface.edges.at(point, _EDGE_REACH / self._grid.scale)
        if self._edge:
            self._grid.put_cursor(None)
        self.refresh()
        return bool(self._edge)

    def _drag_target(self) -> int | None:
        """The other vertex that the chosen one is held over."""
        cell = None if self._dragged_to is None else self._grid.cell_at(self._dragged_to)
        return None if cell is None or cell == self._grid.cursor_cell else cell

    def _drag_place(self) -> QPointF | None:
        if self._dragged_to is None or self._pressed is None or self._vertex is None:
            return None
        return self._surface.centre(self._vertex) + self._dragged_to - self._pressed

    def _hint(self) -> str:
        if self._dragged_to is not None:
            return "Let go to move it here, or on another vertex to join them."
        if self._tail is not None:
            name = self._surface.graph.cell_name(self._tail)
            return f"From {name}: click the other end, or use the arrows and then Space or Delete."
        return "Delete removes this edge, and Join repeats it." if self._edge else _USUAL_HINT

    def _paint(self, painter: QPainter) -> None:
        if not self._is_on:
            return
        marks, vertex = Marks(painter, self._grid, self._surface), self._vertex
        if self._session.draft:
            marks.problems(self._surface.graph, vertex)
        if self._edge:
            marks.edge(*self._edge)
        if vertex is None:
            return
        marks.ring(vertex)
        if (target := self._drag_target()) is not None:
            marks.new_edge(vertex, target)
        elif (place := self._drag_place()) is not None:
            marks.moved(vertex, place)
        elif self._tail is not None:
            pointed = self._grid.pointed_cell
            marks.new_edge(self._tail, vertex if pointed is None else pointed)
