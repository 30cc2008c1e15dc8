"""Where every piece lies, as arrays. The world's unit is the shorter side of a piece."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from core.puzzle.model import HOLE, Layout, Sides, turned
from gui.puzzle.scenes.look import PieceLook

Indexes = NDArray[np.intp]
Floats = NDArray[np.float32]

TRAY_PADDING = 0.15


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)


def clamped(point: QPointF, area: QRectF) -> QPointF:
    x = min(max(point.x(), area.left()), area.right())
    return QPointF(x, min(max(point.y(), area.top()), area.bottom()))


@dataclass(frozen=True, eq=False)
class SlotGrid:
    """Slots in rows: the places of the board, or the tray. `cells` holds pieces and HOLE."""

    rect: QRectF
    columns: int
    rows: int
    cells: Indexes

    @property
    def pitch(self) -> tuple[float, float]:
        return self.rect.width() / self.columns, self.rect.height() / self.rows

    def slot_at(self, point: QPointF) -> int | None:
        column = math.floor((point.x() - self.rect.x()) / self.pitch[0])
        row = math.floor((point.y() - self.rect.y()) / self.pitch[1])
        return self.slot_of(column, row)

    def slot_of(self, column: int, row: int) -> int | None:
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column if inside else None

    def nearest_slot(self, point: QPointF) -> int:
        column = min(max((point.x() - self.rect.x()) // self.pitch[0], 0), self.columns - 1)
        row = min(max((point.y() - self.rect.y()) // self.pitch[1], 0), self.rows - 1)
        return int(row * self.columns + column)

    def slot_rect(self, slot: int) -> QRectF:
        (row, column), (across, down) = divmod(slot, self.columns), self.pitch
        return QRectF(self.rect.x() + column * across, self.rect.y() + row * down, across, down)


class Slot(NamedTuple):
    on_board: bool
    number: int


class Poses(NamedTuple):
    """Some pieces, with their centres and their clockwise quarter turns, whole or not."""

    pieces: Indexes
    x: Floats
    y: Floats
    turns: Floats

    def only(self, chosen: NDArray[np.bool_] | Indexes | slice) -> "Poses":
        return Poses(self.pieces[chosen], self.x[chosen], self.y[chosen], self.turns[chosen])

    def within(self, area: QRectF, look: PieceLook) -> "Poses":
        return self.only(np.flatnonzero(self.near(area, look)))

    def near(self, area: QRectF, look: PieceLook) -> NDArray[np.bool_]:
        """Which of them may show in `area`."""
        reach_x, reach_y = look.cell.width / 2 + 0.4, look.cell.height / 2 + 0.4
        near = (self.x > area.left() - reach_x) & (self.x < area.right() + reach_x)
        near &= (self.y > area.top() - reach_y) & (self.y < area.bottom() + reach_y)
        return near


@dataclass(frozen=True, eq=False)
class PuzzleScene:
    """A board, a tray, or both. `turns` is for each piece.

    `layout` says who is whose neighbour, also while the pieces lie shuffled. `marks` are the wrong
    sides, as they lie. `needs` gives the sides of the missing piece at a place. A `flawed` board
    shows its holes as faults.
    """

    look: PieceLook
    turns: Floats
    board: SlotGrid | None = None
    tray: SlotGrid | None = None
    layout: Layout | None = None
    tray_title: str = ""
    marks: frozenset[tuple[int, int]] = frozenset()
    needs: Mapping[int, Sides] = field(default_factory=dict)
    flawed: bool = False

    is_table = False  # its pieces lie anywhere, and not in the slots of its grids

    @property
    def grids(self) -> list[SlotGrid]:
        return [grid for grid in (self.board, self.tray) if grid is not None]

    @cached_property
    def shows_slots(self) -> bool:
        return self.board is not None and HOLE in self.board.cells

    @cached_property
    def world(self) -> QRectF:
        reach = self.look.cell.reach if self.look.wedged else 0.05
        world = QRectF()
        for grid in self.grids:
            world |= grown(grid.rect, TRAY_PADDING if grid is self.tray else reach)
        return world

    @cached_property
    def poses(self) -> Poses:
        """Every piece in file order. One that is in neither grid has NaN for its centre."""
        x, y = np.full((2, len(self.turns)), np.nan, np.float32)
        for grid in self.grids:
            slots = np.flatnonzero(grid.cells != HOLE)
            rows, columns = np.divmod(slots, grid.columns)
            x[grid.cells[slots]] = grid.rect.x() + (columns + 0.5) * grid.pitch[0]
            y[grid.cells[slots]] = grid.rect.y() + (rows + 0.5) * grid.pitch[1]
        return Poses(np.arange(len(x)), x, y, self.turns)

    @property
    def stacked(self) -> Poses:
        """The pieces in the order in which they are painted."""
        return self.poses

    def layers(self, poses: Poses) -> list[Poses]:
        """Some of the stacked pieces, in runs that each lie on top of those before."""
        return [poses]

    @cached_property
    def mark_table(self) -> Indexes:
        """The marks as rows of piece and side."""
        return np.array(list(self.marks), np.intp).reshape(-1, 2)

    def grid_of(self, slot: Slot) -> SlotGrid:
        grid = self.board if slot.on_board else self.tray
        assert grid is not None
        return grid

    def has(self, slot: Slot) -> bool:
        grid = self.board if slot.on_board else self.tray
        return grid is not None and slot.number < len(grid.cells)

    def slot_at(self, point: QPointF) -> Slot | None:
        for grid in self.grids:
            if (number := grid.slot_at(point)) is not None:
                return Slot(grid is self.board, number)
        return None

    def slot_of(self, piece: int) -> Slot | None:
        centre = self.centre(piece)
        return None if math.isnan(centre.x()) else self.slot_at(centre)

    def slot_rect(self, slot: Slot) -> QRectF:
        return self.grid_of(slot).slot_rect(slot.number)

    def piece_in(self, slot: Slot | None) -> int | None:
        piece = HOLE if slot is None else int(self.grid_of(slot).cells[slot.number])
        return None if piece == HOLE else piece

    def centre(self, piece: int) -> QPointF:
        return QPointF(float(self.poses.x[piece]), float(self.poses.y[piece]))

    def lying_sides(self, piece: int) -> Sides:
        return turned(self.look.sides(piece), int(self.turns[piece]))

    def neighbours(self, piece: int) -> dict[int, int]:
        """The piece beside each side that has one."""
        if self.layout is None or (place := self.layout.place_of(piece)) is None:
            return {}
        beside = enumerate(self.layout.neighbours(place))
        return {side: other for side, other in beside if other is not None and other != HOLE}

    def step(self, slot: Slot, dx: int, dy: int) -> Slot:
        """The next slot in a direction, crossing between board and tray."""
        grid, other = self.grid_of(slot), self.tray if slot.on_board else self.board
        row, column = divmod(slot.number, grid.columns)
        if (number := grid.slot_of(column + dx, row + dy)) is not None:
            return Slot(slot.on_board, number)
        if other is not None:
            towards = other.rect.center() - grid.rect.center()
            if towards.x() * dx + towards.y() * dy > 0.5:
                return Slot(not slot.on_board, other.nearest_slot(self.slot_rect(slot).center()))
        return slot
