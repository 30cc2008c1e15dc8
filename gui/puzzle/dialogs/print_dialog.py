"""Print: sheets of pieces to cut out with their answer key, or the finished board."""

from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QDoubleSpinBox,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from core import drawing
from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.puzzle.formats.document import Document
from core.puzzle.model import TAB_PERCENTS, Cell, Solution
from core.puzzle.printing import (
    LARGEST_BOARD_MM,
    Booklet,
    Cutout,
    answer_of,
    cell_of_board,
    largest_piece,
    suggested_size,
)
from core.session import Runner
from core.session.keeping import Notice, Saver
from gui.platform.entries import keep_entries
from gui.platform.file_dialogs import ask_save_path
from gui.platform.storage import remember, setting
from gui.puzzle.dialogs.preview_dialog import PreviewDialog
from gui.puzzle.dialogs.printer import send_to_printer
from gui.puzzle.painting import write_pages
from gui.widgets.fields import choice_box
from gui.widgets.makers import plain_label
from gui.widgets.sheets import sheet_picture

_BOARDS = {"PNG of the board": "PNG", "PDF of the cut lines": "PDF", "SVG of the cut lines": "SVG"}
_FILTERS = {
    "PNG": "PNG picture (*.png)",
    "PDF": "PDF document (*.pdf)",
    "SVG": "SVG drawing (*.svg)",
}
PAPERS = {name: drawing.PAPERS[name] for name in ("A4", "Letter")}
_SMALLEST_MM = 8
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO"}


