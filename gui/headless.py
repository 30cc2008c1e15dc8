"""Qt's painter for the commands, which have no window. It shapes text and finds fonts for it."""

import sys

from PySide6.QtWidgets import QApplication

from core.base.files import FilePath
from core.base.progress import Progress
from core.drawing import Pages
from gui.puzzle.painting import write_pages


def paint(pages: Pages, path: FilePath, progress: Progress) -> tuple[str, ...]:
    if QApplication.instance() is None:
        # Elsewhere the usual platform needs no display, and the other one has no fonts.
        QApplication(["sandsaw", *["-platform", "offscreen"] * (sys.platform == "linux")])
    return write_pages(pages, path, progress=progress)
