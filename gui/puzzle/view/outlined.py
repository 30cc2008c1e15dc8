"""Pieces in full detail: true outlines, and side IDs where there is room."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QTransform

from core.puzzle.outlines import Cell
from core.puzzle.pieces import STEPS, Sides
from core.puzzle.search.sides import turned
from gui.puzzle.paths import piece_path, seam_path
from gui.puzzle.view.look import Look
from gui.puzzle.view.scene import Poses

SEAM = QColor(30, 28, 34, 150)
LABEL_SCALE = 44  # pixels to a piece, from which IDs show

_RELIEF_SCALE = 36
_INK = QColor("#1e2126")
_SHEEN = QColor(255, 255, 255, 70)
_SHADOW = QColor(0, 0, 0, 45)
_CREASE = QColor(30, 28, 34, 60)
_CHIP = QColor(255, 255, 255, 200)


def centred_path(sides: Sides, cell: Cell) -> QPainterPath:
    """A copy of the outline about its centre. Painting changes a path, so threads share none."""
    return piece_path(sides, cell).translated(-cell.width / 2, -cell.height / 2)


def placing(x: float, y: float, turns: float) -> QTransform:
    return QTransform.fromTranslate(x, y).rotate(90 * turns)


def line_pen(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen whose width is in pixels at any zoom."""
    pen = QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def paint_outlined(painter: QPainter, look: Look, poses: Poses, *, labels: bool) -> None:
    """Paint through the painter's transform, which takes the world to pixels."""
    view = painter.transform()
    scale = view.m11()
    laid = [
        (piece, centred_path(look.sides(piece), look.cell), placing(x, y, turns) * view)
        for piece, x, y, turns in zip(*(part.tolist() for part in poses), strict=True)
    ]
    paths = [to_pixels.map(path) for _, path, to_pixels in laid]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, look.pictured)
    if scale >= _RELIEF_SCALE:
        painter.setTransform(QTransform.fromTranslate(scale / 70, scale / 40))
        for path in paths:
            painter.fillPath(path, _SHADOW)
    sharpness = scale * painter.device().devicePixelRatioF()
    for piece, path, to_pixels in laid:
        painter.setTransform(to_pixels)
        painter.fillPath(path, look.brush(piece, sharpness))
        if look.wedged:
            painter.setPen(line_pen(_CREASE, 1))
            painter.drawLine(QPointF(-0.5, -0.5), QPointF(0.5, 0.5))
            painter.drawLine(QPointF(-0.5, 0.5), QPointF(0.5, -0.5))
    strokes = [(1.0, _SHEEN), (0.0, SEAM)] if scale >= _RELIEF_SCALE else [(0.0, SEAM)]
    for offset, colour in strokes:
        painter.setTransform(QTransform.fromTranslate(offset, offset))
        for path in paths:
            painter.strokePath(path, line_pen(colour, 1))
    if labels and scale >= LABEL_SCALE:
        for piece, x, y, turns in zip(*(part.tolist() for part in poses), strict=True):
            if abs(turns - round(turns)) < 0.01:
                sides = turned(look.sides(piece), round(turns))
                paint_labels(painter, look, sides, view.map(QPointF(x, y)), scale, _INK)
    painter.restore()


def paint_labels(
    painter: QPainter, look: Look, sides: Sides, centre: QPointF, scale: float, ink: QColor
) -> None:
    """The IDs of a piece whose centre is at a pixel: upright, and clear of its sockets."""
    font = QFont(painter.font())
    font.setPixelSize(round(min(max(scale / 9, 9), max(15, scale / 14))))
    metrics = QFontMetricsF(font)
    painter.resetTransform()
    painter.setFont(font)
    half_width, half_height = look.cell.width * scale / 2, look.cell.height * scale / 2
    for number, (dx, dy) in enumerate(STEPS):
        if not (text := look.label(sides[number])):
            continue
        inset = _socket_depth(sides, number, look.cell) * scale + max(3, scale / 30)
        room = half_width - inset - 1 if dx else half_width * 1.3
        # Whole short IDs matter more than a pixel of clearance.
        if len(text) > 3:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        box = QRectF(0, 0, metrics.horizontalAdvance(text), font.pixelSize())
        across = max(half_width - inset - box.width() / 2, box.width() / 2 + 1)
        box.moveCenter(centre + QPointF(dx * across, dy * (half_height - inset - box.height() / 2)))
        if look.pictured:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_CHIP)
            painter.drawRoundedRect(box.adjusted(-2, -1, 2, 1), 3, 3)
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _socket_depth(sides: Sides, number: int, cell: Cell) -> float:
    """How far a side cuts into its piece."""
    down = number % 2 == 1
    bounds = seam_path(sides[number], cell, down).translated(1, 1).boundingRect()
    low, high = (bounds.left(), bounds.right()) if down else (bounds.top(), bounds.bottom())
    return 1 - low if number in (1, 2) else high - 1
