"""Works out the spanning tree of the burning test on show."""

from functools import partial

from core.sandpile.algebra.recurrence import burning_tree
from core.sandpile.workspace.animation import is_animated
from core.session import LatestJob
from gui.sandpile.control.context import Context


class BurningTree:
    def __init__(self, context: Context) -> None:
        self._session, self._stage = context.session, context.stage
        self._job = LatestJob(
            context.tab.jobs, lambda error: context.tab.notice.complain(str(error))
        )
        self._session.shown.connect(self._note_timeline)

    def _note_timeline(self) -> None:
        self._job.cancel()
        self._stage.show_tree(None)
        pile, timeline = self._session.pile, self._session.timeline
        if timeline is not None and timeline.kind == "burning" and is_animated(pile.board):
            self._job.start(
                partial(burning_tree, pile.raw_heights, pile.board), self._stage.show_tree
            )
