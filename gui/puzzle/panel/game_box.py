"""The game's section: the count of joined seams, its buttons, and how to play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QProgressBar, QWidget

from core.base.words import counted
from core.puzzle.play.game import Game
from gui.puzzle.control.playing import Player
from gui.puzzle.panel.widgets import action_button
from gui.widgets.makers import plain_label

_MOUSE = "Drag pieces onto the board, or click one and then its place."
_TURNING = " A right click or R turns a piece."
_KEYS = "\n\nKeys: the arrows choose, Space lifts and lays, T jumps to the tray and back."


class GameBox(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.count = plain_label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Joined seams")
        self._bar.setFixedHeight(10)
        self.hint_button = action_button(player.hint_action, "hint")
        self.turn_button = action_button(player.turn_action, "turn")
        self.solve_button = action_button(player.solve_action, "piece")
        self.restart_button = action_button(player.restart_action, "shuffle")
        self.border_box = QCheckBox("Border pieces only")
        self.border_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.border_box.clicked.connect(lambda: player.border_action.trigger())
        player.border_action.toggled.connect(self.border_box.setChecked)
        self._help = plain_label(wrap=True, muted=True)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.count, 0, 0, 1, 2)
        grid.addWidget(self._bar, 1, 0, 1, 2)
        grid.setRowMinimumHeight(2, 4)
        buttons = (self.hint_button, self.turn_button, self.solve_button, self.restart_button)
        for number, button in enumerate(buttons):
            grid.addWidget(button, 3 + number // 2, number % 2)
        grid.addWidget(self.border_box, 5, 0, 1, 2)
        grid.addWidget(self._help, 6, 0, 1, 2)

    def show_game(self, game: Game | None) -> None:
        self.setVisible(game is not None)
        if game is None:
            return
        self.count.setText(f"{game.joined:,} of {counted(game.seams, 'seam')} joined")
        self._bar.setMaximum(max(game.seams, 1))
        self._bar.setValue(self._bar.maximum() if game.finished else game.joined)
        self.border_box.setVisible(game.bordered and not game.finished)
        self._help.setVisible(not game.finished)
        self._help.setText(_MOUSE + _TURNING * game.rotate + _KEYS)
