"""A random user works both tabs in one or two windows, which may close or be killed at any moment.

There are no threads and no real time: running a job, delivering its result and letting time pass
are actions like any other. So one seed gives one path, and Hypothesis can shorten a failing one.
SANDSAW_RANDOM_ACTIONS and SANDSAW_RANDOM_SEED make a longer or another run.
"""

import os
import shutil
from contextlib import suppress
from functools import partial
from itertools import count

import pytest
from hypothesis import HealthCheck, seed, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from core.session.keeping import autosave
from tests.core.session.random_user.puzzle import PuzzleTabByHand
from tests.core.session.random_user.sandpile import PileTabByHand

ACTIONS = int(os.environ.get("SANDSAW_RANDOM_ACTIONS", "6000"))
SEED = int(os.environ.get("SANDSAW_RANDOM_SEED", "1"))
STEPS = 60  # of one user, who starts with an empty disk

windows = st.sampled_from([0, 0, 0, -1])
variants, names = st.integers(0, 50), st.sampled_from(["a", "b"])


class Killed(BaseException):
    pass


class Disk:
    """What all windows share."""

    def __init__(self, folder):
        self.folder, self.locks, self.ledgers, self.contents = folder, {}, [], {}
        self.filed = set()  # whatever has been in a file of the user's
        self.left_on_show = []  # for each window that has ended, what it may have left on show
        self.writes_left = None  # until the process is killed
        self._times = count(1_000_000_000)

    def note_file(self, path, content):
        """Each version has another time of change, however coarse the disk's clock."""
        self.filed.add(content)
        os.utime(path, (time := next(self._times), time))

    def sync(self, descriptor):
        if self.writes_left == 0:
            raise Killed
        if self.writes_left is not None:
            self.writes_left -= 1


