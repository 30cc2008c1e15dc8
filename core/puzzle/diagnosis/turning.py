"""Turns the pieces of a set with unique IDs the same way up, so that it can be diagnosed."""

from collections import Counter, defaultdict
from operator import add, mul

from core.puzzle.diagnosis.report import Case
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.sides import NOT_IDS, Side, Sides, turned

_TELLING_JOINS = 6  # so many joins without a turn show that the set lies upright

_Turns = dict[int, int]
"""The clockwise quarter turns of some pieces."""


def set_upright(case: Case) -> Case:
    """The case with its pieces turned. Of pieces that join up, as few as possible turn."""
    sides, track = case.ids, case.track
    firsts: dict[frozenset[Sides], int] = {}
    twins = [
        firsts.setdefault(frozenset(turned(own, turns) for turns in range(4)), piece)
        for piece, own in track(enumerate(sides))
    ]
    uses: dict[Side, list[tuple[int, int]]] = defaultdict(list)
    for piece in track(firsts.values()):
        for side, value in enumerate(sides[piece]):
            if value not in NOT_IDS:
                uses[_motif(case, value)].append((piece, side))
    groups: list[_Turns] = []
    grouped: set[int] = set()
    for start in firsts.values():
        if start not in grouped:
            groups.append(_spread(case, start, uses))
            grouped.update(groups[-1])
    if len(grouped) - len(groups) >= _TELLING_JOINS and not any(any(g.values()) for g in groups):
        turns = dict.fromkeys(grouped, 0)
    else:
        turns = _aligned(case, sorted(groups, key=len, reverse=True))
    for piece, twin in track(enumerate(twins)):
        if twin != piece:  # a copy lies the same way as its first
            wanted = turned(sides[twin], turns[twin])
            turns[piece] = next(n for n in range(4) if turned(sides[piece], n) == wanted)
    return Case(case.pieces, track, [turns[piece] for piece in range(len(sides))])


def _motif(case: Case, side: Side) -> Side:
    joining = case.pieces.joining
    return side if joining is EQUAL else joining.motif(side)


def _spread(case: Case, start: int, uses: dict[Side, list[tuple[int, int]]]) -> _Turns:
    group, queue = {start: 0}, [start]
    for piece in case.track(queue):
        for side, value in enumerate(case.ids[piece]):
            ends = uses.get(_motif(case, value), [])
            for other, its_side in ends if len(ends) == 2 else ():
                if other not in group:
                    group[other] = (side + group[piece] + 2 - its_side) % 4
                    queue.append(other)
    return group


def _aligned(case: Case, groups: list[_Turns]) -> _Turns:
    """Turns each group as a whole, so that its borders best complete those before it.

    No ID joins the parts of a puzzle that a fault has split, so only borders tell how they lie.
    """
    turns: _Turns = {}
    so_far = [0] * 4
    for group in groups:
        borders = [0] * 4
        for piece, turn in case.track(group.items()):
            for side, value in enumerate(case.sides[piece]):
                borders[(side + turn) % 4] += value is None
        upright = Counter(-turn % 4 for turn in group.values())
        ways = {extra: [borders[side - extra] for side in range(4)] for extra in range(4)}
        *_, best = min((_misfit(so_far, way), -upright[n], n) for n, way in ways.items())
        turns.update((piece, (turn + best) % 4) for piece, turn in group.items())
        so_far = list(map(add, so_far, ways[best]))
    return turns


def _misfit(borders: list[int], more: list[int]) -> tuple[int, int]:
    """Opposite rims should come out equally long; after that, long rims should run on."""
    top, right, bottom, left = map(add, borders, more)
    return abs(top - bottom) + abs(left - right), -sum(map(mul, borders, more))
