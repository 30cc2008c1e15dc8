"""The actions that choose how the puzzle is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from core.puzzle.workspace import Mode, PuzzleSession
from gui.puzzle.control.stage import PuzzleStage
from gui.puzzle.view import Desk
from gui.widgets.makers import make_action


class ViewingActions:
    def __init__(
        self,
        parent: QWidget,
        session: PuzzleSession,
        desk: Desk,
        stage: PuzzleStage,
        play: Callable[[], object],
    ) -> None:
        self._session, self._desk, board = session, desk, desk.board
        mode = partial(make_action, QActionGroup(parent), checkable=True)
        shuffle = partial(session.set_mode, Mode.SHUFFLED)
        assemble = partial(session.set_mode, Mode.ASSEMBLED)
        self.shuffled = mode("&Shuffled", shuffle, "F5", icon="shuffle", tip="In the order given")
        self.assembled = mode("&Assembled", assemble, "F6", icon="piece")
        self.play = mode("&Play", play, "F7", icon="hand", tip="Solve it by hand")
        self.modes = [self.shuffled, self.assembled, self.play]
        act = partial(make_action, parent)
        self.replay = act("&Replay the Assembly", stage.replay, "Ctrl+R", icon="replay")
        self.replay.setIconText("Replay")
        self.skip = act("S&kip to the End", board.skip, "End")
        self.skip.setEnabled(False)
        self.labels = act("Side I&Ds", self._toggle_labels, "Ctrl+I", checkable=True)
        self.labels.setChecked(True)
        self._pictured = False
        board.moving_changed.connect(lambda: self.skip.setEnabled(board.is_moving))
        session.replaced.connect(self._reset_labels)
        session.changed.connect(self._enable)
        self._enable()

    def _reset_labels(self) -> None:
        """Hide the IDs when a puzzle with a picture comes, and show them when it goes."""
        puzzle = self._session.puzzle
        if puzzle is not None and puzzle.pictured != self._pictured:
            self._pictured = puzzle.pictured
            self.labels.setChecked(not self._pictured)
            self._toggle_labels()

    def _toggle_labels(self) -> None:
        self._desk.board.show_labels(self.labels.isChecked())
        self._desk.restyle()

    def _enable(self) -> None:
        has_puzzle, solution = self._session.puzzle is not None, self._session.assembly.solution
        for mode, action in zip(Mode, self.modes, strict=True):
            action.setEnabled(has_puzzle)
            action.setChecked(has_puzzle and mode is self._session.mode)
        self.labels.setEnabled(has_puzzle)
        self.replay.setEnabled(solution is not None and bool(solution.layout))
