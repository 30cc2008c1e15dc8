"""The control that chooses a slice, for a board that is shown a slice at a time."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from gui.sandpile.view.grid import Grid
from gui.widgets.fields import Readout
from gui.widgets.layouts import filled, row


class SliceBar(QWidget):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid.parentWidget())
        self._grid = grid
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Slice")
        self.slider.setToolTip("The slice on show (Page Up, Page Down)")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(grid.lay_out)
        self.caption = Readout()
        filled(self, row(self.caption, self.slider, grow=[self.slider]), (14, 6, 12, 2))
        grid.laid_out.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        layer, layers = self._grid.surface.layer, self._grid.surface.layers
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(layers - 1)
            self.slider.setValue(layer)
        self.caption.say(f"Slice {layer:,} of 0–{layers - 1:,}")
        self.setVisible(layers > 1)
