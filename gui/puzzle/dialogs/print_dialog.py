"""Print: a PDF of pieces to cut out with their answer key, or an SVG of the cut lines."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QLocale, QSignalBlocker, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.puzzle.formats.document import Document
from core.puzzle.model.solution import Solution
from core.puzzle.printing.board import (
    MOST_PREVIEWED_PIECES,
    answer_of,
    board_drawing,
    plain_grid,
)
from core.puzzle.printing.booklet import Booklet
from core.puzzle.printing.drawing import Drawing
from core.puzzle.printing.paper import PAPERS, largest_piece, suggested_piece
from core.puzzle.printing.svg import write_svg
from gui.platform.file_dialogs import ask_save_path
from gui.platform.storage import remember, setting
from gui.puzzle.dialogs.preview_dialog import PreviewDialog
from gui.puzzle.dialogs.print_painting import drawing_image, write_pdf
from gui.puzzle.view.photo import picture_image
from gui.shell.tab import Tab
from gui.widgets.fields import choice_box

_SVG = "SVG"
_PAPER = QColor("white")
_SMALLEST_MM = 8
_LARGEST_SVG_MM = 1000
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO"}


class PrintDialog(PreviewDialog):
    """The file is written by one of the tab's jobs, after the dialog has closed."""

    def __init__(self, tab: Tab, document: Document, solution: Solution | None) -> None:
        super().__init__(tab, "Print or Export for Cutting", "Save…")
        self._saver = tab.saver
        self._document = document
        self._answer = answer_of(document, solution)
        self._suggested_mm: float | None = None
        self._write: Callable[..., None]  # the file that the preview shows
        picture = document.picture
        self._image = cache(lambda: picture_image(picture) if picture else QImage())
        self._add_rows()
        self.format.setFocus()
        self._change_format()

    def accept(self) -> None:
        kind = self.format.currentData()
        wanted = "SVG drawing (*.svg)" if kind == _SVG else "PDF document (*.pdf)"
        if path := ask_save_path(self, "Save for Printing", self._saver.suggested_name(), [wanted]):
            if kind != _SVG:
                remember("paper", kind)
            write = self._write
            show = ("Open It", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path)))
            self._saver.export(path, lambda progress: write(path, progress=progress), [show])
            super().accept()

    def _add_rows(self) -> None:
        papers = {f"PDF on {paper} paper": paper for paper in PAPERS}
        self.format = choice_box("Format", papers | {"SVG of the cut lines": _SVG})
        self.format.setCurrentIndex(list(PAPERS).index(_usual_paper()))
        self.format.currentIndexChanged.connect(self._change_format)
        self.piece_size = QDoubleSpinBox(suffix=" mm", decimals=2)
        self.piece_size.setToolTip("The shorter side of a piece, without its tabs")
        self.piece_size.valueChanged.connect(self._refresh)
        has_picture = self._document.picture is not None
        self.picture = self._check_box("The p&icture", has_picture, has_picture)
        self.ids = self._check_box("The side I&Ds", not has_picture, True)
        self.key = self._check_box("An answer &key", bool(self._answer), bool(self._answer))
        self.page = QSpinBox(minimum=1)
        self.page.valueChanged.connect(self._refresh)
        self.add_row("&Format:", self.format)
        self.add_row("Piece si&ze:", self.piece_size)
        self.form.addRow("Pieces show:", self.picture)
        self.form.addRow("", self.ids)
        self.form.addRow("At the end:", self.key)
        self.add_row("Preview &page:", self.page)

    def _check_box(self, text: str, checked: bool, enabled: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(checked)
        box.setEnabled(enabled)
        box.toggled.connect(self._refresh)
        return box

    def _change_format(self) -> None:
        kind, cell = self.format.currentData(), self._document.cell
        paper = PAPERS[_usual_paper() if kind == _SVG else kind]
        largest = _LARGEST_SVG_MM if kind == _SVG else largest_piece(paper, cell)
        untouched = self._suggested_mm in (None, self.piece_size.value())
        with QSignalBlocker(self.piece_size):
            self.piece_size.setRange(max(0.01, min(_SMALLEST_MM, largest / 2)), largest)
            if untouched:
                self.piece_size.setValue(suggested_piece(paper, cell, len(self._document.pieces)))
                self._suggested_mm = self.piece_size.value()
        self.form.setRowVisible(self.form.rowCount() - 2, kind != _SVG)
        self.form.setRowVisible(self.form.rowCount() - 1, kind != _SVG)
        self._refresh()

    def _refresh(self) -> None:
        try:
            draw = self._plan_svg() if self.format.currentData() == _SVG else self._plan_pdf()
        except SandsawError as error:
            self.summary.clear()
            self.preview.say(str(error))
            self.accept_button.setEnabled(False)
        else:
            image = self._image  # the job's thread must not hold the dialog
            self.preview.draw(
                lambda room, progress: drawing_image(draw(progress), image(), room, _PAPER)
            )
            self.accept_button.setEnabled(True)

    def _plan_pdf(self) -> Callable[[Progress], Drawing]:
        """Set the summary and the file to write, and give the preview's drawing."""
        booklet = Booklet(
            self._document,
            self._answer if self.key.isChecked() else None,
            PAPERS[self.format.currentData()],
            self.piece_size.value(),
            self.picture.isChecked(),
            self.ids.isChecked(),
        )
        self._write = partial(write_pdf, booklet)
        with QSignalBlocker(self.page):
            self.page.setMaximum(booklet.pages)
        self.page.setSuffix(f" of {booklet.pages:,}")
        pages = f"{counted(booklet.sheets, 'sheet')} of shuffled pieces"
        if booklet.answer:
            pages += f", and {counted(booklet.pages - booklet.sheets, 'page')} of answer key"
        ending = "Print at actual size." if self._answer else "With no solution there is no key."
        self.summary.setText(f"{pages}.\n\n{self._sizes()}\n\n{ending}")
        return partial(booklet.page, self.page.value() - 1)

    def _plan_svg(self) -> Callable[[Progress], Drawing]:
        if (answer := self._answer) is None:
            raise SandsawError(
                "The SVG shows the finished board, and these pieces have not been solved. "
                "A PDF can still print them."
            )
        mm, picture, ids = self.piece_size.value(), self.picture.isChecked(), self.ids.isChecked()
        self._write = partial(
            write_svg, self._document, answer, piece_mm=mm, picture=picture, ids=ids
        )
        self.summary.setText(
            f"The finished board with each seam drawn once, for a laser cutter.\n\n{self._sizes()}"
        )
        cell = self._document.cell.scaled(mm)
        if len(answer.layout) > MOST_PREVIEWED_PIECES:
            return lambda _: plain_grid(*answer.layout.size, cell, picture=picture)
        return lambda progress: board_drawing(
            answer, cell, picture=picture, ids=ids, progress=progress
        )

    def _sizes(self) -> str:
        cell = self._document.cell.scaled(self.piece_size.value())
        text = f"A piece is {_in_mm(cell.span(1, 1))}"
        if answer := self._answer:
            text += f", and the puzzle {_in_mm(cell.span(*answer.layout.size))}"
        return f"{text}."


def _usual_paper() -> str:
    if (paper := setting("paper")) in PAPERS:
        return paper
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "A4"


def _in_mm(size: complex) -> str:
    width, height = (f"{side:,.1f}".removesuffix(".0") for side in (size.real, size.imag))
    return f"{width}×{height}\N{NO-BREAK SPACE}mm"
