"""The built-in rules in one compiled loop, which also measures each avalanche and keeps the sums.

It can pause anywhere, even in an avalanche, and all that it needs to go on is in the `SandTable`,
which can be pickled. Sums are added in the order of the drops, so pauses change no result.
"""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as index
from numpy.typing import NDArray

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.engine.paths import MEASURING_LOOP
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.bins import EDGES, SLOT_OF_SMALL
from core.sandpile.model.checks import Counts
from core.sandpile.model.dice import TURN_STEP, counters
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule, Ways, ways_of

COLUMNS = ("x", "y", "topplings", "area", "duration", "lost", "radius", "waves", "total")
"""Of a drop's row. `total` is the sum of all heights after it."""
QUANTITIES = ("topplings", "area", "duration", "radius", "waves")
"""Those of a `DropTotals`. Here `waves` stands for the topplings of each wave."""
POWERS = 4
WORK = 4_000_000
"""About how many topplings a call makes."""

_KERNELS = ("btw", "manna", "oslo")
_BTW, _MANNA, _OSLO = range(3)
_DROPS, _START, _END, _TOPPLINGS, _STEPS, _LOST_BEFORE, _GRAINS, _WORK = _SLOTS = range(8)
_PLAIN_STEPS, _PLAIN_DROPS = 200, 50  # in a call
_BINS = EDGES, SLOT_OF_SMALL
_SENTINEL = np.uint32(2**32 - 1)  # in the queue, after the cells of a step
_TURN_BACK = index(pow(int(TURN_STEP), -1, 2**64))  # turns a counter's steps into their number
_NEVER = -(2**40)  # an excess from which no cell gets back to 0

_SETTLE = Loop(lambda: _settle, inline=True)
_RAIN = Loop(lambda: _rain, inline=True)


Rows = NDArray[np.int64]


class DropTotals(NamedTuple):
    """Sums over the drops so far, as floats."""

    powers: Any  # [quantity, k]: of size ** k, for k from 0 to POWERS
    slots: Any  # [quantity, slot]: how many fell in each bin
    heights: Any  # [height]: how many cells had it, in all snapshots together
    grains: Any  # [0]: of the grains on the board after each drop, or of Oslo's slopes


class _Sand(NamedTuple):
    """By cell, and then one more for the sinks, whose excess gathers what is lost."""

    excess: Any  # its height less its limit, so that it topples from 0 up
    limits: Any
    counters: Any  # what its dice are mixed from, which steps on with each of its turns
    marks: Any  # whether it has toppled in this avalanche
    queue: Any  # two halves: one holds the cells of this step, and the other fills up
    flying: Any  # where the grains of this step go
    degree: Any  # as long as the ways from every cell if those are four, or else empty


