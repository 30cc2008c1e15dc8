"""What the tab shows of a worksheet whose cards are no squares: its solution, and what to do."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QWidget

from core.base.progress import Progress
from core.puzzle import printing
from core.puzzle.workspace import PuzzleSession
from gui.puzzle.panel.widgets import PANEL_WIDTH, action_button, narrow
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import heading, plain_label
from gui.widgets.preview_dialog import PagePreview
from gui.widgets.sheets import sheet_picture


class CardView(QWidget):
    def __init__(self, session: PuzzleSession, edit: QAction, print_out: QAction) -> None:
        super().__init__()
        self._session = session
        self.preview = PagePreview(session.runner)
        self.title, self.summary = narrow(heading(size=1.3)), plain_label(wrap=True, muted=True)
        self.title.setWordWrap(True)
        buttons = [action_button(edit, "Edit the Pairs…", "brush")]
        buttons.append(action_button(print_out, "Print…", "print"))
        parts = column(self.title, self.summary, *buttons, spacing=10)
        parts.addStretch()
        side = filled(QWidget(), parts, (12, 12, 12, 12))
        side.setFixedWidth(PANEL_WIDTH)
        filled(self, row(self.preview, side, grow=[self.preview], spacing=0))
        self.setFocusProxy(buttons[0])
        session.replaced.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        document = None if self._session.puzzle else self._session.document
        self.setVisible(document is not None)
        self.preview.say("")
        if document is None or (sheet := document.worksheet) is None:
            return

        def draw(room: QSize, progress: Progress) -> QImage:
            return sheet_picture(printing.SolvedCards(document).page(0, progress), room)

        self.title.setText(document.title or document.name)
        self.summary.setText(f"{sheet.summary}, to print and cut out. Only squares play on screen.")
        self.preview.draw(draw)
