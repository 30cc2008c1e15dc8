"""The dollar game a move at a time: a hint, and the way to the reduced form."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.boards.data import Vertex
from core.sandpile.chips.divisor import Divisor


class Move(NamedTuple):
    """`vertices` do the same thing together. A "burn" has all that are alight so far."""

    action: Literal["borrow", "burn", "fire"]
    vertices: tuple[Vertex, ...]
    times: int
    after: Divisor


def hint(divisor: Divisor, progress: Progress = no_progress) -> Move | None:
    """A move towards a win, or None if the game is won or cannot be.

    A vertex in debt has to borrow in every win by borrowing alone, so no such move is wasted.
    """
    if divisor.is_effective or not divisor.is_winnable(progress=progress):
        return None
    debtor = divisor.network.names[divisor.chips.argmin()]
    return Move("borrow", (debtor,), 1, divisor.borrow(debtor))


def reduction(divisor: Divisor, at: Any = None) -> Iterator[Move]:
    """The moves to `divisor.reduced(at)`. They are made on demand, since there can be very many.

    The other vertices borrow until they have no debt. Then a fire spreads from `at`, round by
    round, and what it leaves unburnt fires, until a fire burns everything.
    """
    network = divisor.network
    network.check()
    root = network.root if at is None else divisor.graph.number(at)
    others = np.arange(network.size) != root

    def named(mask: Any) -> tuple[Vertex, ...]:
        return tuple(network.names[number] for number in np.flatnonzero(mask))

    while (debts := divisor.chips * others).min() < 0:
        debtor = debts.argmin()
        times = -(debts[debtor] // int(network.degrees[debtor]))
        divisor = divisor.borrow(network.names[debtor], times=times)
        yield Move("borrow", (network.names[debtor],), times, divisor)
    while True:
        burnt = caught = ~others
        while caught.any():
            yield Move("burn", named(burnt := burnt | caught), 1, divisor)
            heat = network.received(burnt.astype(np.int64))
            caught = ~burnt & (heat > divisor.chips)
        if burnt.all():
            return
        rim = ~burnt & (heat > 0)
        times = (divisor.chips[rim] // heat[rim]).min()
        divisor = divisor.fire(*named(~burnt), times=times)
        yield Move("fire", named(~burnt), times, divisor)
