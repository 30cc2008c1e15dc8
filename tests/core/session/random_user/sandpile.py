"""The Sandpile tab without its widgets, beside a model that carries out each action at once."""

import numpy as np

from core import Graph, Sandpile
from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.sandpile.chips import DollarGame
from core.sandpile.piles.pile import settled as toppled
from core.sandpile.workspace.actions import Change, Drop
from core.sandpile.workspace.files import PileFiles
from core.sandpile.workspace.playback import Playback
from core.sandpile.workspace.playing import game_edit
from core.sandpile.workspace.session import PileSession
from core.session.keeping import WorkLine
from tests.core.session.random_user.tabs import TabByHand

OPENING = Sandpile(np.full((3, 4), 3))


def settled(sand):
    return sand if isinstance(sand, DollarGame) else toppled(sand)


class PileTabByHand(TabByHand):
    """`steps` is the model's undo history: (line of work, pile), with the cursor `at`."""

    def _make_files(self):
        session = PileSession(OPENING, self.runner, self.clock)
        self.playback = Playback(session)
        files = PileFiles(session, lambda _: b"")
        files.opened.connect(self._open)
        return files

    @staticmethod
    def fresh(variant):
        if variant % 4 == 3:
            return DollarGame.on(Graph.named("cycle:9"), {0: -variant})
        return Sandpile(np.random.default_rng(variant).integers(0, 4, (3, 3)))

    @staticmethod
    def content_of(sand):
        return repr([settled(sand).heights.tolist(), getattr(sand, "moves", None)])

    def begin(self):
        shown = (self.files.promised(closing=True) or [self.files.snapshot()])[-1]
        self.steps, self.at = [(shown.work_line, settled(shown.work()))], 0
        self._see()

    def check(self):
        if self.session.is_idle:
            assert self.session.state.shown == self.steps[self.at][1]
            if self.playback.at_end and (timeline := self.session.timeline):
                assert np.array_equal(timeline.heights, self.session.pile.heights)

    def work(self, place, amount):
        """A click, which does not wait for the actions before it."""
        line, pile = self.steps[self.at]
        if isinstance(pile, DollarGame):
            self._push(line, pile.lent([place], amount))
            self.session.do(game_edit(lambda game: game.lent([place], amount)))
            return
        y, x = divmod(place, 3)
        self._push(line, pile.drop(x, y, amount))
        self.session.do(Drop(pile.board.number((x, y)), pile.board, amount))

    def work_otherwise(self, choice):
        if choice == 0 and not isinstance(self.steps[self.at][1], DollarGame):
            line, pile = self.steps[self.at]
            self._push(line, pile * 2)
            self.session.do(Change("Doubling", lambda pile, _: Sandpile(pile) * 2))
            self.finish_jobs()  # a change that has not been made yet is not kept
        else:
            playback = self.playback
            (playback.toggle, playback.step, playback.step_back, playback.skip)[choice - 1]()

    def paste(self, variant):
        self._replace(self.fresh(variant), WorkLine())

    def bring(self, ask):
        self.finish_jobs()
        before, known = self.session.state, self.steps[self.at]
        ask()
        self.finish_jobs()
        if self.session.state is not before and self.steps[self.at] is known:
            self._push(self.session.state.work_line, self.session.state.shown)

    def undo(self):
        self.at = max(self.at - 1, 0)
        self._see()
        self.playback.undo_or_redo(back=True)

    def redo(self):
        self.at = min(self.at + 1, len(self.steps) - 1)
        self._see()
        self.playback.undo_or_redo(back=False)

    def cancel(self, variant, has_run):
        """Work that is cancelled changes nothing, even if its result is on the way."""
        self.finish_jobs()
        self.session.do(Change("Reading", lambda *_: self.fresh(variant), WorkLine()))
        if has_run:
            self.runner.wait()
        self.runner.cancel_visible()

    def _open(self, path, work_line):
        try:
            self._replace(settled(self.files.read(path, no_progress)), work_line)
        except SandsawError as error:
            self.session.failed.emit(error)

    def _replace(self, pile, work_line):
        self._push(work_line, pile)
        self.session.do(Change("Reading", lambda *_: pile, work_line, promise=lambda: pile))

    def _push(self, line, pile):
        self.at += 1
        self.steps[self.at :] = [(line, pile)]
        self._see()

    def _see(self):
        line, pile = self.steps[self.at]
        self.ledger.see(line, None if pile == OPENING else self.content_of(pile))
