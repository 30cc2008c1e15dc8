"""Verifies a finished board against the rules. It shares no code with what it checks."""

from collections.abc import Hashable, Iterator, Sequence

from core.base.progress import Progress, no_progress

_PLACES_PER_REPORT = 4096


def faults(
    sides: Sequence[tuple[Hashable, ...]],
    width: int,
    height: int,
    layout: Sequence[int],
    turns: Sequence[int],
    *,
    rotate: bool = False,
    progress: Progress = no_progress,
) -> Iterator[str]:
    """A sentence for each way in which the board is not a solution; none if it is one.

    `sides` gives each piece as (top, right, bottom, left), with None for the border. `layout` and
    `turns` give, row by row, each place's piece and its clockwise quarter turns. If any piece has
    a border, the whole rim must be border; otherwise the rim may show anything.
    """
    if not 0 < width * height == len(sides) == len(layout) == len(turns) or width < 0:
        yield f"A {width}×{height} board does not hold these {len(sides)} pieces."
        return
    bordered = any(None in piece for piece in sides)
    used = bytearray(len(sides))
    bottoms: list[Hashable] = [None] * width
    last_right: Hashable = None
    for place, (piece, turn) in enumerate(zip(layout, turns, strict=True)):
        if place % _PLACES_PER_REPORT == 0:
            progress(place / len(layout))
        y, x = divmod(place, width)
        if not 0 <= piece < len(sides) or used[piece]:
            yield f"{_name(x, y)} has no piece of its own."
            return
        used[piece] = True
        if turn not in (range(4) if rotate else (0,)):
            yield f"{_name(x, y)} is turned in a way that is not allowed."
        top, right, bottom, left = sides[piece]
        for _ in range(turn % 4):
            top, right, bottom, left = left, top, right, bottom
        if x > 0 and (left is None or left != last_right):
            yield f"{_name(x, y)} does not join the piece on its left."
        if y > 0 and (top is None or top != bottoms[x]):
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
