import json
import multiprocessing
import os
import shlex
import signal
import socket
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

from core import SandsawError, experiment
from core.base.progress import no_progress
from core.sandpile.experiment import executors, running
from core.sandpile.experiment.design import checked_design
from core.sandpile.experiment.document import read_result, result_text
from main import main

ASKED = {"sizes": [8, 24], "drops": 20_003, "model": "manna", "seed": 4}


class Stop(Exception):
    pass


@pytest.fixture(scope="module")
def expected():
    return experiment(**ASKED)


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    # With no dashboard the scheduler would still serve HTTP, and on every interface.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, scheduler_kwargs=http, **options) as cluster:
        yield cluster


def printed(capsys, command):
    assert main(shlex.split(command)[1:]) == 0
    return read_result(capsys.readouterr().out)


def test_the_result_depends_on_the_seed_alone(expected, monkeypatch):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert experiment(**ASKED, executor=pool) == expected
    monkeypatch.setattr(running, "_MOST_WORK", 5000)
    for workers in (1, 5):
        with ThreadPoolExecutor(workers) as pool:
            assert experiment(**ASKED, executor=pool) == expected
    assert experiment(**ASKED | {"sizes": [24]}).runs == expected.runs[1:]
    assert experiment(**ASKED | {"seed": 5}).runs != expected.runs
    assert [run.drops for run in expected.runs] == [20_003] * 2


def test_a_stopped_experiment_is_repeated_by_its_command(capsys):
    stopped = running.Experiment(checked_design([16, 32], 10**12, "oslo"))

    def stop_soon(share):
        if len(stopped.result().runs) == 2:
            raise Stop

    with pytest.raises(Stop):
        stopped.run(None, stop_soon)
    result = stopped.result()
    again = printed(capsys, result.command)
    assert (again.runs, again.exponents) == (result.runs, result.exponents)
    assert again.is_complete and not result.is_complete


def fail_after_a_stage(monkeypatch, error):
    def fail(self):
        if self.stages:
            raise error
        return 0

    monkeypatch.setattr(running.Experiment, "_share_done", fail)


def test_an_interrupted_command_prints_what_it_has(capsys, monkeypatch):
    fail_after_a_stage(monkeypatch, KeyboardInterrupt)
    assert main(["experiment", "--sizes", "8", "--drops", "1e12"]) == 130
    out, err = capsys.readouterr()
    assert json.loads(out)["runs"][0]["drops"] > 0 and "measured so far" in err


@pytest.mark.parametrize("error", [KeyboardInterrupt, SandsawError("The cluster failed.")])
def test_a_partial_result_replaces_no_file(error, capsys, monkeypatch, tmp_path):
    old = [tmp_path / name for name in ("old.json", "old.csv")]
    for path in old:
        path.write_text("old")
    words = ["experiment", "--sizes", "8", "-o", str(old[0]), "--also", str(old[1])]
    with monkeypatch.context() as patch:
        fail_after_a_stage(patch, error)
        for _ in range(2):
            assert main([*words, "--drops", "1e12"]) != 0
        assert main([*words, "--drops", "1e12", "--also", str(tmp_path / "new.svg")]) != 0
    assert [path.read_text() for path in old] == ["old", "old"] and (tmp_path / "new.svg").exists()
    partial, told = set(tmp_path.glob("old*")) - set(old), capsys.readouterr().err
    assert len(partial) == 6 and all(path.name in told for path in partial)
    assert all(read_result(path.read_text()).runs for path in partial if path.suffix == ".json")
    assert main([*words, "--drops", "100"]) == 0
    assert read_result(old[0].read_text()).is_complete


def test_a_cluster_gives_the_same_result(cluster, expected, capsys):
    assert (
        printed(capsys, f"{expected.command} --scheduler {cluster.scheduler_address}") == expected
    )


def test_a_worker_may_be_killed(cluster):
    design = checked_design([48], 400_000, "manna")
    remote, local = running.Experiment(design), running.Experiment(design)
    with Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill_one(share):
        if remote.stages and victims:
            time.sleep(0.05)
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    with executors.cluster(cluster.scheduler_address) as executor:
        remote.run(executor, kill_one)
    local.run(None, no_progress)
    assert not victims and remote.result() == local.result()


def test_a_scheduler_that_does_not_answer(capsys, monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{closed.getsockname()[1]}", ""):
            assert main(["experiment", "--sizes", "8", "--drops", "9", "--scheduler", address]) == 2
            assert "Cannot reach a Dask scheduler" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", [{"sizes": [2000]}, {"sizes": [2000], "board": "complete", "replicas": 1000}]
)
def test_what_memory_cannot_hold_is_refused_but_its_result_opens(options, expected, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(resource, "getrlimit", lambda _: (3 * 10**9, 3 * 10**9))
    with pytest.raises(SandsawError, match="memory"):
        checked_design(**ASKED | options)
    design = replace(expected.design, sizes=(8, 24, 2000), drops=(20_003,) * 3)
    assert read_result(result_text(replace(expected, design=design))).runs == expected.runs


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sizes": []}, "at least 1"),
        ({"sizes": "8,16"}, "whole number"),
        ({"sizes": [8, 8]}, "given twice"),
        ({"sizes": range(1, 10**9)}, "number of sizes"),
        ({"sizes": [16_384]}, "limit of 2,449"),
        ({"sizes": [16_385]}, "limit of 2,449"),
        ({"sizes": [2897], "replicas": 2}, "limit of 2,896"),
        ({"sizes": [2049], "board": "moore"}, "limit of 2,048"),
        ({"sizes": [2000, 2001]}, "limit is 6,000,000"),
        ({"sizes": [30], "board": "tree"}, "limit of 19"),
        ({"drops": 0}, "at least 1"),
        ({"drops": [1, 2, 3]}, "one for each size"),
        ({"board": "wheel:7"}, "with no size"),
        ({"model": "oslo", "board": "square"}, "board line"),
        ({"seed": -1}, "seed"),
        ({"replicas": 1}, "at least 2"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(SandsawError, match=words):
        experiment(**ASKED | options)
