"""New Puzzle: a picture and a number of pieces, with a preview. The rest is under More."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal, SignalInstance
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QIntValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QFormLayout, QWidget

from core.base.limits import MAX_PIECES
from core.base.words import counted
from core.puzzle.making import size_for
from core.session import Runner
from gui.platform.entries import keep_entries
from gui.puzzle.dialogs.new_order import PuzzleOrder
from gui.puzzle.dialogs.picture_choice import PictureChoice
from gui.puzzle.scenes import Photo
from gui.widgets.fields import MOST_SEED, CountBox, choice_box, push_button
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label
from gui.widgets.preview_dialog import PreviewDialog

_COUNTS = (6, 12, 24, 48, 100, 200, 300, 500, 1000)
_FIRST_COUNT = 24
_PLAIN_ASPECT = 1.5
_THIN = 2.5  # a piece's length over its width


class NewPuzzleDialog(PreviewDialog):
    ordered = Signal(object)  # work for a job: given a Progress, it returns the Document
    ordered_to_cut = Signal(object)  # the same, with no game

    def __init__(
        self, parent: QWidget, jobs: Runner, sandpile_picture: Callable[[], QImage]
    ) -> None:
        super().__init__(parent, jobs, "New Puzzle", "Play")
        self.pictures = PictureChoice(jobs, sandpile_picture)
        self.count = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.count.setCompleter(None)  # type: ignore[arg-type]
        self.count.addItems([str(count) for count in _COUNTS])
        self.count.setValidator(QIntValidator(1, MAX_PIECES, self.count))
        self.count.setCurrentIndex(_COUNTS.index(_FIRST_COUNT))
        self.turned = QCheckBox("Pieces are &turned")
        self.more = push_button("&More", lambda: None)
        self.more.setCheckable(True)
        self.cut_button = push_button(
            "&Cut Lines…", lambda: self._finish(self.ordered_to_cut), tip="For a laser, or to print"
        )
        self.buttons.addButton(self.cut_button, QDialogButtonBox.ButtonRole.ActionRole)
        self._more_rows = self._make_more_rows()
        self.form.addRow(self.pictures)
        self.add_row("&Pieces:", self.count)
        self.form.addRow(row(self.turned, self.more, grow=[self.turned]))
        self.form.addRow(self._more_rows)
        self._remember_and_connect()
        self.setAcceptDrops(True)
        self.pictures.setFocus()
        self.pictures.start()

    def accept(self) -> None:
        self._finish(self.ordered)

    def _finish(self, signal: SignalInstance) -> None:
        if self.takes_entries():
            order = self._order()
            self.pictures.remember()
            super().accept()
            signal.emit(order.document)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()[:1]):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.pictures.use_file(Path(event.mimeData().urls()[0].toLocalFile()))

    def _make_more_rows(self) -> QWidget:
        self.exact = QCheckBox("E&xact size:")
        self.columns = CountBox("Columns", 6, 1, MAX_PIECES)
        self.rows = CountBox("Rows", 4, 1, MAX_PIECES)
        self.ids = choice_box("Side IDs", {"One for each seam": False, "Repeating labels": True})
        self.ids.setToolTip("With few labels, many sides fit each other, which is harder")
        self.labels = CountBox("Labels", 8, 1, MAX_PIECES)
        self.seed = CountBox("Seed", _new_seed(), 0, MOST_SEED)
        self.seed.setToolTip("The same seed and settings give the same puzzle")
        reseed = push_button(
            "", lambda: self.seed.setValue(_new_seed()), icon="shuffle", tip="Another seed"
        )
        self.no_border = QCheckBox("No &border: the rim has IDs too")
        form = QFormLayout(verticalSpacing=6)
        sizes = [self.columns, self.rows]
        form.addRow(self.exact, row(self.columns, plain_label("×"), self.rows, grow=sizes))
        form.addRow("Side &IDs:", self.ids)
        form.addRow("&Labels:", self.labels)
        form.addRow("Seed:", row(self.seed, reseed, grow=[self.seed]))
        form.addRow(self.no_border)
        return filled(QWidget(), form)

    def _remember_and_connect(self) -> None:
        boxes = {"turned": self.turned, "exact": self.exact, "no border": self.no_border}
        numbers = {"columns": self.columns, "rows": self.rows, "labels": self.labels}
        keep_entries(
            self, "new puzzle", {"pieces": self.count, "ids": self.ids, **boxes, **numbers}
        )
        # A choice that is remembered must not act unseen.
        is_unusual = self.exact.isChecked() or self.no_border.isChecked() or self.ids.currentData()
        self.more.setChecked(is_unusual)
        self._more_rows.setVisible(is_unusual)
        self.more.toggled.connect(self._more_rows.setVisible)
        for box in boxes.values():
            box.toggled.connect(self._refresh)
        for number in (self.columns, self.rows):
            number.valueChanged.connect(lambda: self.exact.setChecked(True))
        for number in (*numbers.values(), self.seed):
            number.valueChanged.connect(self._refresh)
        self.ids.currentIndexChanged.connect(self._refresh)
        self.count.currentTextChanged.connect(self._take_count)
        self.pictures.changed.connect(self._take_picture)
        self.pictures.refused.connect(self.notice.complain)
        self.finished.connect(self.pictures.stop)

    def _take_count(self) -> None:
        self.exact.setChecked(False)
        self._refresh()

    def _take_picture(self) -> None:
        self.notice.dismiss()
        self._refresh()

    def _order(self) -> PuzzleOrder:
        return PuzzleOrder(
            self.columns.count,
            self.rows.count,
            self.seed.count,
            self.labels.count if self.ids.currentData() else None,
            self.turned.isChecked(),
            self.pictures.photo,
            not self.no_border.isChecked(),
        )

    def _refresh(self) -> None:
        count, is_number = self.locale().toInt(self.count.currentText())
        if self.exact.isChecked():
            count, is_number = self.columns.count * self.rows.count, True
        has_size = is_number and 1 <= count <= MAX_PIECES
        if has_size and not self.exact.isChecked():
            size = size_for(count, _aspect(self.pictures.photo))
            for box, value in zip((self.columns, self.rows), size, strict=True):
                with QSignalBlocker(box):
                    box.setValue(value)
        order = self._order()
        self.labels.setEnabled(order.labels is not None)
        self.summary.setText(_summary(order) if has_size else "")
        for button in (self.accept_button, self.cut_button):
            button.setEnabled(has_size and not self.pictures.is_loading)
        if not has_size:
            self.preview.say(f"A puzzle has from 1 to {MAX_PIECES:,} pieces.")
        elif self.pictures.is_loading:
            self.preview.say("Reading the picture…")
        else:
            self.preview.draw(order.preview)


def _new_seed() -> int:
    return random.randrange(1, 100_000)


def _aspect(photo: Photo | None) -> float:
    return photo.image.width() / photo.image.height() if photo else _PLAIN_ASPECT


def _summary(order: PuzzleOrder) -> str:
    count = order.width * order.height
    lines = [f"{counted(count, 'piece')}, {order.width:,}×{order.height:,}."]
    uncropped = replace(order, rotate=False).cell
    length = max(uncropped.width, uncropped.height)
    if order.rotate and length > 1.01:
        lines.append(
            f"Pieces that turn are square, so the middle {max(0.01, 1 / length):.0%} "
            "of the picture is used."
        )
    elif length > _THIN:
        lines.append(f"Each is {length:,.1f} times as long as it is wide.")
    if order.photo and length > _THIN:
        columns, rows = size_for(count, _aspect(order.photo))
        if (columns, rows) != (order.width, order.height):
            lines.append(f"{columns}×{rows} would suit this picture better.")
    if order.labels is not None:
        lines.append("With repeating labels, the pieces may fit together in more than one way.")
    return " ".join(lines)
