"""Turns the pieces of a set with unique IDs the same way up, so that it can be diagnosed."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from core.puzzle.diagnosis.pace import Pace
from core.puzzle.pieces import ABSENT, Side, Sides
from core.puzzle.search.sides import turned


def upright_turns(sides: Sequence[Sides], pace: Pace) -> list[int]:
    """Each piece's clockwise quarter turns. Of pieces that join up, as few as possible turn."""
    firsts: dict[frozenset[Sides], int] = {}
    twins = [
        firsts.setdefault(frozenset(turned(own, turns) for turns in range(4)), piece)
        for piece, own in pace(enumerate(sides))
    ]
    uses: dict[Side, list[tuple[int, int]]] = defaultdict(list)
    for piece in pace(firsts.values()):
        for side, value in enumerate(sides[piece]):
            if value is not None and value is not ABSENT:
                uses[value].append((piece, side))
    turns: dict[int, int] = {}
    for start in firsts.values():
        if start not in turns:
            group = _spread(start, sides, uses, pace)
            usual = Counter(group.values()).most_common(1)[0][0]
            turns.update((piece, (turn - usual) % 4) for piece, turn in group.items())
    return [
        turns[piece] if twin == piece else _turns_to(sides[piece], turned(sides[twin], turns[twin]))
        for piece, twin in pace(enumerate(twins))
    ]


def _spread(
    start: int, sides: Sequence[Sides], uses: dict[Side, list[tuple[int, int]]], pace: Pace
) -> dict[int, int]:
    group, queue = {start: 0}, [start]
    for piece in pace(queue):
        for side, value in enumerate(sides[piece]):
            ends = uses.get(value, [])
            for other, its_side in ends if len(ends) == 2 else ():
                if other not in group:
                    group[other] = (side + group[piece] + 2 - its_side) % 4
                    queue.append(other)
    return group


def _turns_to(own: Sides, wanted: Sides) -> int:
    return next(turns for turns in range(4) if turned(own, turns) == wanted)
