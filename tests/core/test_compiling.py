import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytest

from core.base.compiling import Loop


class Sum(NamedTuple):
    terms: Any
    state: Any  # the next term, and the total


def square(value):
    return value * value


def add_term(job):
    job.state[1] += square(job.terms[job.state[0]])
    job.state[0] += 1


def add_squares(job, work):
    for _ in range(min(work, len(job.terms) - job.state[0])):
        add_term(job)
    return job.state[0] == len(job.terms)


def new_sum(count=5_000, dtype=np.int64):
    return Sum(np.arange(count, dtype=dtype), np.zeros(2, np.int64))


def test_a_patient_job_stays_in_python_and_pauses():
    loop, job = Loop(lambda: add_squares), new_sum()
    assert list(loop.slices(job, patience=float("inf")))
    assert job.state[1] == sum(term**2 for term in range(5_000))
    assert next(loop.python_turns(job, 0))


@pytest.mark.parametrize("inline", [False, True])
def test_once_compiled_a_loop_serves_later_jobs_of_the_same_types(inline):
    loop, job = Loop(lambda: add_squares, inline=inline), new_sum()
    list(loop.python_turns(job, 0, patience=0))
    assert not job.state.any()
    assert not list(loop.slices(job))
    assert job.state[1] == sum(term**2 for term in range(5_000))
    assert next(loop.python_turns(new_sum(dtype=np.int32), 0))


def test_a_job_gets_turns_while_its_loop_compiles():
    may_compile = threading.Event()
    turns = Loop(lambda: may_compile.wait() and add_squares).python_turns(new_sum(), 0, patience=0)
    try:
        assert [next(turns), next(turns)] == [True, True]
    finally:
        may_compile.set()
    list(turns)


def test_patience_runs_out_and_a_failed_compile_is_raised_in_the_job():
    def missing():
        raise LookupError("no such loop")

    with pytest.raises(LookupError, match="no such loop"):
        list(Loop(missing).python_turns(patience=0.001))


PROGRAM = """
from core.base.compiling import kernel

def times(value):
    return value * FACTOR

FACTOR = 3
compiled = kernel(times)
print(compiled(14), "loaded" if compiled.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    """Runs the program with its cache in `tmp_path`, and files limited to `room` bytes."""
    (tmp_path / "program.py").write_text(PROGRAM)

    def run(room=None, **variables):
        def limit():
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        variables |= {
            "NUMBA_CACHE_DIR": tmp_path / "cache",
            "PYTHONPATH": Path(__file__).parents[2],
        }
        return subprocess.check_output(
            [sys.executable, "-B", "-W", "error", tmp_path / "program.py"],
            env=os.environ | {name: str(value) for name, value in variables.items()},
            preexec_fn=None if room is None else limit,
            stderr=subprocess.STDOUT,
            text=True,
        ).strip()

    return run


WATCH_THE_STREAMS = """
import sys, types

class Watched(types.ModuleType):
    def __setattr__(self, name, value):
        if name in ("stdout", "stderr"):
            print("swapped", file=sys.__stdout__)
        super().__setattr__(name, value)

sys.__class__ = Watched
"""


@pytest.mark.parametrize("first", ["", "import numba"])
def test_compiling_leaves_the_standard_streams_alone(run, tmp_path, first):
    (tmp_path / "program.py").write_text(first + WATCH_THE_STREAMS + PROGRAM)
    assert run() == "42 compiled"


def garble_the_code(data):
    """Leaves a valid pickle, so that only a checksum can tell."""
    start = len(data) // 8
    return data[:start] + bytes(byte ^ 255 for byte in data[start : 2 * start]) + data[2 * start :]


def test_a_damaged_cache_is_compiled_past_and_mended(run, tmp_path):
    assert run() == "42 compiled"
    for pattern, damage in [
        ("*.nbi", lambda data: b""),
        ("*.nbi", lambda data: data[:40] + data[:40:-1]),
        ("*.nbc", lambda data: data[:100]),
        ("*.nbc", garble_the_code),
    ]:
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert [run(), run()] == ["42 compiled", "42 loaded"]


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_full_disk_neither_stops_a_run_nor_revives_old_code(run, tmp_path):
    assert run(room=0) == "42 compiled"
    assert run() == "42 compiled"
    (tmp_path / "program.py").write_text(PROGRAM.replace("= 3", "= 30"))
    assert run(room=2_000) == "420 compiled"  # the index fits, and the code does not
    assert run() == "420 compiled"


def test_no_cache_folder_can_be_made(run, tmp_path):
    for name in ("cache", "__pycache__", "home"):
        (tmp_path / name).write_text("a file is in the way")
    assert run(HOME=tmp_path / "home", XDG_CACHE_HOME=tmp_path / "home") == "42 compiled"
    assert not list(tmp_path.rglob("*.nbi"))
