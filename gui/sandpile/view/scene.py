"""What the view shows, boiled down to one code a cell, and the colour of each code."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from core.sandpile.model import (
    AnyBoard,
    Board,
    Cells,
    Counts,
    Graph,
    Mask,
    Rule,
    grid_of,
    painted_sinks,
)
from core.sandpile.pictures import (
    CLEAR,
    DEBT_COLOUR,
    DEBT_SHADE,
    DEFAULT_PALETTE,
    RAMP_STEPS,
    UNSTABLE_SHADE,
    CellStyle,
    palette_named,
    ramp_colours,
    ramp_steps,
    shown_degrees,
    vertex_colours,
    vertex_shades,
)
from core.sandpile.piles import Sand
from core.sandpile.rules import ORDINARY

Codes = NDArray[np.uint8]

# A code below SINK is a height, where the board's threshold stands for "toppling".
SINK = 9
OUTSIDE = 10  # of the outline
DEBT = 11
MARKED = 16  # added to a height
BURNT = 32  # likewise
NEVER_TOPPLED = 63
RAMP = range(64, 64 + RAMP_STEPS)  # odometer readings, up to the largest
# On a graph a height's code is VERTEX + its tint × SHADE_COUNT + its shade. Grids keep to a byte.
VERTEX = 256
MARKED_TINT, BURNT_TINT = 1, 2
SHADE_COUNT = DEBT_SHADE + 1


@dataclass(frozen=True, eq=False)
class Scene:
    """One frame's worth of sand, or of any whole numbers.

    A new frame is a new scene, even over the same arrays.
    """

    board: AnyBoard
    heights: Counts
    odometer: Counts | None = None  # shown instead of the heights
    marked: Mask | None = None
    flying: bool = False  # the toppling cells have let go of their grains
    burnt: Counts | None = None  # nonzero where burnt
    burning: Counts | None = None  # heights whose unstable cells are alight
    tree: Cells | None = None  # as `burning_tree` gives it
    rule: Rule = ORDINARY
    unstable: Cells | None = None  # those that topple next, where the heights do not tell

    @cached_property
    def most_topplings(self) -> int:
        return 0 if self.odometer is None else int(self.odometer.max(initial=0))

    @staticmethod
    def of(sand: Sand) -> "Scene":
        return Scene(sand.board, sand.raw_heights, rule=sand.rule)

    @property
    def is_side_view(self) -> bool:
        return self.rule.longest_line is not None

    @property
    def has_sink_cells(self) -> bool:
        """Whether any sink is drawn. Those that an outline cuts away are not."""
        board = self.board
        if isinstance(board, Graph):
            drawing = board.data.drawing
            return drawing is None or bool(np.isfinite(drawing.places[board.size :]).any())
        board = grid_of(board)
        if board.sinks is None or board.outline == "rectangle":
            return board.sinks is not None
        return _painted(board) is not None

    @cached_property
    def vertex_codes(self) -> NDArray[np.uint16]:
        """For each vertex of a graph, and then each sink."""
        assert isinstance(self.board, Graph)
        codes = np.full(len(self.board.data.names), SINK, np.uint16)
        live, degrees = codes[: self.board.size], shown_degrees(self.board, self.rule, self.heights)
        if self.odometer is not None:
            live[:] = self.reading_codes(self.odometer)
            return codes
        narrow = np.int16 if degrees.max(initial=0) < 128 else np.int64  # far quicker, if it fits
        shades = vertex_shades(
            self.heights.clip(np.int8(-1), degrees).astype(narrow),
            degrees.astype(narrow),
        )
        np.add(shades, np.uint16(VERTEX), out=live)
        if self.marked is not None:
            live[self.marked] += MARKED_TINT * SHADE_COUNT
        if self.burnt is not None and self.burning is not None:
            live[self.burnt > 0] += BURNT_TINT * SHADE_COUNT
            live[self.burning >= degrees] = VERTEX + UNSTABLE_SHADE
        return codes

    @cached_property
    def vertex_numbers(self) -> Counts:
        """Beside `vertex_codes`."""
        numbers = self.numbers(slice(None))
        return np.pad(numbers, (0, len(self.vertex_codes) - len(numbers)))

    def codes(self, rows: slice, columns: slice) -> Codes:
        """For a part of a grid."""
        assert isinstance(self.board, Board)
        part = rows, columns
        if self.odometer is None:
            codes = self._height_codes(part, self.board.threshold)
        else:
            codes = self.reading_codes(self.odometer[part])
        if self.board.sinks is not None:
            cut_out = self.board.outline != "rectangle"
            np.copyto(codes, OUTSIDE if cut_out else SINK, where=self.board.sinks[part])
            if cut_out and (painted := _painted(self.board)) is not None:
                np.copyto(codes, SINK, where=painted[part])
        return codes

    def reading_codes(self, readings: Counts) -> Codes:
        """One toppling is the foot of the ramp, and the most are its top."""
        steps = ramp_steps(readings, self.most_topplings) + RAMP[0]
        return np.where(readings > 0, steps, np.uint8(NEVER_TOPPLED))

    def numbers(self, *part: slice) -> Counts:
        """What the cells' dots or digits say."""
        if self.odometer is not None:
            return self.odometer[part]
        heights = self.heights[part]
        if not self.flying:
            return heights
        toppling = np.asarray(self.rule.threshold(self.board), heights.dtype)
        if self.unstable is None:
            return heights - (heights >= toppling) * toppling
        chosen = np.zeros(self.heights.shape, np.bool_)
        chosen.flat[self.unstable] = True
        return heights - chosen[part] * toppling

    def _height_codes(self, part: tuple[slice, slice], toppling: int) -> Codes:
        heights = self.rule.shades(self.heights[part], self.board)
        if self.is_side_view and self.unstable is not None:
            heights[0, self.unstable] = toppling
        ceiling = np.full(heights.shape[1], toppling, heights.dtype)  # a scalar is not vectorised
        codes: Codes = np.minimum(heights, ceiling).astype(np.uint8, copy=False)
        if heights.dtype.kind == "i" and heights.min(initial=0) < 0:
            codes[heights < 0] = DEBT
        if self.marked is not None:
            codes += self.marked[part] * np.uint8(MARKED)
        if self.burnt is not None and self.burning is not None:
            codes += (self.burnt[part] > 0) * np.uint8(BURNT)
            codes[self.burning[part] >= toppling] = toppling
        return codes


