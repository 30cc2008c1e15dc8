"""What lies under and over the pieces: the board, the tray, wrong seams and highlights.

Each public function paints through the painter's transform, which takes the world to pixels.
"""

import math
from collections.abc import Container, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QPainter, QPainterPath, QPen, QTransform

from core.puzzle.model import STEPS
from gui.puzzle.painting.outlined import CHOSEN, LABEL_SCALE, hairline, paint_labels
from gui.puzzle.scenes import (
    TRAY_PADDING,
    Poses,
    PuzzleScene,
    SlotGrid,
    centred_path,
    grown,
    placing,
    seam_path,
)
from gui.widgets.theme import colours

_WHITE = QColor("white")
_WRONG = QColor("#d1260f")
_MAX_MARKS = 600  # in one frame
_MAX_RAISED_LABELS = 40
_SMALLEST_OUTLINE = 18.0  # pixels to a piece
_SMALLEST_CURSOR = 7.0


def paint_table(painter: QPainter, scene: PuzzleScene, area: QRectF, ink: QColor) -> None:
    """The empty board and the tray, in tints of an `ink` that shows on the ground."""
    near = grown(area, 2)  # Qt is slow to clip huge shapes
    with in_pixels(painter) as view:
        if scene.tray is not None:
            rect = view.mapRect(grown(scene.tray.rect, TRAY_PADDING) & near)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faint(ink, 14))
            painter.drawRoundedRect(rect, 8, 8)
            painter.setPen(colours().muted)
            if not rect.isEmpty():
                painter.drawText(rect.topLeft() + QPointF(4, -6), scene.tray_title)
        if scene.board is not None and (rect := view.mapRect(scene.board.rect & near)).isValid():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillRect(rect, faint(ink, 24))
            if scene.flawed:
                hatching = QBrush(faint(colours().danger, 110), Qt.BrushStyle.BDiagPattern)
                painter.fillRect(rect, hatching)
            painter.setPen(faint(ink, 90))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect)
            painter.setTransform(view)
            if view.m11() >= 8 and scene.shows_slots:
                _paint_grid_lines(painter, scene.board, area, ink)


