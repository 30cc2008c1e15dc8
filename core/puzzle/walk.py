"""The linear path for classic sets: along the top row, then down a whole row at a time."""

from itertools import compress, repeat
from operator import is_

from core.base.progress import Progress, no_progress
from core.puzzle.pieces import ABSENT, Columns, Side

_BATCH = 2048  # small, as no other thread runs during one


def walk(columns: Columns, progress: Progress = no_progress) -> tuple[int, list[int]] | None:
    """The width and the layout, with every seam and border checked; None if the walk fails.

    A walk that succeeds never had a choice, so without turning there is no other solution.
    """
    tops, rights, bottoms, lefts = columns
    row = _top_row(columns)
    if not row or len(tops) % len(row):
        return None
    width = len(row)
    below: dict[Side, int] = {}
    for start in range(0, len(tops), _BATCH):
        progress(start / len(tops) / 2)
        below.update(zip(tops[start : start + _BATCH], range(start, len(tops)), strict=False))
    del below[None]
    below.pop(ABSENT, None)
    layout = list(row)
    for placed in range(width, len(tops), width):
        if placed % _BATCH < width:
            progress(0.5 + placed / len(tops) / 2)
        try:
            # Popping keeps any piece from being laid twice.
            row = [below.pop(bottoms[piece]) for piece in row]
        except KeyError:
            return None
        seams = [rights[piece] for piece in row]
        if seams.pop() is not None or [lefts[piece] for piece in row] != [None, *seams]:
            return None
        if not {None, ABSENT}.isdisjoint(seams):
            return None
        layout += row
    return (width, layout) if all(bottoms[piece] is None for piece in row) else None


def _top_row(columns: Columns) -> list[int]:
    """Every piece with a border on top, in order, or nothing if they do not make one row."""
    tops, rights, _, lefts = columns
    members = list(compress(range(len(tops)), map(is_, tops, repeat(None))))
    after = {lefts[piece]: piece for piece in members}
    after.pop(ABSENT, None)
    row = []
    seam: Side = None
    while seam in after:
        row.append(after.pop(seam))
        seam = rights[row[-1]]
    return row if seam is None and len(row) == len(members) else []
