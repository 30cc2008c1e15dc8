"""The system's print dialog, and the job that sends the pages."""

from functools import partial

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.base.words import counted
from core.puzzle.printing import MARGIN_MM, Booklet, Handout
from core.session import Runner
from core.session.keeping import Notice
from gui.puzzle.painting import page_layout, print_pages


def send_to_printer(
    parent: QWidget, jobs: Runner, notice: Notice, booklet: Booklet | Handout
) -> bool:
    """False if the user thinks better of it."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(booklet.document.title or booklet.document.name)
    printer.setPageSize(page_layout(booklet.paper).pageSize())
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, booklet.pages)
    is_wanted = dialog.exec() == QPrintDialog.DialogCode.Accepted
    dialog.deleteLater()
    if not is_wanted:
        return False
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)  # the pages have margins of their own, and must keep their scale
    room = _room_on(printer.pageLayout())
    try:
        booklet = booklet.within(complex(room.width(), room.height()))
    except SandsawError as error:
        notice.complain(f"Nothing was printed. {error}")
        return True
    ranges = printer.pageRanges()
    numbers = [n for n in range(booklet.pages) if ranges.isEmpty() or ranges.contains(n + 1)]
    if not numbers:
        notice.complain(f"Nothing was printed: there are only {counted(booklet.pages, 'page')}.")
        return True
    where = printer.outputFileName() or printer.printerName()

    def tell(notices: tuple[str, ...]) -> None:
        notice.inform(" ".join([f"Sent {counted(len(numbers), 'page')} to {where}.", *notices]))

    jobs.start(
        "Printing", partial(print_pages, booklet, printer, room, numbers), tell, must_finish=True
    )
    return True


def _room_on(layout: QPageLayout) -> QRectF:
    """Where a page may lie, in millimetres, so that its own margins cover the printer's."""
    layout.setUnits(QPageLayout.Unit.Millimeter)
    margins = layout.margins() | layout.minimumMargins()
    return layout.fullRect().marginsRemoved((margins - MARGIN_MM) | QMarginsF())
