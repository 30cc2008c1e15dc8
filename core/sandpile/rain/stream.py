"""The avalanches of a run of rain, one after another, for scripts and the command line."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.engine.measuring import Rows
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.checks import whole_number
from core.sandpile.model.rule import Rule
from core.sandpile.piles.avalanche import Avalanche
from core.sandpile.piles.pile import settled
from core.sandpile.piles.sand import Chance, Sand, sand_of
from core.sandpile.rain.drops import Drops, cells_of
from core.sandpile.rain.warm_up import steady_pile
from core.sandpile.rules import rule_named


def avalanche_batches(
    board: AnyBoard,
    drops: int,
    *,
    seed: int = 0,
    at: Any = None,
    model: str = "btw",
    start: object = None,
    in_full: bool = False,
    progress: Progress = no_progress,
) -> Iterator[Rows]:
    """What `avalanches` yields, as arrays of rows. The arguments are checked at once."""
    rule, board, waiting = rule_named(model), checked_board(board), part_of(progress, 0, 0)
    address = tuple(at) if isinstance(at, list | np.ndarray) else at
    cell = None if at is None else board.number(address)
    sequence = Drops(board, seed, cell, rule, in_full=in_full)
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
    model: str = "btw",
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
    return (
        Avalanche(*board.place(cell), *figures)
        for batch in batches
        for cell, *figures in np.c_[cells_of(batch, board), batch[:, 2:6]].tolist()
    )


def _settled(start: object, rule: Rule, board: AnyBoard, seed: int, progress: Progress) -> Sand:
    if isinstance(start, Sand) and start.board != board:
        raise SandsawError(
            f"The starting pile lies on another board: it has a {start.board.description}, and the "
            f"rain a {board.description}."
        )
    sand = sand_of(start, board)
    if sand.rule.has_group and not rule.has_group:  # bare heights take the rule of the rain
        sand = Sand(sand.raw_heights, board, Chance(rule, seed))
    if sand.rule != rule:
        raise SandsawError(f"The starting pile follows {sand.rule.title}, not {rule.title}.")
    return settled(sand, progress)
