"""Paints pages into a PDF or a PNG, or on a printer. Safe on any thread.

Qt writes these, and not `core.drawing`, since it keeps a photo as JPEG and one page in memory.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, part_of
from core.base.version import VERSION
from core.drawing import (
    MM_PER_INCH,
    Pages,
    Place,
    check_pdf_page,
    missing_letters,
    noting_letters,
    write_sheet,
)
from gui.widgets.images import png_bytes
from gui.widgets.sheets import SheetPainter, sheet_picture

_DOTS_PER_INCH = 1200
_PNG_DOTS_PER_MM = 300 / MM_PER_INCH
_LONGEST_PNG_SIDE = 8000


def write_pages(
    pages: Pages, path: FilePath, *, progress: Progress = no_progress
) -> tuple[str, ...]:
    """As PDF, or the first page as PNG or SVG. Tells of letters that no font has."""
    if (kind := Path(path).suffix.lower()) == ".svg":
        return write_sheet(pages.page(0, progress), path)
    if kind not in (".png", ".pdf"):
        raise SandsawError(f"Pages are saved as .pdf, .svg or .png, not as {kind}.")
    with atomic_write(path) as stream:
        return _missing((_write_png if kind == ".png" else _write_pdf)(pages, stream, progress))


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

    def place(page: complex) -> Place:
        turn = -1j if page.real > page.imag else 1
        return Place(complex(room.center().x(), room.center().y()) - turn * page / 2, turn)

    return _missing(_paint_pages(pages, printer, numbers, progress, place))


def page_layout(page: complex) -> QPageLayout:
    check_pdf_page(page)
    upright = QPageSize(QSizeF(*sorted((page.real, page.imag))), QPageSize.Unit.Millimeter)
    ways = QPageLayout.Orientation
    way = ways.Landscape if page.real > page.imag else ways.Portrait
    return QPageLayout(upright, way, QMarginsF())


def _write_png(pages: Pages, stream: BinaryIO, progress: Progress) -> set[str]:
    sheet, letters = pages.page(0, progress), set[str]()
    longest = max(sheet.size.real, sheet.size.imag)
    side = max(min(round(longest * _PNG_DOTS_PER_MM), _LONGEST_PNG_SIDE), 1)
    image = sheet_picture(noting_letters(sheet, letters), QSize(side, side))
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
    writer.setTitle(pages.page(0).title)
    writer.setCreator(f"Sandsaw {VERSION}")

    def place(page: complex) -> Place:
        _drain(buffer, stream)
        writer.setPageLayout(page_layout(page))
        return Place()

    letters = _paint_pages(pages, writer, range(pages.pages), progress, place)
    _drain(buffer, stream)
    return letters


def _paint_pages(
    pages: Pages,
    device: QPagedPaintDevice,
    numbers: Sequence[int],
    progress: Progress,
    place: Callable[[complex], Place],
) -> set[str]:
    """Gives the letters that it has set. `place` readies the device for a page of that size."""
    place(pages.page(numbers[0]).size)
    if not (painter := QPainter()).begin(device):
        raise SandsawError("The printer does not take the job.")
    with painter:
        painter.scale(device.logicalDpiX() / MM_PER_INCH, device.logicalDpiY() / MM_PER_INCH)
        pen, letters = SheetPainter(painter, in_pixels=False), set[str]()
        for done, number in enumerate(numbers):
            shares = (done / len(numbers), (done + 1) / len(numbers))
            sheet = noting_letters(pages.page(number, part_of(progress, *shares)), letters)
            where = place(sheet.size)
            if done and not device.newPage():
                raise SandsawError(f"Page {number + 1} cannot be started.")
            pen.paint(sheet.items, where)
    return letters


def _missing(letters: set[str]) -> tuple[str, ...]:
    metrics = QFontMetrics(QFont())
    return missing_letters(c for c in letters if not (c.isspace() or metrics.inFontUcs4(ord(c))))


def _drain(buffer: QBuffer, stream: BinaryIO) -> None:
    """Move what has been written so far, so that a thousand pages take no more memory than one."""
    stream.write(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