class SandTable:
    """Sand under a rule, changed in place. Its board comes with each call, since that is large."""

    def __init__(
        self, rule: Rule, board: AnyBoard, heights: Counts, seed: int, turns: Counts | None
    ) -> None:
        size, ways = board.size, ways_of(rule, board)
        self._rule, self._seed = rule, seed
        turns = np.zeros(size, np.int64) if turns is None else turns.ravel()
        limits = rule.limits(board, np.arange(size), seed, turns).astype(np.int64)
        flying = min(len(ways.ends) + 2 * size, size * int(np.max(rule.threshold(board))))
        self.observed: dict[str, Counter[int]] = {name: Counter() for name in rule.observables}
        self._sand = _Sand(
            np.append(heights.astype(np.int64).ravel() - limits, 0),
            np.append(limits, 0),
            np.append(counters(seed, np.arange(size), turns), index(0)),
            np.zeros(size + 1, np.uint8),
            np.zeros(2 * (size + 1), np.uint32),
            np.zeros(flying, np.uint32),
            # A tuple's length is part of its type, so square grids get a loop of their own.
            (0,) * 4 if (np.diff(ways.starts) == 4).all() else (),
        )
        self._first_sum = int(self._sand.counters.sum())
        # Waves are another order of the same topplings, so they are made on a copy.
        self._twin = np.zeros(size + 1 if rule.has_waves else 1, np.int64)
        self._state = np.zeros(len(_SLOTS), np.int64)
        self.tally = DropTotals(
            np.zeros((len(QUANTITIES), POWERS + 1)),
            np.zeros((len(QUANTITIES), len(EDGES) + 1)),
            np.zeros(rule.share_count(board)),
            np.zeros(1),
        )
        self.add(np.zeros(0, np.intp))

    @property
    def heights(self) -> NDArray[np.int64]:
        return np.asarray(self._sand.excess[:-1] + self._sand.limits[:-1])

    @property
    def turns(self) -> NDArray[np.int64]:
        return self._turns(np.arange(len(self._sand.counters) - 1))

    @property
    def topplings(self) -> int:
        """Since it was made. Those that are made again for their waves count twice."""
        return (int(self._sand.counters.sum()) - self._first_sum) * int(_TURN_BACK) % 2**64

    @property
    def drops(self) -> int:
        """How many of `rain` have ended."""
        return int(self._state[_DROPS])

    @property
    def steps(self) -> int:
        """Of `settle`, since the last `add`."""
        return int(self._state[_STEPS])

    @property
    def is_stable(self) -> bool:
        return bool(self._state[_START] == self._state[_END])

    def add(self, cells: Counts) -> None:
        """A grain on each of `cells`, for `settle` to topple."""
        sand, state = self._sand, self._state
        np.add.at(sand.excess, cells, 1)
        unstable = np.flatnonzero(sand.excess[:-1] >= 0)
        sand.queue[: len(unstable)] = unstable
        state[_START], state[_END], state[_STEPS] = 0, len(unstable), 0
        self._note_heights()

    def settle(self, board: AnyBoard, progress: Progress, most_steps: int = 2**62) -> None:
        """Topple for a while, with nothing recorded."""
        if not self.is_stable:
            self._settle(board, progress, most_steps)
            self._note_heights()

    def rain(self, board: AnyBoard, rows: Rows, stride: int, progress: Progress) -> int:
        """Drop grains on stable sand for a while, and fill in the `COLUMNS` of their `rows`.

        Gives how many are done. The rest, of which the first may have begun, are for the next call.
        Every `stride` drops the tally gets a snapshot of the heights.
        """
        before = self.drops
        self._rain(board, rows, stride, progress)
        done = rows[: self.drops - before]
        for name, observable in self._rule.observables.items():
            values, counts = np.unique(observable.of(columns_of(done)), return_counts=True)
            self.observed[name].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        return len(done)

    def _settle(self, board: AnyBoard, progress: Progress, most_steps: int) -> None:
        _call(_SETTLE, progress, *self._arguments(board), most_steps)

    def _rain(self, board: AnyBoard, rows: Rows, stride: int, progress: Progress) -> None:
        more = self._twin, self.tally, _BINS, rows, board.shape[-1], stride
        _call(_RAIN, progress, *self._arguments(board), *more)

    def _arguments(self, board: AnyBoard) -> tuple[Any, ...]:
        self._state[_WORK] = WORK
        kernel, ways = _KERNELS.index(self._rule.name), ways_of(self._rule, board)
        return kernel, ways, self._sand, self._state

    def _turns(self, cells: Cells) -> NDArray[np.int64]:
        steps = self._sand.counters[cells] - counters(self._seed, cells, np.zeros_like(cells))
        return np.asarray(steps * _TURN_BACK, np.int64)

    def _note_heights(self) -> None:
        if self.is_stable:
            self._sand.marks[:], self._state[_GRAINS] = 0, self.heights.sum()
            self._twin[:] = self._sand.excess[: len(self._twin)]


class _PlainTable(SandTable):
    """The same for a rule that the loop does not know, by its own `step`."""

    def _settle(self, board: AnyBoard, progress: Progress, most_steps: int) -> None:
        heights = self.heights
        for _ in range(min(most_steps - self.steps, _PLAIN_STEPS)):
            if not self.is_stable:
                self._step(board, heights)

    def _rain(self, board: AnyBoard, rows: Rows, stride: int, progress: Progress) -> None:
        for row in rows[:_PLAIN_DROPS]:
            origin, topplings, lost = int(row[1] * board.shape[-1] + row[0]), 0, 0
            self.add(np.array([origin]))
            heights = self.heights
            while not self.is_stable:
                progress(0)
                topplings, lost = topplings + self._state[_END], lost + self._step(board, heights)
            area, radius = _survey(ways_of(self._rule, board), self._sand, origin)
            for quantity, size in enumerate((topplings, area, self.steps, radius)):
                _count(self.tally, _BINS, quantity, size)
            row[2:] = topplings, area, self.steps, lost, radius, 0, heights.sum()
            self.tally.grains[0] += row[-1]
            if self.drops % stride == 0:
                np.add.at(self.tally.heights, heights.clip(0, len(self.tally.heights) - 1), 1)
            self._state[_DROPS] += 1

    def _step(self, board: AnyBoard, heights: Counts) -> int:
        rule, sand, state = self._rule, self._sand, self._state
        cells = sand.queue[: state[_END]].astype(np.intp)
        turns = self._turns(cells)
        reached, lost = rule.step(board, heights, cells, self._seed, turns)
        sand.counters[cells] += TURN_STEP
        sand.marks[cells] = 1
        sand.limits[cells] = rule.limits(board, cells, self._seed, turns + 1)
        cells = np.union1d(cells, reached)
        sand.excess[cells] = heights[cells] - sand.limits[cells]
        cells = cells[sand.excess[cells] >= 0]
        sand.queue[: len(cells)], state[_END] = cells, len(cells)
        state[_STEPS] += 1
        return lost


