"""Decides which scene the board shows, and whether the pieces travel to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import is_

from PySide6.QtCore import QObject, QTimer, Signal

from core.puzzle.play import Game
from core.puzzle.workspace import Mode, Puzzle, PuzzleSession
from gui.puzzle.control.table_view import restore_view
from gui.puzzle.scenes import (
    PieceLook,
    PuzzleScene,
    SceneCache,
    assembled_scene,
    shuffled_scene,
    table_scene,
)
from gui.puzzle.view import Desk

_PATIENCE_MS = 120
_LOOK_SECONDS = 0.55  # the shuffled pieces lie still this long before they move


class PuzzleStage(QObject):
    """Any scene on the board numbers the pieces as the session's puzzle does."""

    leaving = Signal()  # the scene on show is about to go

    def __init__(self, session: PuzzleSession, desk: Desk, scenes: SceneCache) -> None:
        super().__init__(desk)
        self._session, self._desk, self._board, self._scenes = session, desk, desk.board, scenes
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
        if (scene := self._assembled()) is not None:
            self._session.set_mode(Mode.ASSEMBLED)
            self._board.show_scene(shuffled_scene(scene.look, scene))
            self._board.move_to(scene, wait=_LOOK_SECONDS)

    def _refresh(self) -> None:
        session, puzzle, game = self._session, self._session.puzzle, self._session.played
        assembly = session.assembly
        known = (self._look(puzzle),) if puzzle and game else (assembly.solution, assembly.best)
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
        board, look = self._board, self._look(puzzle)
        scene = table_scene(look, game)
        self._desk.show_holders(look, game)
        if is_going_on and self._travels and not game.has_begun and board.scene is not None:
            board.show_scene(board.scene)  # fitted, with nothing chosen
            board.move_to(scene)
        elif is_going_on and board.table is not None:
            board.skip()  # quick moves must not pile up in the air
            board.show_move(scene, travel=self._travels)
        else:
            board.show_scene(scene)
            if not (is_going_on or game.finished):
                restore_view(self._desk, game)

    def _clear_for_other_pieces(self) -> None:
        """Before their job starts: beside it, freeing each tile waits for the interpreter lock."""
        new, old = self._session.puzzle, self._puzzle
        if new is None or old is None or not _same_set(new, old):
            self.leaving.emit()
            self._board.show_scene(None)
        elif len(new.document.pieces) != len(old.document.pieces):
            self.leaving.emit()
            self._board.withdraw_scene()
            self._patience.start()

    def _show_waiting_pieces(self) -> None:
        if self._puzzle is not None and self._board.scene is None:
            self._board.show_scene(shuffled_scene(self._look(self._puzzle), None), keep_view=True)

    def _change(self, puzzle: Puzzle) -> None:
        if (scene := self._scene(puzzle)) is None:
            return
        if self._awaiting:
            self._show_waiting_pieces()
        board, is_searching = self._board, self._session.assembly.solution is None
        # Nothing travels to a best board, since the next one would overtake it.
        if board.scene is None or (is_searching and self._mode is Mode.ASSEMBLED):
            board.show_scene(scene, keep_view=True)
        else:
            board.move_to(scene, wait=_LOOK_SECONDS * self._awaiting)
        self._awaiting = False

    def _scene(self, puzzle: Puzzle) -> PuzzleScene | None:
        assembled, best = self._assembled(), self._session.assembly.best
        if self._mode is Mode.SHUFFLED:
            return shuffled_scene(self._look(puzzle), assembled)
        if assembled is None and best is not None:
            return assembled_scene(self._look(puzzle), best)
        return assembled

    def _assembled(self) -> PuzzleScene | None:
        puzzle, solution = self._session.puzzle, self._session.assembly.solution
        return self._scenes.assembled(puzzle.document, solution) if puzzle and solution else None

    def _look(self, puzzle: Puzzle) -> PieceLook:
        return self._scenes.look(puzzle.document, self._session.assembly_of(puzzle).solution)


def _same_set(one: Puzzle, other: Puzzle | None) -> bool:
    """Whether they are versions of one set, with pieces of one shape."""
    return bool(other and one.origin is other.origin and one.document.cell == other.document.cell)
