"""What can be filmed: a cascade, a growing source, and the identity's harmonic dynamics."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.algebra.harmonics import checked_for_harmonics, harmonic_heights
from core.sandpile.engine.sources import Source
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.rule import Rule
from core.sandpile.piles.cascade import Cascade, playable_steps
from core.sandpile.piles.sand import Sand
from core.sandpile.rules import ORDINARY

_USUAL_GRAINS = 2**17


class Film(NamedTuple):
    """`frames` takes how many are wanted. A frame may change once the next is asked for."""

    board: AnyBoard
    frames: Callable[[int, Progress], Iterator[Counts]]
    steps: int | None = None  # if it has only so many changes to show
    rule: Rule = ORDINARY
    ground: int | None = None  # the height all round the board, if the table is endless


def cascade_film(cascade: Cascade, progress: Progress) -> Film:
    """This plays `cascade`, and leaves its cursor at the end. One too long to play is refused."""
    steps = playable_steps(cascade, progress)

    def frames(count: int, progress: Progress) -> Iterator[Counts]:
        for done in range(count):
            if count > steps:  # each step lasts as long as the next
                step = done * (steps + 1) // count
            else:
                step = round(steps * _time(done, count))
            cascade.seek(step, progress=part_of(progress, done / count, done / count))
            yield cascade.raw_heights

    return Film(cascade.board, frames, steps, cascade.stepper.chance.rule)


def source_film(source: Source, progress: Progress) -> Film:
    """Every frame is settled. The grains grow as the square of time, so the rim moves evenly."""
    board = source.board(progress)

    def frames(count: int, progress: Progress) -> Iterator[Counts]:
        grains = np.rint(source.grains * (np.arange(1, count + 1) / count) ** 2).astype(np.int64)
        return source.growth(board, grains.tolist(), progress)

    return Film(board, frames, ground=source.background)


def source_like(pile: Sand) -> tuple[Source, bool]:
    """The source that is most like a pile, and whether the pile seems to be just that."""
    board, heights = pile.board, pile.raw_heights
    if not isinstance(board, Board):
        return Source(_USUAL_GRAINS), False
    ground = int(heights[0, 0])
    with suppress(SandsawError):
        source = Source(pile.grains - ground * board.size, ground, board.neighbours).checked()
        rim = np.r_[heights[0], heights[:, 0]]
        if (
            source.grains
            and board.sinks is None
            and rim.min() >= ground
            and np.array_equal(heights, heights[::-1])
        ):
            return source, 0 <= board.width - source.least_side <= 0.1 * board.width + 4
    return Source(_USUAL_GRAINS, 0, board.neighbours), False


def harmonic_film(board: AnyBoard, name: str) -> Film:
    """It starts at the identity. One period of a quadratic field loops."""
    grid = checked_for_harmonics(board)
    return Film(grid, partial(_harmonic_frames, grid, name))


def _harmonic_frames(board: Board, name: str, count: int, progress: Progress) -> Iterator[Counts]:
    # A cubic field slides the pattern right across in a small part of its period.
    span = Fraction(1, board.width) if "3" in name else 1
    for done in range(count):
        share = part_of(progress, done / count, (done + 1) / count)
        yield harmonic_heights(board, name, span * Fraction(done, count), share)


def _time(done: int, count: int) -> float:
    return done / (count - 1) if count > 1 else 1