class PrintDialog(PreviewDialog):
    """The file is written by one of the tab's jobs, after the dialog has closed."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Runner,
        saver: Saver,
        notice: Notice,
        document: Document,
        solution: Solution | None,
    ) -> None:
        super().__init__(parent, jobs, "Print or Export for Cutting", "Save…")
        self._document, self._saver = document, saver
        self._send = partial(send_to_printer, self, jobs, notice)
        self._answer = answer_of(document, solution)
        self._pages: Booklet | Cutout | None = None  # what the preview shows
        self._is_size_typed = self._is_board_typed = False
        self.print_button = self.buttons.addButton(
            "&Print…", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.print_button.setAutoDefault(False)
        self.print_button.clicked.connect(self._print)
        self._make_fields()
        self._add_rows()
        self.format.setFocus()
        self._refresh()

    def accept(self) -> None:
        kind, pages, saver = self.format.currentData(), self._pages, self._saver
        wanted = _FILTERS.get(kind, _FILTERS["PDF"])
        if pages and (
            path := ask_save_path(self, "Save for Printing", saver.suggested_name(), [wanted])
        ):
            show = ("Open It", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path)))
            saver.export(path, lambda progress: write_pages(pages, path, progress=progress), [show])
            self._close()

    def _print(self) -> None:
        if isinstance(self._pages, Booklet) and self._send(self._pages):
            self._close()

    def _close(self) -> None:
        if (kind := self.format.currentData()) in PAPERS:
            remember("paper", kind)
        super().accept()

    def _make_fields(self) -> None:
        document = self._document
        papers = {f"Pieces to cut out, on {paper}": paper for paper in PAPERS}
        self.format = choice_box("Format", papers | _BOARDS)
        self.format.setCurrentIndex(list(PAPERS).index(_usual_paper()))
        self.piece_size = _length_box("Piece size", 0.01, LARGEST_BOARD_MM)
        self.piece_size.setToolTip("The shorter side of a piece, without its tabs")
        self.board_width = _length_box("Width of the board", 1, LARGEST_BOARD_MM)
        self.board_height = _length_box("Height of the board", 1, LARGEST_BOARD_MM)
        self.keeps_shape = _check_box("Keep the proportions", True, not document.rotate)
        self.radius = _length_box("Corner radius", 0, LARGEST_BOARD_MM)
        self.tabs = _check_box("&Tabs:", bool(document.cell.tabs), True)
        self.tabs.setEnabled(not (document.pieces.halves or document.pieces.pairs))
        self.tab_size = QSpinBox(minimum=TAB_PERCENTS[0], maximum=TAB_PERCENTS[1], suffix="%")
        self.tab_size.setValue(100)
        self.tab_size.setAccessibleName("Tab size")
        has_picture = document.picture is not None
        self.picture = _check_box("The p&icture", has_picture, has_picture)
        self.ids = _check_box(
            "The te&xts" if document.pieces.pairs else "The side I&Ds", not has_picture, True
        )
        self.key = _check_box("An answer &key", bool(self._answer), bool(self._answer))
        self.page = QSpinBox(minimum=1)
        keep_entries(self, "print", {"tab size": self.tab_size, "corner radius": self.radius})
        self.format.currentIndexChanged.connect(self._refresh)
        self.piece_size.valueChanged.connect(self._take_piece_size)
        for side in (self.board_width, self.board_height):
            side.valueChanged.connect(partial(self._take_board_side, side))
        self.keeps_shape.toggled.connect(partial(self._take_board_side, self.board_width))
        for box in (self.tabs, self.picture, self.ids, self.key):
            box.toggled.connect(self._refresh)
        for number in (self.radius, self.tab_size, self.page):
            number.valueChanged.connect(self._refresh)

    def _add_rows(self) -> None:
        self.add_row("&Format:", self.format)
        self._sheet_rows = [self.add_row("Piece si&ze:", self.piece_size)]
        self._board_rows = [
            self.add_row("&Board:", self.board_width, plain_label("×"), self.board_height),
            self.add_row("", self.keeps_shape),
            self.add_row("Corner &radius:", self.radius),
        ]
        self.form.addRow(self.tabs, self.tab_size)
        self.add_row("Pieces show:", self.picture)
        self.add_row("", self.ids)
        self._sheet_rows += [
            self.add_row("At the end:", self.key),
            self.add_row("Preview pa&ge:", self.page),
        ]

    def _take_piece_size(self) -> None:
        self._is_size_typed = True
        self._refresh()

    def _take_board_side(self, typed: QDoubleSpinBox, _: object = None) -> None:
        self._is_board_typed = True
        if self._answer is not None and self.keeps_shape.isChecked():
            span = self._document.cell.span(*self._answer.layout.size)
            is_width = typed is self.board_width
            other = self.board_height if is_width else self.board_width
            with QSignalBlocker(other):
                other.setValue(typed.value() * (span.imag / span.real) ** (1 if is_width else -1))
        self._refresh()

    def _refresh(self) -> None:
        is_sheets = self.format.currentData() in PAPERS
        for number in (*self._sheet_rows, *self._board_rows):
            self.form.setRowVisible(number, is_sheets == (number in self._sheet_rows))
        self.tab_size.setEnabled(self.tabs.isChecked())
        shape = self._document.shape(self.tab_size.value() * self.tabs.isChecked())
        self._suggest_sizes(shape)
        try:
            self._pages = pages = self._booklet(shape) if is_sheets else self._cutout(shape)
        except SandsawError as error:
            self._pages = None
            self.summary.clear()
            self.preview.say(str(error))
        else:
            # The job's thread must not hold the dialog.
            self.preview.draw(partial(_draw, pages, self.page.value() - 1))
        self.accept_button.setEnabled(self._pages is not None)
        self.print_button.setEnabled(isinstance(self._pages, Booklet))

    def _suggest_sizes(self, shape: Cell) -> None:
        """Sizes follow the other choices until the user types them."""
        paper = PAPERS.get(self.format.currentData()) or PAPERS[_usual_paper()]
        shown = {"picture": self.picture.isChecked(), "ids": self.ids.isChecked()}
        size, largest = (
            suggested_size(self._document, shape, paper, **shown),
            largest_piece(paper, shape),
        )
        with QSignalBlocker(self.piece_size):
            self.piece_size.setRange(max(0.01, min(_SMALLEST_MM, largest / 2)), largest)
            if not self._is_size_typed:
                self.piece_size.setValue(size)
        if self._answer is not None and not self._is_board_typed:
            board = shape.span(*self._answer.layout.size) * size
            for box, side in ((self.board_width, board.real), (self.board_height, board.imag)):
                with QSignalBlocker(box):
                    box.setValue(side)

    def _booklet(self, shape: Cell) -> Booklet:
        booklet = Booklet(
            self._document,
            self._answer if self.key.isChecked() else None,
            PAPERS[self.format.currentData()],
            shape.scaled(self.piece_size.value()),
            self.picture.isChecked(),
            self.ids.isChecked(),
        )
        with QSignalBlocker(self.page):
            self.page.setMaximum(booklet.pages)
        self.page.setSuffix(f" of {booklet.pages:,}")
        pages = f"{counted(booklet.sheets, 'sheet')} of shuffled pieces"
        if booklet.answer:
            pages += f", and {counted(booklet.pages - booklet.sheets, 'page')} of answer key"
        ending = "Print at actual size." if self._answer else "With no solution there is no key."
        self.summary.setText(f"{pages}.\n\n{self._sizes(booklet.cell)}\n\n{ending}")
        return booklet

    def _cutout(self, shape: Cell) -> Cutout:
        if (answer := self._answer) is None:
            raise SandsawError(
                "This shows the finished board, and these pieces have not been solved. "
                "They can still be printed to cut out."
            )
        size = complex(self.board_width.value(), self.board_height.value())
        cell, for_laser = (
            cell_of_board(shape, answer.layout, size),
            self.format.currentData() != "PNG",
        )
        shown = self.picture.isChecked(), self.ids.isChecked()
        cutout = Cutout(self._document, answer, cell, *shown, self.radius.value(), for_laser)
        lines = (
            "For a laser cutter: red hairlines, a row or column in one go, and the frame last.\n\n"
        )
        self.summary.setText(lines * for_laser + self._sizes(cell))
        return cutout

    def _sizes(self, cell: Cell) -> str:
        text = f"A piece is {_in_mm(cell.span(1, 1))}"
        if answer := self._answer:
            text += f", and the puzzle {_in_mm(cell.span(*answer.layout.size))}"
        return f"{text}."


def _draw(pages: Booklet | Cutout, number: int, room: QSize, progress: Progress) -> QImage:
    sheet = pages.preview(progress) if isinstance(pages, Cutout) else pages.page(number, progress)
    return sheet_picture(sheet, room)


def _length_box(name: str, least: float, most: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(suffix=" mm", decimals=2, minimum=least, maximum=most)
    box.setAccessibleName(name)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return box


def _check_box(text: str, checked: bool, enabled: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    box.setEnabled(enabled)
    return box


def _usual_paper() -> str:
    if (paper := setting("paper")) in PAPERS:
        return paper
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "A4"


def _in_mm(size: complex) -> str:
    width, height = (f"{side:,.1f}".removesuffix(".0") for side in (size.real, size.imag))
    return f"{width}×{height}\N{NO-BREAK SPACE}mm"
