"""The key to the grid's colours."""

import re

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from core.base.words import sentence
from core.sandpile.model import Graph
from core.sandpile.pictures import UNSTABLE_SHADE, vertex_shades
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
from gui.sandpile.view.sprites import face_of, sprite
from gui.widgets.theme import colours

_SWATCH, _GAP, _PAD = 20, 5, 12
_RAMP_WIDTH = 150
_MOST_SWATCHES = 8

_Entry = tuple[int, int | None, str]


class Legend:
    """One row under the middle of the board. It stays at the foot of the view if that is lower."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self.box = grid, QRectF()
        grid.foot = _SWATCH + _PAD
        grid.overlays.append(self._paint)

    def entries(self) -> list[_Entry]:
        """The code, the number if it has one, and the meaning of each swatch."""
        scene = self._grid.scene
        if scene.odometer is not None:
            readings = np.arange(1 if self._shows_ramp else scene.most_topplings + 1)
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

    def _paint(self, painter: QPainter) -> None:
        # A drawing may grow anywhere, so nothing must lie in its way. A game's numbers need no key.
        if (grid := self._grid).tool or not grid.scene.rule.topples:
            return
        entries = self.entries()
        scene, metrics = grid.scene, painter.fontMetrics()
        noun = sentence(scene.rule.height_noun) if scene.is_side_view else "Grains"
        noun = noun if scene.odometer is None else "Topplings"
        most = scene.most_topplings
        ends = ["1", f"{most:,}" if most < 10**8 else f"{most:.2e}"] * self._shows_ramp
        is_numbered = grid.look.style == "numbers" and scene.odometer is None
        # A swatch that shows its number needs it no second time.
        meanings = (
            re.sub(r"^\d+\+? ?", "", words) if is_numbered and count is not None else words
            for _, count, words in entries
        )
        words = [noun, *meanings, *ends]
        widths = [metrics.horizontalAdvance(each) + _PAD * bool(each) for each in words]
        whole = _PAD + sum(widths) + len(entries) * (_SWATCH + _GAP) + _RAMP_WIDTH * bool(ends)
        board = grid.transform().mapRect(grid.surface.bounds())
        top = min(max(board.bottom() + _PAD, 0), grid.height() - _SWATCH - _PAD)
        left = min(max(board.center().x() - whole / 2, 4), grid.width() - whole - 4)
        self.box = QRectF(left, top, whole, _SWATCH + 2 * _GAP)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours().table)
        painter.drawRoundedRect(self.box, 8, 8)
        table = colour_table(grid.look.palette, scene.board, colours().table.rgb())
        left, top = left + _PAD, top + _GAP
        for number, (text, width) in enumerate(zip(words, widths, strict=True)):
            if 0 < number <= len(entries):
                code, count, _ = entries[number - 1]
                style = "colour" if count is None else grid.look.style
                face = face_of(code, count or 0, table, scene.board, style)
                spare, ratio = 1.5 * (face.form == "hexagon"), grid.devicePixelRatioF()
                box = QRectF(round(left), round(top - spare), _SWATCH, _SWATCH + 2 * spare)
                painter.drawImage(
                    box, sprite(face, round(ratio * _SWATCH), round(ratio * box.height()), 0)
                )
                left += _SWATCH + _GAP
            elif ends and number == len(words) - 1:
                _paint_ramp(painter, QRectF(left - _GAP, top + 3, _RAMP_WIDTH, _SWATCH - 6), table)
                left += _RAMP_WIDTH
            painter.setFont(grid.font())
            painter.setPen(colours().muted)
            painter.drawText(QRectF(left, top, width, _SWATCH), Qt.AlignmentFlag.AlignVCenter, text)
            left += width


def _paint_ramp(painter: QPainter, box: QRectF, table: list[int]) -> None:
    gradient = QLinearGradient(box.topLeft(), box.topRight())
    gradient.setStops(
        [(step / (len(RAMP) - 1), QColor(table[RAMP[step]])) for step in range(0, len(RAMP), 8)]
    )
    painter.fillRect(box, gradient)


def _height_entries(scene: Scene) -> tuple[list[_Entry], int, int]:
    """Those from empty to full, and the codes of a toppling cell and of a burnt one."""
    board, levels = scene.board, scene.rule.levels(scene.board)
    if not isinstance(board, Graph):
        codes = scene.rule.shades(np.arange(levels), board).tolist()
        counts = [None if scene.is_side_view else height for height in range(levels)]
        entries = list(zip(codes, counts, map(str, range(levels)), strict=True))
        return entries, board.threshold, BURNT + codes[-1]
    steps: list[tuple[int | None, str]]
    if not board.problem and np.min(levels) == np.max(levels) <= _MOST_SWATCHES:
        steps = [(height, str(height)) for height in range(np.max(levels))]
    else:
        steps = [(None, words) for words in ("empty", "half full", "full")]
    shades = vertex_shades(np.arange(len(steps)), np.full(len(steps), len(steps))).tolist()
    entries = [(VERTEX + shade, *step) for shade, step in zip(shades, steps, strict=True)]
    return entries, VERTEX + UNSTABLE_SHADE, entries[-1][0] + BURNT_TINT * SHADE_COUNT
