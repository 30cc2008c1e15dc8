"""Pictures of single cells, for when cells are large enough to hold dots or numbers."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from core.drawing import HEXAGON_HEIGHT, Place
from core.sandpile.model import AnyBoard, Board
from core.sandpile.pictures import UNSTABLE_SHADE, CellStyle, Face, Form, face_items, outline_of
from gui.sandpile.view.scene import (
    BURNT,
    BURNT_TINT,
    MARKED,
    MARKED_TINT,
    NEVER_TOPPLED,
    SHADE_COUNT,
    SINK,
    VERTEX,
)
from gui.widgets.sheets import SheetPainter, stamp_path

_SMALLEST_RIMMED = 6  # pixels


def form_of(board: AnyBoard) -> Form:
    if isinstance(board, Board):
        return "hexagon" if board.lattice.hexagonal else "square"
    return "disc" if board.noun == "vertex" else "square"


def face_of(code: int, count: int, table: list[int], board: AnyBoard, style: CellStyle) -> Face:
    colour, form = QColor(table[code]).name(), form_of(board)
    if code == SINK:
        return Face(colour, "square" if form == "disc" else form, "colour", cross=True)
    if code >= VERTEX:
        tint, shade = divmod(code - VERTEX, SHADE_COUNT)
        ring, faint = shade == UNSTABLE_SHADE or tint == MARKED_TINT, tint == BURNT_TINT
    elif code >= NEVER_TOPPLED:
        style, ring, faint = "numbers" if count and style != "colour" else "colour", False, False
    else:
        ring, faint = code == board.threshold or MARKED <= code < BURNT, code >= BURNT
    number = count if style != "colour" else -(count < 0)
    return Face(colour, form, style, number, bool(ring), faint=faint, is_brief=True)


def cell_outline(form: Form, size: float) -> QPainterPath:
    return stamp_path(outline_of(form, size))


def sprite(face: Face, width: int, height: int, gap: int) -> QImage:
    """The cell in device pixels, with `gap` of them clear to its right and below."""
    return (_small_sprite if width < 100 else _large_sprite)(face, width, height, gap)


def _draw_sprite(face: Face, width: int, height: int, gap: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    size, tall = width - gap, HEXAGON_HEIGHT if face.form == "hexagon" else 1
    # A pale dot would be lost without a rim.
    rim = max(0.025, 1 / size) if face.form == "disc" and size >= _SMALLEST_RIMMED else 0
    with QPainter(image) as painter:
        painter.translate(gap // 2 + size / 2, gap // 2 + (height - gap) / 2)
        painter.scale(1, (height - gap) / (size * tall))  # since sides are rounded to pixels
        items = face_items(face, np.zeros(1, complex), 1 - rim, size, rim)
        SheetPainter(painter).paint(items, Place(0j, size))
    return image


_small_sprite = lru_cache(maxsize=1024)(_draw_sprite)
_large_sprite = lru_cache(maxsize=48)(_draw_sprite)
