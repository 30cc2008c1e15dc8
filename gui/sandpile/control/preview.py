"""Marks the avalanche that a drop on the cell pointed at would start."""

from core.base.progress import Progress
from core.sandpile.avalanche import Avalanche, trace
from core.sandpile.model.board import Mask
from core.sandpile.random_cascade import cascade_of_drop
from core.sandpile.random_pile import RandomPile
from core.session import LatestJob
from gui.sandpile.control.context import Context
from gui.sandpile.control.status import Status
from gui.widgets.fields import CountBox
from gui.widgets.makers import make_action


class Preview:
    def __init__(self, context: Context, grains: CountBox, status: Status) -> None:
        self._session, self._grid, self._playback = context.session, context.grid, context.playback
        self._stage, self._grains, self._status = context.stage, grains, status
        self._asked: tuple[object, ...] | None = None
        self._job = LatestJob(context.tab.jobs, lambda _: self._show())
        self.action = make_action(
            context.tab, "Preview &Avalanches", self._ask, "A", checkable=True
        )
        for signal in (context.grid.pointed, context.playback.moved, grains.valueChanged):
            signal.connect(lambda *_: self._ask())

    def _ask(self) -> None:
        session, grid = self._session, self._grid
        at_rest = session.is_idle and self._playback.at_end and not (grid.draws or grid.tool)
        cell = grid.pointed_cell if self.action.isChecked() and at_rest else None
        pile, grains = session.pile, self._grains.count
        if (asked := cell and (cell, grains, session.state)) == self._asked:
            return
        self._asked = asked
        self._job.cancel()
        if cell is None or not (0 <= cell[0] < pile.width and 0 <= cell[1] < pile.height):
            self._show()
            return

        def work(progress: Progress) -> tuple[Mask, Avalanche]:
            if isinstance(pile, RandomPile):  # its luck is fixed, so this is what will happen
                end = cascade_of_drop(pile, *pile.board.address(*cell), grains).outcome(
                    progress=progress
                )
                figures = end.topplings, end.area, end.duration or 0, end.lost
                return end.odometer > 0, Avalanche(*cell, *figures)
            avalanche, _, odometer = trace(pile.raw_heights, pile.board, *cell, grains, progress)
            return odometer > 0, avalanche

        self._status.preview(None)
        self._job.start(work, lambda found: self._show(*found))

    def _show(self, toppled: Mask | None = None, avalanche: Avalanche | None = None) -> None:
        self._stage.mark(toppled)
        self._status.preview(avalanche)
