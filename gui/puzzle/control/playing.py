"""The game's actions: start, help, tidying up, and the finish."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.base.words import counted
from core.puzzle.play import MOST_HOLDERS, TABLE, Game, tidying
from core.puzzle.workspace import Help, Helper, Mode, PuzzleSession, clock_text
from core.session.keeping import Notice
from gui.puzzle.control.hand import PlayerHand
from gui.puzzle.control.stage import PuzzleStage
from gui.puzzle.view import HOW_TO_TURN, NO_PIECES, Desk, Finish
from gui.widgets.makers import make_action

_TOOL_LABELS = ("Hint", "Turn", "Border Only", "Gather", "Spread", "Holder")


class Player:
    def __init__(
        self,
        parent: QWidget,
        session: PuzzleSession,
        desk: Desk,
        stage: PuzzleStage,
        notice: Notice,
        new_puzzle: QAction,
    ) -> None:
        self._session, self._desk, self._stage, self._notice = session, desk, stage, notice
        self.hand = PlayerHand(session, desk)
        self._helper = Helper(session, self._show, self._refuse)
        self._last: Game | None = None
        self._make_actions(parent)
        self.finish = Finish(desk.board, self.restart_action, new_puzzle)
        desk.cover.clicked.connect(self.pause_action.trigger)
        desk.holders.renamed.connect(self._rename_holder)
        desk.holders.removed.connect(lambda number: self._move(tidying.without_holder, number))
        stage.leaving.connect(self.hand.cancel)
        session.changed.connect(self._refresh)
        self._refresh()

    def enter(self) -> None:
        """Go on with the game, or start one."""
        if self._session.game is None:
            self._start_game()
        else:
            self._session.set_mode(Mode.PLAY)
        self._desk.board.setFocus()

    def _make_actions(self, parent: QWidget) -> None:
        act, hand = partial(make_action, parent), self.hand
        self.hint_action = act(
            "&Hint", self._helper.lay, "H", icon="hint", tip="Hint: lay one piece"
        )
        self.turn_action = act("&Turn", partial(self._turn, 1), "R", icon="turn")
        self.turn_back_action = act("Turn &Anticlockwise", partial(self._turn, -1), "Shift+R")
        self.take_back_action = act("Set Asi&de", self._set_aside, "Del", "Backspace")
        self.jump_action = act("&Jump Between Frame and Loose Pieces", hand.jump, "T")
        self.close_up_action = act(
            "Close-Up or &Whole Table", self._desk.board.toggle_close_up, "Z"
        )
        gather = partial(self._helper.tidy, lambda game, _: tidying.gather_border(game))
        self.border_action = act("Gather the &Border Pieces", gather, "B", icon="gather")
        spread = partial(self._helper.tidy, tidying.spread)
        self.spread_action = act("&Spread Out What Overlaps", spread, "S", icon="spread")
        tip = "New holder, with the chosen pieces"
        self.holder_action = act("&New Holder", self._add_holder, "N", icon="holder", tip=tip)
        only = self._session.toggle_border_only
        self.border_only_action = act(
            "Show Bor&der Pieces Only", only, "O", icon="border", checkable=True
        )
        self.tools = [self.hint_action, self.turn_action, self.border_only_action]
        self.tools += [self.border_action, self.spread_action, self.holder_action]
        for tool, label in zip(self.tools, _TOOL_LABELS, strict=True):
            tool.setIconText(label)
        self.send_actions = [
            act(f"Send to Holder {n}" if n else "Send to the Table", partial(self._send, n), str(n))
            for n in range(MOST_HOLDERS + 1)
        ]
        self.pause_action = act("Pa&use", self._refresh, "P", icon="pause", checkable=True)
        solve = partial(self._helper.lay, all_the_rest=True)
        self.solve_action = act("Solve the &Rest", solve, "Ctrl+Return", icon="piece")
        self.restart_action = act("Start &Over", self._start_game, icon="shuffle")

    def _start_game(self) -> None:
        try:
            game = self._session.new_game()
        except SandsawError as error:
            self._notice.complain(str(error))
            self._session.set_mode(self._session.mode)  # the Play button springs back
            return
        self._notice.dismiss()
        self.pause_action.setChecked(False)
        with self._stage.travelling():
            self._session.start_game(game)

    def _refuse(self, error: SandsawError) -> None:
        self._desk.toast.say(str(error))

    def _show(self, found: Help) -> None:
        game, piece, told = found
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
                self._refuse(error)

    def _turn(self, quarters: int) -> None:
        if self.hand.board.selected is None and not self.hand.is_holding:
            self._desk.toast.say(HOW_TO_TURN)
        self.hand.turn(quarters)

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
        for action in (self.border_action, self.border_only_action):
            action.setEnabled(can_move and game is not None and not game.is_border_whole)
        self.border_only_action.setChecked(game is not None and game.border_only)
        for action in (self.turn_action, self.turn_back_action):
            action.setEnabled(can_move and game is not None and game.rotate)
        self.pause_action.setEnabled(under_way)
        self.restart_action.setEnabled(game is not None)
        if game is not self._last:
            self._show_outcome(self._last, game)
            self._last = game

    def _show_outcome(self, before: Game | None, game: Game | None) -> None:
        self._desk.toast.hide()
        if game is not None and game.rotate and not (game.has_begun or game.finished):
            self._desk.toast.say(HOW_TO_TURN)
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
