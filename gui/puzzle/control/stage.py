"""Decides which scene the board shows, and whether the pieces travel to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import is_

from PySide6.QtCore import QObject, QTimer, Signal

from core.puzzle.play.game import Game
from gui.puzzle.control.session import Mode, Puzzle, Session
from gui.puzzle.view.arranging import assembled_scene, shuffled_scene
from gui.puzzle.view.desk import Desk
from gui.puzzle.view.scene import Scene
from gui.puzzle.view.table import table_scene

_PATIENCE_MS = 120
_LOOK_SECONDS = 0.55  # the shuffled pieces lie still this long before they move


class Stage(QObject):
    leaving = Signal()  # the scene on show is about to go

    def __init__(self, session: Session, desk: Desk) -> None:
        super().__init__(session)
        self._session, self._desk, self._board = session, desk, desk.board
        self._puzzle: Puzzle | None = None
        self._mode = session.mode
        self._shown: tuple[object, ...] = ()
        self._travels = False
        self._awaiting = False  # shuffled pieces stand in for a solution that is on its way
        # Most solutions come at once, and it would be a waste to paint the pieces without one.
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting_pieces)
        session.replaced.connect(self._clear_for_other_pieces)
        session.changed.connect(self._refresh)

    @contextmanager
    def travelling(self) -> Iterator[None]:
        """For a move that the player's own hand did not make, and so has to be seen."""
        self._travels = True
        try:
            yield
        finally:
            self._travels = False

    def replay(self) -> None:
        """Show the pieces in file order again, and let them assemble."""
        if (scene := self._session.assembly.scene) is not None:
            self._session.set_mode(Mode.ASSEMBLED)
            self._board.show_scene(shuffled_scene(scene.look, scene))
            self._board.move_to(scene, wait=_LOOK_SECONDS)

    def _refresh(self) -> None:
        session, puzzle, game = self._session, self._session.puzzle, self._session.played
        assembly = session.assembly
        known = (assembly.look_of(puzzle),) if puzzle and game else (assembly.scene, assembly.best)
        shown = (puzzle, session.mode, game, *known)
        if len(shown) == len(self._shown) and all(map(is_, shown, self._shown)):
            return
        self.leaving.emit()
        before, old_mode = self._puzzle, self._mode
        self._shown, self._puzzle, self._mode = shown, puzzle, session.mode
        if game is None or puzzle is not before:
            self._desk.holders.clear()
        if session.mode is not old_mode:
            self._board.fitted = True
        if puzzle is None:
            self._board.show_scene(None)
        elif game is not None:
            self._show_game(puzzle, game, is_going_on=puzzle is before)
        elif _same_set(puzzle, before) and old_mode is not Mode.PLAY:
            self._change(puzzle)
        else:
            # Out of a game nothing travels or stays chosen, which would tell each piece's place.
            self._board.show_scene(self._scene(puzzle))
            self._awaiting = self._board.scene is None
            self._patience.start()

    def _show_game(self, puzzle: Puzzle, game: Game, *, is_going_on: bool) -> None:
        board, look = self._board, self._session.assembly.look_of(puzzle)
        scene = table_scene(look, game)
        self._desk.show_holders(look, game)
        if is_going_on and self._travels and not game.has_begun and self._can_travel_to(scene):
            board.show_scene(board.scene)  # fitted, with nothing chosen
            board.move_to(scene)
        elif is_going_on and board.table is not None:
            board.skip()  # quick moves must not pile up in the air
            board.show_move(scene, travel=self._travels)
        else:
            board.show_scene(scene)

    def _clear_for_other_pieces(self) -> None:
        """Before their job starts: beside it, freeing each tile waits for the interpreter lock."""
        if not _same_set(self._session.puzzle, self._puzzle):
            self.leaving.emit()
            self._board.show_scene(None)

    def _show_waiting_pieces(self) -> None:
        if self._puzzle is not None and self._board.scene is None:
            look = self._session.assembly.look_of(self._puzzle)
            self._board.show_scene(shuffled_scene(look, None))

    def _change(self, puzzle: Puzzle) -> None:
        if (scene := self._scene(puzzle)) is None:
            return
        self._show_waiting_pieces()
        board, is_searching = self._board, self._session.assembly.solution is None
        if not self._can_travel_to(scene):
            board.select(None)
            board.show_scene(scene, keep_view=True)
        elif is_searching and self._mode is Mode.ASSEMBLED:
            board.show_scene(scene, keep_view=True)  # the next best board would overtake it
        else:
            board.move_to(scene, wait=_LOOK_SECONDS * self._awaiting)
        self._awaiting = False

    def _can_travel_to(self, scene: Scene) -> bool:
        """Not if an edit has renumbered the pieces since the board got its scene."""
        return self._board.scene is not None and len(self._board.scene.turns) == len(scene.turns)

    def _scene(self, puzzle: Puzzle) -> Scene | None:
        assembly = self._session.assembly
        look = assembly.look_of(puzzle)
        if self._mode is Mode.SHUFFLED:
            return shuffled_scene(look, assembly.scene)
        if assembly.scene is None and assembly.best is not None:
            return assembled_scene(look, assembly.best)
        return assembly.scene


def _same_set(one: Puzzle | None, other: Puzzle | None) -> bool:
    """Whether they are versions of one set, with pieces of one shape."""
    if one is None or other is None:
        return False
    return one.origin is other.origin and one.look.cell == other.look.cell
