"""A puzzle shuffled, and assembled. The board is centred on 0."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.puzzle.model import HOLE, Cell, Layout, Solution, SolveStatus
from gui.puzzle.scenes.look import PieceLook
from gui.puzzle.scenes.scene import Floats, Indexes, PuzzleScene, SlotGrid

_VIEW_ASPECT = 1.3
_TRAY_GAP = 0.7


def shuffled_scene(look: PieceLook, assembled: PuzzleScene | None) -> PuzzleScene:
    """The pieces in the order of their file."""
    count = len(look.pieces)
    across, down = _loose_pitch(look.cell)
    columns = min(count, math.ceil(math.sqrt(count * _VIEW_ASPECT * down / across)))
    tray = _loose_grid(look.cell, np.arange(count), columns)
    layout = assembled.layout if assembled else None
    return PuzzleScene(look, np.zeros(count, np.float32), None, tray, layout, "In the order given")


def assembled_scene(look: PieceLook, solution: Solution) -> PuzzleScene:
    """All that fits on the board, and the rest beside it."""
    layout, loose = solution.layout, np.ones(len(look.pieces), bool)
    if board := board_grid(look.cell, layout) if layout else None:
        loose[board.cells[board.cells != HOLE]] = False
    tray = _tray(look.cell, board, np.flatnonzero(loose)) if loose.any() else None
    needs = {
        spot.place[1] * layout.width + spot.place[0]: (sides[0], sides[1], sides[2], sides[3])
        for finding in solution.diagnosis.findings
        for spot in finding.spots
        if (sides := finding.needs) and spot.place and spot.piece is None
    }
    turns, flawed = _turns(layout), solution.outcome is not SolveStatus.SOLVED
    title = "Left over" if board else "In the order given"
    return PuzzleScene(look, turns, board, tray, layout, title, solution.marks, needs, flawed)


def board_grid(cell: Cell, layout: Layout) -> SlotGrid:
    rect = _centred(layout.width * cell.width, layout.height * cell.height)
    return SlotGrid(rect, *layout.size, np.array(layout.pieces, np.intp))


def _turns(layout: Layout) -> Floats:
    return np.frombuffer(bytes(layout.turns), np.uint8).astype(np.float32)  # quicker than np.array


def _tray(cell: Cell, board: SlotGrid | None, cells: Indexes) -> SlotGrid:
    """Right of the board or below it, in the shape that lets the pieces show largest."""
    across, down = _loose_pitch(cell)
    width, height = (0, 0) if board is None else (board.rect.width(), board.rect.height())

    def extent(choice: tuple[int, bool]) -> tuple[float, int]:
        columns, beside = choice
        rows = math.ceil(len(cells) / columns)
        if beside:
            span = (width + _TRAY_GAP + columns * across, max(height, rows * down))
        else:
            span = (max(width, columns * across), height + _TRAY_GAP + rows * down)
        return max(span[0] / _VIEW_ASPECT, span[1]), rows * columns

    widths: Sequence[int] = np.unique(np.geomspace(1, len(cells), 200).round().astype(int)).tolist()
    columns, beside = min(((n, beside) for beside in (True, False) for n in widths), key=extent)
    tray = _loose_grid(cell, cells, columns)
    if board is not None:
        gap = _TRAY_GAP + 0.03 * max(width, height)
        right, below = (width + tray.rect.width()) / 2, (height + tray.rect.height()) / 2
        tray.rect.moveCenter(QPointF(right + gap, 0) if beside else QPointF(0, below + gap))
    return tray


def _loose_grid(cell: Cell, cells: Indexes, columns: int) -> SlotGrid:
    rows, (across, down) = math.ceil(len(cells) / columns), _loose_pitch(cell)
    padded = np.pad(cells, (0, rows * columns - len(cells)), constant_values=HOLE)
    return SlotGrid(_centred(columns * across, rows * down), columns, rows, padded)


def _loose_pitch(cell: Cell) -> tuple[float, float]:
    """Far enough apart that tabs do not touch."""
    return cell.width + cell.gap, cell.height + cell.gap


def _centred(width: float, height: float) -> QRectF:
    return QRectF(-width / 2, -height / 2, width, height)
