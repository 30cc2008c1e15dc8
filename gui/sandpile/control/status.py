"""The status bar: the cell pointed at, the grains on the table and the last avalanche."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from core.base.words import counted
from core.sandpile.workspace import Totals
from gui.sandpile.control.stage import Stage
from gui.sandpile.view.words import cell_words
from gui.widgets.fields import Readout
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label


class Status:
    def __init__(self, stage: Stage) -> None:
        self._session, self._grid, self._stage = stage.session, stage.grid, stage
        self._preview: Totals | None = None
        self.cell, self.grains = Readout("(000, 000): 0 grains"), Readout()
        self.avalanche = plain_label()
        self.avalanche.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cell.setAlignment(Qt.AlignmentFlag.AlignRight)
        parts = self.grains, _divider(), self.avalanche, self.cell
        self.widget = filled(QWidget(), row(*parts, grow=[self.avalanche], spacing=10))
        policy = self.widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that what follows it stays at the right
        self.widget.setSizePolicy(policy)
        self._grid.pointed.connect(self._show_cell)
        self._grid.laid_out.connect(self._show_cell)
        self._stage.changed.connect(self._refresh)
        self._refresh()

    def preview(self, avalanche: Totals | None) -> None:
        """Tell what a drop would do, in place of what the last one did."""
        self._preview = avalanche
        self._show_avalanche()

    def _refresh(self) -> None:
        session, scene = self._session, self._grid.scene
        grains = (session.game or session.draft or self._stage.timeline or session.pile).grains
        board = f"a line of {scene.board.size:,}" if scene.is_side_view else scene.board.label
        rule = f" ({scene.rule.title})" * (not scene.rule.has_group)
        self.grains.say(f"{counted(grains, scene.rule.grain_noun)} on {board}{rule}")
        self._show_cell()
        self._show_avalanche()

    def _show_cell(self) -> None:
        scene = self._grid.scene
        if self._grid.pointed_cell is None:
            self.cell.say("")
            return
        self.cell.say(cell_words(scene, self._grid.pointed_cell))
        self._grid.setAccessibleDescription(self.cell.text())

    def _show_avalanche(self) -> None:
        timeline, totals = self._session.timeline, self._session.table.avalanche
        start = "Last avalanche"
        if self._session.game:
            self.avalanche.clear()
            return
        if (preview := self._preview) is not None:
            start, totals = "A drop here", preview
        elif timeline is not None and timeline.kind == "action":  # it must agree with the timeline
            if timeline.hand and not timeline.at_end:
                start = "So far"
                totals = Totals(timeline.step, timeline.step, timeline.cascade.lost)
            elif (end := timeline.outcome) is not None:
                totals = Totals(end.topplings, timeline.duration, end.lost)
            elif timeline.is_part:
                self.avalanche.setText(f"{start}: counting…")
                return
        self.avalanche.setText(f"{start}: {_words(totals) if totals else 'none'}")


def _words(totals: Totals) -> str:
    steps = "steps not counted" if totals.steps is None else counted(totals.steps, "step")
    return f"{counted(totals.topplings, 'toppling')}, {steps}, {counted(totals.lost, 'grain')} lost"


def _divider() -> QFrame:
    line = QFrame(frameShape=QFrame.Shape.VLine)
    line.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    line.setFixedHeight(14)
    return line
