"""An ID that stands for the border: named by the user, or told from the counts."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import chain
from math import isqrt
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, tracked
from core.puzzle.formats.orders import DEFAULT_ORDER, frame_misfit, in_order, passing
from core.puzzle.formats.result import Alternative, PuzzleReading
from core.puzzle.model.counting import count_corners, rectangles
from core.puzzle.model.findings import Fix, apply_fix
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import NOT_IDS, Side, Sides
from core.puzzle.model.wording import show_value

NO_BORDER = "none"
AS_LABEL = Alternative("No Border", "border", NO_BORDER)

_ONE_TYPO, _ONE_FAULT = 5, 7  # the most that they add to a distance; a fault may be a lost piece
_MOST_CANDIDATES = 4


class Border(NamedTuple):
    """The ID that is taken for the border, or None, and whether the counts leave no doubt."""

    id: Side
    is_flawless: bool = False

    @property
    def notice(self) -> str:
        why = "since its sides make a frame" if self.is_flawless else "though the counts show flaws"
        return f"Took {show_value(self.id)} for the border, {why}."


def named_ids(ids: Set[Side], border: str) -> set[Side]:
    """The IDs that are written as `border`. "none" names none, unless it is itself an ID."""
    if border.lower() == NO_BORDER:
        return {value for value in ids if isinstance(value, str) and value.lower() == NO_BORDER}
    if not (named := {value for value in ids - NOT_IDS if str(value) == border}):
        raise SandsawError(f"No side has the ID {show_value(border)}, so it cannot be the border.")
    return named


def with_border(reading: PuzzleReading, border: str) -> PuzzleReading:
    """The reading with False on every side that has this ID."""
    columns = reading.pieces.columns
    named = named_ids(set().union(*columns), border)
    targets = tuple(
        (piece, side)
        for side, column in enumerate(columns)
        for piece, value in enumerate(column)
        if value in named
    )
    return replace(reading, pieces=apply_fix(reading.pieces, Fix("", targets, None)))


def with_evident_border(reading: PuzzleReading, progress: Progress) -> PuzzleReading:
    """The same for the ID that `judge_border` finds, if any, with a notice."""
    border = judge_border(reading.pieces.sides, [DEFAULT_ORDER], None, progress)
    if border.id is None:
        return reading
    told = replace(reading, notices=(*reading.notices, border.notice), alternatives=(AS_LABEL,))
    return with_border(told, str(border.id))


def blanked(row: Sides, ids: Set[Side]) -> Sides:
    first, second, third, fourth = (None if value in ids else value for value in row)
    return first, second, third, fourth


def judge_border(
    rows: Sequence[Sides], orders: Sequence[str], size: Size | None, progress: Progress
) -> Border:
    """The ID that makes a frame. 0 is the usual one, so it need only look like part of a frame."""
    counts = _Counts(rows, orders, progress)
    if None in counts.totals:
        return Border(None)
    zero: Side = 0 if 0 in counts.totals else "0" if "0" in counts.totals else None
    tried = dict.fromkeys([zero, *counts.candidates()])
    distances = {value: counts.distance(value) for value in tried if value is not None}
    best = min(distances, key=distances.__getitem__, default=None)
    if best is not None and not distances[best]:
        return Border(best, is_flawless=True)
    if zero is not None and not counts.is_label(zero, distances[zero], size):
        return Border(zero)
    is_near = len(rows) > 7 and isinstance(best, str) and distances[best] <= _ONE_TYPO
    return Border(best if is_near else None)


class _Counts:
    def __init__(self, rows: Sequence[Sides], orders: Sequence[str], progress: Progress) -> None:
        self._rows, self._orders, self._progress = rows, orders, progress
        self.totals = Counter(chain.from_iterable(self._each_row()))
        self._odd = {value for value, uses in self.totals.items() if uses % 2}
        # How many border sides a puzzle has, with this many pieces or one more or less.
        self._rims = {2 * sum(size) for n in (-1, 0, 1) for size in rectangles(len(rows) + n)}

    def candidates(self) -> list[Side]:
        """The IDs about as common as a border, first those that are twice on four pieces."""
        near = [v for v, uses in self.totals.items() if uses > 5 and _gap(uses, self._rims) <= 2]
        doubled = Counter(
            value
            for row in (self._each_row() if near else ())
            if len(set(row)) < 4
            for value in set(row)
            if row.count(value) > 1
        )
        return sorted(near, key=lambda value: abs(doubled[value] - 4))[:_MOST_CANDIDATES]

    def distance(self, border: Side) -> int:
        """How far this ID is from making a frame, in the order that suits it best."""
        rim = [blanked(row, {border}) for row in self._each_row() if border in row]
        ways = (in_order(rim, order) for order in self._orders)
        flaws = min(frame_misfit(way) + abs(sum(map(count_corners, way)) - 4) for way in ways)
        return flaws + _gap(self.totals[border], self._rims) + min(len(self._odd - {border}), 4)

    def is_label(self, zero: Side, distance: int, size: Size | None) -> bool:
        """Whether 0 lies nothing like a border, in a set that could fill a board without one."""
        count, zeros = len(self._rows), self.totals[zero]
        commonest = max((uses for v, uses in self.totals.items() if v != zero), default=0)
        # Part of a puzzle has no frame either. But its IDs are unique, or rarer than its border.
        is_classic = commonest <= 2 and (count != 4 or zeros > 3 or len(self.totals) > 10)
        if count < 4 or is_classic or zeros > 2 * commonest + 2:
            return False
        width, height = size or (isqrt(count),) * 2
        if width * height == count:
            rims = {2 * sum(shape) for shape in ([size] if size else rectangles(count))}
            return distance > _ONE_TYPO or _gap(zeros, rims) > 1
        # The more pieces there are, the more flaws a frame may have and still show.
        is_far = distance > max(_ONE_FAULT, min(self._rims) // 2) and zeros <= commonest + 1
        return is_far and (abs(width * height - count) == 1 or (not size and self._could_fill()))

    def _could_fill(self) -> bool:
        width, height = rectangles(len(self._rows))[-1]
        sizes = [(width, height), (height, width)]
        return height > 1 and any(passing(self._rows, self._orders, sizes, False, self._progress))

    def _each_row(self) -> Iterable[Sides]:
        return tracked(self._rows, self._progress, len(self._rows))


def _gap(borders: int, rims: set[int]) -> int:
    return min(abs(borders - rim) for rim in rims)
