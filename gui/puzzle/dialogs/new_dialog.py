"""New Puzzle: the size, the IDs and the picture, with a preview of the cut."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QCheckBox, QComboBox

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.words import counted
from gui.jobs.latest import LatestJob
from gui.platform.file_dialogs import ask_open_path
from gui.puzzle.dialogs.new_order import Order
from gui.puzzle.dialogs.preview_dialog import PreviewDialog
from gui.puzzle.view.photo import Photo, photo_filter, photo_of, read_photo
from gui.shell.tab import Tab
from gui.widgets.fields import MOST_SEED, CountBox, push_button

_NO_PICTURE, _OWN_PICTURE, _SANDPILE = range(3)
_LONGEST_SIDE = math.isqrt(MAX_PIECES)
_FIRST_SIZE = (6, 4)
_THIN = 2.5  # a piece's length over its width


class NewPuzzleDialog(PreviewDialog):
    ordered = Signal(object)  # work for a job: given a Progress, it returns the Document

    def __init__(self, tab: Tab, sandpile_picture: Callable[[], QImage]) -> None:
        super().__init__(tab, "New Puzzle", "Cut")
        self._sandpile_picture = sandpile_picture
        self._photos: dict[int, Photo] = {}
        self._source = _NO_PICTURE
        self._loading = LatestJob(tab.jobs, self._refuse)
        self._suggested_size = _FIRST_SIZE
        self._add_rows()
        self.source.setFocus()
        self.setAcceptDrops(True)
        self.finished.connect(lambda: self._loading.cancel())
        self._refresh()

    def use_picture(self, path: Path) -> None:
        self._load(_OWN_PICTURE, partial(read_photo, path))

    def accept(self) -> None:
        order = self._order()
        super().accept()
        self.ordered.emit(order.document)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()[:1]):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.use_picture(Path(event.mimeData().urls()[0].toLocalFile()))

    def _add_rows(self) -> None:
        self.source = QComboBox()
        self.source.addItems(["None", "My own picture", "The current sandpile"])
        self.source.activated.connect(self._choose_source)
        self.browse = push_button("C&hoose…", self._browse)
        self.columns = self._count_box("Columns", _FIRST_SIZE[0], 1, _LONGEST_SIDE)
        self.rows = self._count_box("Rows", _FIRST_SIZE[1], 1, _LONGEST_SIDE)
        self.ids = QComboBox()
        self.ids.addItems(["One for each seam", "Repeating labels"])
        self.ids.setToolTip("With few labels, many sides fit each other, which is harder")
        self.ids.currentIndexChanged.connect(self._refresh)
        self.labels = self._count_box("Labels", 8, 1, MAX_PIECES)
        self.seed = self._count_box("Seed", _new_seed(), 0, MOST_SEED)
        self.seed.setToolTip("The same seed and settings give the same puzzle")
        self.reseed = push_button(
            "", lambda: self.seed.setValue(_new_seed()), icon="shuffle", tip="Another seed"
        )
        self.turned = QCheckBox("Pieces are &turned")
        self.turned.toggled.connect(self._refresh)
        self.add_row("&Picture:", self.source, self.browse)
        self.add_row("&Columns:", self.columns)
        self.add_row("&Rows:", self.rows)
        self.add_row("Side &IDs:", self.ids)
        self.add_row("&Labels:", self.labels)
        self.add_row("&Seed:", self.seed, self.reseed)
        self.form.addRow("", self.turned)

    def _count_box(self, name: str, value: int, least: int, most: int) -> CountBox:
        box = CountBox(name, value, least, most)
        box.valueChanged.connect(self._refresh)
        return box

    def _order(self) -> Order:
        return Order(
            self.columns.count,
            self.rows.count,
            self.seed.count,
            self.labels.count if self.ids.currentIndex() else None,
            self.turned.isChecked(),
            self._photos.get(self._source),
        )

    def _refresh(self) -> None:
        order = self._order()
        self.labels.setEnabled(order.labels is not None)
        self.summary.setText(_summary(order))
        self.accept_button.setEnabled(not self._loading.is_running)
        if self._loading.is_running:
            self.preview.say("Reading the picture…")
        else:
            self.preview.draw(order.preview)

    def _choose_source(self, source: int) -> None:
        if source == _NO_PICTURE or source in self._photos:
            self._use(source)
        elif source == _OWN_PICTURE:
            self._browse()
        else:
            self._load(source, partial(photo_of, "Sandpile", self._sandpile_picture(), sharp=True))

    def _browse(self) -> None:
        if path := ask_open_path(self, "Choose a Picture", [photo_filter()]):
            self.use_picture(path)
        else:
            self._use(self._source)

    def _load(self, source: int, read: Callable[[], Photo]) -> None:
        def keep(photo: Photo) -> None:
            self._photos[source] = photo
            self._use(source)

        self._loading.start(lambda _: read(), keep)
        self.source.setCurrentIndex(source)
        self._refresh()

    def _refuse(self, error: SandsawError) -> None:
        self._use(self._source)
        self.notice.complain(str(error))

    def _use(self, source: int) -> None:
        self._loading.cancel()
        self._source = source
        self.source.setCurrentIndex(source)
        self.notice.dismiss()
        order = self._order()
        if order.photo and (order.width, order.height) == self._suggested_size:
            # The user has not chosen a size, so it may follow the picture.
            self._suggested_size = _squarest(order.photo, math.prod(_FIRST_SIZE))
            self.columns.setValue(self._suggested_size[0])
            self.rows.setValue(self._suggested_size[1])
        self._refresh()


def _new_seed() -> int:
    return random.randrange(1, 100_000)


def _squarest(photo: Photo, count: int) -> tuple[int, int]:
    """Columns and rows that cut a picture into about `count` pieces, near to square."""
    aspect = photo.image.width() / photo.image.height()
    fewer = max(1, round(math.sqrt(count / max(aspect, 1 / aspect))))
    more = min(round(fewer * max(aspect, 1 / aspect)), round(1.25 * count / fewer), _LONGEST_SIDE)
    return (more, fewer) if aspect >= 1 else (fewer, more)


def _summary(order: Order) -> str:
    count = order.width * order.height
    lines = [f"{counted(count, 'piece')}."]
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
        columns, rows = _squarest(order.photo, count)
        if (columns, rows) != (order.width, order.height):
            lines.append(f"{columns}×{rows} would suit this picture better.")
    if order.labels is not None:
        lines.append("With repeating labels, the pieces may fit together in more than one way.")
    return "\n\n".join(lines)
