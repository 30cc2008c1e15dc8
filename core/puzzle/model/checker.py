"""Verifies a finished board against the rules. It shares no logic with the search."""

from collections.abc import Iterator, Sequence
from operator import ne

from core.base.progress import Progress, no_progress, tracked
from core.puzzle.model.joining import EQUAL, Joining
from core.puzzle.model.layout import Layout
from core.puzzle.model.sides import ABSENT, Side, Sides


def faults(
    sides: Sequence[Sides],
    layout: Layout,
    *,
    rotate: bool = False,
    joining: Joining = EQUAL,
    progress: Progress = no_progress,
) -> Iterator[str]:
    """A sentence for each way in which the board is not a solution; none if it is one.

    Only IDs join. If any piece has a border, the whole rim must be border; otherwise the rim may
    show anything.
    """
    width, height, pieces, turns = layout.width, layout.height, layout.pieces, layout.turns
    if not 0 < width * height == len(sides) == len(pieces) == len(turns) or width < 0:
        yield f"A {width}×{height} board does not hold these {len(sides)} pieces."
        return
    bordered = any(None in piece for piece in sides)
    used, allowed = bytearray(len(sides)), range(4 if rotate else 1)
    differ = ne if joining is EQUAL else lambda one, other: not joining.joins(one, other)
    bottoms: list[Side] = [None] * width
    last_right: Side = None
    for place, piece in enumerate(tracked(pieces, progress, len(pieces))):
        y, x = divmod(place, width)
        if not 0 <= piece < len(sides) or used[piece]:
            yield f"{_name(x, y)} has no piece of its own."
            return
        used[piece] = True
        if (turn := turns[piece]) not in allowed:
            yield f"{_name(x, y)} is turned in a way that is not allowed."
        top, right, bottom, left = sides[piece]
        for _ in range(turn % 4):
            top, right, bottom, left = left, top, right, bottom
        if x > 0 and (left is None or left is ABSENT or differ(left, last_right)):
            yield f"{_name(x, y)} does not join the piece on its left."
        if y > 0 and (top is None or top is ABSENT or differ(top, bottoms[x])):
            yield f"{_name(x, y)} does not join the piece above."
        if bordered and (
            (y == 0 and top is not None)
            or (x == width - 1 and right is not None)
            or (y == height - 1 and bottom is not None)
            or (x == 0 and left is not None)
        ):
            yield f"{_name(x, y)} has no border on the rim."
        last_right, bottoms[x] = right, bottom


def _name(x: int, y: int) -> str:
    return f"Row {y + 1}, column {x + 1}"
