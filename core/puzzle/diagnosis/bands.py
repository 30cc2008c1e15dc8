"""Lines up fragments that run from border to border, across the breaks between them.

One fault cuts a one-row puzzle in two, and a missing row does the same to any puzzle.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from core.puzzle.diagnosis.fragments import CELL_STEPS, OUTWARD, Fragment, along
from core.puzzle.diagnosis.id_style import IdStyle, alike, nearly_equal, numbers_in
from core.puzzle.model.sides import ABSENT, OPPOSITE, Sides, joins
from core.puzzle.model.tracking import Tracker

_LOOK_AHEAD = 12
_ROWS_JUDGED = 9

_Profile = list[tuple[int, int]]
"""Line by line across a band, the outermost piece on one side as (x or y, piece)."""


def chain_bands(
    fragments: list[Fragment], side: int, sides: Sequence[Sides], style: IdStyle, track: Tracker
) -> list[Fragment]:
    """The fragments, with the first and those like it made one, in a line towards `side`."""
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
    line = list(_in_order(bands, side, sides, track))
    if len(line) < 2 or main not in line:
        return fragments
    joined, end = line[0], _profile(line[0], side)
    for band in track(line[1:]):
        shift = _shift(end, _profile(band, OPPOSITE[side]), side, sides, style)
        end = [(place + shift, piece) for place, piece in _profile(band, side)]
        sideways = (joined.edges[cross] - band.edges[cross]) * abs(CELL_STEPS[cross])
        joined.add(band, shift * CELL_STEPS[side] + sideways)
    used = set(line)
    return [joined, *(fragment for fragment in fragments if fragment not in used)]


def _in_order(
    bands: list[Fragment], side: int, sides: Sequence[Sides], track: Tracker
) -> Iterator[Fragment]:
    def having(start: bool, end: bool) -> list[Fragment]:
        return [b for b in bands if (b.closed[OPPOSITE[side]], b.closed[side]) == (start, end)]

    heads, tails, wholes = having(True, False), having(False, True), having(True, True)
    if bool(heads) != bool(tails) and bands[0].extent(side - 1) == 1:
        # In a single line, a border in place of an ID makes one part look like a whole puzzle.
        heads, tails = heads or wholes, tails or wholes
    starts = {
        b: sides[_profile(b, OPPOSITE[side])[0][1]][OPPOSITE[side]] for b in having(False, False)
    }
    waiting = deque(sorted(starts, key=lambda band: numbers_in(starts[band])))
    last = heads[0] if heads else None
    yield from heads[:1]
    for _ in track(range(len(waiting))):
        end = sides[_profile(last, side)[0][1]][side] if last else None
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


def _shift(
    end: _Profile, start: _Profile, side: int, sides: Sequence[Sides], style: IdStyle
) -> int:
    """How far to move a band: up to the one before, but with room for what is missing."""
    facing = list(zip(end, start, strict=False))
    touch = max(before - after + 1 for (before, _), (after, _) in facing)
    pairs = [
        (one, other) for (before, one), (after, other) in facing if before - after + 1 == touch
    ]
    seams = [(sides[one][side], sides[other][OPPOSITE[side]]) for one, other in pairs]
    if any(joins(*seam) or ABSENT in seam or nearly_equal(*seam) for seam in seams):
        return touch
    gaps = sorted(style.pieces_between(one, other, side) for one, other in pairs[:_ROWS_JUDGED])
    # One missing line is likelier than a typo on every seam along it.
    return touch + max(gaps[len(gaps) // 2], len(pairs) > 1)
