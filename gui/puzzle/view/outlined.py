"""Pieces in full detail: true outlines, and side IDs where there is room."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QTransform

from core.puzzle.model.outlines import Cell
from core.puzzle.model.sides import LEFT, RIGHT, Sides, turned
from gui.puzzle.view.look import Look
from gui.puzzle.view.paths import piece_path, seam_path
from gui.puzzle.view.scene import Poses

SEAM = QColor(30, 28, 34, 150)
LABEL_SCALE = 44  # pixels to a piece, from which IDs show

_SHORT_ID = 4  # characters, which are shown whole even if they are a little cramped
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


def hairline(colour: QColor) -> QPen:
    """One pixel wide at any zoom, which Qt draws far quicker than any wider line."""
    return QPen(colour, 0)


def paint_outlined(
    painter: QPainter, look: Look, poses: Poses, *, labels: bool, shadows: bool = True
) -> None:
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
    if shadows and scale >= _RELIEF_SCALE:
        painter.setTransform(QTransform.fromTranslate(scale / 70, scale / 40))
        for path in paths:
            painter.fillPath(path, _SHADOW)
    sharpness = scale * painter.device().devicePixelRatioF()
    for piece, path, to_pixels in laid:
        painter.setTransform(to_pixels)
        painter.fillPath(path, look.brush(piece, sharpness))
        if look.wedged:
            painter.setPen(hairline(_CREASE))
            painter.drawLine(QPointF(-0.5, -0.5), QPointF(0.5, 0.5))
            painter.drawLine(QPointF(-0.5, 0.5), QPointF(0.5, -0.5))
    strokes = [(1.0, _SHEEN), (0.0, SEAM)] if scale >= _RELIEF_SCALE else [(0.0, SEAM)]
    for offset, colour in strokes:
        painter.setTransform(QTransform.fromTranslate(offset, offset))
        for path in paths:
            painter.strokePath(path, hairline(colour))
    if labels and scale >= LABEL_SCALE:
        painter.resetTransform()
        for piece, x, y, turns in zip(*(part.tolist() for part in poses), strict=True):
            if abs(turns - round(turns)) < 0.01:
                sides = turned(look.sides(piece), round(turns))
                paint_labels(painter, look, sides, view.map(QPointF(x, y)), scale)
    painter.restore()


def paint_labels(
    painter: QPainter,
    look: Look,
    sides: Sides,
    centre: QPointF,
    scale: float,
    ink: QColor = _INK,
    *,
    raised: int | None = None,
) -> None:
    """The IDs of a piece whose centre is at a pixel: upright, and clear of its sockets.

    With `raised`, only that side's ID, on a chip that hides whatever has been painted over it.
    """
    font = painter.font()
    font.setPixelSize(round(min(max(scale / 10, 9), max(14, scale / 18))))
    painter.setFont(font)
    chip = QColor("white") if raised is not None else _CHIP if look.pictured else None
    for side, text, box in _label_boxes(look, sides, scale, font):
        if raised in (None, side):
            _paint_label(painter, text, box.translated(centre), ink, chip)


def _paint_label(
    painter: QPainter, text: str, box: QRectF, ink: QColor, chip: QColor | None
) -> None:
    if chip is not None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(chip)
        painter.drawRoundedRect(box.adjusted(-2, -1, 2, 1), 3, 3)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _label_boxes(
    look: Look, sides: Sides, scale: float, font: QFont
) -> Iterator[tuple[int, str, QRectF]]:
    """Each side with room for its ID: the ID, shortened if need be, and a box about the centre."""
    metrics, line = QFontMetricsF(font), font.pixelSize()
    texts = [look.label(side) for side in sides]
    # From the centre to the deepest point of each side.
    top, right, bottom, left = (
        (extent / 2 - _socket_depth(sides, number, look.cell)) * scale - max(3, scale / 30)
        for number, extent in enumerate((look.cell.height, look.cell.width) * 2)
    )
    overlap = metrics.horizontalAdvance(f"{texts[LEFT]} {texts[RIGHT]}") - left - right
    middle = stagger = 0.0
    if overlap <= 0:
        beside = left + right
    elif top + bottom >= 4 * line:  # left and right get a line each
        beside, middle, stagger = (left + right) * 0.9, (bottom - top) / 2, line / 2
    elif max(len(texts[LEFT]), len(texts[RIGHT])) <= _SHORT_ID:
        beside, left, right = 0, left + overlap / 2, right + overlap / 2
    else:
        beside = (left + right) / 2 - 2
    for number, whole in enumerate(texts):
        room = beside if number in (LEFT, RIGHT) else look.cell.width * scale * 0.65
        text = metrics.elidedText(whole, Qt.TextElideMode.ElideMiddle, room)
        if len(whole) <= _SHORT_ID:
            text = whole
        elif len(text) < _SHORT_ID:
            continue
        width = metrics.horizontalAdvance(text)
        corners = (
            QPointF(-width / 2, -top),
            QPointF(right - width, middle + stagger - line / 2),
            QPointF(-width / 2, bottom - line),
            QPointF(-left, middle - stagger - line / 2),
        )
        if text:
            yield number, text, QRectF(corners[number], QSizeF(width, line))


def _socket_depth(sides: Sides, number: int, cell: Cell) -> float:
    """How far a side cuts into its piece."""
    down = number % 2 == 1
    bounds = seam_path(sides[number], cell, down).translated(1, 1).boundingRect()
    low, high = (bounds.left(), bounds.right()) if down else (bounds.top(), bounds.bottom())
    return 1 - low if number in (1, 2) else high - 1
