"""The middle of the tab: the board with what floats over it, and the holders beside it."""

from PySide6.QtWidgets import QPushButton, QSplitter, QStackedLayout, QWidget

from core.puzzle.play import Game
from gui.puzzle.scenes import PieceLook
from gui.puzzle.view.holders import Holders
from gui.puzzle.view.overlays import BoxPicture, TableOverview, Toast
from gui.puzzle.view.table_board import Hand, TableBoard

_SMALL_HOLDERS, _LARGE_HOLDERS = 0.24, 0.55  # of the width


class Desk(QWidget):
    """While the game is paused, `cover` lies over all of it."""

    def __init__(self) -> None:
        super().__init__()
        self.board, self.holders = TableBoard(), Holders()
        self.board.setObjectName("puzzleBoard")
        self.board.setAccessibleName("Puzzle board")
        self.board.setMinimumSize(200, 200)
        self.overview, self.box = TableOverview(self.board), BoxPicture(self.board)
        self.toast = Toast(self.board)
        self.cover = QPushButton("Paused. Click to go on.")
        self.cover.setObjectName("cover")
        self.cover.setSizePolicy(self.board.sizePolicy())
        self._split = QSplitter(childrenCollapsible=False)
        self._split.addWidget(self.board)
        self._split.addWidget(self.holders)
        self.holders.enlarged.connect(self._share_width)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._split)
        self._pages.addWidget(self.cover)

    @property
    def boards(self) -> list[TableBoard]:
        """By the number of their holder."""
        return [self.board, *(pane.board for pane in self.holders.panes)]

    def show_holders(self, look: PieceLook, game: Game) -> None:
        was_hidden = self.holders.isHidden()
        self.holders.show_game(look, game)
        if was_hidden and not self.holders.isHidden():
            self._share_width()
        self.restyle()

    def restyle(self) -> None:
        """Give the holders the table's ground, IDs and hand."""
        for board in self.boards[1:]:
            board.ground, board.hand = self.board.ground, self.board.hand
            if board.labels != self.board.labels:
                board.show_labels(self.board.labels)
        self.update()

    def set_hand(self, hand: Hand | None) -> None:
        self.board.hand = hand
        self.restyle()

    def set_covered(self, covered: bool) -> None:
        if covered != (self._pages.currentWidget() is self.cover):
            self._pages.setCurrentIndex(int(covered))
            (self.cover if covered else self.board).setFocus()

    def _share_width(self) -> None:
        share = _LARGE_HOLDERS if self.holders.large else _SMALL_HOLDERS
        self._split.setSizes([round(10_000 * part) for part in (1 - share, share)])
