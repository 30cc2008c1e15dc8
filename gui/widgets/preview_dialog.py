"""What the dialogs that make and export share: a form beside a preview drawn in the background."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.session import LatestJob, Runner
from gui.widgets.dialog import FormDialog
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import plain_label
from gui.widgets.notice import NoticeBar
from gui.widgets.theme import colours

Draw = Callable[[QSize, Progress], QImage | str]
"""Gives an image that fits in so many pixels, or a file's text. It runs on another thread."""

_PADDING = 14
_SETTLE_MS = 40
_FORM_LINES = 22  # the form's width in line heights, fixed so that the preview holds still


class PagePreview(QWidget):
    """The old image stays until the new one is ready, so that nothing flickers."""

    failed = Signal()

    def __init__(self, jobs: Runner) -> None:
        super().__init__()
        self.image, self.text = QImage(), ""
        self._job = LatestJob(jobs, self._fail)
        self._draw: Draw | None = None
        self._message = ""
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._start)
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 300)

    def draw(self, draw: Draw) -> None:
        self._job.cancel()
        self._draw = draw
        self._timer.start()

    def say(self, message: str) -> None:
        """Stop drawing, and show a message in place of the image."""
        self._job.cancel()
        self._draw, self._message = None, message
        self._show(QImage())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._draw is not None:
            self.draw(self._draw)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().table)
            if self.text:
                painter.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
                painter.setPen(colours().ink)
                painter.drawText(self._room(), Qt.TextFlag.TextExpandTabs, self.text)
                return
            if self.image.isNull():
                painter.setPen(colours().muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self._room(), flags, self._message)
                return
            target = QRectF(QPointF(), self.image.deviceIndependentSize())
            target.moveCenter(self._room().center())
            painter.drawImage(target.topLeft().toPoint(), self.image)

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)

    def _start(self) -> None:
        if (draw := self._draw) is not None:
            room = (self._room().size() * self.devicePixelRatio()).toSize()
            self._message = "Drawing…"
            self._job.start(lambda progress: draw(room, progress), self._show)
            self.update()

    def _fail(self, error: SandsawError) -> None:
        self.say(str(error))
        self.failed.emit()

    def _show(self, shown: QImage | str) -> None:
        self.image, self.text = (QImage(), shown) if isinstance(shown, str) else (shown, "")
        self.image.setDevicePixelRatio(self.devicePixelRatio())
        self.update()


class PreviewDialog(FormDialog):
    """A subclass fills `form`, and keeps `preview` and `summary` in step with it."""

    def __init__(self, parent: QWidget, jobs: Runner, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self.notice = NoticeBar()
        self.form = QFormLayout(verticalSpacing=8)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.summary = plain_label(wrap=True, muted=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview = PagePreview(jobs)
        self.finished.connect(lambda: self.preview.say(""))
        self._lay_out()
        self.resize(880, 540)

    def add_row(self, caption: str, field: QWidget, *others: QWidget) -> int:
        """Gives its number. Fields of the first one's kind share the room."""
        label = plain_label(caption)
        label.setBuddy(field)
        alike = [other for other in others if type(other) is type(field)]
        self.form.addRow(label, row(field, *others, grow=[field, *alike]))
        return self.form.rowCount() - 1

    def give_room_to_form(self, choices: QLayout) -> None:
        """For a form with a list in it. `choices` and the summary go over and under the preview."""
        self._fields.setStretch(0, 1)
        self._side.setFixedWidth(round(1.35 * self._side.maximumWidth()))
        self._shown.insertLayout(0, choices)
        self._shown.addWidget(self.summary)
        self.resize(1000, 660)

    def _lay_out(self) -> None:
        self._fields = fields = column(self.form, self.summary, grow=[self.summary])
        fields.insertSpacing(1, 10)
        self._shown = column(self.preview, grow=[self.preview])
        self._side = side = filled(QWidget(), fields, (0, 0, 8, 0))
        side.setFixedWidth(_FORM_LINES * self.fontMetrics().height())
        self.fill(self.notice, row(side, self._shown, grow=[self._shown]))
