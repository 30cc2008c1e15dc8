"""Dhar's fire, and the searches for rank and gonality that light it over and over.

These are loops for `Loop`, which is why they share a file. See docs/internals/engine.md.
"""

from typing import Any, NamedTuple

import numpy as np

_OPEN, _BURNS, _HOLDS = range(3)


class Neighbours(NamedTuple):
    """The edges of vertex `v` are `starts[v]` to `starts[v + 1]` in the other two arrays."""

    starts: Any
    ends: Any
    counts: Any


class Fire(NamedTuple):
    fates: Any  # by vertex: whether it is taken to burn from the start, or to hold out
    room: Any  # by vertex: how many more chips it may get, given that it burnt before
    spare: Any  # by vertex: its chips less its burning edges, so below 0 once it burns
    order: Any  # the vertices as they caught fire
    origins: Any  # beside `order`: by which vertex the fire left those that burn from the start

    @staticmethod
    def on(size: int) -> "Fire":
        return Fire(*np.zeros((3, size), np.int64), *np.zeros((2, size + 1), np.uint32))


def spread(edges: Neighbours, empty: Any, source: int, fire: Fire, work: int) -> bool:
    """With no chips in its way, the fire reaches all that is joined to `source`, nearest first."""
    _burn(edges, empty, source, fire)
    return True


def take_all_ways(
    edges: Neighbours, chips: Any, owed: Any, taken: Any, fire: Fire, work: int
) -> bool:
    """Move on through all ways to take so many chips, until one leaves a debt that must stay.

    `chips` has no debt, and `owed` is what is still to be taken from it to make up `taken`.
    """
    size, vertex = len(chips), 0
    while work > 0:
        while vertex < size and not owed[vertex]:
            vertex += 1
        if vertex == size:
            first = 0
            while not taken[first]:
                first += 1
            if first == size - 1:
                return True
            count, taken[first] = taken[first], 0
            chips[first] += count
            taken[0] = owed[0] = count - 1
            taken[first + 1] += 1
            owed[first + 1], vertex = 1, 0
        elif chips[vertex] >= owed[vertex]:
            chips[vertex] -= owed[vertex]
            owed[vertex] = 0
        elif _burn(edges, chips, vertex, fire) == size:
            return True
        else:
            _fire_unburnt(edges, chips, fire)
        work -= size
    return False


def place_chips(
    edges: Neighbours, targets: Any, chips: Any, saved: Any, state: Any, fire: Fire, work: int
) -> bool:
    """Seek a divisor of rank 1, by degrees from `state[0]` up to the length of `saved`.

    Chips are placed only where they stop a fire. So the search takes a vertex in the fire's way,
    and tries first that it holds out, with the chips that this needs, and then that it burns.
    For each choice on the way, `saved` has three arrays and two variables to go on from.
    """
    degree, left, level, target = state
    fates, room, size, root = fire.fates, fire.room, len(chips), targets[0]
    while work > 0 and degree <= len(saved) and target < size:
        if level < 0:
            # Some such divisor is reduced at the root, so that only a set with the root can fire.
            for v in range(size):
                chips[v], fates[v], room[v] = v == root, _HOLDS * (v == root), degree
            left, level, target = degree - 1, 0, 0
        source = targets[target]
        if chips[source]:
            target += 1
            continue
        work -= size
        burnt = _burn(edges, chips, source, fire)
        last = fire.order[burnt - 1]
        if burnt < size and fates[last] != _HOLDS:
            _fire_unburnt(edges, chips, fire)
            continue
        chosen, need, safe = source, 1, 1  # with a chip on the source there is no fire
        if left and fates[source] == _BURNS and fates[last] != _BURNS:
            chosen = fire.origins[burnt - 1]
            need = safe = -chips[chosen]
            for link in range(edges.starts[chosen], edges.starts[chosen + 1]):
                need += edges.counts[link] * (fates[edges.ends[link]] == _BURNS)
                safe += edges.counts[link]
        if fates[chosen] != _BURNS and need <= min(left, room[chosen]):
            if fates[chosen] == _OPEN:
                for v in range(size):
                    saved[level, 0, v], saved[level, 1, v] = chips[v], fates[v]
                    saved[level, 2, v] = room[v]
                saved[level, 1, chosen] = _BURNS
                saved[level, 2, chosen] = min(room[chosen], safe - 1)
                saved[level, 3, 0], saved[level, 3, 1], level = left, target, level + 1
            chips[chosen], fates[chosen] = chips[chosen] + need, _HOLDS * (chosen != source)
            left, room[chosen] = left - need, room[chosen] - need
        elif left and fates[chosen] == _OPEN:
            fates[chosen] = _BURNS
        elif level:
            level -= 1
            for v in range(size):
                chips[v], fates[v] = saved[level, 0, v], saved[level, 1, v]
                room[v] = saved[level, 2, v]
            left, target = saved[level, 3, 0], saved[level, 3, 1]
        else:
            degree, level = degree + 1, -1
    for slot, value in enumerate((degree, left, level, target)):
        state[slot] = value
    return bool(degree > len(saved) or target == size)


def _burn(edges: Neighbours, chips: Any, source: int, fire: Fire) -> int:
    """How many vertices burn before the fire stops, or takes one that was to hold out."""
    (starts, ends, counts), (fates, _, spare, order, origins) = edges, fire
    order[0], burnt = source, 1
    for vertex in range(len(chips)):
        is_lit = (fates[vertex] == _BURNS) & (vertex != source)
        spare[vertex], order[burnt] = -1 if is_lit else chips[vertex], vertex
        burnt += is_lit
    spare[source], lit, turn = -1, burnt, 0
    while turn < burnt:
        vertex = order[turn]
        for link in range(starts[vertex], starts[vertex + 1]):
            end = ends[link]
            before = spare[end]
            spare[end] = before - counts[link]
            # These are written in any case, since a branch here would be hard to predict.
            order[burnt], origins[burnt] = end, end if turn < lit else origins[turn]
            catches = (before >= 0) & (before < counts[link])
            burnt += catches
            if catches & (fates[end] == _HOLDS):
                return int(burnt)
        turn += 1
    return int(burnt)


def _fire_unburnt(edges: Neighbours, chips: Any, fire: Fire) -> None:
    (starts, ends, counts), spare = edges, fire.spare
    for vertex in range(len(chips)):
        fire.fates[vertex] = _OPEN
        if 0 <= spare[vertex] < chips[vertex]:
            chips[vertex] = spare[vertex]
            for link in range(starts[vertex], starts[vertex + 1]):
                chips[ends[link]] += counts[link] * (spare[ends[link]] < 0)
