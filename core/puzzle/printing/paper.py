"""How many pieces of a size fit on a page."""

import math
from dataclasses import dataclass

from core.drawing.paper import orientations
from core.puzzle.model.outlines import Cell

MARGIN_MM = 10
HEADING_MM = 13

_GAP_MM = 1
_ROUNDING_MM = 0.5  # printers give their paper in whole points
_LARGEST_SUGGESTED_MM = 60
_FEW_PIECES = 150


@dataclass(frozen=True)
class SlotSheet:
    """Equal slots, centred across a page under its heading."""

    page: complex
    slot: complex
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def centre(self, number: int) -> complex:
        y, x = divmod(number, self.columns)
        return complex(
            self.page.real / 2 + (x + 0.5 - self.columns / 2) * self.slot.real,
            MARGIN_MM + HEADING_MM + (y + 0.5) * self.slot.imag,
        )


def body_of(page: complex) -> complex:
    """The size of what the margins and the heading leave."""
    return page - complex(2 * MARGIN_MM, 2 * MARGIN_MM + HEADING_MM)


def paper_within(paper: complex, room: complex) -> complex:
    lack = paper - room
    is_enough = max(lack.real, lack.imag) <= _ROUNDING_MM
    return paper if is_enough else paper - complex(max(lack.real, 0), max(lack.imag, 0))


def sheet_for(paper: complex, cell: Cell) -> SlotSheet:
    """Slots for loose pieces, on the page upright unless more of them fit on its side."""
    slot = _bounds(cell) + _GAP_MM * (1 + 1j) * bool(cell.tabs)  # one cut parts two plain cards
    sheets = (
        SlotSheet(
            page, slot, int(body_of(page).real / slot.real), int(body_of(page).imag / slot.imag)
        )
        for page in orientations(paper)
    )
    return max(sheets, key=lambda sheet: sheet.capacity)


def largest_piece(paper: complex, cell: Cell) -> float:
    """The most millimetres, in whole hundredths, that `cell` can be scaled by and fit a page."""
    bounds = _bounds(cell)
    bodies = (body_of(page) - 2 * _GAP_MM * (1 + 1j) for page in orientations(paper))
    largest = max(min(body.real / bounds.real, body.imag / bounds.imag) for body in bodies)
    return math.floor(largest * 100) / 100


def suggested_piece(paper: complex, cell: Cell, count: int, least: float = 0) -> float:
    """A size that scissors can follow, grown for as long as that takes no more pages."""
    comfortable = 35 if count <= _FEW_PIECES else 25
    largest = largest_piece(paper, cell)
    size = round(
        max(15, min(least, largest + 1), comfortable / math.sqrt(cell.width * cell.height))
    )
    if size >= largest:
        return largest

    def sheets(millimetres: int) -> int:
        return math.ceil(count / sheet_for(paper, cell.scaled(millimetres)).capacity)

    while size + 1 <= min(largest, _LARGEST_SUGGESTED_MM) and sheets(size + 1) == sheets(size):
        size += 1
    return size


def _bounds(cell: Cell) -> complex:
    return cell.span(1, 1) + 2 * cell.reach * (1 + 1j)
