"""The whole of a small group, as a table whose rows can be put on the board."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from core.base.progress import Progress
from core.sandpile import chips
from core.sandpile.algebra import group_size
from core.sandpile.model import AnyBoard
from core.sandpile.piles import Sandpile
from core.sandpile.workspace import Change, PileSession
from core.session import LatestJob

_MOST_CELLS, _MOST_PILES, _MOST_ROWS_SEEN = 32, 2500, 9


class MemberTable(QTreeWidget):
    """It is hidden unless the group is small."""

    def __init__(self, session: PileSession) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setToolTip("Click a pile to put it on the table")
        self.setAccessibleName("The piles of the group")
        self.setHeaderLabels(["Recurrent", "Superstable", "Order"])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._session, self._job = session, LatestJob(session.runner)
        self._board: AnyBoard | None = None
        self._elements: list[chips.Element] = []
        self.itemClicked.connect(self._put)
        self.itemActivated.connect(self._put)
        self.hide()

    def show_board(self, board: AnyBoard | None) -> None:
        if board != self._board:
            self._board = board
            self._job.cancel()
            self._fill([])
            if board is not None and board.cell_count <= _MOST_CELLS:
                self._job.start(lambda progress: _few_elements(board, progress), self._fill)

    def _fill(self, elements: list["chips.Element"]) -> None:
        self._elements = elements
        self.clear()
        for recurrent, superstable, order in elements:
            QTreeWidgetItem(self, [_digits(recurrent), _digits(superstable), f"{order:,}"])
        rows = min(len(elements), _MOST_ROWS_SEEN) + 1
        self.setFixedHeight(self.header().sizeHint().height() + rows * self.sizeHintForRow(0) + 1)
        self.setVisible(bool(elements))

    def _put(self, item: QTreeWidgetItem, column: int) -> None:
        element = self._elements[self.indexOfTopLevelItem(item)]
        heights = (element.superstable if column == 1 else element.recurrent).raw_heights
        if not (heights == self._session.pile.raw_heights).all():
            self._session.do(Change("", lambda pile, _: Sandpile(heights, board=pile.board)))


def _few_elements(board: AnyBoard, progress: Progress) -> list["chips.Element"]:
    is_small = group_size(board, progress=progress) <= _MOST_PILES
    return chips.elements(board, progress) if is_small else []


def _digits(pile: Sandpile) -> str:
    rows = pile.heights.reshape(-1, pile.board.shape[-1]).tolist()
    return " / ".join(" ".join(map(str, row)) for row in rows)
