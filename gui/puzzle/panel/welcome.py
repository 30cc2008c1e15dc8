"""What the empty tab shows: an invitation, Open, New, and the examples."""

import math
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QAction, QImage, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QGridLayout,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from core.puzzle.formats.document import Document
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import RIGHT
from core.puzzle.model.solution import Outcome, Solution
from gui.puzzle.control.examples import EXAMPLES, Example
from gui.puzzle.view.arranging import assembled_scene
from gui.puzzle.view.look import look_of
from gui.puzzle.view.picture import scene_picture
from gui.widgets.fields import push_button
from gui.widgets.makers import heading, plain_label
from gui.widgets.theme import colours

_CARD = QSize(212, 156)
_SKETCH = QSize(176, 84)
# A card shows a small stand-in, so that the tab opens without solving six puzzles.
_SKETCH_SIZES = {"5x5": (5, 5), "50x50": (9, 9), "one-row": (6, 1), "tetravex": (3, 2)}
_SKETCH_HOLE = 5


class Welcome(QWidget):
    def __init__(
        self, opener: QAction, maker: QAction, choose: Callable[[Example], object]
    ) -> None:
        super().__init__()
        title = heading("Put a puzzle together", 2)
        lead = "Open, drop or paste a list of pieces. Or cut a puzzle from your own photo."
        buttons = QHBoxLayout()
        buttons.addStretch()
        for text, icon, action in (("Open Pieces…", "open", opener), ("New Puzzle…", "new", maker)):
            button = push_button(text, action.trigger, icon=icon)
            button.setMinimumSize(150, 36)
            buttons.addWidget(button)
        buttons.addStretch()
        self.cards = [_Card(example, choose) for example in EXAMPLES]
        grid = QGridLayout()
        grid.setSpacing(12)
        grid.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for number, card in enumerate(self.cards):
            grid.addWidget(card, *divmod(number, 3))
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addStretch(2)
        for label in (title, plain_label(lead, muted=True)):
            column.addWidget(label, 0, Qt.AlignmentFlag.AlignCenter)
        column.addLayout(buttons)
        column.addSpacing(14)
        column.addLayout(grid)
        column.addStretch(3)


class _Card(QAbstractButton):
    def __init__(self, example: Example, choose: Callable[[Example], object]) -> None:
        super().__init__()
        self._example = example
        self.released.connect(partial(choose, example))
        self.setText(example.title)
        self.setAccessibleDescription(f"Example: {example.blurb}")
        self.setFixedSize(_CARD)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self.underMouse() or self.hasFocus()
        sketch = _sketch(self._example, self.devicePixelRatioF())
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        place = QRectF(QPointF(), QSizeF(sketch.size()) / self.devicePixelRatioF())
        place.moveCenter(QRectF(0, 14, self.width(), _SKETCH.height()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours().accent, 2) if lit else QPen(colours().line, 1))
            painter.setBrush(self.palette().window())
            painter.drawRoundedRect(frame, 9, 9)
            painter.drawImage(place.toRect(), sketch)
            centred = Qt.AlignmentFlag.AlignCenter
            painter.setPen(colours().muted)
            painter.drawText(QRectF(0, 126, self.width(), 20), centred, self._example.blurb)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(colours().ink)
            painter.drawText(QRectF(0, 107, self.width(), 20), centred, self.text())


@cache
def _sketch(example: Example, ratio: float) -> QImage:
    width, height = _SKETCH_SIZES.get(example.file, (4, 3))
    labels = 5 if example.size else None
    made = cut(width, height, seed=3, labels=labels, border=example.size is None)
    pieces, laid = [made.pieces[piece] for piece in made.layout.pieces], [*range(width * height)]
    marks: frozenset[tuple[int, int]] = frozenset()
    if example.file == "broken":
        del pieces[_SKETCH_HOLE]
        laid = [*laid[:_SKETCH_HOLE], HOLE, *laid[_SKETCH_HOLE:-1]]
        marks = frozenset({(2, RIGHT)})
    layout = Layout(width, height, tuple(laid), (0,) * len(pieces))
    solution = Solution(Outcome.FAULTY if marks else Outcome.SOLVED, layout, marks=marks)
    look = look_of(Document(gather(pieces), rotate=example.rotate), layout)
    scene = assembled_scene(look, solution)
    scale = min(_SKETCH.width() / scene.world.width(), _SKETCH.height() / scene.world.height())
    return scene_picture(scene, math.floor(scale * ratio), labels=False)
