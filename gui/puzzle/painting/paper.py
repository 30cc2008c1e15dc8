"""Paints drawings: on a PDF's pages, a printer's, or an image. Safe on any thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPagedPaintDevice,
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
from core.base.words import listed
from core.puzzle.model import Label
from core.puzzle.printing import HAIRLINE_MM, LASER_COLOUR, PageDrawing, Pages, PicturePatch
from gui.puzzle.scenes import curve_path, picture_image
from gui.widgets.images import png_bytes

_DOTS_PER_INCH = 1200
_MM_PER_INCH = 25.4
_PNG_DOTS_PER_MM = 300 / _MM_PER_INCH
_LONGEST_PNG_SIDE = 8000
_LONGEST_PAGE_MM = 5080  # the 200 inches that PDF readers allow
_HALO = QColor(255, 255, 255, 110)
_FONT_PIXELS = 100  # fonts come in whole pixels, so text is set large and scaled down


def write_pages(
    pages: Pages, path: FilePath, *, progress: Progress = no_progress
) -> tuple[str, ...]:
    """As PDF, or the first page as PNG. Tells of letters that no font has."""
    write = _write_png if Path(path).suffix.lower() == ".png" else _write_pdf
    with atomic_write(path) as stream:
        return _missing_letters(write(pages, stream, progress))


def print_pages(
    pages: Pages,
    printer: QPagedPaintDevice,
    room: QRectF,
    numbers: Sequence[int],
    progress: Progress,
) -> tuple[str, ...]:
    """Each page goes in the middle of `room`, which is in millimetres on an upright sheet.

    A wide page is turned here, since a printer may refuse another layout within a job.
    """

    def place(page: complex) -> QTransform:
        middle = QTransform.fromTranslate(room.center().x(), room.center().y())
        return middle.rotate(-90 * (page.real > page.imag)).translate(
            -page.real / 2, -page.imag / 2
        )

    return _missing_letters(_paint_pages(pages, printer, numbers, progress, place))


def _write_png(pages: Pages, stream: BinaryIO, progress: Progress) -> set[str]:
    drawing = pages.page(0, progress)
    longest = max(drawing.size.real, drawing.size.imag)
    side = max(min(round(longest * _PNG_DOTS_PER_MM), _LONGEST_PNG_SIDE), 1)
    letters: set[str] = set()
    image = drawing_image(drawing, _picture_of(pages), QSize(side, side), QColor("white"), letters)
    image.setDotsPerMeterX(round(1000 * side / longest))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    stream.write(png_bytes(image))
    return letters


def _write_pdf(pages: Pages, stream: BinaryIO, progress: Progress) -> set[str]:
    # Qt does not report a failed write, so it writes to memory and Python does the rest.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setTitle(pages.document.title or pages.document.name)
    writer.setCreator(f"Sandsaw {VERSION}")

    def place(page: complex) -> QTransform:
        _drain(buffer, stream)
        writer.setPageLayout(page_layout(page))
        return QTransform()

    letters = _paint_pages(pages, writer, range(pages.pages), progress, place)
    _drain(buffer, stream)
    return letters


def _paint_pages(
    pages: Pages,
    device: QPagedPaintDevice,
    numbers: Sequence[int],
    progress: Progress,
    place: Callable[[complex], QTransform],
) -> set[str]:
    """Gives the letters that it has set. `place` readies the device for a page of that size."""
    picture, image, letters = pages.document.picture, _picture_of(pages), set[str]()
    lossless = picture is not None and picture.media_type == "image/png"
    place(pages.page(numbers[0]).size)
    if not (painter := QPainter()).begin(device):
        raise SandsawError("The printer does not take the job.")
    with painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, lossless)
        dots = device.logicalDpiX() / _MM_PER_INCH, device.logicalDpiY() / _MM_PER_INCH
        for done, number in enumerate(numbers):
            shares = (done / len(numbers), (done + 1) / len(numbers))
            drawing = pages.page(number, part_of(progress, *shares))
            painter.setTransform(place(drawing.size) * QTransform.fromScale(*dots))
            if done and not device.newPage():
                raise SandsawError(f"Page {number + 1} cannot be started.")
            _paint(
                painter,
                drawing,
                image,
                HAIRLINE_MM if drawing.for_laser else drawing.line_mm,
                letters,
            )
    return letters


def _picture_of(pages: Pages) -> QImage:
    return picture_image(picture) if (picture := pages.document.picture) else QImage()


def _missing_letters(letters: set[str]) -> tuple[str, ...]:
    metrics = QFontMetrics(QFont())
    lacking = [c for c in sorted(letters) if not (c.isspace() or metrics.inFontUcs4(ord(c)))]
    told = f"No font on this computer has {listed(lacking)}, which show as boxes."
    return (told,) * bool(lacking)


def drawing_image(
    drawing: PageDrawing,
    picture: QImage,
    room: QSize,
    paper: QColor,
    letters: set[str] | None = None,
) -> QImage:
    """The drawing, as large as fits in `room`."""
    scale = min(room.width() / drawing.size.real, room.height() / drawing.size.imag)
    width, height = (max(1, round(side * scale)) for side in (drawing.size.real, drawing.size.imag))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(paper)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        line_mm = min(max(drawing.line_mm, 1 / scale), 4 * drawing.line_mm)
        _paint(painter, drawing, picture, line_mm, set() if letters is None else letters)
    return image


def page_layout(page: complex) -> QPageLayout:
    if max(page.real, page.imag) > _LONGEST_PAGE_MM:
        raise SandsawError(f"A PDF page is up to {_LONGEST_PAGE_MM:,} mm long. Write an SVG.")
    upright = QPageSize(QSizeF(*sorted((page.real, page.imag))), QPageSize.Unit.Millimeter)
    ways = QPageLayout.Orientation
    way = ways.Landscape if page.real > page.imag else ways.Portrait
    return QPageLayout(upright, way, QMarginsF())


def _drain(buffer: QBuffer, stream: BinaryIO) -> None:
    """Move what has been written so far, so that a thousand pages take no more memory than one."""
    stream.write(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)


def _paint(
    painter: QPainter, drawing: PageDrawing, picture: QImage, line_mm: float, letters: set[str]
) -> None:
    pens = [_pen(QColor(LASER_COLOUR if drawing.for_laser else "black"), line_mm)]
    for patch in drawing.patches:
        _paint_patch(painter, patch, picture)
        if not drawing.for_laser:  # which would cut this line too
            pens[:-1] = [_pen(_HALO, 2.2 * line_mm)]  # a black line alone is lost on a dark photo
    for outline, colour in drawing.fills:
        painter.fillPath(curve_path(outline), QColor(*colour))
    for path in map(curve_path, drawing.cuts):
        for pen in pens:
            painter.strokePath(path, pen)
    font = QFont()
    font.setPixelSize(_FONT_PIXELS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    painter.setFont(font)
    page = painter.transform()
    for label in drawing.labels:
        letters.update(label.text)
        _paint_label(painter, label)
        painter.setTransform(page)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)


def _paint_patch(painter: QPainter, patch: PicturePatch, picture: QImage) -> None:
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
    painter.setPen(QColor("#666666" if label.muted else "white" if label.light else "black"))
    painter.drawText(QPointF(-width / 2, 0.35 * _FONT_PIXELS), label.text)
