"""Find a piece by ID. Enter again goes on to the next one."""

from PySide6.QtWidgets import QLineEdit, QWidget

from core.puzzle.model import find_pieces
from core.session import LatestJob, Runner
from gui.puzzle.view import PuzzleBoard
from gui.widgets.layouts import column, filled
from gui.widgets.makers import plain_label

_MOST_MARKED = 100


class FindBox(QWidget):
    def __init__(self, board: PuzzleBoard, jobs: Runner) -> None:
        super().__init__()
        self._board = board
        self._job = LatestJob(jobs)
        self._found: list[int] = []
        self._at = 0
        self.field = QLineEdit()
        self.field.setAccessibleName("Find a piece")
        self.field.setClearButtonEnabled(True)
        self.field.returnPressed.connect(self._find)
        self.field.textChanged.connect(self.forget)
        self.result = plain_label(muted=True, wrap=True)
        filled(self, column(self.field, self.result, spacing=3))
        self.result.hide()
        self.setFocusProxy(self.field)

    def start(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def forget(self) -> None:
        self._job.cancel()
        self._found = []
        self.result.hide()

    def _find(self) -> None:
        scene, query = self._board.scene, self.field.text()
        if self._found:
            self._show((self._at + 1) % len(self._found))
        elif scene is not None and query.strip():
            self.forget()
            pieces = scene.look.pieces
            self._job.start(
                lambda progress: find_pieces(pieces, query, progress=progress),
                self._take,
                "Finding",
            )

    def _take(self, found: list[int]) -> None:
        self._found = found
        self.result.setText("No piece matches.")
        self.result.show()
        if found:
            self._show(0)

    def _show(self, at: int) -> None:
        self._at, found = at, self._found
        self._board.select(found[at], also=found[:_MOST_MARKED] if len(found) > 1 else None)
        self._board.reveal_selection(readable=True)
        text = f"Match {at + 1:,} of {len(found):,}."
        if self._board.selected is None:
            text += " It is hidden, or lies in a holder."
        elif len(found) > 1:
            text += " Enter shows the next."
        self.result.setText(text)
