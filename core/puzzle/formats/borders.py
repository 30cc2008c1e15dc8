"""An ID that stands for the border: named by the user, or told from the counts."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import partial
from itertools import chain, permutations
from math import isqrt
from operator import eq, itemgetter
from typing import Any, NamedTuple, cast

from core.base.errors import Alternative, SandsawError
from core.base.progress import Progress, tracked
from core.puzzle.formats.orders import DEFAULT_ORDER, frame_misfit, in_order, passing, searched
from core.puzzle.model import Fix, PieceSet, SolveStatus, show_value
from core.puzzle.model.counting import count_corners, rectangles
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import NOT_IDS, Side, Sides
from core.text import TextSource

NO_BORDER = "none"
AS_LABEL = Alternative("border", NO_BORDER, "No Border")

_ONE_TYPO, _ONE_FAULT = 5, 7  # the most that they add to a distance; a fault may be a lost piece
_MOST_CANDIDATES = 4
_FEW_LABELS = 4
_SWAPS = [x for x in permutations(range(4)) if sum(map(eq, x, range(4))) == 2]
_SMALL = 16  # so few Tetravex pieces may lie much like a frame by chance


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


def with_border(pieces: PieceSet, border: str) -> PieceSet:
    """The pieces with False on every side that has this ID."""
    named, sides = named_ids(set().union(*pieces.columns), border), enumerate(pieces.sides)
    targets = [(piece, side) for piece, own in sides for side in range(4) if own[side] in named]
    return apply_fix(pieces, Fix("", tuple(targets), None))


def with_evident_border(pieces: PieceSet, source: TextSource) -> PieceSet:
    """The same for the ID that `judge_border` finds, if any, with a notice."""
    border = judge_border(pieces.sides, [DEFAULT_ORDER], None, False, source.tick)
    if border.id is None:
        return pieces
    source.notes.add(border.notice, AS_LABEL)
    return with_border(pieces, str(border.id))


def blanked(row: Sides, ids: Set[Side]) -> Sides:
    return cast("Sides", tuple(None if value in ids else value for value in row))


def judge_border(
    rows: Sequence[Sides], orders: Sequence[str], size: Size | None, rotate: bool, tick: Progress
) -> Border:
    """The ID that makes a frame. 0 is the usual one, so it need only look like part of a frame."""
    counts = _Counts(rows, orders, tick)
    if None in counts.totals:
        return Border(None)
    zero: Side = 0 if 0 in counts.totals else "0" if "0" in counts.totals else None
    tried = dict.fromkeys([zero, *counts.candidates()])
    distances = {value: counts.distance(value) for value in tried if value is not None}
    best = min(distances, key=distances.__getitem__, default=None)
    if best is not None and not distances[best]:
        return Border(best, is_flawless=True)
    if zero is not None and not counts.is_label(zero, distances[zero], size, rotate):
        return Border(zero)
    is_near = len(rows) > 7 and isinstance(best, str) and distances[best] <= _ONE_TYPO
    return Border(best if is_near else None)


class _Counts:
    def __init__(self, rows: Sequence[Sides], orders: Sequence[str], progress: Progress) -> None:
        self._rows, self._orders, self._progress = rows, [*orders], progress
        self.totals = Counter(chain.from_iterable(self._each_row()))
        self._odd = {value for value, uses in self.totals.items() if uses % 2}
        # How many border sides a puzzle has, with this many pieces or one more or less.
        self._rims = {2 * sum(size) for n in (-1, 0, 1) for size in rectangles(len(rows) + n)}

    def candidates(self) -> list[Side]:
        """The IDs about as common as a border, first those that are twice on four pieces."""
        near = [v for v, uses in self.totals.items() if uses > 5 and _gap(uses, self._rims) <= 2]
        rows = (row for row in (self._each_row() if near else ()) if len(set(row)) < 4)
        doubled = Counter(value for row in rows for value in set(row) if row.count(value) > 1)
        return sorted(near, key=lambda value: abs(doubled[value] - 4))[:_MOST_CANDIDATES]

    def distance(self, border: Side) -> int:
        """How far this ID is from making a frame, in the order that suits it best."""
        rim = [blanked(row, {border}) for row in self._each_row() if border in row]
        ways = (in_order(rim, order) for order in self._orders)
        flaws = min(frame_misfit(way) + abs(sum(map(count_corners, way)) - 4) for way in ways)
        return flaws + _gap(self.totals[border], self._rims) + min(len(self._odd - {border}), 4)

    def is_label(self, zero: Side, distance: int, size: Size | None, rotate: bool) -> bool:
        """Whether 0 lies nothing like a border, in a set that could fill a board without one."""
        count, zeros = len(self._rows), self.totals[zero]
        commonest = max((uses for v, uses in self.totals.items() if v != zero), default=0)
        # Part of a puzzle has no frame either. But its IDs are unique, or rarer than its border.
        is_classic = commonest <= 2 and (count != 4 or zeros > 3 or len(self.totals) > 10)
        has_few = len(self.totals) <= _FEW_LABELS  # then any of them may well be the commonest
        if count < 4 or is_classic or (zeros > 2 * commonest + 2 and not has_few):
            return False
        width, height = size or rectangles(count)[-1]
        is_whole = width * height == count and bool(size or height > 1)
        sizes = [(width, height), (height, width)] if is_whole else []
        # A mirrored or miscopied piece leaves the frame's own counts as they were.
        doubles = sum(row.count(zero) == 2 for row in self._rows)
        is_framed = zeros == 2 * (width + height) and doubles == 4
        if is_framed and (count > _SMALL or not has_few or self._has_slip(zero)):
            return False
        is_known = is_whole and bool(size or width == height)
        is_past_typos = distance > 2 * _ONE_TYPO or _gap(zeros, {2 * (width + height)}) > 2
        if is_known and is_past_typos:
            return True
        # A frame with a typo on its rim fills a board with no border too.
        is_faulty = distance <= _ONE_FAULT and not (is_known or has_few)
        ways = partial(passing, self._rows, self._orders * is_whole, sizes, rotate, self._progress)
        if count <= _SMALL and not (is_faulty or (distance <= _ONE_TYPO and self._has_slip(zero))):
            outcomes = (searched(*way, {}, rotate, self._progress) for way in ways())
            if SolveStatus.SOLVED in outcomes:
                return True
        # The more pieces there are, the more flaws a frame may have and still show.
        is_far = distance > max(_ONE_FAULT, min(self._rims) // 2)
        is_one_off = abs((width * height if size else isqrt(count) ** 2) - count) == 1
        could_fill = is_one_off or (not is_known and any(ways()))
        return is_far and (has_few or zeros <= commonest + 1) and could_fill

    def _has_slip(self, border: Side) -> bool:
        """Whether the frame is flawless once one piece gets another ID, or two sides swapped."""
        rows, ids = list(self._rows), {border, *self._odd}
        for at, row in enumerate(rows):
            ways: list[Any] = [(*row[:n], new, *row[n + 1 :]) for n in range(4) for new in ids]
            for mended in ways + [itemgetter(*order)(row) for order in _SWAPS]:
                changed = [*rows[:at], mended, *rows[at + 1 :]]
                if not _Counts(changed, self._orders, self._progress).distance(border):
                    return True
        return False

    def _each_row(self) -> Iterable[Sides]:
        return tracked(self._rows, self._progress, len(self._rows))


def _gap(borders: int, rims: set[int]) -> int:
    return min(abs(borders - rim) for rim in rims)
