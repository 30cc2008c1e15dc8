"""A job runner with no threads, a clock that stands still and prompts, for tests to drive."""

from collections import deque
from itertools import count

from core.session import Runner

_DATES = count(2_000_000_000)


class HandRunner(Runner):
    """A job's work waits for `run`, and then its result waits for `deliver`."""

    def __init__(self):
        super().__init__()
        self.unrun, self.undelivered = deque(), deque()

    def run(self, number=0):
        run = self.unrun[number]
        del self.unrun[number]
        run()

    def deliver(self):
        self.undelivered.popleft()()

    def run_one(self):
        """Until one job that is still wanted has ended."""
        jobs = list(self.jobs)
        while (self.unrun or self.undelivered) and all(job in self.jobs for job in jobs):
            self.deliver() if self.undelivered else self.run()

    def run_all(self):
        while self.unrun or self.undelivered:
            self.run_one()

    def wait(self):
        while self.unrun:
            self.run()

    def _launch(self, run):
        self.unrun.append(run)

    def _deliver(self, call):
        self.undelivered.append(call)


class HandTimer:
    def __init__(self, clock, call):
        self.clock, self.call, self.due = clock, call, None

    @property
    def is_running(self):
        return self.due is not None

    def start(self, seconds):
        self.period, self.due = seconds, self.clock.time + seconds

    def stop(self):
        self.due = None


class HandClock:
    def __init__(self):
        self.time, self.timers, self.calls = 0.0, [], deque()

    def now(self):
        return self.time

    def date(self):
        """Later at every call, whichever clock is asked."""
        return next(_DATES)

    def timer(self, call):
        self.timers.append(HandTimer(self, call))
        return self.timers[-1]

    def soon(self, call):
        self.calls.append(call)

    def run_calls(self):
        for _ in range(len(self.calls)):
            self.calls.popleft()()

    def pass_time(self, seconds):
        """Each timer that has become due fires once, as after a busy spell."""
        self.time += seconds
        self.run_calls()
        for timer in self.timers:
            if timer.is_running and timer.due <= self.time:
                timer.due = self.time + timer.period
                timer.call()


class HandNotice:
    def __init__(self):
        self.dismiss()

    @property
    def has_choices(self):
        return bool(self.choices)

    def text(self):
        return self.message

    def inform(self, text, choices=()):
        self.message, self.choices, self.is_error = text, choices, False

    def complain(self, text, choices=()):
        self.message, self.choices, self.is_error = text, choices, True

    def dismiss(self):
        self.inform("")


class HandPrompts:
    """It answers at once, with whatever `path` and `replaces` are."""

    is_asking, receipt, path, replaces = False, "", None, True

    def __init__(self):
        self.notice, self.file_notice, self.warning = HandNotice(), HandNotice(), HandNotice()

    def show_receipt(self, text):
        self.receipt = text

    def ask_where(self, name, filters, folder):
        return self.path

    def ask_to_replace(self, path):
        return self.replaces