def paint_faults(
    painter: QPainter,
    scene: PuzzleScene,
    area: QRectF,
    lifted: Container[int] = (),
    *,
    labels: bool,
) -> None:
    """The shape of each missing piece, and each wrong side in red with a cross."""
    pieces = scene.mark_table[:, 0]
    marked = Poses(np.arange(len(pieces)), *(part[pieces] for part in scene.poses[1:]))
    seen = marked.within(area, scene.look).pieces
    shown = scene.mark_table[seen[:: len(seen) // _MAX_MARKS + 1]].tolist()
    marks = [(piece, side) for piece, side in shown if piece not in lifted]
    with in_pixels(painter) as view:
        _paint_needs(painter, view, scene, area)
        for piece, side in marks:
            _paint_wrong_side(painter, view, scene, piece, side)
        if labels and view.m11() >= LABEL_SCALE and len(marks) <= _MAX_RAISED_LABELS:
            for piece, side in marks:
                lying, centre = scene.lying_sides(piece), view.map(scene.centre(piece))
                paint_labels(painter, scene.look, lying, centre, view.m11(), raised=side)


def paint_highlight(painter: QPainter, scene: PuzzleScene, pose: Poses, *, strong: bool) -> None:
    """Outline one piece: boldly if it is chosen, with dashes if it is a neighbour."""
    view = painter.transform()
    x, y, turns = (float(part[0]) for part in pose[1:])
    if math.isnan(x):
        return
    path = centred_path(scene.look.sides(int(pose.pieces[0])), scene.look.cell)
    path = (placing(x, y, turns) * view).map(path)
    width = min(max(view.m11() / 25, 1.5), 3.5)
    if view.m11() < _SMALLEST_OUTLINE:
        path, radius = QPainterPath(), 7 if strong else 1
        path.addEllipse(view.map(QPointF(x, y)), radius, radius)
        _stroke(painter, path, CHOSEN, 2.5)
    elif strong:
        _stroke(painter, path, CHOSEN, width + 0.5)
    else:
        _stroke(painter, path, CHOSEN, width * 0.6, dotted=True)


def paint_cursor(painter: QPainter, rect: QRectF) -> None:
    """Frame an empty slot."""
    pixels = painter.transform().mapRect(rect)
    grow = max(_SMALLEST_CURSOR - min(pixels.width(), pixels.height()) / 2, -2)
    path = QPainterPath()
    path.addRoundedRect(grown(pixels, grow), 5, 5)
    _stroke(painter, path, CHOSEN, 2.5)


def paint_caption(painter: QPainter, text: str, view: QRect) -> None:
    """A line at the foot of the view, which shows on any ground."""
    with in_pixels(painter):
        painter.setFont(QGuiApplication.font())
        metrics = painter.fontMetrics()
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 20, metrics.height() + 6)
        box.moveCenter(QPointF(view.width() / 2, view.height() - box.height() / 2 - 2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(30, 33, 38, 215))
        painter.drawRoundedRect(box, 8, 8)
        painter.setPen(_WHITE)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_grid_lines(painter: QPainter, board: SlotGrid, area: QRectF, ink: QColor) -> None:
    seen = board.rect & area
    if seen.isEmpty():
        return
    first = board.slot_rect(board.nearest_slot(seen.topLeft())).bottomRight()
    xs = np.arange(first.x(), seen.right() - 0.01, board.pitch[0])
    ys = np.arange(first.y(), seen.bottom() - 0.01, board.pitch[1])
    lines = [QLineF(x, seen.top(), x, seen.bottom()) for x in xs]
    lines += [QLineF(seen.left(), y, seen.right(), y) for y in ys]
    painter.setPen(hairline(faint(ink, 34)))
    if lines:
        painter.drawLines(lines)


def _paint_needs(painter: QPainter, view: QTransform, scene: PuzzleScene, area: QRectF) -> None:
    for place, sides in scene.needs.items():
        if scene.board is None or not area.intersects(rect := scene.board.slot_rect(place)):
            continue
        path = view.map(centred_path(sides, scene.look.cell).translated(rect.center()))
        painter.fillPath(path, faint(colours().table, 190))
        painter.strokePath(path, round_pen(_WRONG, 2.5, Qt.PenStyle.DashLine))
        if view.m11() >= LABEL_SCALE:
            centre = view.map(rect.center())
            paint_labels(painter, scene.look, sides, centre, view.m11(), colours().danger)


def _paint_wrong_side(
    painter: QPainter, view: QTransform, scene: PuzzleScene, piece: int, side: int
) -> None:
    cell, (dx, dy) = scene.look.cell, STEPS[side]
    corner = QPointF(
        cell.width * (0.5 if dx > 0 else -0.5), cell.height * (0.5 if dy > 0 else -0.5)
    )
    start = scene.centre(piece) + corner
    if view.m11() >= _SMALLEST_OUTLINE:
        path = seam_path(scene.lying_sides(piece)[side], cell, bool(dx)).translated(start)
        _stroke(painter, view.map(path), _WRONG, min(view.m11() / 14, 3.5))
    centre = view.map(start + (QPointF(0, 0.17) if dx else QPointF(0.17, 0)))
    radius = min(max(view.m11() / 9, 4), 8)
    arm, other = QPointF(radius, radius) * 0.4, QPointF(radius, -radius) * 0.4
    painter.setPen(round_pen(_WHITE, 1))
    painter.setBrush(_WRONG)
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(round_pen(_WHITE, radius / 4))
    painter.drawLines([QLineF(centre - arm, centre + arm), QLineF(centre - other, centre + other)])


def _stroke(
    painter: QPainter, pixels: QPainterPath, colour: QColor, width: float, *, dotted: bool = False
) -> None:
    """A line on a white one, which shows on any face and in both themes."""
    style = Qt.PenStyle.DotLine if dotted else Qt.PenStyle.SolidLine
    with in_pixels(painter):
        painter.strokePath(pixels, round_pen(_WHITE, width + 2))
        painter.strokePath(pixels, round_pen(colour, width, style))


@contextmanager
def in_pixels(painter: QPainter) -> Iterator[QTransform]:
    """Paint smoothly in pixels for a while. Gives the transform from the world to pixels."""
    view = painter.transform()
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    yield view
    painter.restore()


def round_pen(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def faint(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)
