"""The display list's back end for Qt: on a screen, an image or a printer. Safe on any thread."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QByteArray, QDataStream, QLineF, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QTransform

from core.base.progress import Progress, no_progress
from core.drawing import (
    BASELINE,
    CLOSE,
    CURVE,
    LINE,
    MOVE,
    Bitmap,
    Curve,
    Item,
    Path,
    Place,
    Polygons,
    Sheet,
    Stamps,
    Style,
    Text,
    Trace,
    fitting,
    flattened,
    shown_pixels,
    traced,
    turning,
)
from gui.widgets.images import decoded, to_image

_UNMOVED = Place()
_FONT_PIXELS = 100  # fonts come in whole pixels, so text is set large and scaled down
_KINDS = np.zeros(CLOSE + 1, np.int32)  # as Qt numbers the steps; a curve starts with a 2
_KINDS[[LINE, CLOSE, CURVE]] = 1, 1, 3
_ELEMENT = np.dtype([("kind", ">i4"), ("x", ">f8"), ("y", ">f8")])  # of a QPainterPath in a stream


def sheet_picture(sheet: Sheet, room: QSize, progress: Progress = no_progress) -> QImage:
    """As large as fits in `room`, and on white if it has no background."""
    scale = fitting(sheet.size, complex(room.width(), room.height()))
    width, height = (max(1, round(side * scale)) for side in (sheet.size.real, sheet.size.imag))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(_colour(sheet.background or "#ffffff"))
    with QPainter(image) as painter:
        SheetPainter(painter).paint(sheet.items, Place(0j, scale), progress)
    return image


class SheetPainter:
    """A page for print is not `in_pixels`."""

    def __init__(self, painter: QPainter, *, in_pixels: bool = True) -> None:
        self._painter, self._in_pixels = painter, in_pixels
        self._decoded = b"", QImage()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, in_pixels)

    def paint(
        self, items: Iterable[Item], place: Place = _UNMOVED, progress: Progress = no_progress
    ) -> None:
        """`place` leads to the painter's own coordinates."""
        painter, outer = self._painter, self._painter.transform()
        for item, inner in flattened(items, place, in_pixels=self._in_pixels, progress=progress):
            if isinstance(item, Text | Bitmap):
                painter.setTransform(_transform(inner), True)
                self._text(item) if isinstance(item, Text) else self._bitmap(item)
                painter.setTransform(outer)
            else:
                self._shapes(item, inner)

    def _shapes(self, item: Path | Polygons | Stamps, place: Place) -> None:
        painter, style, zoom = self._painter, item.style, abs(place.factor)
        # A pen that is the least bit wider than a pixel is far slower.
        painter.setPen(_pen(style.stroke, round(zoom * style.width_at(zoom * self._in_pixels), 6)))
        painter.setBrush(_colour(style.fill) if style.fill else Qt.BrushStyle.NoBrush)
        for points, steps in traced(item):
            if (steps[::2] == MOVE).all() and (steps[1::2] == LINE).all():  # far quicker
                ends = place.of(points).view(float).reshape(-1, 4).T.tolist()
                painter.drawLines(list(map(QLineF, *ends)))
            else:
                painter.drawPath(_path((place.of(points), steps)))

    def _text(self, text: Text) -> None:
        painter, font, zoom = self._painter, QFont(), text.size / _FONT_PIXELS
        font.setPixelSize(_FONT_PIXELS)
        font.setBold(text.is_bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        painter.setFont(font)
        painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)  # not a widget's own
        painter.setTransform(_transform(Place(text.centre, zoom * turning(text.angle))), True)
        width = painter.fontMetrics().horizontalAdvance(text.text)
        start, outline = QPointF(-width / 2, BASELINE * _FONT_PIXELS), QPainterPath()
        if text.is_outline or text.style.stroke:
            outline.addText(start, font, text.text)
            painter.strokePath(outline, _pen(text.style.stroke, text.style.width / zoom))
        if text.is_outline:
            painter.fillPath(outline, _colour(text.style.fill))
        else:
            painter.setPen(_colour(text.style.fill))
            painter.drawText(start, text.text)

    def _bitmap(self, bitmap: Bitmap) -> None:
        painter, hints, source = self._painter, QPainter.RenderHint, bitmap.image
        if isinstance(source, bytes) and source is not self._decoded[0]:
            self._decoded = source, decoded(source)
        image = self._decoded[1] if isinstance(source, bytes) else to_image(source)
        width = round(2 * bitmap.size.real * abs(painter.deviceTransform().determinant()) ** 0.5)
        if (
            self._in_pixels
            and isinstance(source, bytes)
            and not bitmap.clip
            and 0 < width < image.width()
        ):
            # Drawn far smaller, it would lose its thin lines.
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        # A printer would decode the whole picture for every piece, so each gets its own part.
        left, top, right, bottom = shown_pixels(bitmap, (image.width(), image.height()))
        painter.save()
        if bitmap.clip:
            painter.setClipPath(stamp_path(bitmap.clip))
        painter.setTransform(_transform(Place(bitmap.origin, turning(bitmap.angle))), True)
        painter.scale(bitmap.size.real / image.width(), bitmap.size.imag / image.height())
        is_file = isinstance(source, bytes)
        painter.setRenderHint(hints.SmoothPixmapTransform, is_file or painter.transform().m11() < 2)
        painter.setRenderHint(hints.LosslessImageRendering, not is_file or source[1:4] == b"PNG")
        painter.drawImage(left, top, image.copy(QRect(left, top, right - left, bottom - top)))
        painter.restore()


def stamp_path(outline: Curve | float) -> QPainterPath:
    (trace,) = traced(Stamps(outline, np.zeros(1, complex), Style("")))
    return _path(trace)


def _path(trace: Trace) -> QPainterPath:
    """Read from a stream, since a call for each point would be slow."""
    points, steps = trace
    elements = np.empty(len(points), _ELEMENT)
    elements["kind"] = _KINDS[steps]
    elements["kind"][np.flatnonzero(steps == CURVE)[::3]] = 2
    elements["x"], elements["y"] = points.real, points.imag
    last_start, winding = int(np.flatnonzero(steps == MOVE)[-1]), 1
    data = (
        len(points).to_bytes(4) + elements.tobytes() + last_start.to_bytes(4) + winding.to_bytes(4)
    )
    QDataStream(QByteArray(data)) >> (path := QPainterPath())
    return path


def _transform(place: Place) -> QTransform:
    origin, factor = complex(place.origin), complex(place.factor)
    return QTransform(factor.real, factor.imag, -factor.imag, factor.real, origin.real, origin.imag)


def _pen(colour: str, width: float) -> QPen:
    if not colour:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(_colour(colour), width, c=Qt.PenCapStyle.SquareCap, j=Qt.PenJoinStyle.RoundJoin)


def _colour(colour: str) -> QColor:
    return QColor(*bytes.fromhex(colour[1:]))
