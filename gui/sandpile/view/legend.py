"""The key to the grid's colours."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QLinearGradient, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from core.sandpile.model.board import Board
from core.sandpile.model.draft import Draft
from core.sandpile.model.rules import MANNA, OSLO
from core.sandpile.pictures.palettes import UNSTABLE_SHADE, palette_named, vertex_shades
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import (
    BURNT,
    BURNT_TINT,
    RAMP,
    SHADE_COUNT,
    SINK,
    VERTEX,
    Scene,
    colour_table,
)
from gui.sandpile.view.sprites import face_of, paint_face, shape_of
from gui.widgets.theme import colours

_SWATCH = 22
_LEFT = 12
_TEXT = _LEFT + _SWATCH + 8
_ROW = 29
_RAMP_HEIGHT = 150
_MOST_SWATCHES = 8

_Entry = tuple[int, int | None, str]


class Legend(QWidget):
    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid
        self._shown: tuple[object, ...] = ()
        self.setAccessibleName("Legend")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFixedWidth(_TEXT + 10 + self.fontMetrics().horizontalAdvance("00,000,000"))

    def entries(self) -> list[_Entry]:
        """The code, the number if it has one, and the meaning of each swatch."""
        scene = self._grid.scene
        if scene.odometer is not None:
            readings = np.arange(0 if self._shows_ramp else scene.most_topplings, -1, -1)
            codes = scene.reading_codes(readings).tolist()
            entries: list[_Entry] = [
                (code, 0, str(n)) for code, n in zip(codes, readings, strict=True)
            ]
        else:
            entries, toppling, burnt = _height_entries(scene)
            full = entries[-1][1]
            if scene.burning is not None:
                entries += [(toppling, full, "burning"), (burnt, full, "burnt")]
            elif full is None:
                entries += [(toppling, None, "topples")]
            else:
                entries += [(toppling, full + 1, f"{full + 1}+ topples")]
        return entries + [(SINK, 0, "sink")] * scene.has_sink_cells

    @property
    def _shows_ramp(self) -> bool:
        return self._grid.scene.most_topplings > _MOST_SWATCHES

    def refresh(self) -> None:
        shown = (
            self.entries(),
            self._grid.look,
            self._grid.scene.most_topplings,
            shape_of(self._grid.scene.board),
        )
        if shown != self._shown:
            self._shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, look = self._grid.scene, self._grid.look
        board, entries = scene.board, self.entries()
        table = colour_table(look.palette, board, colours().table.rgb())
        ramp = _RAMP_HEIGHT + _ROW - _SWATCH if self._shows_ramp else 0
        top = (self.height() - _ROW * (len(entries) + 1) - ramp) / 2
        noun = "Slope" if scene.rule == OSLO else "Grains"
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().table)
            self._write(painter, _LEFT, top, noun if scene.odometer is None else "Topplings")
            if ramp:
                self._paint_ramp(painter, top + _ROW, table)
            for row, (code, count, meaning) in enumerate(entries, 1):
                box = QRectF(_LEFT, top + ramp + row * _ROW, _SWATCH, _SWATCH)
                face = face_of(
                    code, count or 0, table, board, "colour" if count is None else look.style
                )
                spare = 1.7 * (face.shape == "hexagon")
                paint_face(painter, box.adjusted(0, -spare, 0, spare), face)
                self._write(painter, _TEXT, box.top(), meaning)

    def _paint_ramp(self, painter: QPainter, top: float, table: list[int]) -> None:
        box = QRectF(_LEFT, top, _SWATCH, _RAMP_HEIGHT)
        gradient = QLinearGradient(box.bottomLeft(), box.topLeft())
        gradient.setStops(
            [(step / (len(RAMP) - 1), QColor(table[code])) for step, code in enumerate(RAMP)]
        )
        painter.fillRect(box, gradient)
        most = self._grid.scene.most_topplings
        self._write(painter, _TEXT, top - 4, f"{most:,}" if most < 10**8 else f"{most:.2e}")
        self._write(painter, _TEXT, box.bottom() - _SWATCH + 4, "1")

    def _write(self, painter: QPainter, left: float, top: float, text: str) -> None:
        painter.setFont(self.font())
        painter.setPen(colours().muted)
        box = QRectF(left, top, self.width() - left, _SWATCH)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)


def _height_entries(scene: Scene) -> tuple[list[_Entry], int, int]:
    """Those from empty to full, and the codes of a toppling cell and of a burnt one."""
    if scene.rule == OSLO:
        return [(1 + slope, None, str(slope)) for slope in range(3)], 4, BURNT
    if isinstance(scene.board, Board):
        top = scene.board.threshold
        if scene.rule == MANNA:
            return [(0, 0, "0"), (top - 1, 1, "1")], top, BURNT
        return [(height, height, str(height)) for height in range(top)], top, BURNT + top - 1
    top = 0 if isinstance(scene.board, Draft) else int(scene.board.threshold.max())
    steps: list[tuple[int | None, str]]
    if scene.rule == MANNA:
        steps = [(0, "0"), (1, "1")]
    elif 0 < top <= _MOST_SWATCHES and scene.board.threshold.min() == top:
        steps = [(height, str(height)) for height in range(top)]
    else:
        steps = [(None, words) for words in ("empty", "half full", "full")]
    shades = vertex_shades(np.arange(len(steps)), np.full(len(steps), len(steps))).tolist()
    entries = [(VERTEX + shade, *step) for shade, step in zip(shades, steps, strict=True)]
    return entries, VERTEX + UNSTABLE_SHADE, entries[-1][0] + BURNT_TINT * SHADE_COUNT


def palette_icon(name: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for index, colour in enumerate(palette_named(name).heights[4]):
            painter.fillRect(QRectF(index % 2 * 24, index // 2 * 24, 24, 24), QColor(colour))
    return QIcon(pixmap)
