"""Whether the graph on the table is being edited. The editor is built when first needed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout

from core.sandpile.model import Graph
from core.session.keeping import WorkLine
from gui.sandpile.control.stage import Stage
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.control.edit_graph.editor import GraphEditor


class GraphMode(QObject):
    """Editing ends when other work is opened. It cannot end while a vertex reaches no sink."""

    changed = Signal()

    def __init__(self, stage: Stage, room_for_bar: QBoxLayout, game: QAction) -> None:
        """`game` is the other way on from a drawing, which needs no sink."""
        super().__init__(stage)
        self._game_action = game
        self._stage, self._room_for_bar = stage, room_for_bar
        self._session, self._grid = stage.session, stage.grid
        self._work_line: WorkLine | None = None  # that is being edited
        self.editor: GraphEditor | None = None
        tip = "Add, move and delete vertices and edges"
        self.action = make_action(
            self, "&Edit Edges", self._toggle, "E", icon="graph", tip=tip, checkable=True
        )
        self.action.setVisible(False)
        stage.changed.connect(self._refresh)

    @property
    def is_on(self) -> bool:
        return self._work_line is not None

    def offer(self) -> bool:
        """Show the action if the board can be edited, and say whether it can."""
        board = self._grid.scene.board
        is_ordinary = self._grid.scene.rule.has_group and self._session.result is None
        is_ordinary |= self._session.game is not None
        is_editable_graph = isinstance(board, Graph) and board.is_editable
        self.action.setVisible(is_ordinary and is_editable_graph and not self._session.hides_pile)
        return self.action.isVisible()

    def escape(self) -> None:
        if self.editor is not None and not self.editor.cancel():
            self._toggle()

    def _toggle(self) -> None:
        if (board := self._grid.scene.board).problem and self._session.draft:
            need = "each vertex needs a path to a sink" if board.size else "add a vertex for sand"
            self._stage.caption.flash(f"Not finished yet: {need}, unless you play the dollar game.")
            self.action.setChecked(True)
        else:
            self._switch(None if self.is_on else self._session.state.work_line)

    def _refresh(self) -> None:
        board, work_line = self._grid.scene.board, self._session.state.work_line
        can_edit = self.offer()
        if self.is_on and not (can_edit and work_line is self._work_line):
            self._switch(None)
            self._grid.lay_out()
            self._grid.fit()
        if board.problem and self._session.draft and can_edit and not self.is_on:
            self._switch(work_line)

    def _switch(self, work_line: WorkLine | None) -> None:
        if self.editor is None:
            from gui.sandpile.control.edit_graph.editor import GraphEditor

            self.editor = GraphEditor(self._stage, self._toggle)
            self._room_for_bar.addWidget(self.editor.bar)
        bar = self.editor.bar
        bar.removeAction(self._game_action)
        if not self._session.game:
            bar.insertAction(bar.actions()[-1], self._game_action)
        self._work_line, self._stage.caption.hint = work_line, ""
        self._grid.tool = self.editor if self.is_on else None
        self.action.setChecked(self.is_on)
        bar.setVisible(self.is_on)
        self.editor.cancel()
        self._grid.setFocus()
        self._grid.update()
        self.changed.emit()