class RandomUser(RuleBasedStateMachine):
    actions = 0

    def __init__(self, make_tab, folder):
        super().__init__()
        folder.mkdir()
        self.disk, self.patch, self.make_tab = Disk(folder), pytest.MonkeyPatch(), make_tab
        self.patch.setattr(os, "fsync", self.disk.sync)
        self.tabs, self.is_alone = [make_tab(self.disk)], True
        self.must_restore = None
        self.begin_restored_tabs()

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.disk.folder)

    def at(self, window):
        """A user can do nothing in a tab until its last work is there."""
        while not self.tabs[window].has_begun:
            self.tabs[window].runner.run_one()
            self.begin_restored_tabs()
        return self.tabs[window]

    def path(self, name):
        return self.disk.folder / (name + self.tabs[0].files.suffix)

    @rule(window=windows, place=st.integers(0, 8), amount=st.integers(1, 5))
    def work(self, window, place, amount):
        self.at(window).work(place, amount)

    @rule(window=windows, choice=st.integers(0, 4))
    def work_otherwise(self, window, choice):
        self.at(window).work_otherwise(choice)

    @rule(window=windows, variant=variants, waits=st.booleans())
    def paste(self, window, variant, waits):
        self.at(window).paste(variant)
        if waits:
            self.at(window).finish_jobs()

    @rule(window=windows, back=st.sampled_from([True, True, False]))
    def undo_or_redo(self, window, back):
        tab = self.at(window)
        tab.undo() if back else tab.redo()

    @rule(window=windows, variant=variants, has_run=st.booleans())
    def cancel(self, window, variant, has_run):
        self.at(window).cancel(variant, has_run)

    @rule(window=windows, name=names, save_as=st.booleans(), replaces=st.booleans())
    def save(self, window, name, save_as, replaces):
        tab = self.at(window)
        tab.prompts.path, tab.prompts.replaces = self.path(name), replaces
        tab.keeper.saver.save_as() if save_as else tab.keeper.saver.save()

    @rule(window=windows, name=names, variant=variants)
    def open_file(self, window, name, variant):
        tab = self.at(window)
        if not self.path(name).exists():
            self.change_file(name, variant)
        tab.bring(partial(tab.keeper.open_path, self.path(name)))

    @rule(window=windows, number=st.integers(0, 3))
    def open_recent_work(self, window, number):
        tab = self.at(window)
        if entries := tab.keeper.tracker.store.entries():
            tab.bring(partial(tab.keeper.opener.resume, entries[number % len(entries)]))

    @rule(window=windows)
    def take_the_offer_to_reload(self, window):
        tab = self.at(window)
        for _, take in tab.prompts.file_notice.choices:
            tab.prompts.file_notice.dismiss()
            tab.bring(take)

    @rule(name=names, variant=st.none() | variants)
    def change_file(self, name, variant):
        if variant is None:
            self.path(name).unlink(missing_ok=True)
        else:
            self.tabs[0].write(self.tabs[0].fresh(variant), self.path(name), lambda _: None)

    @rule(window=windows, number=st.integers(0, 2))
    def run_job(self, window, number):
        if (runner := self.tabs[window].runner).unrun:
            runner.run(number % len(runner.unrun))

    @rule(window=windows)
    def deliver_job(self, window):
        if (runner := self.tabs[window].runner).undelivered:
            runner.deliver()

    @rule(window=windows)
    def finish_jobs(self, window):
        self.at(window).finish_jobs()

    @rule(window=windows)
    def run_or_deliver_autosave(self, window):
        if (runner := self.tabs[window].background).undelivered:
            runner.deliver()
        elif runner.unrun:
            runner.run()

    @rule(window=windows, seconds=st.sampled_from([0.3, 2, 2]))
    def time_passes(self, window, seconds):
        self.tabs[window].pass_time(seconds)

    @rule(window=windows)
    def rest(self, window):
        """After a long rest, all the work must be on the disk."""
        tab = self.at(window)
        for seconds in (0, 10_000, 10_000, 10_000, 10_000):
            tab.pass_time(seconds)
            tab.finish_jobs()
            tab.background.run_all()
        tab.ledger.note_written()

    @rule(slowly=st.booleans())
    def open_second_window(self, slowly):
        if len(self.tabs) == 1:
            self.is_alone = False
            self.at(0)
            self.start(slowly)

    @rule(window=windows, slowly=st.booleans())
    def close(self, window, slowly):
        tab = self.tabs[window]
        if tab.keeper.saver.is_busy:
            tab.finish_jobs()
        tab.keeper.autosave.flush()
        tab.keeper.close()
        tab.ledger.note_written()
        assert tab not in self.disk.locks.values()
        self.end(tab, slowly)

    @rule(window=windows, writes=st.none() | st.integers(0, 4), slowly=st.booleans())
    def kill(self, window, writes, slowly):
        """With a number of `writes`, it comes in the middle of an autosave."""
        tab, is_torn = self.tabs[window], False
        if writes is not None and tab.background.unrun:
            self.disk.writes_left, is_torn = writes, True
            with suppress(Killed):
                tab.background.run()
            self.disk.writes_left = None
        self.disk.locks = {path: by for path, by in self.disk.locks.items() if by is not tab}
        self.end(tab, slowly, is_torn)

    def end(self, tab, slowly, is_torn=False):
        self.tabs.remove(tab)
        if tab.has_begun:
            shown = tab.ledger.may_be_on_show()
            self.disk.left_on_show += shown
            is_certain = None not in shown and not is_torn
            if is_certain:
                assert any(entry.on_show and content in shown for entry, content in tab.stored())
            self.must_restore = shown if is_certain and self.is_alone else None
        if not self.tabs:
            self.is_alone = True
            self.start(slowly)

    def start(self, slowly):
        self.patch.setattr(autosave, "QUICK_BYTES", 0 if slowly else 2**20)
        self.tabs.append(self.make_tab(self.disk))
        self.begin_restored_tabs()

    def begin_restored_tabs(self):
        """A window starts only with what an ended window showed, and at best with the last."""
        for tab in self.tabs:
            if not (tab.has_begun or tab.keeper.autosave.is_restoring):
                tab.has_begun = True
                tab.begin()
                content, expected = tab.ledger.versions[-1].content, self.must_restore
                assert content in (expected or [None, *self.disk.left_on_show])
                self.must_restore = None

    @invariant()
    def nothing_is_lost(self):
        RandomUser.actions += 1
        self.begin_restored_tabs()
        stored = {content for _, content in self.tabs[0].stored()}
        for ledger in self.disk.ledgers:
            ledger.check(stored)
        for tab in self.tabs:
            assert not tab.prompts.warning.text()
            if tab.has_begun:
                tab.check()


@pytest.mark.parametrize("make_tab", [PileTabByHand, PuzzleTabByHand], ids=["pile", "puzzle"])
def test_no_grain_no_move_and_no_kept_work_is_lost(make_tab, tmp_path):
    RandomUser.actions = 0
    run_state_machine_as_test(
        seed(SEED)(lambda: RandomUser(make_tab, tmp_path / "disk")),
        settings=settings(
            max_examples=ACTIONS // STEPS,
            stateful_step_count=STEPS,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(f"{RandomUser.actions:,} actions")
