"""Carrying out a design on any executor.

All replicas of a size pass the same stages, and the result is that of the last stage which all have
passed. So a stopped experiment is exactly the one that its smaller number of drops would have been.
"""

from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import nullcontext
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.engine.measuring import WORK
from core.sandpile.experiment.design import USUAL_REPLICAS, Design, checked_design
from core.sandpile.experiment.estimates import Measured, result_of
from core.sandpile.experiment.executors import own_threads
from core.sandpile.experiment.replica import Replica, Sums, advance, built_board, seed_of, sums_of
from core.sandpile.experiment.result import Result

_MOST_WORK = 10 * WORK  # in a task: a few tenths of a second
_DROP_WORK = 10  # what a drop costs besides its topplings
_POLL_SECONDS = 0.05


class _Task(NamedTuple):
    place: int  # of its size
    number: int  # of its replica
    stage: int  # the drops of all the size's replicas together, once each has passed it


def experiment(
    sizes: Iterable[int],
    drops: int | Iterable[int],
    *,
    model: str = "btw",
    board: str | None = None,
    seed: int = 0,
    replicas: int = USUAL_REPLICAS,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> Result:
    """Rain on a model at several sizes, and find how its avalanches scale.

    `drops` are per size. `model` is "btw", "manna" or "oslo", and `board` a name with no size.
    The work goes to `executor`, or else to all cores. The result is the same wherever it is run.

    >>> experiment([8, 16], 2000, model="oslo").runs[1].exact_mean_topplings
    16.0
    """
    if not isinstance(executor, Executor | None):
        raise SandsawError("The executor must be a concurrent.futures.Executor.")
    running = Experiment(checked_design(sizes, drops, model, board, seed, replicas))
    running.run(executor, progress)
    return running.result()


class Experiment:
    """One thread calls `run`. Any may ask for the `result` so far, also after a cancelled run."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.stages = 0  # passed so far
        self._measured: dict[int, Measured] = {}
        self._means: list[float | None] = []

    def result(self) -> Result:
        return result_of(self.design, [each for _, each in sorted(self._measured.copy().items())])

    def run(self, executor: Executor | None, progress: Progress) -> None:
        design, waiting = self.design, part_of(progress, 0, 0)
        for size in design.sizes:
            waiting(0)
            board = built_board(design.board, size)
            self._means.append(design.rule.mean_topplings(board, None, waiting))
        tasks: dict[Future[Replica], _Task] = {}
        with own_threads() if executor is None else nullcontext(executor) as pool:
            try:
                self._gather(pool, tasks, progress)
            finally:
                for future in tasks:
                    future.cancel()

    def _gather(
        self, pool: Executor, tasks: dict[Future[Replica], _Task], progress: Progress
    ) -> None:
        arrived: dict[tuple[int, int], dict[int, Sums]] = defaultdict(dict)

        def submit(task: _Task, replica: Replica) -> None:
            tasks[pool.submit(advance, replica, self._share(task), _MOST_WORK)] = task

        for place in range(len(self.design.sizes)):
            for number in range(self._replicas(place)):
                submit(_Task(place, number, self._next_stage(place, 0)), self._new(place, number))
        while tasks:
            progress(self._share_done())
            for future in wait(tasks, _POLL_SECONDS, FIRST_COMPLETED).done:
                task, replica = tasks.pop(future), future.result()
                place, number, stage = task
                if replica.sand is None or not replica.has_made(self._share(task)):
                    submit(task, replica)
                    continue
                arrived[place, stage][number] = sums_of(replica.sand)
                if len(arrived[place, stage]) == self._replicas(place):
                    self._pass(place, stage, arrived.pop((place, stage)))
                if stage < self.design.drops[place]:
                    submit(task._replace(stage=self._next_stage(place, stage)), replica)

    def _pass(self, place: int, stage: int, arrived: dict[int, Sums]) -> None:
        size = self.design.sizes[place]
        sums = [arrived[number] for number in sorted(arrived)]
        cells = built_board(self.design.board, size).cell_count
        self._measured[place] = Measured(size, cells, stage, self._means[place], sums)
        self.stages += 1

    def _new(self, place: int, number: int) -> Replica:
        design, size = self.design, self.design.sizes[place]
        # Snapshots cost a few hundredths of the time. An odd gap beats with no parity.
        cells = built_board(design.board, size).cell_count
        stride = int(8 * max(cells - 16, 0) / self._cost(place)) | 1
        return Replica(design.rule, design.board, size, seed_of(design.seed, size, number), stride)

    def _cost(self, place: int) -> float:
        """Of a drop. Where the rule knows no mean, the size is a fair guess at it."""
        return (self._means[place] or self.design.sizes[place]) + _DROP_WORK

    def _replicas(self, place: int) -> int:
        return min(self.design.replicas, self.design.drops[place])

    def _share(self, task: _Task) -> int:
        return -((task.number - task.stage) // self._replicas(task.place))

    def _next_stage(self, place: int, stage: int) -> int:
        """Stages are short at first, so that every size soon has something to show."""
        cost, replicas = self._cost(place), self._replicas(place)
        each = min(max(stage / replicas / 2, WORK / 4 / cost), 0.7 * _MOST_WORK / cost)
        return min(stage + replicas * max(int(each), 1), self.design.drops[place])

    def _share_done(self) -> float:
        done = sum(self._cost(place) * each.drops for place, each in self._measured.items())
        whole = sum(self._cost(place) * drops for place, drops in enumerate(self.design.drops))
        return done / whole
