"""The lab's actions, and the side panel, whose pages are built when they are first seen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QToolButton

from core.base.progress import Progress
from core.sandpile.piles import Sandpile, burning
from core.sandpile.workspace import Change
from core.session.keeping import Saver
from gui.sandpile.control.stage import Stage
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.lab.group_page import GroupPage
    from gui.sandpile.lab.rain_page import RainPage

_WIDTH_IN_LETTERS = 50
_GROUP, _RAIN = range(2)


class Lab(QTabWidget):
    def __init__(self, stage: Stage, saver: Saver, experiment: Callable[[], object]) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName("Lab")
        self._stage, self._session, self._saver = stage, stage.session, saver
        self.group: GroupPage | None = None
        self.rain: RainPage | None = None
        self.action = make_action(
            self,
            "&Lab",
            lambda: self._show(self.action.isChecked()),
            "Ctrl+L",
            icon="panel",
            tip="The lab: the sandpile group, rain and experiments",
            checkable=True,
        )
        self.rain_action = make_action(
            self, "Start or Stop &Rain", self._toggle_rain, "R", icon="rain"
        )
        self.burn_action = make_action(self, "&Burning Test", self._burn, "B")
        self.identity_action = self._operation("&Identity", "Finding the identity", _identity)
        self.group_actions = [
            self.identity_action,
            self._operation("In&verse", "Finding the inverse", Sandpile.inverse),
            self._operation("Re&current Form", "Finding the recurrent pile", Sandpile.to_recurrent),
        ]
        self.experiment_action = make_action(
            self, "&Experiment…", experiment, "Ctrl+E", icon="chart"
        )
        self._has_group = True
        self.hide()

    def offer(self, *, board: bool, group: bool) -> None:
        """Whether there is a finished board on show, and whether its rule has a group."""
        self._has_group = group
        for action in (*self.group_actions, self.burn_action):
            action.setEnabled(board and group)
        self.rain_action.setEnabled(board)
        self.setEnabled(board)
        if self.count():
            self.setTabVisible(_GROUP, group)

    def stop_rain(self) -> bool:
        """Whether any was falling."""
        return self.rain is not None and self.rain.stop()

    def _operation(self, text: str, label: str, operate: Callable[..., Sandpile]) -> QAction:
        def run() -> None:
            self._session.do(
                Change(label, lambda pile, tell: operate(Sandpile(pile), progress=tell))
            )

        return make_action(self, text, run)

    def _burn(self) -> None:
        show = partial(self._session.demonstrate_soon, "burning")
        self._session.with_pile(
            lambda pile: show("Lighting the fire", lambda _: burning(Sandpile(pile)))
        )

    def _toggle_rain(self) -> None:
        self._show(True)
        self.setCurrentIndex(_RAIN)
        if self.rain is not None:
            self.rain.toggle()

    def _show(self, shown: bool) -> None:
        if shown and not self.count():
            for title in ("Group", "Rain"):
                area = QScrollArea(widgetResizable=True)
                area.setFrameShape(QFrame.Shape.NoFrame)
                self.addTab(area, title)
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setDefaultAction(self.experiment_action)
            self.setCornerWidget(button)
            self.setFixedWidth(_WIDTH_IN_LETTERS * self.fontMetrics().horizontalAdvance("x"))
            self.currentChanged.connect(self._build)
            self.setTabVisible(_GROUP, self._has_group)
            self._build(self.currentIndex())
        self.action.setChecked(shown)
        self.setVisible(shown)

    def _build(self, index: int) -> None:
        area = self.widget(index)
        if not isinstance(area, QScrollArea) or area.widget() is not None:
            return
        if index == _GROUP:
            from gui.sandpile.lab.group_page import GroupPage

            self.group = GroupPage(self._stage, self.burn_action, self.group_actions)
            area.setWidget(self.group)
        else:
            from gui.sandpile.lab.rain_page import RainPage

            self.rain = RainPage(self._stage, self._saver)
            area.setWidget(self.rain)


def _identity(pile: Sandpile, *, progress: Progress) -> Sandpile:
    return Sandpile.identity(board=pile.board, progress=progress)
