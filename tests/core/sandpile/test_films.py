import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from core import Board, SandsawError
from core.sandpile.films.film import harmonic_film
from core.sandpile.films.writing import Shooting, write_film
from tests import ROOT

FILM = harmonic_film(Board(5, 5), "xy")


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def old_film(tmp_path):
    write_film(FILM, tmp_path / "a.png", Shooting(4, scale=1))
    return contents(tmp_path)


@pytest.mark.parametrize(
    ("name", "frames"),
    [
        ("a.png", {"a-0001.png", "a-0002.png"}),
        ("a-%04d.png", {"a-0001.png", "a-0002.png"}),
        ("(a)%d+.png", {"(a)1+.png", "(a)2+.png"}),
    ],
)
def test_old_frames_go_only_when_asked_and_then_all_of_them(sandsaw, tmp_path, name, frames):
    others = {"a.png", "a-0000.png", "a-7.png", "a-20240101.png", "ba-0001.png", "a-0001.txt"}
    for other in others:
        (tmp_path / other).touch()
    assert sandsaw(f"identity 5 --scale 1 --frames 11 -o {name}")[0] == 0
    before = contents(tmp_path)
    status, _, message = sandsaw(f"identity 3 --frames 2 -o {name}")
    assert status == 2 and "--replace" in message and contents(tmp_path) == before
    assert sandsaw(f"identity 3 --frames 2 --replace -o {name}")[0] == 0
    after = contents(tmp_path)
    assert after.keys() == frames | others and all(after[each] != before[each] for each in frames)


def test_the_frames_of_a_far_longer_film_count_as_old(tmp_path):
    (tmp_path / "a-00001.png").touch()
    with pytest.raises(SandsawError):
        write_film(FILM, tmp_path / "a.png", Shooting(1))
    write_film(FILM, tmp_path / "a.png", Shooting(1, replace=True))
    assert contents(tmp_path).keys() == {"a-0001.png"}


def test_frames_that_appear_during_the_work_are_kept(tmp_path):
    rival = tmp_path / "a-0001.png"
    with pytest.raises(SandsawError):
        write_film(FILM, tmp_path / "a.png", Shooting(2), lambda _: rival.write_bytes(b"mine"))
    assert contents(tmp_path) == {rival.name: b"mine"}


def test_a_folder_with_a_frames_name_is_never_replaced(tmp_path):
    (tmp_path / "a-0009.png").mkdir()
    with pytest.raises(SandsawError):
        write_film(FILM, tmp_path / "a.png", Shooting(2, replace=True))
    assert contents(tmp_path).keys() == {"a-0009.png"}


def test_a_cancelled_film_leaves_the_old_one_whole(tmp_path, old_film):
    def cancel(share):
        if share > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_film(FILM, tmp_path / "a.png", Shooting(6, replace=True), cancel)
    assert contents(tmp_path) == old_film


@pytest.mark.parametrize("moves", range(6))
def test_a_failure_while_frames_change_places_is_undone(tmp_path, old_film, monkeypatch, moves):
    rename, turns = Path.rename, iter(range(99))

    def fail_once(source, target):
        if next(turns) == moves:
            raise PermissionError("in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", fail_once)
    with pytest.raises(SandsawError):
        write_film(FILM, tmp_path / "a.png", Shooting(2, replace=True))
    assert contents(tmp_path) == old_film


ENDED_MIDWAY = """
import itertools, runpy, signal, sys

moves = itertools.count()

def end(event, arguments):
    if event == "os.rename" and str(arguments[0]).endswith(".png") and next(moves) == 5:
        signal.raise_signal(signal.SIGTERM)

sys.addaudithook(end)
runpy.run_module("main", run_name="__main__")
"""


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_signal_while_frames_change_places_is_undone(tmp_path, old_film):
    words = ["identity", "3", "--frames", "3", "--replace", "-o", tmp_path / "a.png"]
    ended = subprocess.run([sys.executable, "-c", ENDED_MIDWAY, *words], cwd=ROOT)
    assert ended.returncode == -signal.SIGTERM and contents(tmp_path) == old_film
