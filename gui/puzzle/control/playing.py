"""The game's actions: start, hint, solve the rest, and the rest of the Play menu."""

from functools import partial

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.puzzle.play.game import Game, new_game
from core.puzzle.play.hints import find_goal, hint, solve_rest
from gui.jobs.latest import LatestJob
from gui.puzzle.control.hand import PlayerHand
from gui.puzzle.control.session import Mode, Session
from gui.puzzle.control.stage import Stage
from gui.puzzle.view.board import PuzzleBoard
from gui.shell.tab import Tab
from gui.widgets.makers import make_action

_NO_SIZE = "A game needs a board, and its size is not known yet. Give it in the options."


class Player:
    def __init__(
        self, tab: Tab, session: Session, board: PuzzleBoard, stage: Stage, hand: PlayerHand
    ) -> None:
        self._tab, self._session, self._board, self._stage = tab, session, board, stage
        self._hand = hand
        self._thinking = LatestJob(tab.jobs, lambda error: tab.notice.complain(str(error)))
        act = partial(make_action, tab)
        self.hint_action = act("&Hint", self._help, "H", icon="hint", tip="Place one piece")
        self.turn_action = act("&Turn", partial(hand.turn, 1), "R", icon="turn")
        self.turn_back_action = act("Turn &Anticlockwise", partial(hand.turn, -1), "Shift+R")
        self.take_back_action = act("Back to the Tra&y", hand.take_back, "Del", "Backspace")
        self.switch_action = act("&Jump Between Board and Tray", hand.switch_grid, "T")
        self.border_action = act("&Border Pieces Only", self._filter, "B", checkable=True)
        solve = partial(self._help, solve=True)
        self.solve_action = act("Solve the &Rest", solve, "Ctrl+Return", icon="piece")
        self.restart_action = act("Start &Over", self._start_game, icon="shuffle")
        session.changed.connect(self._refresh)
        session.edited.connect(lambda: self._thinking.cancel())
        board.selection_changed.connect(self._enable_piece_actions)
        self._refresh()

    def enter(self) -> None:
        """Go on with the game, or start one."""
        if self._session.game is None:
            self._start_game()
        else:
            self._session.set_mode(Mode.PLAY)
        self._board.setFocus()

    def _start_game(self) -> None:
        session, puzzle, old = self._session, self._session.puzzle, self._session.game
        if puzzle is None:
            return
        self._hand.cancel()
        try:
            if (size := old.layout.size if old else session.size) is None:
                raise SandsawError(_NO_SIZE)
            game = new_game(puzzle.document.pieces.sides, *size, rotate=puzzle.document.rotate)
        except SandsawError as error:
            self._tab.notice.complain(str(error))
            session.set_mode(session.mode)  # the Play button springs back
            return
        self._tab.notice.dismiss()
        self._board.select(None)
        self._board.fitted = True
        session.play(game)

    def _help(self, *, solve: bool = False) -> None:
        """Place one piece, or else all the rest."""
        puzzle, game = self._session.puzzle, self._session.played
        if puzzle is None or game is None or self._thinking.is_running:
            return
        solution = self._session.assembly.solution

        def work(progress: Progress) -> tuple[Game, int | None]:
            goal = find_goal(
                game,
                solution,
                only_known=puzzle.look.pictured,
                time_limit=puzzle.document.time_limit,
                progress=progress,
            )
            return (solve_rest(game, goal, progress=progress), None) if solve else hint(game, goal)

        self._thinking.start(work, lambda done: self._show_help(*done), "Thinking")

    def _show_help(self, game: Game, piece: int | None) -> None:
        if self._session.played is not None:
            self._hand.cancel()
            self._session.play(game)
            self._board.select(None if game.finished else piece)
            if not self._board.fitted:
                self._board.reveal_selection()

    def _filter(self) -> None:
        self._hand.cancel()
        self._stage.filter_tray(border_only=self.border_action.isChecked())

    def _refresh(self) -> None:
        game = self._session.played
        under_way = game is not None and not game.finished
        self._board.hand = self._hand if under_way else None
        if not under_way:
            self._hand.cancel()
        if game is not None and game.finished:
            self._board.select(None)
        for action in (self.hint_action, self.solve_action, self.switch_action):
            action.setEnabled(under_way)
        self.border_action.setEnabled(under_way and game is not None and game.bordered)
        self.restart_action.setEnabled(game is not None)
        self._enable_piece_actions()

    def _enable_piece_actions(self) -> None:
        game = self._session.played
        chosen = self._board.hand is not None and self._board.selected is not None
        self.take_back_action.setEnabled(chosen)
        for action in (self.turn_action, self.turn_back_action):
            action.setEnabled(chosen and game is not None and game.rotate)
