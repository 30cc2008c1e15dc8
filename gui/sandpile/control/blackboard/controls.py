"""Toppling by hand, the list of steps, and dropping at a place that is typed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from core.sandpile.model import AnyBoard
from gui.sandpile import dialogs
from gui.sandpile.control.stage import Stage
from gui.sandpile.view.words import cell_words
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.control.blackboard.panel import StepsPanel


class Blackboard:
    def __init__(
        self, stage: Stage, room: QBoxLayout, drop: Callable[[int, AnyBoard], object]
    ) -> None:
        self._stage, self._session, self._room, self._drop = stage, stage.session, room, drop
        self.panel: StepsPanel | None = None
        tip = "Topple by hand: unstable cells wait for a click"
        self.hand = make_action(
            stage, "Topple by &Hand", self._switch, "T", icon="hand", tip=tip, checkable=True
        )
        self.steps = make_action(
            stage, "&List the Steps", self._offer_panel, "Ctrl+T", icon="steps", checkable=True
        )
        self.hand.setIconText("By Hand")
        self.steps.setIconText("Steps")
        self.drop_actions = [
            make_action(stage, "Drop at the Ce&ntre", self._drop_at_centre, "M"),
            make_action(stage, "Drop a&t…", self._ask_where, "Ctrl+G"),
        ]

    def takes_click(self, cell: int) -> bool:
        """While cells wait, a click topples one, and never drops a grain."""
        timeline = self._session.timeline
        if timeline is None or timeline.hand is None or timeline.at_end:
            return False
        if not (self._stage.playback.topple(cell) or timeline.at_end):
            words = cell_words(self._stage.grid.scene, cell)
            self._stage.caption.flash(f"{words}, so it cannot topple")
        return True

    def _switch(self) -> None:
        self._stage.grid.repeats = not self.hand.isChecked()
        self._offer_panel()
        self._stage.playback.switch_hand(self.hand.isChecked())

    def _offer_panel(self) -> None:
        if self.panel is None:
            from gui.sandpile.control.blackboard.panel import StepsPanel

            self.panel = StepsPanel(self._stage, self.steps)
            self._room.insertWidget(0, self.panel)
        self.panel.refresh()

    def _drop_at_centre(self) -> None:
        board = self._session.shown_board
        self._drop(board.middle(), board)

    def _ask_where(self) -> None:
        board = self._session.shown_board
        dialog = dialogs.DropDialog(self._stage.grid, board)
        dialog.chosen.connect(lambda cell: self._drop(cell, board))
        dialog.open()
