"""Export of a puzzle: sheets of pieces to cut out, cut lines, the finished board, and more."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.drawing import PAPERS, Pages, Sheet
from core.puzzle.formats import Document
from core.puzzle.model import TAB_PERCENTS, Cell, Solution
from core.puzzle.printing import (
    LARGEST_BOARD_MM,
    Booklet,
    Cutout,
    Handout,
    SolvedCards,
    answer_of,
    cell_of_board,
    largest_piece,
    suggested_size,
)
from core.session import Runner
from core.session.keeping import Notice, Saver
from gui.platform.entries import keep_entries
from gui.platform.storage import remember, setting
from gui.puzzle.dialogs.printer import send_to_printer
from gui.puzzle.painting import write_pages
from gui.shell.dialogs import Exportable, ExportDialog, Output
from gui.widgets.fields import choice_box
from gui.widgets.makers import plain_label
from gui.widgets.sheets import sheet_picture

_PDF, _SVG, _PNG = {".pdf": "PDF document"}, {".svg": "SVG drawing"}, {".png": "PNG picture"}
_SMALLEST_MM = 8
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO"}


class PuzzleExportDialog(ExportDialog):
    """`sheets`, `cut_lines` and `board` are its own subjects, to `offer` with any others."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Runner,
        saver: Saver,
        notice: Notice,
        document: Document,
        solution: Solution | None,
    ) -> None:
        super().__init__(parent, jobs, saver)
        self._document, self._answer = document, answer_of(document, solution)
        self._send = partial(send_to_printer, self, jobs, notice)
        self._booklet: Booklet | Handout | None = None  # that the preview shows
        self._is_size_typed = self._is_board_typed = self._are_ids_chosen = False
        self.print_button = self.buttons.addButton(
            "&Print…", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.print_button.setAutoDefault(False)
        self.print_button.clicked.connect(self._print)
        self._make_fields()
        self._add_fields()
        shared: list[QWidget] = [self.tabs, self.ids, *[self.picture] * bool(document.picture)]
        of_sheets = [self.paper, self.piece_size, self.key, self.page, *shared]
        of_board = [self.board_width, self.keeps_shape, self.radius, *shared]
        self.sheets = Exportable("Pieces to cut out", _PDF, self._of_sheets, lambda _: of_sheets)
        if document.worksheet:
            of_cards = [self.paper, self.piece_size, self.key, self.page]
            self.sheets = Exportable("Cards to cut out", _PDF, self._of_cards, lambda _: of_cards)
        whole, fields = (self._of_board, of_board) if document.pieces else (self._of_solved, [])
        self.cut_lines = Exportable(
            "Cut lines for a laser", _SVG | _PDF, whole, lambda _: fields, "-cuts"
        )
        self.board = Exportable("The finished board", _PNG, whole, lambda _: fields)
        self.accepted.connect(lambda: remember("paper", self.paper.currentData()))

    def suggest(self) -> None:
        """A board with tabs needs no IDs to be put together, so it starts without."""
        if not self._are_ids_chosen:
            is_bare = self.chosen is not self.sheets and self.tabs.isChecked()
            with QSignalBlocker(self.ids):
                self.ids.setChecked(not (self._document.picture or is_bare))

    def refresh(self) -> None:
        self._booklet = None
        super().refresh()
        self.print_button.setVisible(self.chosen is self.sheets)
        self.print_button.setEnabled(self._booklet is not None)

    def _print(self) -> None:
        if self._booklet and self._send(self._booklet):
            QDialog.accept(self)

    def _make_fields(self) -> None:
        document, has_picture = self._document, self._document.picture is not None
        self.paper = choice_box("Paper", {name: name for name in PAPERS})
        self.paper.setCurrentText(usual_paper())
        self.piece_size = _length_box("Piece size", 0.01, LARGEST_BOARD_MM)
        self.piece_size.setToolTip("The shorter side of a piece, without its tabs")
        self.board_width = _length_box("Width of the board", 1, LARGEST_BOARD_MM)
        self.board_height = _length_box("Height of the board", 1, LARGEST_BOARD_MM)
        self.keeps_shape = _check_box("Keep the proportions", True, not document.rotate)
        self.radius = _length_box("Corner radius", 0, LARGEST_BOARD_MM)
        has_choice = not (document.pieces.halves or document.pieces.pairs)
        self.tabs = _check_box("&Tabs", bool(document.cell.tabs), has_choice)
        self.tab_size = QSpinBox(minimum=TAB_PERCENTS[0], maximum=TAB_PERCENTS[1], suffix="%")
        self.tab_size.setValue(100)
        self.tab_size.setAccessibleName("Tab size")
        self.picture = _check_box("The p&icture", has_picture, has_picture)
        self.ids = _check_box(
            "The te&xts" if document.pieces.pairs else "The side I&Ds", False, True
        )
        has_key = bool(self._answer or document.worksheet)
        key = "The &key and the list" if document.worksheet else "An answer &key"
        self.key = _check_box(key, has_key, has_key)
        self.page = QSpinBox(minimum=1)
        keep_entries(self, "print", {"tab size": self.tab_size, "corner radius": self.radius})
        self.piece_size.valueChanged.connect(lambda: setattr(self, "_is_size_typed", True))
        self.ids.toggled.connect(lambda: setattr(self, "_are_ids_chosen", True))
        for side in (self.board_width, self.board_height):
            side.valueChanged.connect(partial(self._take_board_side, side))
        self.keeps_shape.toggled.connect(partial(self._take_board_side, self.board_width))

    def _add_fields(self) -> None:
        self.add_field("P&aper:", self.paper)
        self.add_field("Piece si&ze:", self.piece_size)
        self.add_field("&Board:", self.board_width, plain_label("×"), self.board_height)
        self.add_field("", self.keeps_shape)
        self.add_field("Corner &radius:", self.radius)
        self.add_field("Pieces have:", self.tabs, self.tab_size)
        self.add_field("", self.picture)
        self.add_field("", self.ids)
        self.add_field("At the end:", self.key)
        self.add_field("Preview pa&ge:", self.page)

    def _take_board_side(self, typed: QDoubleSpinBox, _: object = None) -> None:
        self._is_board_typed = True
        if self._answer is not None and self.keeps_shape.isChecked():
            span = self._document.cell.span(*self._answer.layout.size)
            is_width = typed is self.board_width
            other = self.board_height if is_width else self.board_width
            with QSignalBlocker(other):
                other.setValue(typed.value() * (span.imag / span.real) ** (1 if is_width else -1))

    def _shape(self) -> Cell:
        """A piece. Sizes follow that and the other choices, until the user types them."""
        self.tab_size.setEnabled(self.tabs.isChecked())
        shape = self._document.shape(self.tab_size.value() * self.tabs.isChecked())
        paper = PAPERS[self.paper.currentData()]
        shown = {"picture": self.picture.isChecked(), "ids": self.ids.isChecked()}
        size = suggested_size(self._document, shape, paper, **shown)
        largest = largest_piece(paper, shape)
        with QSignalBlocker(self.piece_size):
            self.piece_size.setRange(max(0.01, min(_SMALLEST_MM, largest / 2)), largest)
            if not self._is_size_typed:
                self.piece_size.setValue(size)
        if self._answer is not None and not self._is_board_typed:
            board = shape.span(*self._answer.layout.size) * size
            for box, side in ((self.board_width, board.real), (self.board_height, board.imag)):
                with QSignalBlocker(box):
                    box.setValue(side)
        return shape

    def _of_sheets(self, kind: str) -> Output:
        shape = self._shape()
        self._booklet = booklet = Booklet(
            self._document,
            self._answer if self.key.isChecked() else None,
            PAPERS[self.paper.currentData()],
            shape.scaled(self.piece_size.value()),
            self.picture.isChecked(),
            self.ids.isChecked(),
        )
        pages = f"{counted(booklet.sheets, 'sheet')} of shuffled pieces"
        if booklet.answer:
            pages += f", and {counted(booklet.pages - booklet.sheets, 'page')} of answer key"
        ending = "Print at actual size." if self._answer else "With no solution there is no key."
        summary = f"{pages}.\n\n{self._sizes(booklet.cell)}\n\n{ending}"
        return self._paged(booklet, summary)

    def _of_cards(self, kind: str) -> Output:
        paper = PAPERS[self.paper.currentData()]
        size = self.piece_size.value() * self._is_size_typed
        self._booklet = handout = Handout(self._document, paper, size, self.key.isChecked())
        if not size:
            with QSignalBlocker(self.piece_size):
                self.piece_size.setRange(_SMALLEST_MM, LARGEST_BOARD_MM)
                self.piece_size.setValue(handout.card_size)
        pages = f"{counted(handout.sheets, 'sheet')} of shuffled cards"
        if more := handout.pages - handout.sheets:
            pages += f", and {more:,} pages with the key and the list"
        return self._paged(handout, f"{pages}.")

    def _paged(self, pages: Pages, summary: str) -> Output:
        with QSignalBlocker(self.page):
            self.page.setMaximum(pages.pages)
        self.page.setSuffix(f" of {pages.pages:,}")
        return _output(pages, partial(pages.page, self.page.value() - 1), summary)

    def _of_solved(self, kind: str) -> Output:
        cards = SolvedCards(self._document, for_laser=kind != ".png")
        return _output(cards, partial(cards.page, 0), "")

    def _of_board(self, kind: str) -> Output:
        if (answer := self._answer) is None:
            raise SandsawError(
                "This shows the finished board, and these pieces have not been solved. "
                "They can still be printed to cut out."
            )
        shape, for_laser = self._shape(), kind != ".png"
        size = complex(self.board_width.value(), self.board_height.value())
        cell = cell_of_board(shape, answer.layout, size)
        shown = self.picture.isChecked(), self.ids.isChecked()
        cutout = Cutout(self._document, answer, cell, *shown, self.radius.value(), for_laser)
        lines = (
            "For a laser cutter: red hairlines, a row or column in one go, and the frame last.\n\n"
        )
        return _output(cutout, cutout.preview, lines * for_laser + self._sizes(cell))

    def _sizes(self, cell: Cell) -> str:
        text = f"A piece is {_in_mm(cell.span(1, 1))}"
        if answer := self._answer:
            text += f", and the puzzle {_in_mm(cell.span(*answer.layout.size))}"
        return f"{text}."


def _output(pages: Pages, sheet: Callable[[Progress], Sheet], summary: str) -> Output:
    return Output(
        lambda path, progress: write_pages(pages, path, progress=progress),
        lambda room, progress: sheet_picture(sheet(progress), room),
        summary,
    )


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


def usual_paper() -> str:
    if (paper := setting("paper")) in PAPERS:
        return paper
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "A4"


def _in_mm(size: complex) -> str:
    width, height = (f"{side:,.1f}".removesuffix(".0") for side in (size.real, size.imag))
    return f"{width}×{height}\N{NO-BREAK SPACE}mm"
