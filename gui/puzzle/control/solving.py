"""The actions that assemble a set and count its solutions, and when each of them can act."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.puzzle.model import Uniqueness
from core.puzzle.workspace import Assembler, PuzzleSession
from gui.puzzle.control.advice import Adviser
from gui.widgets.makers import make_action


class SolvingActions:
    def __init__(
        self, parent: QWidget, session: PuzzleSession, assembler: Assembler, adviser: Adviser
    ) -> None:
        self._session, act = session, partial(make_action, parent)
        self.assemble = act("Assemble A&gain", session.solve_again)
        self.check_rows = act("&Check Rows as They Stand", adviser.check_rows)
        self.count = act("Cou&nt the Solutions", assembler.count)
        self.previous = act("&Previous Solution", partial(assembler.step, -1), "[")
        self.next = act("Ne&xt Solution", partial(assembler.step, 1), "]")
        self.options = act("&Options…", adviser.ask_options, icon="options", tip="Assembly options")
        session.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        puzzle, assembly = self._session.puzzle, self._session.assembly
        is_playing = self._session.played is not None
        is_open = puzzle is not None and not (is_playing or puzzle.pictured)
        for action in (self.assemble, self.options):
            action.setEnabled(is_open)
        self.check_rows.setEnabled(is_open and bool(puzzle and puzzle.document.pieces.rows))
        may_have_more = assembly.is_solved and assembly.uniqueness is not Uniqueness.ONLY
        self.count.setEnabled(may_have_more and assembly.count is None and not is_playing)
        for action in (self.next, self.previous):
            action.setEnabled(not is_playing and bool(assembly.count and assembly.count.boards[1:]))
