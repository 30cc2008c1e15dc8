"""Paints a drawing: on the pages of a PDF, or on an image for a preview. Safe on any thread."""

from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTransform,
)

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, part_of
from core.base.version import VERSION
from core.puzzle.printing.booklet import Booklet
from core.puzzle.printing.drawing import Drawing, Label, Patch
from gui.puzzle.view.paths import curve_path
from gui.puzzle.view.photo import picture_image

_DOTS_PER_INCH = 1200
_MM_PER_INCH = 25.4
_HALO = QColor(255, 255, 255, 110)
_FONT_PIXELS = 100  # fonts come in whole pixels, so text is set large and scaled down


def write_pdf(booklet: Booklet, path: FilePath, *, progress: Progress = no_progress) -> None:
    picture = booklet.document.picture
    image = picture_image(picture) if picture and booklet.picture else QImage()
    lossless = picture is not None and picture.media_type == "image/png"
    # Qt does not report a failed write, so it writes to memory and Python does the rest.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setTitle(booklet.document.name)
    writer.setCreator(f"Sandsaw {VERSION}")
    writer.setPageLayout(_page_layout(booklet.page(0).size))
    with atomic_write(path) as stream:
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, lossless)
            painter.scale(_DOTS_PER_INCH / _MM_PER_INCH, _DOTS_PER_INCH / _MM_PER_INCH)
            for number in range(booklet.pages):
                shares = (number / booklet.pages, (number + 1) / booklet.pages)
                drawing = booklet.page(number, part_of(progress, *shares))
                if number and not (
                    writer.setPageLayout(_page_layout(drawing.size)) and writer.newPage()
                ):
                    raise SandsawError(f"Cannot write page {number + 1} of {path}.")
                _paint(painter, drawing, image, drawing.line_mm)
                _drain(buffer, stream)
        _drain(buffer, stream)


def drawing_image(drawing: Drawing, picture: QImage, room: QSize, paper: QColor) -> QImage:
    """The drawing, as large as fits in `room`."""
    scale = min(room.width() / drawing.size.real, room.height() / drawing.size.imag)
    width, height = (max(1, round(side * scale)) for side in (drawing.size.real, drawing.size.imag))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(paper)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        _paint(painter, drawing, picture, min(max(drawing.line_mm, 1 / scale), 4 * drawing.line_mm))
    return image


def _page_layout(page: complex) -> QPageLayout:
    upright = QPageSize(QSizeF(*sorted((page.real, page.imag))), QPageSize.Unit.Millimeter)
    ways = QPageLayout.Orientation
    way = ways.Landscape if page.real > page.imag else ways.Portrait
    return QPageLayout(upright, way, QMarginsF())


def _drain(buffer: QBuffer, stream: BinaryIO) -> None:
    """Move what has been written so far, so that a thousand pages take no more memory than one."""
    stream.write(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)


def _paint(painter: QPainter, drawing: Drawing, picture: QImage, line_mm: float) -> None:
    pens = [_pen(QColor("black"), line_mm)]
    for patch in drawing.patches:
        _paint_patch(painter, patch, picture)
        pens[:-1] = [_pen(_HALO, 2.2 * line_mm)]  # a black line alone is lost on a dark photo
    for path in map(curve_path, drawing.cuts):
        for pen in pens:
            painter.strokePath(path, pen)
    font = QFont()
    font.setPixelSize(_FONT_PIXELS)
    painter.setFont(font)
    page = painter.transform()
    for label in drawing.labels:
        _paint_label(painter, label)
        painter.setTransform(page)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)


def _paint_patch(painter: QPainter, patch: Patch, picture: QImage) -> None:
    to_page = QTransform.fromTranslate(patch.origin.real, patch.origin.imag)
    to_page.rotate(90 * patch.turns)
    to_page.scale(patch.size.real / picture.width(), patch.size.imag / picture.height())
    clip = curve_path(patch.clip)
    # A printer would have to decode the whole picture for every piece, so each gets its own part.
    part = to_page.inverted()[0].mapRect(clip.boundingRect()).toAlignedRect() & picture.rect()
    painter.save()
    painter.setClipPath(clip)
    painter.setTransform(to_page, combine=True)
    painter.drawImage(QPointF(part.topLeft()), picture.copy(part))
    painter.restore()


def _paint_label(painter: QPainter, label: Label) -> None:
    painter.translate(label.centre.real, label.centre.imag)
    painter.rotate(90 * label.turns)
    painter.scale(label.size / _FONT_PIXELS, label.size / _FONT_PIXELS)
    width = painter.fontMetrics().horizontalAdvance(label.text)
    if label.plate:
        plate = QRectF(-width / 2 - 15, -0.55 * _FONT_PIXELS, width + 30, 1.1 * _FONT_PIXELS)
        painter.fillRect(plate, QColor(255, 255, 255, 204))
    painter.setPen(QColor("#666666" if label.muted else "black"))
    painter.drawText(QPointF(-width / 2, 0.35 * _FONT_PIXELS), label.text)
