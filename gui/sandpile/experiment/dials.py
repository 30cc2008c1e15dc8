"""The two exponents of the collapse, to drag or to type."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QSlider, QWidget

from core.sandpile.experiment import MOST_CUT_OFF, MOST_TAU
from gui.widgets.fields import push_button
from gui.widgets.layouts import filled
from gui.widgets.makers import plain_label

_NOTCHES = 1000  # to a unit


class Dials(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen: tuple[float, float] | None = None  # None follows the measured ones
        self._symbol = plain_label("D")
        self.sliders: list[QSlider] = []
        self.boxes: list[QDoubleSpinBox] = []
        self.measured_button = push_button(
            "Measured", self.forget, tip="Go back to the extrapolated exponents"
        )
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for row, (name, most) in enumerate((("Cut-off exponent", MOST_CUT_OFF), ("τ", MOST_TAU))):
            slider = QSlider(Qt.Orientation.Horizontal)
            slider.setMaximum(round(most * _NOTCHES))
            slider.setSingleStep(5)
            slider.setPageStep(50)
            box = QDoubleSpinBox(decimals=3, maximum=most, singleStep=0.01)
            slider.valueChanged.connect(lambda notch, box=box: box.setValue(notch / _NOTCHES))
            box.valueChanged.connect(self._choose)
            for place, widget in enumerate(
                (plain_label(name) if row else self._symbol, slider, box)
            ):
                grid.addWidget(widget, row, place)
            for widget in (slider, box):
                widget.setAccessibleName(name)
            self.sliders.append(slider)
            self.boxes.append(box)
        grid.addWidget(self.measured_button, 0, 3, 2, 1)
        filled(self, grid)

    def forget(self) -> None:
        self.chosen = None
        self.changed.emit()

    def show_values(self, symbol: str, values: tuple[float, float]) -> None:
        self._symbol.setText(symbol)
        self.measured_button.setEnabled(self.chosen is not None)
        for slider, box, value in zip(self.sliders, self.boxes, values, strict=True):
            with QSignalBlocker(slider), QSignalBlocker(box):
                slider.setValue(round(value * _NOTCHES))
                if box.value() != round(value, 3):  # or it would rewrite what is being typed
                    box.setValue(value)

    def _choose(self) -> None:
        self.chosen = self.boxes[0].value(), self.boxes[1].value()
        self.changed.emit()
