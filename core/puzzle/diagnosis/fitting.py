"""Fits the smaller fragments to the largest, by IDs that are in doubt and by borders."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from core.puzzle.diagnosis.fragments import CELL_STEPS, OUTWARD, Cells, Fragment, along, overlaps
from core.puzzle.diagnosis.id_style import alike, loosely, nearly_equal, numbers_in
from core.puzzle.diagnosis.report import Case
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, NOT_IDS, OPPOSITE, RIGHT, TOP, Side

_TRIES = 8
_ROUNDS = 6
_LOOK_AHEAD = 12
_ROWS_JUDGED = 9

_Profile = list[tuple[int, int]]
"""Line by line across a band, the outermost piece on one side as (x or y, piece)."""


def fit(case: Case, fragments: list[Fragment]) -> list[Fragment]:
    """The main fragment with all that belongs to it, and then the fragments that do not."""
    fragments = sorted(fragments, key=lambda f: (len(f), sum(f.closed)), reverse=True)
    for side in (RIGHT, BOTTOM):
        fragments = _chain_bands(case, fragments, side)
    main, *others = fragments
    if not others:
        return fragments
    fitter = _Fitter(case, main)
    # Flawless fits go first, so that a near copy cannot take the place of the real piece.
    for flawless in (True, False):
        for _ in range(_ROUNDS):
            waiting = len(others)
            others = [other for other in case.track(others) if not fitter.place(other, flawless)]
            if len(others) == waiting:
                break
    return [main, *others]


class _Fitter:
    def __init__(self, case: Case, main: Fragment) -> None:
        self._main, self._sides, self._track = main, case.sides, case.track
        self._wanted: dict[tuple[int, str], list[int]] = defaultdict(list)
        self._note_open_ends(main.cells, 0)

    def place(self, fragment: Fragment, flawless: bool) -> bool:
        """Adds the fragment to the main one where it agrees best, if it agrees anywhere."""
        if all(fragment.closed):
            return False
        offsets = dict.fromkeys(islice(self._offsets_by_id(fragment), _TRIES))
        if not flawless:
            offsets |= dict.fromkeys(self._offsets_by_border(fragment))
        best, best_margin = 0, 0
        for offset in offsets:
            if self._has_room(fragment, offset):
                good, bad = self._agreement(fragment, offset)
                if good - bad > best_margin and not (flawless and bad):
                    best, best_margin = offset, good - bad
        if best_margin:
            self._main.add(fragment, best)
            self._note_open_ends(fragment.cells, best)
        return best_margin > 0

    def _open_ends(self, cells: Cells, among: Cells, offset: int) -> Iterator[tuple[int, int, str]]:
        for cell, piece in self._track(cells.items()):
            for side, step in enumerate(CELL_STEPS):
                if cell + offset + step not in among:
                    value = self._sides[piece][side]
                    if value not in NOT_IDS:
                        yield cell + offset, side, loosely(value)

    def _note_open_ends(self, cells: Cells, offset: int) -> None:
        for cell, side, value in self._open_ends(cells, self._main.cells, offset):
            self._wanted[OPPOSITE[side], value].append(cell + CELL_STEPS[side])

    def _offsets_by_id(self, fragment: Fragment) -> Iterator[int]:
        for cell, side, value in self._open_ends(fragment.cells, fragment.cells, 0):
            for place in self._wanted.get((side, value), [])[-_TRIES:]:
                if place not in self._main.cells:
                    yield place - cell

    def _offsets_by_border(self, fragment: Fragment) -> Iterator[int]:
        """The places for a fragment that has a border both ways.

        It lies on the rim that the main fragment has or would have, or clear of an open side.
        """
        main, on_rim, further = self._main, 0, 0
        for axis in ((TOP, BOTTOM), (RIGHT, LEFT)):
            if not (closed := [side for side in axis if fragment.closed[side]]):
                return
            side = max(closed, key=main.closed.__getitem__)
            on_rim += (main.edges[side] - fragment.edges[side]) * abs(CELL_STEPS[side])
            if not main.closed[side]:
                on_rim += CELL_STEPS[side]
                further += fragment.extent(side) * CELL_STEPS[side]
        yield on_rim
        yield on_rim + further

    def _has_room(self, fragment: Fragment, offset: int) -> bool:
        main = self._main
        for side in range(4):
            past = (fragment.edges[side] + along(side, offset) - main.edges[side]) * OUTWARD[side]
            if past > 0 and main.closed[side]:
                return False
        return not overlaps(main.cells, fragment.cells, offset)

    def _agreement(self, fragment: Fragment, offset: int) -> tuple[int, int]:
        """How many of the fragment's outer sides suit the place, and how many do not."""
        main, good, bad = self._main, 0, 0
        for cell, piece in self._track(fragment.cells.items()):
            for side, step in enumerate(CELL_STEPS):
                value = self._sides[piece][side]
                if value is ABSENT or cell + step in fragment.cells:
                    continue
                past = (along(side, cell + offset) - main.edges[side]) * OUTWARD[side]
                if (other := main.cells.get(cell + offset + step)) is not None:
                    facing = self._sides[other][OPPOSITE[side]]
                    suits = EQUAL.joins(value, facing)
                    if not suits and (facing is ABSENT or nearly_equal(value, facing)):
                        good += 2  # outweighs the flaw that it also is
                elif past == 0 and main.closed[side]:
                    suits = value is None
                elif value is None:
                    suits = past >= 0
                else:
                    continue
                good, bad = good + suits, bad + (not suits)
        return good, bad


