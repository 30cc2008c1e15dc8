"""Names beside dots, and counts beside edges."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter

from core.sandpile.pictures.figure import NAME_SIZE
from gui.sandpile.view.patches import SIDE
from gui.widgets.theme import colours

WIDEST_IN_UNITS = 3
_WIDEST = 200  # points; a longer text is cut short
_SMALLEST_TYPE, _LARGEST_TYPE = 10, 20  # points


class Labels:
    """Writes plain text on a patch, in its pixels. No text is wider than `room`."""

    def __init__(self, painter: QPainter, scale: float, ratio: float) -> None:
        self.room = int(min(_WIDEST * ratio, WIDEST_IN_UNITS * scale))
        self._size = round(
            min(max(NAME_SIZE * scale, _SMALLEST_TYPE * ratio), _LARGEST_TYPE * ratio)
        )
        self._is_crowded = NAME_SIZE * scale < _SMALLEST_TYPE * ratio
        font = QFont()
        font.setPixelSize(self._size)
        painter.setFont(font)
        painter.setPen(colours().ink)
        self._painter, self._metrics = painter, painter.fontMetrics()

    def write(self, text: str, place: complex, side: complex = 0j) -> None:
        """On that `side` of `place`, or for 0 right on it."""
        across, down = (abs(each - SIDE / 2) - SIDE / 2 for each in (place.real, place.imag))
        if down > 2 * self._size or across > 2 * self._size * len(text):
            return
        if (width := self._metrics.horizontalAdvance(text)) > self.room:
            text, width = (
                self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.room),
                self.room,
            )
        side /= max(abs(side.real), abs(side.imag), 0.8)
        if self._is_crowded and abs(side.imag) < 0.7:  # names that face each other pass instead
            side += 1j * side.real
        left = place.real + (side.real - 1) * width / 2
        self._painter.drawText(
            QPointF(left, place.imag + (side.imag / 2 + 0.35) * self._size), text
        )
