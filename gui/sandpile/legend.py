"""The key to the grid's colours."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.sandpile.grid import Grid
from gui.sandpile.scene import BURNT, NEVER_TOPPLED, RAMP, SINK, colour_table
from gui.sandpile.sprites import face_of, paint_face
from gui.theme import colours

_SWATCH = 22
_ROW = 29
_RAMP_HEIGHT = 150


class Legend(QWidget):
    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid
        self._shown: tuple[object, ...] = ()
        self.setAccessibleName("Legend")
        self.setFixedWidth(_SWATCH + 24 + self.fontMetrics().horizontalAdvance("00,000,000"))

    def entries(self) -> list[tuple[int, str]]:
        """The code and the meaning of each swatch."""
        scene = self._grid.scene
        toppling = scene.board.neighbours
        if scene.odometer is not None:
            entries = [(NEVER_TOPPLED, "0")]
        elif scene.burning is not None:
            entries = [(height, str(height)) for height in range(toppling)]
            entries += [(toppling, "burning"), (BURNT + toppling - 1, "burnt")]
        else:
            entries = [(height, str(height)) for height in range(toppling)]
            entries += [(toppling, f"{toppling}+ topples")]
        return entries + [(SINK, "sink")] * scene.has_sink_cells

    def refresh(self) -> None:
        shown = (self.entries(), self._grid.look, self._grid.scene.most_topplings)
        if shown != self._shown:
            self._shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, look = self._grid.scene, self._grid.look
        neighbours, entries = scene.board.neighbours, self.entries()
        table = colour_table(look.palette, neighbours, colours().table.rgb())
        ramp = _RAMP_HEIGHT + _ROW - _SWATCH if scene.most_topplings else 0
        top = (self.height() - _ROW * (len(entries) + 1) - ramp) / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().table)
            self._write(painter, 4, top, "Grains" if scene.odometer is None else "Topplings")
            if ramp:
                self._paint_ramp(painter, top + _ROW, table)
            for row, (code, meaning) in enumerate(entries, 1):
                box = QRectF(4, top + ramp + row * _ROW, _SWATCH, _SWATCH)
                count = code % BURNT if code < NEVER_TOPPLED else 0
                face = face_of(code, count, table, neighbours, look.style)
                spare = 1.7 * face.hexagon
                paint_face(painter, box.adjusted(0, -spare, 0, spare), face)
                self._write(painter, _SWATCH + 12, box.top(), meaning)

    def _paint_ramp(self, painter: QPainter, top: float, table: list[int]) -> None:
        box = QRectF(4, top, _SWATCH, _RAMP_HEIGHT)
        gradient = QLinearGradient(box.bottomLeft(), box.topLeft())
        gradient.setStops(
            [(step / (len(RAMP) - 1), QColor(table[code])) for step, code in enumerate(RAMP)]
        )
        painter.fillRect(box, gradient)
        self._write(painter, _SWATCH + 12, top - 4, f"{self._grid.scene.most_topplings:,}")
        self._write(painter, _SWATCH + 12, box.bottom() - _SWATCH + 4, "above 0")

    def _write(self, painter: QPainter, left: float, top: float, text: str) -> None:
        painter.setFont(self.font())
        painter.setPen(colours().muted)
        box = QRectF(left, top, self.width() - left, _SWATCH)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
