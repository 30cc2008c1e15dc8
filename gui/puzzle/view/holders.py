"""The holders, in a column beside the table. Each is a small table with a zoom of its own."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QToolButton, QWidget

from core.base.words import counted
from core.puzzle.play import LONGEST_NAME, Game
from gui.puzzle.scenes import PieceLook, table_scene
from gui.puzzle.view.table_board import TableBoard
from gui.widgets.icons import set_icon
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import plain_label

_LARGEST_FIT = 80.0


class HolderPane(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.board = TableBoard()
        self.board.largest_fit = _LARGEST_FIT
        self.board.setMinimumSize(60, 16)
        self.board.setAccessibleName(f"Holder {number}")
        key = plain_label(str(number), muted=True)
        key.setToolTip(f"The key {number} sends the chosen pieces here")
        self.name = QLineEdit(frame=False, maxLength=LONGEST_NAME)
        self.name.setObjectName("holderName")
        self.name.setAccessibleName(f"Name of holder {number}")
        self.name.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.name.setMinimumWidth(20)
        self.count = plain_label(muted=True)
        self.count.setMinimumWidth(1)
        self.close_button = QToolButton()
        self.close_button.setToolTip("Put its pieces back on the table, and remove it")
        self.close_button.setAccessibleName(f"Remove holder {number}")
        set_icon(self.close_button, "close")
        self.enlarge_button = QToolButton()
        self.enlarge_button.setCheckable(True)
        self.enlarge_button.setToolTip("Make it large, or small again")
        self.enlarge_button.setAccessibleName(f"Enlarge holder {number}")
        set_icon(self.enlarge_button, "enlarge")
        buttons = self.enlarge_button, self.close_button
        head = row(key, self.name, self.count, *buttons, grow=[self.name], spacing=4)
        head.setContentsMargins(8, 0, 0, 0)
        filled(self, column(head, self.board, grow=[self.board], spacing=0))


class Holders(QSplitter):
    """`large` is the number of the holder that has most of the room, or 0."""

    enlarged = Signal()
    renamed = Signal(int, str)
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.large = 0
        self.panes: list[HolderPane] = []
        self.hide()

    def show_game(self, look: PieceLook, game: Game) -> None:
        while len(self.panes) < len(game.holder_names):
            self._add_pane()
        self._keep_panes_of(game)
        for number, pane in enumerate(self.panes, 1):
            scene = table_scene(look, game, number)
            pane.name.setText(game.holder_names[number - 1])
            pane.count.setText(counted(len(scene.stacked.pieces), "piece"))
            if pane.board.table is None:
                pane.board.show_scene(scene)
            else:
                pane.board.show_move(scene)
        self.setVisible(bool(self.panes) and not game.finished)

    def enlarge(self, number: int) -> None:
        self.large = number if 0 < number <= len(self.panes) else 0
        for each, pane in enumerate(self.panes, 1):
            pane.enlarge_button.setChecked(each == self.large)
        self._share_height()
        self.enlarged.emit()

    def clear(self) -> None:
        while self.panes:
            self._drop_pane()
        self.hide()

    def _keep_panes_of(self, game: Game) -> None:
        while len(self.panes) > len(game.holder_names):
            self._drop_pane()
        for pane, name in zip(self.panes, game.holder_names, strict=True):
            if pane.name.text() != name:  # another holder has moved up into its place
                pane.board.show_scene(None)

    def _add_pane(self) -> None:
        self.panes.append(pane := HolderPane(number := len(self.panes) + 1))
        pane.name.editingFinished.connect(partial(self._rename, number))
        pane.close_button.clicked.connect(lambda: self.removed.emit(number))
        pane.enlarge_button.clicked.connect(lambda is_on: self.enlarge(number * is_on))
        self.addWidget(pane)
        self._share_height()

    def _share_height(self) -> None:
        numbers = range(1, len(self.panes) + 1)
        self.setSizes([10_000 if self.large in (0, number) else 1000 for number in numbers])

    def _rename(self, number: int) -> None:
        if number <= len(self.panes) and (name := self.panes[number - 1].name).isModified():
            name.setModified(False)
            self.renamed.emit(number, name.text())

    def _drop_pane(self) -> None:
        pane = self.panes.pop()
        pane.hide()
        pane.deleteLater()
        if self.large > len(self.panes):
            self.enlarge(0)