@dataclass(frozen=True)
class Look:
    palette: str = DEFAULT_PALETTE
    style: CellStyle = "dots"


def colour_table(palette_name: str, board: AnyBoard, background: int) -> list[int]:
    """The colour of each code, where `background` lies behind the board."""
    return _table(palette_name, board.threshold if isinstance(board, Board) else None, background)


@lru_cache(maxsize=16)
def _table(palette_name: str, threshold: int | None, background: int) -> list[int]:
    palette, behind = palette_named(palette_name), QColor(background)
    if threshold is None:
        names = vertex_colours(palette_name)[:SHADE_COUNT]
        plain, marked, burnt = (
            VERTEX + tint * SHADE_COUNT for tint in (0, MARKED_TINT, BURNT_TINT)
        )
    else:
        names = [*palette.heights[threshold], palette.unstable]
        plain = 0
        marked = MARKED
        burnt = BURNT
    colours = [behind] * max(RAMP.stop, burnt + len(names))
    # A clear cell stays just visible, so that it can be found and clicked.
    faint = _blend(behind, QColor("#808080"), 0.08)
    for shade, name in enumerate(names):
        colours[plain + shade] = colour = faint if name == CLEAR else QColor(name)
        colours[marked + shade] = _blend(colour, QColor(palette.unstable[:7]), 0.55)
        colours[burnt + shade] = _blend(colour, behind, 0.8)
    colours[SINK] = behind if palette.sink == CLEAR else QColor(palette.sink)
    colours[DEBT] = QColor(DEBT_COLOUR)
    colours[NEVER_TOPPLED] = _blend(behind, QColor("#808080"), 0.2)
    colours[RAMP.start : RAMP.stop] = map(QColor, ramp_colours())
    return [colour.rgb() for colour in colours]


def _blend(colour: QColor, other: QColor, share: float) -> QColor:
    channels = zip(_channels(colour), _channels(other), strict=True)
    red, green, blue = (round(one + (two - one) * share) for one, two in channels)
    return QColor(red, green, blue)


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


_painted = lru_cache(maxsize=4)(painted_sinks)
