"""The rain's plots as a PNG or SVG page, on white whatever the theme."""

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from gui.sandpile.lab.plots import Plots
from gui.sandpile.lab.rainfall import Findings

_PAGE = QSize(900, 520)
_FOOT = 70  # under the plots, for the notes
_SHEET = _PAGE + QSize(0, _FOOT)
_PNG_SCALE = 3


def plots_svg(findings: Findings, notes: str) -> bytes:
    drawing, buffer = QSvgGenerator(), QBuffer()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(96)
    drawing.setSize(_SHEET)
    drawing.setViewBox(QRectF(0, 0, _SHEET.width(), _SHEET.height()))
    drawing.setTitle("Avalanche statistics")
    drawing.setDescription(notes)
    _draw(drawing, findings, notes)
    return bytes(buffer.data().data())


def plots_image(findings: Findings, notes: str) -> QImage:
    image = QImage(_SHEET * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _draw(image, findings, notes)
    return image


def _draw(device: QPaintDevice, findings: Findings, notes: str) -> None:
    ink, paper = QColor("#1e2126"), QColor("white")
    plots = Plots(ink, paper, side_by_side=True, stroke=round(device.devicePixelRatio()))
    widget, page = plots.widget, QRectF(0, 0, _PAGE.width(), _PAGE.height())
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(_PAGE)
    widget.show()
    plots.show(findings)
    widget.grab()  # axes find their size only when they are painted
    widget.ci.layout.activate()
    for item in widget.scene().items():
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True})
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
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
