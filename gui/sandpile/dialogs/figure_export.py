"""Plots among the choices of an Export."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from core.base.progress import Progress
from core.sandpile.charts import FIGURE_KINDS, Chart, figure_png
from gui.shell.dialogs import Exportable, Output, Write
from gui.widgets.images import decoded

CSV = {".csv": "Comma-separated values"}


def figure_export(title: str, charts: Sequence[Chart], write: Write, ending: str) -> Exportable:
    def draw(room: QSize, progress: Progress) -> QImage:
        return decoded(figure_png(charts, complex(room.width(), room.height())))

    summary = "The file's properties say how to make the data again."
    return Exportable(title, FIGURE_KINDS, lambda _: Output(write, draw, summary), ending=ending)
