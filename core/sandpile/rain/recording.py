"""Rain on a pile, with its statistics. It keeps no rows: the seed can make them again."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.engine.measuring import Rows
from core.sandpile.engine.rain_loop import MOST_DROPS
from core.sandpile.model.checks import whole_number
from core.sandpile.piles.cascade import Cascade, cascade_of_drop
from core.sandpile.piles.pile import after_drop
from core.sandpile.piles.sand import Sand
from core.sandpile.rain.drops import Drops, cells_of
from core.sandpile.rain.statistics import TOPPLINGS, Statistics


class Extra(NamedTuple):
    """Grains added by hand after `drops` drops of rain."""

    drops: int
    cell: int
    grains: int


class Record(NamedTuple):
    """What rain has found, and all that is needed to repeat it."""

    start: Sand
    seed: int
    at: int | None
    extras: tuple[Extra, ...]
    statistics: Statistics


class _Moment(NamedTuple):
    """The pile after `drops` drops of rain and `extras` additions by hand."""

    pile: Sand
    drops: int
    extras: int


@dataclass(frozen=True)
class _State:
    """`first_recorded` is where recording began. `largest` follows its moment by so many drops."""

    pile: Sand
    statistics: Statistics
    first_recorded: _Moment | None = None
    largest: tuple[_Moment, int] | None = None


class Rain:
    """Single grains falling on random live cells of a pile, or all `at` one.

    One thread at a time may `run` and `add`; any may read. A cancelled call changes nothing.
    A shallow copy keeps the record as it stands.
    """

    def __init__(self, pile: Sand, *, seed: int = 0, at: int | None = None) -> None:
        self._start, self._seed = pile, seed
        self._drops = Drops(pile.board, seed, at, pile.rule)
        self._state = _State(pile, Statistics.starting_at(pile))
        self._extras: tuple[Extra, ...] = ()

    @property
    def pile(self) -> Sand:
        return self._state.pile

    @property
    def statistics(self) -> Statistics:
        return self._state.statistics

    @property
    def record(self) -> Record:
        return Record(self._start, self._seed, self._drops.at, self._extras, self.statistics)

    @property
    def next_cell(self) -> int:
        return int(cells_of(self._drops.rows(self.statistics.drops, 1), self._start.board)[0])

    def run(
        self, drops: int, *, seconds: float | None = None, progress: Progress = no_progress
    ) -> Rows:
        """Let `drops` grains fall, or fewer if `seconds` pass first, and return their rows."""
        drops = whole_number(drops, "The number of drops")
        deadline = math.inf if seconds is None else time.perf_counter() + seconds
        state, made, done = self._state, [self._drops.rows(0, 0)], 0
        while done < drops and (done == 0 or time.perf_counter() < deadline):
            count = min(MOST_DROPS, drops - done, state.statistics.drops_to_snapshot)
            stage = part_of(progress, done / drops, (done + count) / drops)
            state, rows = self._batch(state, count, deadline, stage)
            made.append(rows)
            done += len(rows)
        self._state = state
        return np.concatenate(made)

    def add(self, cell: int, grains: int = 1, *, progress: Progress = no_progress) -> None:
        """Drop grains by hand. They change the pile, but their avalanche is not recorded."""
        pile = after_drop(self.pile, cell, grains, progress)
        self._extras += (Extra(self.statistics.drops, cell, grains),)
        self._state = replace(self._state, pile=pile)

    def replay_largest(self, *, progress: Progress = no_progress) -> Cascade:
        """The cascade of the recorded drop with the most topplings."""
        state = self._state
        if state.largest is None or state.statistics.largest is None:
            raise SandsawError("No avalanche has been recorded yet.")
        before = self._later(*state.largest, progress)
        x, y = state.statistics.largest[:2]
        return cascade_of_drop(before, y * before.board.shape[-1] + x)

    def recorded_rows(self, *, progress: Progress = no_progress) -> Iterator[Rows]:
        """The row of every drop recorded so far, made again in batches."""
        state = self._state
        if state.first_recorded is None:
            return iter(())
        start, end = state.first_recorded, state.statistics.drops
        extras = [extra for extra in self._extras[start.extras :] if extra.drops < end]
        return self._again(start, extras, end, progress)

    def _batch(
        self, state: _State, count: int, deadline: float, progress: Progress
    ) -> tuple[_State, Rows]:
        start = _Moment(state.pile, state.statistics.drops, len(self._extras))
        ground, rows = self._drops.ground(start.pile), self._drops.rows(start.drops, count)
        for done in self._drops.make(ground, rows, progress):
            progress(done / count)
            if time.perf_counter() >= deadline:
                break
        pile, rows = ground.pile(), rows[:done]
        first, statistics, waiting = state.first_recorded, state.statistics, part_of(progress, 1, 1)
        if statistics.warm_up is None and (ready := self._first_ready(start, pile, done, waiting)):
            more = pile.rule.drops_to_forget(pile.board, ready.pile.grains, self._drops.at)
            statistics = replace(statistics, warm_up=ready.drops + more)
        left_out = done if (left := statistics.warm_up_left) is None else min(left, done)
        if first is None and left_out < done:
            typical = self._later(start, left_out, waiting)
            first = _Moment(typical, start.drops + left_out, start.extras)
        statistics = statistics.after(rows, start.pile.grains, pile, left_out=left_out)
        largest = state.largest
        if statistics.largest is not state.statistics.largest:
            largest = start, left_out + int(rows[left_out:, TOPPLINGS].argmax())
        return _State(pile, statistics, first, largest), rows

    def _first_ready(
        self, start: _Moment, end: Sand, drops: int, progress: Progress
    ) -> _Moment | None:
        """A pile that is ready stays so, which lets a bisection find the very drop."""
        if _is_ready(start.pile, progress):
            return start
        if not _is_ready(end, progress):
            return None
        found = _Moment(end, start.drops + drops, start.extras)
        while (half := (found.drops - start.drops) // 2) > 0:
            middle = _Moment(self._later(start, half, progress), start.drops + half, start.extras)
            if _is_ready(middle.pile, progress):
                found = middle
            else:
                start = middle
        return found

    def _later(self, start: _Moment, drops: int, progress: Progress) -> Sand:
        ground = self._drops.ground(start.pile)
        for _ in self._drops.batches(ground, start.drops, start.drops + drops, progress):
            pass
        return ground.pile()

    def _again(
        self, start: _Moment, extras: list[Extra], end: int, progress: Progress
    ) -> Iterator[Rows]:
        pile, done, total = start.pile, start.drops, max(end - start.drops, 1)
        for extra in [*extras, Extra(end, 0, grains=0)]:
            before, after = (done - start.drops) / total, (extra.drops - start.drops) / total
            ground = self._drops.ground(pile)
            yield from self._drops.batches(
                ground, done, extra.drops, part_of(progress, before, after)
            )
            pile = after_drop(ground.pile(), *extra[1:], part_of(progress, after, after))
            done = extra.drops


def _is_ready(pile: Sand, progress: Progress) -> bool:
    return pile.rule.is_ready(pile.board, pile.raw_heights, pile.turns, progress)
