"""The game's buttons, whose keys act only while they are shown, and its figures."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import thread_time
from typing import Protocol

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy, QToolBar

from core.base.progress import Progress
from core.base.words import counted
from core.sandpile.chips import Bounds, Divisor, DollarGame, rank_bounds
from core.session import LatestJob, Runner
from gui.shell import fill
from gui.widgets.fields import push_button
from gui.widgets.makers import make_action, plain_label, plain_tooltip

_UNASKED_SECONDS = 1
_FIGURES = (
    "The degree is the total of the chips, and the genus is edges − vertices + 1.\nThe rank is "
    "how many chips could be taken from anywhere with the game still winnable, or −1."
)


class GameCommands(Protocol):
    def refresh(self) -> None: ...
    def lend(self, times: int) -> None: ...
    def hint(self) -> None: ...
    def prove(self) -> None: ...


class GameBar(QToolBar):
    def __init__(self, player: GameCommands, runner: Runner, done: Callable[[], object]) -> None:
        super().__init__("Dollar game")
        self._modes = QActionGroup(self)
        self._modes.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        mode, act = partial(make_action, self._modes, checkable=True), partial(make_action, self)
        self.set_up = mode("Set Up", player.refresh, "U", tip="Place chips and debts")
        self.choose = mode("Choose a Set", player.refresh, "S", tip="Its vertices move together")
        self.lend = act("Lend", partial(player.lend, 1), "L", tip="From the set or the vertex")
        self.borrow = act("Borrow", partial(player.lend, -1), "B", tip="For the set or the vertex")
        self.hint = act("Hint", player.hint, "H")
        self.prove = act("Can It Be Won?", player.prove, "W", tip="Play the way to the answer")
        self.more = act("Find the Rank", lambda: self._find_rank("Finding the rank"))
        fill(self, [self.set_up, self.choose], [self.lend, self.borrow], [self.hint, self.prove])
        self.figures = plain_label(muted=True)
        self.figures.setContentsMargins(8, 0, 0, 0)
        self.figures.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.figures.setMinimumWidth(1)
        self.addWidget(self.figures)
        self.addAction(self.more)
        self.addWidget(push_button("Back to the Pile", done))
        self._job = LatestJob(runner, self._refuse)
        self._game: DollarGame | None = None
        self._proved: list[Bounds] = []  # a search adds to it from its thread
        self._problem = ""
        runner.changed.connect(self._show_figures)

    def show_game(self, game: DollarGame | None) -> None:
        """Moves leave the rank alone, so its search goes on through them."""
        before, self._game = self._game, game
        if (before and before.start) is not (game and game.start):
            self._proved, self._problem = [], ""
            self._find_rank("")
        self._show_figures()

    def _find_rank(self, label: str) -> None:
        self._job.cancel()
        if self._game is not None:
            self._job.start(partial(_search, self._game.start, self._proved, label), bool, label)
        self._show_figures()

    def _refuse(self, error: object) -> None:
        self._problem = str(error)

    def _show_figures(self) -> None:
        if (game := self._game) is None:
            return
        words, is_open = [counted(game.moves, "move"), f"degree {game.grains:,}"], False
        if self._proved:
            least, most = max(b.least for b in self._proved), min(b.most for b in self._proved)
            is_open = least < most
            words += [f"genus {game.start.genus:,}", f"rank {least:,}" + f" to {most:,}" * is_open]
        self.figures.setText(self._problem or "  ·  ".join(words).replace("-", "−"))
        self.figures.setToolTip(plain_tooltip(self._problem or _FIGURES))
        self.more.setVisible(is_open and not self._job.is_running)


def _search(divisor: Divisor, proved: list[Bounds], is_asked: object, progress: Progress) -> None:
    deadline = thread_time() + _UNASKED_SECONDS

    def tell(share: float) -> None:
        progress(share)
        if not is_asked and thread_time() > deadline:
            raise TimeoutError

    with suppress(TimeoutError):
        proved.extend(rank_bounds(divisor.network, divisor.chips, tell))
