"""Pictures of single cells, for when cells are large enough to hold dots or numbers."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.pictures.palettes import UNSTABLE_SHADE
from gui.sandpile.view.scene import (
    BURNT,
    BURNT_TINT,
    MARKED,
    MARKED_TINT,
    NEVER_TOPPLED,
    SHADE_COUNT,
    SINK,
    VERTEX,
    Style,
)

Shape = Literal["square", "hexagon", "disc", "bare"]
"""A bare cell is only its marks, for a tile that is coloured already."""

_SMALLEST_RIMMED, _SMALLEST_MARKED = 6, 9  # pixels
_MOST_DOTS = 8
_LONGEST_NUMBER = 9999


class Face(NamedTuple):
    """What a cell looks like. It shows `number` in the manner of `style`."""

    colour: int
    shape: Shape
    style: Style
    number: int = 0
    ring: bool = False
    cross: bool = False
    faint: bool = False


def shape_of(board: AnyBoard) -> Shape:
    if isinstance(board, Board):
        return "hexagon" if board.lattice.hexagonal else "square"
    return "disc" if board.noun == "vertex" else "square"


def face_of(code: int, count: int, table: list[int], board: AnyBoard, style: Style) -> Face:
    colour, shape = table[code], shape_of(board)
    if code == SINK:
        return Face(colour, "square" if shape == "disc" else shape, "colour", cross=True)
    if code >= VERTEX:
        tint, shade = divmod(code - VERTEX, SHADE_COUNT)
        ring, faint = shade == UNSTABLE_SHADE or tint == MARKED_TINT, tint == BURNT_TINT
    elif code >= NEVER_TOPPLED:
        return Face(colour, shape, "numbers" if count and style != "colour" else "colour", count)
    else:
        ring, faint = code == board.threshold or MARKED <= code < BURNT, code >= BURNT
    return Face(colour, shape, style, count * (style != "colour"), bool(ring), faint=faint)


def cell_outline(box: QRectF, shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if shape in ("disc", "bare"):
        path.addEllipse(box)
    elif shape == "hexagon":
        corners = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25), (0.5, 0))
        points = [box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in corners]
        path.addPolygon(QPolygonF(points))
        path.closeSubpath()
    else:
        path.addRoundedRect(box, box.width() * 0.1, box.width() * 0.1)
    return path


def paint_face(painter: QPainter, box: QRectF, face: Face) -> None:
    colour = QColor(face.colour)
    ink = _ink_on(colour)
    ink.setAlpha(90 if face.faint else 235)
    size = box.width()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    is_marked = size >= _SMALLEST_MARKED or face.shape not in ("disc", "bare")
    ring = max(size * 0.06, 1.2) * (face.ring and is_marked)
    if face.shape == "bare":
        if ring:
            inner = box.adjusted(0.7 * ring, 0.7 * ring, -0.7 * ring, -0.7 * ring)
            painter.strokePath(cell_outline(inner, "bare"), QPen(ink, ring))
    elif ring:  # the ring is the cell's own outline, so that no colour shows outside it
        painter.fillPath(cell_outline(box, face.shape), ink)
        painter.fillPath(cell_outline(box.adjusted(ring, ring, -ring, -ring), face.shape), colour)
    else:
        painter.fillPath(cell_outline(box, face.shape), colour)
        if face.shape == "disc" and size >= _SMALLEST_RIMMED:  # or a pale dot would be lost
            rim = QPen(QColor(128, 128, 128, 200), max(size * 0.025, 1))
            inset = rim.widthF() / 2
            painter.strokePath(
                cell_outline(box.adjusted(inset, inset, -inset, -inset), "disc"), rim
            )
    if not is_marked:
        return
    if face.cross:
        painter.setPen(QPen(ink, max(size * 0.07, 1.2), c=Qt.PenCapStyle.RoundCap))
        for arm in (QPointF(size, size) * 0.18, QPointF(size, -size) * 0.18):
            painter.drawLine(box.center() - arm, box.center() + arm)
    elif face.style == "dots" and face.number <= _MOST_DOTS:
        _paint_dots(painter, box, face.number, ink)
    elif face.style != "colour":
        _paint_number(painter, box, face.number, ink)


def sprite(face: Face, width: int, height: int, gap: int) -> QImage:
    """The cell in device pixels, with `gap` of them clear to its right and below."""
    return (_small_sprite if width < 100 else _large_sprite)(face, width, height, gap)


def _draw_sprite(face: Face, width: int, height: int, gap: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint_face(painter, QRectF(gap // 2, gap // 2, width - gap, height - gap), face)
    return image


_small_sprite = lru_cache(maxsize=1024)(_draw_sprite)
_large_sprite = lru_cache(maxsize=48)(_draw_sprite)


def _ink_on(colour: QColor) -> QColor:
    light = 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue() > 135
    return QColor("#231d2b" if light else "#fffaf0")


def _paint_dots(painter: QPainter, box: QRectF, count: int, ink: QColor) -> None:
    size = box.width()
    reach = size * (0 if count == 1 else 0.16 if count == 2 else 0.19 if count == 3 else 0.23)
    radius = size * (0.085 if count < 6 else 0.068)
    first = math.pi / 4 if count == 4 else 0
    centre = box.center() + QPointF(0, size * 0.04 * (count == 3))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    for dot in range(count):
        angle = first + math.tau * dot / count
        offset = QPointF(math.sin(angle), -math.cos(angle)) * reach
        painter.drawEllipse(centre + offset, radius, radius)


def _paint_number(painter: QPainter, box: QRectF, count: int, ink: QColor) -> None:
    text = _short(count)
    font = QFont()
    font.setPixelSize(max(round(box.width() * min(0.58, 1.25 / len(text))), 1))
    font.setWeight(QFont.Weight.DemiBold)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _short(count: int) -> str:
    if count <= _LONGEST_NUMBER:
        return str(count)
    power = (len(str(count)) - 1) // 3
    return f"{count // 1000**power}{' kMGTPE'[power]}"
