"""Fits the smaller fragments to the largest, by IDs that are in doubt and by borders."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from core.puzzle.diagnosis.bands import chain_bands
from core.puzzle.diagnosis.fragments import CELL_STEPS, OUTWARD, Cells, Fragment, along, overlaps
from core.puzzle.diagnosis.id_style import IdStyle, loosely, nearly_equal
from core.puzzle.model.sides import (
    ABSENT,
    BOTTOM,
    LEFT,
    NOT_IDS,
    OPPOSITE,
    RIGHT,
    TOP,
    Sides,
    joins,
)
from core.puzzle.model.tracking import Tracker

_TRIES = 8
_ROUNDS = 6


def fit(
    fragments: list[Fragment], sides: Sequence[Sides], style: IdStyle, track: Tracker
) -> list[Fragment]:
    """The main fragment with all that belongs to it, and then the fragments that do not."""
    fragments = sorted(fragments, key=lambda f: (len(f), sum(f.closed)), reverse=True)
    for side in (RIGHT, BOTTOM):
        fragments = chain_bands(fragments, side, sides, style, track)
    main, *others = fragments
    if not others:
        return fragments
    fitter = _Fitter(main, sides, track)
    # Flawless fits go first, so that a near copy cannot take the place of the real piece.
    for flawless in (True, False):
        for _ in range(_ROUNDS):
            waiting = len(others)
            others = [other for other in track(others) if not fitter.place(other, flawless)]
            if len(others) == waiting:
                break
    return [main, *others]


class _Fitter:
    def __init__(self, main: Fragment, sides: Sequence[Sides], track: Tracker) -> None:
        self._main, self._sides, self._track = main, sides, track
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
                    suits = joins(value, facing)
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
