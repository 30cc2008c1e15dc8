"""Marks the avalanche that a drop on the cell pointed at would start."""

from core.base.progress import Progress
from core.sandpile.model import Mask
from core.sandpile.piles import cascade_of_drop
from core.sandpile.workspace import Totals
from core.session import LatestJob
from gui.sandpile.control.stage import Stage
from gui.sandpile.control.status import Status
from gui.widgets.fields import CountBox
from gui.widgets.makers import make_action


class Preview:
    def __init__(self, stage: Stage, grains: CountBox, status: Status) -> None:
        self._session, self._grid, self._playback = stage.session, stage.grid, stage.playback
        self._stage, self._grains, self._status = stage, grains, status
        self._asked: tuple[object, ...] | None = None
        self._job = LatestJob(stage.session.runner, lambda _: self._show())
        self.action = make_action(stage, "Preview &Avalanches", self._ask, "A", checkable=True)
        for signal in (stage.grid.pointed, stage.playback.moved, grains.valueChanged):
            signal.connect(lambda *_: self._ask())

    def _ask(self) -> None:
        session, grid = self._session, self._grid
        at_rest = session.is_idle and self._playback.at_end and not (grid.draws or grid.tool)
        cell = grid.pointed_cell if self.action.isChecked() and at_rest else None
        pile, grains = session.pile, self._grains.count
        if (asked := None if cell is None else (cell, grains, session.state)) == self._asked:
            return
        self._asked = asked
        self._job.cancel()
        if cell is None or cell >= pile.board.size:
            self._show()
            return

        def work(progress: Progress) -> tuple[Mask, Totals]:
            """Under a random rule the dice are fixed, so this is what will happen."""
            cascade = cascade_of_drop(pile, cell, grains)
            end = cascade.outcome(progress=progress)
            return end.odometer > 0, Totals(end.topplings, end.duration, end.lost)

        self._status.preview(None)
        self._job.start(work, lambda found: self._show(*found))

    def _show(self, toppled: Mask | None = None, avalanche: Totals | None = None) -> None:
        self._stage.mark(toppled)
        self._status.preview(avalanche)
