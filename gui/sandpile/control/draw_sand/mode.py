"""Whether the pile is being drawn. Unstable sand waits, which keeps the mode on."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout

from core.sandpile.piles import Sand
from core.sandpile.workspace import Edit
from core.session.keeping import WorkLine
from gui.sandpile.control.stage import Stage
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.control.draw_sand.pen import Pen


class SandMode(QObject):
    changed = Signal()

    def __init__(self, stage: Stage, room_for_bar: QBoxLayout) -> None:
        super().__init__(stage)
        self._stage, self._session, self._room_for_bar = stage, stage.session, room_for_bar
        self._work_line: WorkLine | None = None  # that is being drawn
        self.pen: Pen | None = None
        tip = "Set up a pile by drawing heights and sinks"
        self.action = make_action(
            self,
            "Dra&w Sand",
            lambda: self._toggle(sinks=False),
            "W",
            icon="brush",
            tip=tip,
            checkable=True,
        )
        self.sinks_action = make_action(self, "Paint &Sinks", lambda: self._toggle(sinks=True), "S")
        self._session.advanced.connect(self._follow)

    @property
    def is_on(self) -> bool:
        return self._work_line is not None

    @property
    def _has_drawing(self) -> bool:
        """An unfinished graph waits too, but that is for its own editor."""
        draft = self._session.draft
        return draft is not None and not draft.board.problem

    def finish(self) -> None:
        """What was drawn starts to topple."""

        def release(_: object) -> None:
            if self._has_drawing:
                self._session.do(Edit(lambda sand: Sand(sand.raw_heights, sand.board)))

        if self.is_on:
            self._switch(None)
            self._session.with_pile(release)

    def _toggle(self, *, sinks: bool) -> None:
        if self.is_on and self.pen is not None and (self.pen.bar.paints_sinks or not sinks):
            self.finish()
            return
        self._stage.playback.skip()
        self._session.end_demonstration()
        self._switch(self._session.state.work_line)
        if self.pen is not None:
            self.pen.bar.choose_ink(sinks=sinks)

    def _follow(self) -> None:
        state = self._session.state
        if self.is_on and (state.work_line is not self._work_line or self._session.hides_pile):
            self._switch(None)
        if self._has_drawing and not self.is_on and self._session.is_idle:
            self._switch(state.work_line)

    def _switch(self, work_line: WorkLine | None) -> None:
        if self.pen is None:
            from gui.sandpile.control.draw_sand.pen import Pen

            self.pen = Pen(self._stage, self.finish)
            self._room_for_bar.addWidget(self.pen.bar)
        self._work_line, grid = work_line, self._stage.grid
        self.pen.forget()
        self.pen.bar.setVisible(self.is_on)
        self.action.setChecked(self.is_on)
        grid.draws = self.is_on
        grid.setFocus()
        grid.update()
        self.changed.emit()
