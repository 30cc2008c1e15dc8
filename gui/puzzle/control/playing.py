"""The game's actions: start, help, tidying up, and the finish."""

from collections.abc import Callable
from functools import partial

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.puzzle.play import tidying
from core.puzzle.play.game import MOST_HOLDERS, TABLE, Game
from core.puzzle.play.hints import find_goal, hint, solve_rest
from core.session import LatestJob
from gui.puzzle.control.clock import clock_text
from gui.puzzle.control.hand import PlayerHand
from gui.puzzle.control.session import Mode, Session
from gui.puzzle.control.stage import Stage
from gui.puzzle.view.desk import Desk
from gui.puzzle.view.finish import Finish
from gui.puzzle.view.table_board import NO_PIECES
from gui.shell.tab import Tab
from gui.widgets.makers import make_action

_NO_SIZE = "A game needs a board, and its size is not known yet. Give it in the options."

_Help = tuple[Game, int | None, str]
"""The next game, the piece to mark in it, and what to tell."""


class Player:
    def __init__(self, tab: Tab, session: Session, desk: Desk, stage: Stage) -> None:
        self._tab, self._session, self._desk, self._stage = tab, session, desk, stage
        self.hand = PlayerHand(session, desk)
        self._thinking = LatestJob(tab.jobs, lambda error: desk.toast.say(str(error)))
        self._last: Game | None = None
        self._make_actions()
        self.finish = Finish(desk.board, self.restart_action, tab.new_action)
        desk.cover.clicked.connect(self.pause_action.trigger)
        desk.holders.renamed.connect(self._rename_holder)
        desk.holders.removed.connect(lambda number: self._move(tidying.without_holder, number))
        stage.leaving.connect(self.hand.cancel)
        session.changed.connect(self._refresh)
        session.edited.connect(lambda: self._thinking.cancel())
        self._refresh()

    def enter(self) -> None:
        """Go on with the game, or start one."""
        if self._session.game is None:
            self._start_game()
        else:
            self._session.set_mode(Mode.PLAY)
        self._desk.board.setFocus()

    def _make_actions(self) -> None:
        act, hand = partial(make_action, self._tab), self.hand
        self.hint_action = act("&Hint", self._help, "H", icon="hint", tip="Hint: lay one piece")
        self.turn_action = act("&Turn", partial(hand.turn, 1), "R", icon="turn")
        self.turn_back_action = act("Turn &Anticlockwise", partial(hand.turn, -1), "Shift+R")
        self.take_back_action = act("Set Asi&de", self._set_aside, "Del", "Backspace")
        self.jump_action = act("&Jump Between Frame and Loose Pieces", hand.jump, "T")
        self.close_up_action = act(
            "Close-Up or &Whole Table", self._desk.board.toggle_close_up, "Z"
        )
        gather = partial(self._tidy, lambda game, _: tidying.gather_border(game))
        self.border_action = act("Gather the &Border Pieces", gather, "B", icon="border")
        spread = partial(self._tidy, tidying.spread)
        self.spread_action = act("&Spread Out What Overlaps", spread, "S", icon="spread")
        tip = "New holder, with the chosen pieces"
        self.holder_action = act("&New Holder", self._add_holder, "N", icon="holder", tip=tip)
        self.send_actions = [
            act(f"Holder &{n}" if n else "&Table", partial(self._send, n), str(n))
            for n in range(MOST_HOLDERS + 1)
        ]
        self.pause_action = act("Pa&use", self._refresh, "P", icon="pause", checkable=True)
        solve = partial(self._help, solve=True)
        self.solve_action = act("Solve the &Rest", solve, "Ctrl+Return", icon="piece")
        self.restart_action = act("Start &Over", self._start_game, icon="shuffle")

    def _start_game(self) -> None:
        session, puzzle, old = self._session, self._session.puzzle, self._session.game
        if puzzle is None:
            return
        try:
            if (size := old.size if old else session.size) is None:
                raise SandsawError(_NO_SIZE)
            game = puzzle.document.new_game(size)
        except SandsawError as error:
            self._tab.notice.complain(str(error))
            session.set_mode(session.mode)  # the Play button springs back
            return
        self._tab.notice.dismiss()
        self.pause_action.setChecked(False)
        session.seconds = 0
        with self._stage.travelling():
            session.play(game)

    def _help(self, *, solve: bool = False) -> None:
        """Lay one piece, or else all the rest."""
        if (puzzle := self._session.puzzle) is None:
            return
        solution, pictured = self._session.assembly.solution, puzzle.look.pictured
        find = partial(find_goal, only_known=pictured, time_limit=puzzle.document.time_limit)

        def work(game: Game, progress: Progress) -> _Help:
            goal = find(game, solution, progress=progress)
            return (solve_rest(game, goal), None, "") if solve else hint(game, goal)

        self._think(work)

    def _tidy(self, tidy: Callable[[Game, Progress], Game]) -> None:
        self._think(lambda game, progress: (tidy(game, progress), None, ""))

    def _think(self, work: Callable[[Game, Progress], _Help]) -> None:
        if (game := self._session.played) is not None and not self._thinking.is_running:
            self._thinking.start(partial(work, game), lambda done: self._show(*done), "Thinking")

    def _show(self, game: Game, piece: int | None, told: str) -> None:
        if self._session.played is None:
            return
        board = self._desk.board
        self.hand.choose(board, NO_PIECES)
        with self._stage.travelling():
            self._session.play(game)
        if piece is not None and not game.finished:
            board.select(piece)
            self._desk.toast.say(told)
            if not board.fitted:
                board.reveal_selection()

    def _move(self, move: Callable[..., Game], *details: object) -> None:
        if (game := self._session.played) is not None:
            try:
                self._session.play(move(game, *details))
            except SandsawError as error:
                self._desk.toast.say(str(error))

    def _set_aside(self) -> None:
        """Off the frame, or out of a holder. A group keeps together."""
        board = self.hand.board
        if len(board.chosen) == 1 and board is self._desk.board:
            self._move(tidying.set_aside, board.chosen)
        else:
            self._move(tidying.send, board.chosen, TABLE)

    def _add_holder(self) -> None:
        if (game := self._session.played) is not None:
            self._send(len(game.holder_names) + 1)

    def _send(self, holder: int) -> None:
        """A holder that is not there yet is made."""

        def sent(game: Game) -> Game:
            while len(game.holder_names) < holder:
                game = tidying.with_holder(game)
            return tidying.send(game, self.hand.board.chosen, holder)

        self._move(sent)

    def _rename_holder(self, number: int, name: str) -> None:
        self._move(tidying.renamed, number, name)
        self._desk.board.setFocus()

    def _refresh(self) -> None:
        game = self._session.played
        under_way = game is not None and not game.finished
        if not under_way:
            self.pause_action.setChecked(False)
        can_move = under_way and not self.pause_action.isChecked()
        if not can_move:
            self.hand.cancel()
        self._desk.set_covered(self.pause_action.isChecked())
        self._desk.set_hand(self.hand if can_move else None)
        for action in (
            *(self.hint_action, self.solve_action, self.jump_action, self.take_back_action),
            *(self.close_up_action, self.spread_action, self.holder_action, *self.send_actions),
        ):
            action.setEnabled(can_move)
        self.border_action.setEnabled(can_move and game is not None and game.pieces.bordered)
        for action in (self.turn_action, self.turn_back_action):
            action.setEnabled(can_move and game is not None and game.rotate)
        self.pause_action.setEnabled(under_way)
        self.restart_action.setEnabled(game is not None)
        if game is not self._last:
            self._show_outcome(self._last, game)
            self._last = game

    def _show_outcome(self, before: Game | None, game: Game | None) -> None:
        self._desk.toast.hide()
        if game is not None and game.finished:
            self._desk.board.choose(NO_PIECES)
            is_news = before is not None and before.pieces is game.pieces
            self.finish.celebrate(_summary(game), at_once=not is_news)
        elif not self.finish.isHidden():
            self.finish.clear()
            self._desk.board.fit()


def _summary(game: Game) -> str:
    took = f" in {clock_text(game.seconds)}" if game.seconds >= 1 else ""
    helped = counted(game.hints, "hint") if game.hints else "no hints"
    return f"{counted(len(game.pieces), 'piece')}{took}, with {helped}."
