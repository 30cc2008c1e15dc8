"""Toppling by hand, the list of steps, and dropping at a place that is typed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from core.sandpile.model.any_board import AnyBoard
from gui.sandpile.control.context import Context
from gui.sandpile.view.words import cell_words
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.control.blackboard.panel import Panel


class Blackboard:
    def __init__(
        self, context: Context, room: QBoxLayout, drop: Callable[[int, AnyBoard], object]
    ) -> None:
        self._context, self._session, self._room, self._drop = context, context.session, room, drop
        self.panel: Panel | None = None
        tab, tip = context.tab, "Topple by hand: unstable cells wait for a click"
        self.hand = make_action(
            tab, "Topple by &Hand", self._switch, "T", icon="hand", tip=tip, checkable=True
        )
        self.steps = make_action(
            tab, "&List the Steps", self._offer_panel, "Ctrl+T", icon="steps", checkable=True
        )
        self.drop_actions = [
            make_action(tab, "Drop at the Ce&ntre", self._drop_at_centre, "M"),
            make_action(tab, "Drop a&t…", self._ask_where, "Ctrl+G"),
        ]

    def takes_click(self, cell: int) -> bool:
        """While cells wait, a click topples one, and never drops a grain."""
        playback, timeline, grid = (
            self._context.playback,
            self._session.timeline,
            self._context.grid,
        )
        if timeline is None or (hand := timeline.hand) is None or timeline.at_end:
            return False
        playback.land()
        if cell in timeline.unstable:
            hand.choose(timeline.step, cell)
            playback.step()
        elif not timeline.at_end:
            self._context.caption.flash(f"{cell_words(grid.scene, cell)}, so it cannot topple")
        return True

    def _switch(self) -> None:
        self._context.grid.repeats = not self.hand.isChecked()
        self._offer_panel()
        self._session.switch_hand(self.hand.isChecked())
        playback = self._context.playback
        if not (
            self.hand.isChecked()
            or playback.at_end
            or playback.is_playing
            or playback.starts_paused
        ):
            playback.toggle()

    def _offer_panel(self) -> None:
        if self.panel is None:
            from gui.sandpile.control.blackboard.panel import Panel

            self.panel = Panel(self._context, self.steps)
            self._room.insertWidget(0, self.panel)
        self.panel.refresh()

    def _drop_at_centre(self) -> None:
        board = self._session.shown_board
        self._drop(board.middle(), board)

    def _ask_where(self) -> None:
        from gui.sandpile.dialogs.place import DropDialog

        board = self._session.shown_board
        dialog = DropDialog(self._context.tab, board)
        dialog.chosen.connect(lambda cell: self._drop(cell, board))
        dialog.open()
