"""Whether a dollar game is on the table. Its player is built when first needed."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from core.sandpile.workspace import Change, playing
from core.session.keeping import WorkLine
from gui.sandpile.control.stage import Stage
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.game.player import ChipMover


class GameMode:
    def __init__(self, stage: Stage, room_for_bar: QBoxLayout) -> None:
        self._stage, self._session, self._room_for_bar = stage, stage.session, room_for_bar
        self.player: ChipMover | None = None
        tip = "Lend and borrow chips on this graph, which then needs no sink"
        self.action = make_action(stage, "&Dollar Game", self._toggle, "G", tip=tip, checkable=True)
        stage.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        is_graph = self._stage.grid.scene.board.is_named
        self.action.setVisible(is_graph and self._session.result is None)
        self.action.setChecked(self._session.game is not None)
        if self.player is None and self._session.game:
            from gui.sandpile.game.player import ChipMover

            self.player = ChipMover(self._stage, self._toggle)
            self._room_for_bar.addWidget(self.player.bar)
        if self.player is not None:
            self.player.refresh()

    def _toggle(self) -> None:
        session = self._session
        self.refresh()  # the tick follows the game, which may be refused

        def start() -> None:
            sand = session.table.shown
            change = Change("Setting up", lambda *_: playing.game_of(sand), WorkLine())
            change.on_shown = self._set_up
            session.do(change)

        session.return_to_table() if session.game else session.when_done(start)

    def _set_up(self) -> None:
        self._stage.refresh()
        if self.player is not None:
            self.player.bar.set_up.trigger()
