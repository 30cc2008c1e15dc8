"""Decides which scene the board shows, and whether the pieces travel to it."""

from operator import is_

from PySide6.QtCore import QTimer

from gui.puzzle.control.session import Mode, Puzzle, Session
from gui.puzzle.view.arranging import assembled_scene, game_scene, shuffled_scene
from gui.puzzle.view.board import PuzzleBoard
from gui.puzzle.view.scene import Scene

_PATIENCE_MS = 120
_LOOK_SECONDS = 0.55  # the shuffled pieces lie still this long before they move


class Stage:
    def __init__(self, session: Session, board: PuzzleBoard) -> None:
        self._session, self._board = session, board
        self.border_only = False
        self._puzzle: Puzzle | None = None
        self._mode = session.mode
        self._shown: tuple[object, ...] = ()
        self._awaiting = False  # shuffled pieces stand in for a solution that is on its way
        # Most solutions come at once, and it would be a waste to paint the pieces without one.
        self._patience = QTimer(session, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting_pieces)
        session.replaced.connect(self._clear_for_other_pieces)
        session.changed.connect(self._refresh)

    def filter_tray(self, *, border_only: bool) -> None:
        self.border_only = border_only
        self._refresh()

    def _refresh(self) -> None:
        session, puzzle = self._session, self._session.puzzle
        state = (puzzle, session.assembly.solution, session.assembly.best)
        shown = (*state, session.mode, session.played, self.border_only)
        if len(shown) == len(self._shown) and all(map(is_, shown, self._shown)):
            return
        same_pieces = _same_pieces(puzzle, self._puzzle)
        if session.mode is not self._mode or (session.played and session.played.finished):
            self._board.let_go()
            self._board.fitted = True
        elif session.played:
            self._board.skip()  # quick moves must not pile up in the air
        self._shown, self._puzzle, self._mode = shown, puzzle, session.mode
        if puzzle is None:
            self._board.show_scene(None)
        elif same_pieces:
            self._change(puzzle)
        else:
            self._board.show_scene(self._scene(puzzle))
            self._awaiting = self._board.scene is None
            self._patience.start()

    def replay(self) -> None:
        """Show the pieces in file order again, and let them assemble."""
        if (scene := self._session.assembly.scene) is not None:
            self._session.set_mode(Mode.ASSEMBLED)
            self._board.show_scene(shuffled_scene(scene.look, scene))
            self._board.move_to(scene, wait=_LOOK_SECONDS)

    def _clear_for_other_pieces(self) -> None:
        """Before their job starts: beside it, freeing each tile waits for the interpreter lock."""
        if not _same_pieces(self._session.puzzle, self._puzzle):
            self._board.show_scene(None)

    def _show_waiting_pieces(self) -> None:
        if self._puzzle is not None and self._board.scene is None:
            self._board.show_scene(
                shuffled_scene(self._session.assembly.look_of(self._puzzle), None)
            )

    def _change(self, puzzle: Puzzle) -> None:
        if (scene := self._scene(puzzle)) is None:
            return
        self._show_waiting_pieces()
        if self._session.assembly.solution is None and self._mode is Mode.ASSEMBLED:
            self._board.show_scene(scene, keep_view=True)  # the next best board would overtake it
        else:
            self._board.move_to(scene, wait=_LOOK_SECONDS * self._awaiting)
        self._awaiting = False

    def _scene(self, puzzle: Puzzle) -> Scene | None:
        assembly = self._session.assembly
        look = assembly.look_of(puzzle)
        if (game := self._session.played) is not None:
            return game_scene(look, game, border_only=self.border_only and game.bordered)
        if self._mode is Mode.SHUFFLED:
            return shuffled_scene(look, assembly.scene)
        if assembly.scene is None and assembly.best is not None:
            return assembled_scene(look, assembly.best)
        return assembly.scene


def _same_pieces(one: Puzzle | None, other: Puzzle | None) -> bool:
    if one is None or other is None:
        return False
    return one.origin is other.origin and one.look.cell == other.look.cell