def _chain_bands(case: Case, fragments: list[Fragment], side: int) -> list[Fragment]:
    """The fragments, with the first and those like it made one, in a line towards `side`.

    A band runs from border to border. One fault cuts a one-row puzzle into two of them, and a
    missing row does the same to any puzzle.
    """
    main, cross = fragments[0], side - 1
    bands = [
        fragment
        for fragment in fragments
        if fragment.closed[cross]
        and fragment.closed[OPPOSITE[cross]]
        and fragment.extent(cross) == main.extent(cross)
    ]
    if len(bands) < 2 or bands[0] is not main:
        return fragments
    line = list(_in_order(case, bands, side))
    if len(line) < 2 or main not in line:
        return fragments
    joined, end = line[0], _profile(line[0], side)
    for band in case.track(line[1:]):
        shift = _shift(case, end, _profile(band, OPPOSITE[side]), side)
        end = [(place + shift, piece) for place, piece in _profile(band, side)]
        sideways = (joined.edges[cross] - band.edges[cross]) * abs(CELL_STEPS[cross])
        joined.add(band, shift * CELL_STEPS[side] + sideways)
    used = set(line)
    return [joined, *(fragment for fragment in fragments if fragment not in used)]


def _in_order(case: Case, bands: list[Fragment], side: int) -> Iterator[Fragment]:
    def having(start: bool, end: bool) -> list[Fragment]:
        return [b for b in bands if (b.closed[OPPOSITE[side]], b.closed[side]) == (start, end)]

    def outer_id(band: Fragment, towards: int) -> Side:
        return case.sides[_profile(band, towards)[0][1]][towards]

    heads, tails, wholes = having(True, False), having(False, True), having(True, True)
    if bool(heads) != bool(tails) and bands[0].extent(side - 1) == 1:
        # In a single line, a border in place of an ID makes one part look like a whole puzzle.
        heads, tails = heads or wholes, tails or wholes
    starts = {band: outer_id(band, OPPOSITE[side]) for band in having(False, False)}
    waiting = deque(sorted(starts, key=lambda band: numbers_in(starts[band])))
    last = heads[0] if heads else None
    yield from heads[:1]
    for _ in case.track(range(len(waiting))):
        end = outer_id(last, side) if last else None
        near = list(islice(waiting, _LOOK_AHEAD))
        likely = [band for band in near if nearly_equal(starts[band], end)]
        if not likely and len(waiting) <= _LOOK_AHEAD:
            likely = [band for band in near if alike(starts[band], end)]
        last = (likely or near)[0]
        waiting.remove(last)
        yield last
    yield from tails[:1]


def _profile(band: Fragment, side: int) -> _Profile:
    outermost: dict[int, tuple[int, int]] = {}
    for cell, piece in band.cells.items():
        line, place = along(side - 1, cell), along(side, cell)
        if line not in outermost or (place - outermost[line][0]) * OUTWARD[side] > 0:
            outermost[line] = place, piece
    return [outermost[line] for line in sorted(outermost)]


def _shift(case: Case, end: _Profile, start: _Profile, side: int) -> int:
    """How far to move a band: up to the one before, but with room for what is missing."""
    facing = list(zip(end, start, strict=False))
    shifts = [before - after + 1 for (before, _), (after, _) in facing]
    touch, sides, style = max(shifts), case.sides, case.style
    pairs = [(a[1], b[1]) for (a, b), shift in zip(facing, shifts, strict=True) if shift == touch]
    seams = [(sides[one][side], sides[other][OPPOSITE[side]]) for one, other in pairs]
    if any(ABSENT in seam or nearly_equal(*seam) for seam in seams):
        return touch
    gaps = sorted(style.pieces_between(one, other, side) for one, other in pairs[:_ROWS_JUDGED])
    # One missing line is likelier than a typo on every seam along it.
    return touch + max(gaps[len(gaps) // 2], len(pairs) > 1)
