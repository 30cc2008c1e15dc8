"""The sentence above the grid. It gives the rule, and once points to what can be tried next."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui.platform.storage import remember, setting
from gui.sandpile.control.stage import Stage

_NEXT = "Next, try Steps to list a cascade, Add to sum two piles, or Lab ▸ Identity."
_ACTIONS_IN_VIEW = 10  # for so many the pointer stays, unless it is followed


class RuleLine(QLabel):
    def __init__(self, stage: Stage, pointed_to: Sequence[QAction]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setContentsMargins(8, 2, 8, 6)
        self._stage = stage
        self._has_pointed = bool(setting("pointed"))
        self._actions_left = 0
        stage.changed.connect(self._refresh)
        stage.session.done.connect(lambda _: self._count_down(self._actions_left - 1))
        for action in pointed_to:
            action.triggered.connect(self._stop_pointing)
        self._refresh()

    def _stop_pointing(self) -> None:
        self._note_pointed()
        self._count_down(0)

    def _note_pointed(self) -> None:
        if not self._has_pointed:
            self._has_pointed = True
            remember("pointed", "yes")

    def _count_down(self, left: int) -> None:
        if self._actions_left:
            self._actions_left = left
            self._refresh()

    def _refresh(self) -> None:
        scene, timeline = self._stage.grid.scene, self._stage.timeline
        if not self._has_pointed and timeline and timeline.at_end and scene.rule.has_group:
            self._note_pointed()
            self._actions_left = _ACTIONS_IN_VIEW
        is_pointing = self._actions_left and scene.rule.topples
        self.setText(_NEXT if is_pointing else scene.rule.sentence(scene.board))
