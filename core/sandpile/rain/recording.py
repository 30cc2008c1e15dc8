"""Rain on a pile, with its statistics. It keeps no rows: the seed can make them again."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.avalanche import Avalanche
from core.sandpile.cascade import Cascade
from core.sandpile.engine.rain_loop import MOST_DROPS
from core.sandpile.model.checks import whole_number
from core.sandpile.pile import Sandpile, checked_pile, settled_pile
from core.sandpile.rain.drops import Drops, Place, Rows
from core.sandpile.rain.statistics import TOPPLINGS, Statistics

_NO_ROWS = np.zeros((0, len(Avalanche._fields)), np.int64)


class _Extra(NamedTuple):
    """Grains added by hand after `drops` drops of rain."""

    drops: int
    x: int
    y: int
    grains: int


class _Moment(NamedTuple):
    """The pile after `drops` drops of rain and `extras` additions by hand."""

    pile: Sandpile
    drops: int
    extras: int


@dataclass(frozen=True)
class _State:
    """`first_recurrent` is where recording began. `largest` follows its moment by so many drops."""

    pile: Sandpile
    statistics: Statistics
    first_recurrent: _Moment | None = None
    largest: tuple[_Moment, int] | None = None


class Rain:
    """Single grains falling on random live cells of a pile, or all `at` one.

    One thread at a time may `run` and `add`; any may read. A cancelled call changes nothing.
    """

    def __init__(self, pile: Sandpile, *, seed: int = 0, at: Place | None = None) -> None:
        self._drops = Drops(checked_pile(pile).board, seed, at)
        self._state = _State(pile, Statistics.starting_at(pile))
        self._extras: list[_Extra] = []

    @property
    def pile(self) -> Sandpile:
        return self._state.pile

    @property
    def statistics(self) -> Statistics:
        return self._state.statistics

    @property
    def next_place(self) -> Place:
        x, y = self._drops.rows(self.statistics.drops, 1)[0, :2].tolist()
        return x, y

    def run(
        self, drops: int, *, seconds: float | None = None, progress: Progress = no_progress
    ) -> Rows:
        """Let `drops` grains fall, or fewer if `seconds` pass first, and return their rows."""
        drops = whole_number(drops, "The number of drops")
        deadline = math.inf if seconds is None else time.perf_counter() + seconds
        state, made, done = self._state, [_NO_ROWS], 0
        while done < drops and (done == 0 or time.perf_counter() < deadline):
            count = min(MOST_DROPS, drops - done)
            stage = part_of(progress, done / drops, (done + count) / drops)
            state, rows = self._batch(state, count, deadline, stage)
            made.append(rows)
            done += len(rows)
        self._state = state
        return np.concatenate(made)

    def add(self, x: int, y: int, grains: int = 1, *, progress: Progress = no_progress) -> None:
        """Drop grains by hand. They change the pile, but their avalanche is not recorded."""
        pile = self.pile.drop(*self.pile.board.address(x, y), grains, progress=progress)
        self._extras.append(_Extra(self.statistics.drops, x, y, grains))
        self._state = replace(self._state, pile=pile)

    def replay_largest(self, *, progress: Progress = no_progress) -> Cascade:
        """The cascade of the recorded drop with the most topplings."""
        state = self._state
        if state.largest is None or state.statistics.largest is None:
            raise SandsawError("No avalanche has been recorded yet.")
        before = self._later(*state.largest, progress)
        return Cascade.of_drop(before, *before.board.address(*state.statistics.largest[:2]))

    def recorded_rows(self, *, progress: Progress = no_progress) -> Iterator[Rows]:
        """The row of every drop recorded so far, made again in batches."""
        state = self._state
        if state.first_recurrent is None:
            return iter(())
        start, end = state.first_recurrent, state.statistics.drops
        extras = [extra for extra in self._extras[start.extras :] if extra.drops < end]
        return self._again(start, extras, end, progress)

    def _batch(
        self, state: _State, count: int, deadline: float, progress: Progress
    ) -> tuple[_State, Rows]:
        start = _Moment(state.pile, state.statistics.drops, len(self._extras))
        heights, rows = start.pile.heights.copy(), self._drops.rows(start.drops, count)
        for done in self._drops.make(heights, rows, progress):
            progress(done / count)
            if time.perf_counter() >= deadline:
                break
        pile, rows = settled_pile(heights, start.pile.board), rows[:done]
        first = state.first_recurrent
        if first is None:
            first = self._first_recurrent(start, pile, done, part_of(progress, 1, 1))
        left_out = done if first is None else max(first.drops - start.drops, 0)
        statistics = state.statistics.after(rows, left_out=left_out, grains=start.pile.grains)
        largest = state.largest
        if statistics.largest is not state.statistics.largest:
            largest = start, left_out + int(rows[left_out:, TOPPLINGS].argmax())
        return _State(pile, statistics, first, largest), rows

    def _first_recurrent(
        self, start: _Moment, end: Sandpile, drops: int, progress: Progress
    ) -> _Moment | None:
        """A recurrent pile stays so, which lets a bisection find the very drop."""
        if start.pile.is_recurrent(progress=progress):
            return start
        if not end.is_recurrent(progress=progress):
            return None
        found = _Moment(end, start.drops + drops, start.extras)
        while (half := (found.drops - start.drops) // 2) > 0:
            middle = _Moment(self._later(start, half, progress), start.drops + half, start.extras)
            if middle.pile.is_recurrent(progress=progress):
                found = middle
            else:
                start = middle
        return found

    def _later(self, start: _Moment, drops: int, progress: Progress) -> Sandpile:
        heights = start.pile.heights.copy()
        for _ in self._drops.batches(heights, start.drops, start.drops + drops, progress):
            pass
        return settled_pile(heights, start.pile.board)

    def _again(
        self, start: _Moment, extras: list[_Extra], end: int, progress: Progress
    ) -> Iterator[Rows]:
        pile, done, total = start.pile, start.drops, max(end - start.drops, 1)
        for extra in [*extras, _Extra(end, 0, 0, grains=0)]:
            before, after = (done - start.drops) / total, (extra.drops - start.drops) / total
            heights = pile.heights.copy()
            yield from self._drops.batches(
                heights, done, extra.drops, part_of(progress, before, after)
            )
            pile = settled_pile(heights, pile.board).drop(
                *pile.board.address(extra.x, extra.y),
                extra.grains,
                progress=part_of(progress, after, after),
            )
            done = extra.drops
