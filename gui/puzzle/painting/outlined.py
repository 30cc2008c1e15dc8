"""Pieces in full detail: true outlines, and side IDs where there is room."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from core.drawing import Place
from core.puzzle.model import (
    SMALLEST_POINTS,
    Cell,
    Label,
    Setting,
    Sides,
    growth_needed,
    side_labels,
    socket_depth,
    turned,
)
from gui.puzzle.scenes import PieceLook, Poses, centred_path, placing
from gui.widgets.sheets import SheetPainter

SEAM = QColor(30, 28, 34, 150)
CHOSEN = QColor("#1660c9")
LABEL_SCALE = 30  # pixels to a piece, below which not even the shortest IDs show

_SMALLEST_TEXT = round(SMALLEST_POINTS * 96 / 72)  # pixels
_RELIEF_SCALE = 36
_INK = QColor("#1e2126")
_SHEEN = QColor(255, 255, 255, 70)
_SHADOW = QColor(0, 0, 0, 45)
_CARDBOARD = QColor("#4a4136")
_CREASE = QColor(30, 28, 34, 60)
_CHIP = QColor(255, 255, 255, 215)


def hairline(colour: QColor) -> QPen:
    """One pixel wide at any zoom, which Qt draws far quicker than any wider line."""
    return QPen(colour, 0)


def paint_outlined(
    painter: QPainter,
    look: PieceLook,
    poses: Poses,
    *,
    labels: bool,
    shadows: bool = True,
    height: float | None = None,
    chosen: bool = False,
) -> None:
    """Paint through the painter's transform, which takes the world to pixels.

    Pieces that have a `height` above the table are solid things, with an edge and a shadow.
    """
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
    if height is not None:
        _paint_body(painter, paths, scale, height, chosen)
    elif shadows and scale >= _RELIEF_SCALE:
        painter.setTransform(QTransform.fromTranslate(scale / 70, scale / 40))
        for path in paths:
            painter.fillPath(path, _SHADOW)
    sharpness = scale * painter.device().devicePixelRatioF()
    for piece, path, to_pixels in laid:
        painter.setTransform(to_pixels)
        painter.fillPath(path, look.brush(piece, sharpness))
        if look.faces and labels and scale >= LABEL_SCALE:
            texts = look.faces.items([str(side or "") for side in look.sides(piece)])
            painter.setTransform(QTransform.fromScale(1 / scale, 1 / scale), True)
            SheetPainter(painter).paint(texts, Place(0j, scale))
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
    look: PieceLook,
    sides: Sides,
    centre: QPointF,
    scale: float,
    ink: QColor | None = None,
    *,
    raised: int | None = None,
) -> None:
    """The IDs that fit on a piece whose centre is at a pixel.

    With `raised`, only that side's ID, on a chip that hides whatever has been painted over it.
    """
    chip = QColor("white") if raised is not None else _CHIP
    for number, label in _labels(look, sides, scale):
        if raised in (None, number):
            on_chip = label.plate or look.pictured or raised is not None
            colour = ink or (
                _INK if on_chip or not look.is_dark(sides[number]) else QColor("white")
            )
            _paint_label(painter, label, centre, colour, chip if on_chip else None)
    painter.resetTransform()


def scale_for_ids(look: PieceLook) -> float:
    """The pixels to a piece from which its longest ID shows."""
    side, setting = look.pieces.longest_id, _setting(look.cell, LABEL_SCALE)
    return LABEL_SCALE * growth_needed(look.label(side), int(look.cell.width > 1), setting)


def _paint_body(
    painter: QPainter, paths: list[QPainterPath], scale: float, height: float, chosen: bool
) -> None:
    """What lies under the faces, so that a group shows it only at its rim."""
    edge = min(max(scale / 30, 1), 5)
    fall = edge * 1.6 + height * min(max(scale, 30), 110)
    layers = [(fall * 1.35, _SHADOW), (fall, _SHADOW), (edge, _CARDBOARD)]
    for offset, colour in layers[scale < _RELIEF_SCALE / 2 :]:
        painter.setTransform(QTransform.fromTranslate(offset * 0.6, offset))
        for path in paths:
            painter.fillPath(path, colour)
    painter.resetTransform()
    for colour, width in ((QColor("white"), 7), (CHOSEN, 4.5)) if chosen else ():
        pen = QPen(colour, width * min(max(scale / 40, 0.6), 1.2), j=Qt.PenJoinStyle.RoundJoin)
        for path in paths:
            painter.strokePath(path, pen)


def _labels(look: PieceLook, sides: Sides, scale: float) -> Iterator[tuple[int, Label]]:
    setting = _setting(look.cell, scale)
    for number, side in enumerate(sides):
        if side is not None and not look.faces:
            depth = scale * socket_depth(side, number, look.cell)
            for label in side_labels(look.label(side), number, depth, setting) or ():
                yield number, label


def _setting(cell: Cell, scale: float) -> Setting:
    largest = min(scale / 10, max(14, scale / 18)) if cell.tabs else scale / 8.5
    return Setting(cell.scaled(scale), _SMALLEST_TEXT, largest, cramped=True)


def _paint_label(
    painter: QPainter, label: Label, centre: QPointF, ink: QColor, chip: QColor | None
) -> None:
    font = painter.font()
    font.setPixelSize(int(label.size))
    painter.setFont(font)
    x, y = round(centre.x() + label.centre.real), round(centre.y() + label.centre.imag)
    painter.setTransform(placing(x, y, label.turns))
    width = painter.fontMetrics().horizontalAdvance(label.text)
    box = QRectF(-width / 2, -label.size / 2, width, label.size)
    if chip is not None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(chip)
        painter.drawRoundedRect(box.adjusted(-1, 0, 1, 0), 3, 3)
    painter.setPen(ink)
    painter.drawText(QPointF(box.left(), round(0.36 * label.size)), label.text)