def table_of(
    rule: Rule, board: AnyBoard, heights: Counts, seed: int = 0, turns: Counts | None = None
) -> SandTable:
    kind = SandTable if MEASURING_LOOP.serves(board, rule.name) else _PlainTable
    return kind(rule, board, heights, seed, turns)


def columns_of(rows: Rows) -> dict[str, Counts]:
    return dict(zip(COLUMNS, rows.T, strict=False))


def _call(loop: Loop, progress: Progress, *arguments: Any) -> None:
    """Always compiled: Python's integers do not wrap as the dice need."""
    for _ in loop.python_turns(*arguments, patience=0):
        progress(0)
    loop.compiled(*arguments)


def _settle(rule: int, ways: Ways, sand: _Sand, state: Any, most_steps: int) -> None:
    start, end, half = index(state[_START]), index(state[_END]), index(len(sand.queue) // 2)
    while start != end and state[_WORK] > 0 and state[_STEPS] < most_steps:
        state[_WORK] -= np.int64(end - start)
        state[_STEPS] += 1
        start, end = half - start, _step(rule, ways, sand, start, end, half - start)
    state[_START], state[_END] = start, end


def _rain(
    rule: int,
    ways: Ways,
    sand: _Sand,
    state: Any,
    twin: Any,
    tally: DropTotals,
    bins: Any,
    rows: Any,
    width: int,
    stride: int,
) -> None:
    excess, queue, sink = sand.excess, sand.queue, len(sand.excess) - 1
    start, end, half = index(state[_START]), index(state[_END]), index(len(queue) // 2)
    work = state[_WORK]
    for row in range(len(rows)):
        origin = rows[row, 1] * width + rows[row, 0]
        if start == end:
            excess[origin] += 1
            queue[0], start, end = origin, index(0), index(excess[origin] >= 0)
            excess[sink] = state[_TOPPLINGS] = state[_STEPS] = 0
            state[_LOST_BEFORE] = np.int64(sand.counters[sink - 1] * _TURN_BACK)
        topplings, steps = np.int64(0), 0
        while start != end and topplings < work:
            topplings += np.int64(end - start)
            steps += 1
            start, end = half - start, _step(rule, ways, sand, start, end, half - start)
        state[_TOPPLINGS] += topplings
        state[_STEPS] += steps
        if start != end:
            break
        waves = _waves(ways, sand, twin, origin, tally, bins) if rule == _BTW else 0
        area, radius = _survey(ways, sand, origin)
        sizes = state[_TOPPLINGS], area, state[_STEPS], radius
        for quantity in range(4):
            _count(tally, bins, quantity, sizes[quantity])
        lost = excess[sink]
        state[_GRAINS] += 1 - lost
        if rule == _OSLO:  # slope is lost at the wall, but grains at the other end
            lost = np.int64(sand.counters[sink - 1] * _TURN_BACK) - state[_LOST_BEFORE]
        rows[row, 2], rows[row, 3], rows[row, 4] = sizes[:3]
        rows[row, 5], rows[row, 6], rows[row, 7] = lost, radius, waves
        rows[row, 8] = state[_GRAINS]
        tally.grains[0] += state[_GRAINS]
        if state[_DROPS] % stride == 0:
            for cell in range(sink):
                height = excess[cell] + sand.limits[cell]
                tally.heights[index(min(height, len(tally.heights) - 1))] += 1
        state[_DROPS] += 1
        work -= topplings + 8
        if work <= 0:
            break
    state[_START], state[_END] = start, end


def _step(rule: int, ways: Ways, sand: _Sand, start: Any, end: Any, tail: Any) -> Any:
    """Topple the queue from `start` to `end`, and add the next step's cells from `tail` on.

    Grains take off in one pass and land in another, so that no cell waits for the one before.
    The queue keeps a cell only if its end moves past it, which spares a branch.
    """
    excess, limits, counters, marks, queue, flying, _ = sand
    count, one, two, half = index(0), index(1), index(2), index(32)
    if rule == _MANNA:
        # LLVM would unroll counted loops, and the branches that this adds cost more than it saves.
        queue[end] = _SENTINEL
        while queue[start + count] != _SENTINEL:
            cell = index(queue[start + count])
            (first, degree), bits = _ways_from(ways, sand, cell), _mixed(counters[cell])
            counters[cell] += TURN_STEP
            flying[two * count] = ways.ends[first + ((bits >> half) * degree >> half)]
            flying[two * count + one] = ways.ends[first + ((bits << half >> half) * degree >> half)]
            count += one
        count = index(0)
        while queue[start + count] != _SENTINEL:
            targets = flying[two * count], flying[two * count + one]
            tail = _give_two(sand, index(queue[start + count]), 2, targets, tail)
            count += one
    elif rule == _OSLO:
        for place in range(start, end):
            cell = index(queue[place])
            counters[cell] = counter = counters[cell] + TURN_STEP
            before, limit = limits[cell], 2 + np.int64(_mixed(counter) >> index(63))
            limits[cell], targets = limit, (ways.ends[two * cell], ways.ends[two * cell + one])
            tail = _give_two(sand, cell, 2 + limit - before, targets, tail)
    else:
        for place in range(start, end):
            queue[tail] = cell = index(queue[place])
            first, degree = _ways_from(ways, sand, cell)
            for way in range(degree):
                flying[count + way] = ways.ends[first + way]
            count += degree
            counters[cell] += TURN_STEP
            excess[cell] = left = excess[cell] - np.int64(degree)
            marks[cell], tail = 1, tail + index(left >= 0)
        for grain in range(count):
            queue[tail] = cell = index(flying[grain])
            excess[cell] = raised = excess[cell] + 1
            tail += index(raised == 0)
    return tail


def _ways_from(ways: Ways, sand: _Sand, cell: Any) -> tuple[Any, Any]:
    """The first, and how many."""
    if len(sand.degree) == 4:
        return cell * index(4), index(4)
    first = index(ways.starts[cell])
    return first, index(ways.starts[cell + index(1)]) - first


def _give_two(sand: _Sand, cell: Any, loss: int, targets: Any, tail: Any) -> Any:
    """Topple `cell` onto two others, and queue those of the three that topple next."""
    excess, queue, first, second = sand.excess, sand.queue, index(targets[0]), index(targets[1])
    sand.marks[cell] = 1
    excess[cell] = left = excess[cell] - loss
    excess[first] = first_excess = excess[first] + 1
    excess[second] = second_excess = excess[second] + 1
    queue[tail], tail = cell, tail + index(left >= 0)
    queue[tail], tail = first, tail + index(first_excess == 0)
    queue[tail] = second
    return tail + index(second_excess == 0)


def _mixed(bits: Any) -> Any:
    bits = (bits ^ bits >> index(30)) * index(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> index(27)) * index(0x94D049BB133111EB)
    return bits ^ bits >> index(31)


def _survey(ways: Ways, sand: _Sand, origin: int) -> tuple[int, int]:
    """The area and the radius, by a search through the marked cells, which clears the marks."""
    marks, queue = sand.marks, sand.queue
    queue[0], start, tail, radius = origin, index(0), index(marks[origin]), 0
    marks[origin] = 0
    while start != tail:
        end = tail
        for place in range(start, end):
            first, degree = _ways_from(ways, sand, index(queue[place]))
            for way in range(degree):
                queue[tail] = other = index(ways.ends[first + way])
                tail += index(marks[other])
                marks[other] = 0
        start, radius = end, radius + 1
    return int(np.int64(tail)), radius


def _waves(ways: Ways, sand: _Sand, excess: Any, origin: int, tally: DropTotals, bins: Any) -> int:
    """Make the drop again: the origin topples once, and waits until all else has settled."""
    twin = _Sand(excess, *sand[1:])
    half = index(len(sand.queue) // 2)
    excess[origin] += 1
    waves = 0
    while excess[origin] >= 0:
        excess[origin] += _NEVER
        sand.queue[0], start, end, size = origin, index(0), index(1), np.int64(0)
        while start != end:
            size += np.int64(end - start)
            start, end = half - start, _step(_BTW, ways, twin, start, end, half - start)
        excess[origin] -= _NEVER
        _count(tally, bins, 4, size)
        waves += 1
    return waves


def _count(tally: DropTotals, bins: Any, quantity: int, size: Any) -> None:
    edges, slot_of_small = bins
    slot = np.int64(slot_of_small[min(size, len(slot_of_small) - 1)])
    while edges[slot] <= size:
        slot += 1
    tally.slots[quantity, slot] += 1
    power = 1.0
    for exponent in range(POWERS + 1):
        tally.powers[quantity, exponent] += power
        power *= size
