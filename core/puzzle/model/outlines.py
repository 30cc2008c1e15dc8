"""The curve that cuts each seam, and the outline of a piece.

A point is a complex number, x + yj, with y downwards. A curve is its first point followed by three
points for each cubic Bézier segment.

Two rules make any set of pieces fit. A seam's curve depends only on its ID, so both pieces get the
same one. It stays within the cell's reach and inside the 45° lines from the seam's ends, so no
two sides of a piece can meet except at their corner.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b

from core.base.errors import SandsawError
from core.puzzle.model.sides import ABSENT, Side, Sides

Curve = list[complex]

TAB_PERCENTS = (50, 115)
"""Of the usual size. Larger tabs would cut into each other."""

_REACH = 0.3
_TWIN_REACH = 0.22
_TWIN_SCALE = 0.72
_TEAR_TEETH = 10


@dataclass(frozen=True)
class Cell:
    """The rectangle that a piece fills, tabs aside. Pieces that may be turned are square.

    `tabs` is their size, where 1 is the usual, and 0 makes every edge straight.
    """

    width: float = 1.0
    height: float = 1.0
    turnable: bool = False
    tabs: float = 1.0

    def __post_init__(self) -> None:
        if self.turnable and self.width != self.height:
            raise ValueError("A turnable cell must be square.")

    @property
    def reach(self) -> float:
        """How far a tab can stick out."""
        return (_TWIN_REACH if self.turnable else _REACH) * self.tabs * min(self.width, self.height)

    @property
    def gap(self) -> float:
        """How far apart loose pieces lie, so that their tabs seldom touch."""
        return max(self.reach * 1.67, 0.14 * min(self.width, self.height))

    def with_tabs(self, percent: float) -> "Cell":
        if percent and not TAB_PERCENTS[0] <= percent <= TAB_PERCENTS[1]:
            raise SandsawError(
                "The tab size is from {} to {}%, or 0 for none.".format(*TAB_PERCENTS)
            )
        return replace(self, tabs=percent / 100)

    def span(self, columns: float, rows: float) -> complex:
        """The size of so many cells."""
        return complex(columns * self.width, rows * self.height)

    def scaled(self, factor: float) -> "Cell":
        return replace(self, width=self.width * factor, height=self.height * factor)


def seam_curve(side: Side, cell: Cell, *, down: bool) -> Curve:
    """The cut from 0 rightwards along a cell's top, or else down its left side."""
    unit = min(cell.width, cell.height)
    length = (cell.height if down else cell.width) / unit
    if side is None or not (cell.tabs or side is ABSENT):
        curve = [0j, *_line(0, length)]
    elif side is ABSENT:
        curve = _tear(length)
    else:
        traits = (byte / 127.5 - 1 for byte in _digest(side)[1:])  # each from -1 to 1
        curve = (
            _twin_tabs(traits, cell.tabs)
            if cell.turnable
            else _single_tab(traits, length, cell.tabs)
        )
        if is_mirrored(side):
            curve = [point.conjugate() for point in curve]
    axis = unit * 1j if down else unit
    return [point * axis for point in curve]


def piece_outline(sides: Sides, cell: Cell) -> Curve:
    """The closed outline, clockwise from the cell's top left corner, which is at 0."""
    top, right, bottom, left = sides
    return [
        *seam_curve(top, cell, down=False),
        *(point + cell.width for point in seam_curve(right, cell, down=True)[1:]),
        *(point + cell.height * 1j for point in seam_curve(bottom, cell, down=False)[-2::-1]),
        *seam_curve(left, cell, down=True)[-2::-1],
    ]


def is_mirrored(side: Side) -> bool:
    """Whether an ID's tab, or the first of its twin tabs, points up from a top side."""
    return _digest(side)[0] >= 128


def _digest(side: Side) -> bytes:
    """The same for equal IDs on every run and machine, which Python's own hash is not."""
    return blake2b(_spelling(side).encode(errors="surrogatepass"), digest_size=16).digest()


def _spelling(side: object) -> str:
    if isinstance(side, str):
        return f"'{side}"
    if isinstance(side, tuple):
        return f"({','.join(map(_spelling, side))})"
    if isinstance(side, int) or (isinstance(side, float) and side.is_integer()):
        return hex(int(side))  # 1.0 joins 1
    return repr(side)


def _single_tab(traits: Iterator[float], length: float, scale: float) -> Curve:
    middle = length / 2 + next(traits) * (0.07 + 0.25 * (length - 1))
    tab = _tab(traits, middle, scale)
    curve = [0j, *_shoulder(0, tab[0], next(traits))]
    return [*curve, *tab, *_shoulder(length, tab[-1], next(traits))[::-1], complex(length)]


def _twin_tabs(traits: Iterator[float], scale: float) -> Curve:
    """A tab and a matching socket: they interlock, and are the same after a half turn."""
    tab = _tab(traits, 0.325 + 0.03 * next(traits), _TWIN_SCALE * scale)
    gap = (0.5 - tab[-1].real) / 3
    half = [0j, *_shoulder(0, tab[0], next(traits)), *tab]
    half += [tab[-1] + gap, complex(0.5 - gap, tab[-1].imag / 2)]
    return [*half, 0.5 + 0j, *(1 - point for point in reversed(half))]


def _tab(traits: Iterator[float], middle: float, scale: float) -> Curve:
    """A round head on a neck of two smaller arcs, then stretched, leant and sunk a little."""
    head = 0.098 + 0.012 * next(traits)
    fillet = 0.052 + 0.006 * next(traits)
    sweep = math.radians(131 + 7 * next(traits))
    stretch = 1.17 + 0.14 * next(traits)
    lean = 0.17 * next(traits)
    dip = 0.028 + 0.018 * next(traits)
    heading = cmath.rect(1, sweep)
    chord = (heading - 1) * -1j
    handle = 4 / 3 * math.tan(sweep / 4)
    foot = -(fillet + head) * chord.real
    waist = foot + fillet * chord
    crown = waist + head * chord
    rise = [foot, foot + fillet * handle, waist - fillet * handle * heading, waist]
    rise += [waist + head * handle * heading, crown - head * handle]
    upright = [*rise, crown, *(-point.conjugate() for point in reversed(rise))]
    across, up = scale * stretch, scale * (lean + 1j)
    base = middle - scale * dip * 1j
    return [base + point.real * across + point.imag * up for point in upright]


def _shoulder(corner: float, foot: complex, swell: float) -> Curve:
    """The two control points between a corner and the nearer foot of a tab."""
    run = foot.real - corner
    return [complex(corner + run * 0.35, swell * min(0.04, abs(run) * 0.12)), foot - run * 0.35]


def _tear(length: float) -> Curve:
    """A side that the file lacks looks torn, so that nobody takes it for a border."""
    teeth = [
        complex(length * n / _TEAR_TEETH, 0.035 * (-1) ** n if n % _TEAR_TEETH else 0)
        for n in range(_TEAR_TEETH + 1)
    ]
    return [0j, *(point for n in range(_TEAR_TEETH) for point in _line(teeth[n], teeth[n + 1]))]


def _line(start: complex, end: complex) -> Curve:
    return [complex(start), complex(end), complex(end)]
