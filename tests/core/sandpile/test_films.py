import io
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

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


@pytest.mark.parametrize(("name", "rate"), [("a.webp", 60), ("a.webp", 51), ("a.gif", 49)])
def test_no_frame_is_so_short_that_browsers_would_stretch_it(tmp_path, name, rate):
    write_film(FILM, tmp_path / name, Shooting(rate, rate, scale=1))
    with Image.open(tmp_path / name) as film:
        times = [frame.convert("RGB").info["duration"] for frame in ImageSequence.Iterator(film)]
    assert min(times) > 10 and sum(times) == 1000


@pytest.mark.parametrize("side", [64, 1080])
def test_a_video_has_its_index_first_and_the_colours_that_its_tags_say(tmp_path, side):
    path = tmp_path / "沙: 100%d.mp4"
    write_film(FILM, path, Shooting(2, side=side, palette="red,red"))
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(path) as video:
        planes, codec = next(video.decode(video=0)).planes, video.streams.video[0].codec_context
        tags = codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range
    assert tags == (1, 1, 13, 1)  # BT.709 twice, the sRGB curve, and the limited range
    red = [np.frombuffer(plane, np.uint8)[0] for plane in planes]
    assert np.allclose(red, [63, 102, 240], atol=1)  # BT.601 would give 81, 90 and 240


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_video_can_go_down_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.mp4")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        write_film(FILM, pipe, Shooting(3, side=32))
    with av.open(io.BytesIO(received.result())) as video:
        assert len(list(video.decode(video=0))) == 3
