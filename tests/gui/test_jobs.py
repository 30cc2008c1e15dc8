import subprocess
import sys
import threading
import time

import pytest
from PySide6.QtCore import QObject, Qt

from core.base.errors import SandsawError
from gui.jobs.runner import ThreadRunner
from gui.widgets.progress_strip import ProgressStrip


@pytest.fixture
def runner(qapp):
    owner = QObject()
    runner = ThreadRunner(owner)
    yield runner
    runner.close()


def endless(progress):
    while True:
        progress(0.5)
        time.sleep(0.002)


def raising(error):
    def work(progress):
        raise error

    return work


def test_work_runs_on_a_thread_and_reports_on_ours(qtbot, runner):
    seen = []
    runner.start(
        "Working",
        lambda progress: threading.get_ident(),
        lambda worker: seen.extend([worker, threading.get_ident()]),
    )
    qtbot.waitUntil(lambda: not runner.busy)
    assert seen[0] != seen[1] == threading.get_ident()


@pytest.mark.parametrize(
    ("error", "message"), [(SandsawError("Too tall."), "Too tall."), (MemoryError(), "memory")]
)
def test_a_failure_becomes_a_message(qtbot, runner, error, message):
    told = []
    runner.failed.connect(told.append)
    runner.start("Working", raising(error), pytest.fail)
    qtbot.waitUntil(lambda: bool(told))
    assert message in told[0]


def test_a_bug_reaches_the_exception_hook_after_tidying_up(qtbot, runner):
    tidied = []
    with qtbot.captureExceptions() as caught:
        runner.start(
            "Working", raising(KeyError()), pytest.fail, on_cancel=lambda: tidied.append(1)
        )
        qtbot.waitUntil(lambda: not runner.busy)
    assert (caught[0][0], tidied) == (KeyError, [1])


def test_the_cancel_button_stops_a_job(qtbot, runner):
    strip = ProgressStrip(runner)
    qtbot.addWidget(strip)
    cancelled = []
    runner.start("Working", endless, pytest.fail, on_cancel=lambda: cancelled.append(1))
    qtbot.waitUntil(strip.isVisible)
    qtbot.mouseClick(strip.cancel_button, Qt.MouseButton.LeftButton)
    assert cancelled == [1]
    assert not runner.busy and not strip.isVisible()


def test_a_result_that_arrives_after_cancelling_is_dropped(qtbot, runner):
    results = []
    runner.cancel(runner.start("Working", lambda progress: "late", results.append))
    runner.start("Working", lambda progress: time.sleep(0.02) or "next", results.append)
    qtbot.waitUntil(lambda: not runner.busy)
    assert results == ["next"]


def test_closing_cancels_work_but_finishes_saves_and_refuses_more(runner):
    done = []

    def save(progress):
        time.sleep(0.05)
        progress(0.5)
        done.append("saved")

    runner.start("Working", endless, pytest.fail)
    runner.start("Saving", save, pytest.fail, must_finish=True)
    runner.close()
    runner.start("Working", done.append, pytest.fail)
    assert done == ["saved"]
    assert not runner.busy


def test_no_job_makes_a_qt_class(request):
    """It takes a process of its own, as this one has made most of them already."""
    command = [sys.executable, "-m", "tests.gui.classes_in_jobs"]
    output = subprocess.check_output(command, cwd=request.config.rootpath, text=True)
    jobs, *classes = output.split()
    assert int(jobs) > 5 and classes == []
