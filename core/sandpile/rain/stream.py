"""The avalanches of a run of rain, one after another, for scripts and the command line."""

import reprlib
from collections.abc import Iterator
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.avalanche import Avalanche, with_vertex
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, checked_board, describe
from core.sandpile.model.checks import whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.model.rules import BTW, RULES, checked_rule
from core.sandpile.pile import Sandpile, heap_of
from core.sandpile.rain.drops import ON_A_SINK, Drops, Rows
from core.sandpile.rain.steady import steady_pile
from core.sandpile.random_pile import Pile, RandomPile


def avalanche_batches(
    board: AnyBoard,
    drops: int,
    *,
    seed: int = 0,
    at: Any = None,
    model: str = BTW,
    start: object = None,
    in_full: bool = False,
    progress: Progress = no_progress,
) -> Iterator[Rows]:
    """What `avalanches` yields, as arrays of rows. The arguments are checked at once."""
    if isinstance(board, Graph) and at is not None:
        if board.number(at) >= board.width:
            raise SandsawError(f"{reprlib.repr(at)} {ON_A_SINK}")
        at = board.number(at), 0
    rule, waiting = checked_rule(model), part_of(progress, 0, 0)
    sequence = Drops(checked_board(board), seed, at, rule, in_full=in_full)
    count = whole_number(drops, "The number of drops")
    if start is None:
        pile = steady_pile(rule, board, seed, waiting)
    else:
        pile = _settled(start, rule, board, seed, waiting)
    return sequence.batches(sequence.ground(pile), 0, count, progress)


def avalanches(
    board: AnyBoard,
    drops: int,
    *,
    seed: int = 0,
    at: Any = None,
    model: str = BTW,
    start: object = None,
    progress: Progress = no_progress,
) -> Iterator[Avalanche]:
    """The avalanches of `drops` single grains, in constant memory.

    They fall on random cells, or all `at` one (x, y) or vertex. `model` is "btw", "manna" or
    "oslo". `start` is whatever `Sandpile` takes. Without it the pile is in the steady state, which
    for "btw" is `Sandpile.random(board=board, seed=seed, recurrent=True)`.

    >>> [drop.topplings for drop in avalanches(Board(1, 1), 4, start="1")]
    [0, 0, 1, 0]
    """
    batches = avalanche_batches(
        board, drops, seed=seed, at=at, model=model, start=start, progress=progress
    )
    rows = (row for batch in batches for row in batch[:, : len(Avalanche._fields)].tolist())
    return (with_vertex(Avalanche._make(row), board) for row in rows)


def _settled(start: object, rule: str, board: AnyBoard, seed: int, progress: Progress) -> Pile:
    if isinstance(start, Sandpile | Heap | RandomPile) and start.board != board:
        raise SandsawError(
            f"The starting pile lies on another board: it has a {describe(start.board)}, and the "
            f"rain a {describe(board)}."
        )
    if not isinstance(start, RandomPile):
        if rule == BTW:
            return Sandpile(start, board=board, progress=progress)
        start = RandomPile(rule, heap_of(start, board), seed)
    if start.rule != rule:
        raise SandsawError(f"The starting pile follows {RULES[start.rule]}, not the model {rule}.")
    return start.settled(progress)[0]
