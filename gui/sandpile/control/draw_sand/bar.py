"""The shapes, the size and the ink to draw with."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.sandpile.workspace import Shape
from gui.widgets.fields import CountBox, choice_box, push_button
from gui.widgets.makers import make_action, plain_label

_SHAPES: tuple[Shape, ...] = ("brush", "line", "rectangle", "fill")


class DrawBar(QToolBar):
    def __init__(self, back_to_board: Callable[[], object], done: Callable[[], object]) -> None:
        super().__init__("Draw the pile")
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.shapes = QActionGroup(self)
        for shape in _SHAPES:
            self.addAction(
                make_action(self.shapes, shape.title(), self._refresh, icon=shape, checkable=True)
            )
        self.shapes.actions()[0].setChecked(True)
        self.size_box = CountBox("Size of the brush", 1, 1, MAX_SIDE)
        self.ink = choice_box("Ink", {"Grains": False, "Sinks": True})
        self.grains = CountBox("Grains to draw", 3, 0, MAX_GRAINS)
        for box in (self.size_box, self.grains):
            box.setFixedWidth(self.fontMetrics().horizontalAdvance("00000") + 26)
            box.lineEdit().returnPressed.connect(back_to_board)
        self.ink.currentIndexChanged.connect(self._refresh)
        self.done = push_button("Done", done, icon="check", tip="Let the sand topple (Esc)")
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addSeparator()
        for widget in (
            plain_label(" Size "),
            self.size_box,
            plain_label("  "),
            self.ink,
            self.grains,
            spring,
            self.done,
        ):
            self.addWidget(widget)

    @property
    def shape(self) -> Shape:
        return _SHAPES[self.shapes.actions().index(self.shapes.checkedAction())]

    @property
    def paints_sinks(self) -> bool:
        return bool(self.ink.currentData())

    def choose_ink(self, *, sinks: bool) -> None:
        self.ink.setCurrentIndex(self.ink.findData(sinks))

    def _refresh(self) -> None:
        self.size_box.setEnabled(self.shape in ("brush", "line"))
        self.grains.setEnabled(not self.paints_sinks)
