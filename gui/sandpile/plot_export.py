"""The rain's plots as a PNG or SVG page, on white whatever the theme."""

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from gui.sandpile.plots import Findings, Plots

_PAGE = QSize(900, 520)
_FOOT = 70  # under the plots, for the notes
_PNG_SCALE = 3


def plots_file(findings: Findings, notes: str, *, svg: bool) -> bytes:
    buffer, size = QBuffer(), _PAGE + QSize(0, _FOOT)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if svg:
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(96)
        drawing.setSize(size)
        drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
        drawing.setTitle("Avalanche statistics")
        drawing.setDescription(notes)
        _draw(drawing, findings, notes, 1)
    else:
        image = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
        _draw(image, findings, notes, _PNG_SCALE)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _draw(device: QPaintDevice, findings: Findings, notes: str, scale: int) -> None:
    ink, paper = QColor("#1e2126"), QColor("white")
    plots = Plots(ink, paper, side_by_side=True)
    widget, page = plots.widget, QRectF(0, 0, _PAGE.width(), _PAGE.height())
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(_PAGE)
    widget.show()
    plots.show(findings)
    widget.grab()  # axes find their size only when they are painted
    widget.ci.layout.activate()
    for item in widget.scene().items():
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True, "resolutionScale": scale})
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.fillRect(page.adjusted(0, 0, 0, _FOOT), paper)
        widget.scene().render(painter, page, page)
        font = widget.font()
        font.setPixelSize(11)
        painter.setFont(font)
        painter.setPen(ink)
        foot = QRectF(24, page.height(), page.width() - 48, _FOOT)
        painter.drawText(foot, Qt.TextFlag.TextWordWrap, notes)
    widget.close()
    widget.deleteLater()
