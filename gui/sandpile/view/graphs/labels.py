"""Names beside dots, and counts beside edges."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from core.sandpile.pictures.figure import NAME_SIZE
from gui.sandpile.view.strokes import point_of

NAME_ROOM = 150  # points; a longer name is cut short
_SMALLEST_TYPE, _LARGEST_TYPE = 10, 20  # points


def paint_label(
    painter: QPainter, text: str, place: complex, side: complex, scale: float, ratio: float
) -> None:
    """Write plain `text` on that `side` of `place`, or for 0 right on it. All is in pixels."""
    font = QFont()
    size = min(max(NAME_SIZE * scale, _SMALLEST_TYPE * ratio), _LARGEST_TYPE * ratio)
    font.setPixelSize(round(size))
    painter.setFont(font)
    metrics, room = painter.fontMetrics(), min(0.85 * NAME_ROOM * ratio, 3.5 * scale)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room))
    box = QRectF(0, 0, metrics.horizontalAdvance(text), size)
    side /= max(abs(side.real), abs(side.imag), 0.8)
    box.moveCenter(point_of(place + complex(side.real * box.width(), side.imag * size) / 2))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
