"""The linear path for classic sets: along the top row, then down a whole row at a time."""

from itertools import compress, repeat
from operator import is_

from core.base.progress import Progress, chunks, no_progress, part_of
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import Columns
from core.puzzle.model.sides import ABSENT, NOT_IDS, Side


def walk(columns: Columns, progress: Progress = no_progress) -> Layout | None:
    """The finished board, with every seam and border checked; None if the walk fails.

    Only equal IDs join here. A walk that succeeds never had a choice, so without turning there is
    no other solution.
    """
    tops, rights, bottoms, lefts = columns
    row, count = _top_row(columns), len(tops)
    if not row or count % len(row):
        return None
    below: dict[Side, int] = {}
    for chunk in chunks(count, part_of(progress, 0, 0.5)):
        below.update(zip(tops[chunk], range(chunk.start, chunk.stop), strict=True))
    for side in NOT_IDS:
        below.pop(side, None)
    laid = list(row)
    for chunk in chunks(count, part_of(progress, 0.5, 1)):
        while len(laid) < chunk.stop:
            try:
                # Popping keeps any piece from being laid twice.
                row = [below.pop(bottoms[piece]) for piece in row]
            except KeyError:
                return None
            ends, starts = [rights[piece] for piece in row], [lefts[piece] for piece in row]
            if ends.pop() is not None or starts.pop(0) is not None:
                return None
            if ends != starts or not NOT_IDS.isdisjoint(ends):
                return None
            laid += row
    if any(bottoms[piece] is not None for piece in row):
        return None
    del below  # large even when emptied
    return Layout(len(row), count // len(row), tuple(laid), (0,) * count)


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
