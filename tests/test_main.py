import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from core import Board, Sandpile, read_pile
from tests import DATA, ROOT

PROGRAM = [sys.executable, str(ROOT / "main.py")]
PILES = json.loads((DATA / "piles/expected.json").read_text())
PUZZLES = json.loads((DATA / "puzzles/expected.json").read_text())


@pytest.mark.parametrize("name", PILES)
def test_topple_reads_every_sample(sandsaw, name):
    status, output, messages = sandsaw("topple", DATA / "piles" / name)
    if "rows" in PILES[name]:
        assert (status, output.split()) == (0, PILES[name]["rows"])
    else:
        assert (status, output) == (2, "")
        assert name in messages


@pytest.mark.parametrize("name", PUZZLES)
def test_assemble_reads_every_sample(sandsaw, name):
    status, output, messages = sandsaw("assemble", DATA / "puzzles" / name)
    if "layout" in PUZZLES[name]:
        assert status == 0
        assert list(map(len, json.loads(output))) == list(map(len, PUZZLES[name]["layout"]))
    else:
        unreadable = name in ("broken-syntax.json", "broken-console-cut-short.txt")
        assert (status, output) == (2 if unreadable else 1, "")
        assert messages


def test_add_takes_a_file_and_standard_input(sandsaw, tmp_path):
    (tmp_path / "a").write_text("130\n121\n322")
    assert sandsaw("add a -", given="302\n230\n001") == (0, "230\n311\n121\n", "")


@pytest.mark.parametrize("extension", ["txt", "csv", "npy", "png", "sandpile"])
def test_what_is_written_reads_back(sandsaw, extension):
    assert sandsaw(f"identity 7x4 -o pile.{extension}") == (0, "", "")
    assert read_pile(f"pile.{extension}") == Sandpile.identity(7, 4)


def test_a_cascade_can_be_written_as_an_animation(sandsaw):
    assert sandsaw("topple - -o steps.gif", given="333\n343\n333") == (0, "", "")
    with Image.open("steps.gif") as animation:
        assert animation.n_frames == 4


def test_a_format_that_cannot_hold_the_board_says_so(sandsaw):
    status, output, messages = sandsaw("identity 4x4 --wrap --neighbours 8")
    assert (status, output[0]) == (0, "x")
    assert "wraps" in messages
    assert sandsaw("topple - --wrap --neighbours 8", given=output)[1] == output
    assert output.strip() == str(Sandpile.identity(board=Board(4, 4, neighbours=8, wrap=True)))


def test_a_judgement_names_the_flag_for_the_other_reading(sandsaw):
    table = "0,1,2,3\n1,1,1,1\n"
    _, output, messages = sandsaw("topple -", given=table)
    assert output == "0123\n1111\n"
    assert "--format header" in messages
    assert sandsaw("topple - --format header", given=table)[1] == "1111\n"


def test_grains_can_be_a_power(sandsaw):
    assert sandsaw("source 2^4") == sandsaw("source 16") == sandsaw("source 16e0")


@pytest.mark.parametrize("grains", [0, 3, 15, 300, 10**4, 10**6])
def test_a_source_is_never_refused_a_scale_that_fits(sandsaw, grains):
    scale = 65_536 // Sandpile.single_source(grains).width
    assert sandsaw(f"source {grains} -o pile.svg --scale {scale}") == (0, "", "")


def test_avalanches_are_seeded_rows(sandsaw):
    status, output, _ = sandsaw("avalanches 6x5 --drops 200 --seed 3")
    header, *lines = output.splitlines()
    rows = np.array([line.split(",") for line in lines], int)
    assert (status, header, rows.shape) == (0, "x,y,topplings,area,duration,lost", (200, 6))
    assert rows[:, :2].max(axis=0).tolist() == [5, 4]
    assert output == sandsaw("avalanches 6x5 --drops 200 --seed 3")[1]
    assert output != sandsaw("avalanches 6x5 --drops 200 --seed 4")[1]


@pytest.mark.parametrize(
    ("cutting", "assembling"),
    [
        ("", ""),
        ("--labels 4", ""),
        ("--rotate", "--rotate"),
        ("--labels 9 --no-border", "--size 4x3"),
    ],
)
def test_what_is_cut_can_be_assembled_and_checked(sandsaw, cutting, assembling):
    pieces = sandsaw(f"cut 4x3 --seed 1 {cutting}")[1]
    status, rows, _ = sandsaw(f"assemble - {assembling}", given=pieces)
    assert (status, list(map(len, json.loads(rows)))) == (0, [4, 4, 4])
    assert ("turns" in rows) == ("--rotate" in cutting)
    assert sandsaw("assemble - --check", given=rows)[0] == 0


def test_uniqueness_is_told_on_request(sandsaw):
    one, many = (sandsaw(f"cut 5x5 --seed 1 {labels}")[1] for labels in ("", "--labels 2"))
    assert "only" in sandsaw("assemble - --unique", given=one)[2]
    assert "several" in sandsaw("assemble - --unique", given=many)[2]


def test_running_out_of_time_is_status_1(sandsaw):
    pieces = sandsaw("cut 16x16 --seed 1 --labels 17 --rotate")[1]
    status, output, messages = sandsaw("assemble - --rotate --time-limit 0.05", given=pieces)
    assert (status, output) == (1, "")
    assert "time" in messages


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("topple absent.txt", "no such file"),
        ("toople", "no file or command"),
        pytest.param("n" * 300, "no file or command", id="long name"),
        ("add - -", "standard input"),
        ("identity 3by3", "not a size"),
        ("identity 0x3", "width"),
        ("identity 24577x1", "24,576"),
        ("identity 3x3 -o pile.docx", ".docx"),
        ("identity 3x3 -o absent/pile.txt", "Cannot write"),
        ("identity 3x3 -o pile.png --palette absent", "palette"),
        ("identity 16384 -o pile.png --scale 100", "65,536"),
        ("identity 4x3 --neighbours 6 --wrap", "even"),
        ("source 2^33", "limit"),
        ("avalanches 4x4 --drops 5 --at 9,9", "(9, 9)"),
        ("cut 2000x2000", "1,000,000"),
    ],
)
def test_bad_usage_is_status_2_with_a_reason(sandsaw, line, complaint):
    status, output, messages = sandsaw(line)
    assert (status, output) == (2, "")
    assert complaint in messages


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_the_commands(sandsaw, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, messages = sandsaw("")
    assert status == 2
    assert "no display" in messages and "--help" in messages


def test_a_display_that_fails_gets_a_message_and_no_abort():
    environment = os.environ | {"QT_QPA_PLATFORM": "absent", "DISPLAY": ""}
    result = subprocess.run(PROGRAM, env=environment, capture_output=True, text=True)
    assert result.returncode == 2
    assert "--help" in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        ["topple", str(DATA / "piles/tall-cell.txt")],
        ["identity", "5x5"],
        ["source", "100"],
        ["assemble", str(DATA / "puzzles/classic-5x5.json")],
    ],
    ids=lambda line: line[0],
)
def test_small_work_loads_neither_qt_nor_a_compiler(line):
    script = (
        f"import sys, main; assert main.main({line!r}) == 0;"
        "sys.exit(' '.join({'PySide6', 'numba', 'scipy'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_the_window_loads_no_command():
    script = (
        "import sys, main, gui.app; gui.app.run = lambda file: 0; assert main.main(['.']) == 0;"
        "sys.exit(' '.join({'core.cli.parser', 'tqdm'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def endless_rain():
    command = [*PROGRAM, "avalanches", "8x8", "--drops", "1e12"]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background jobs inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.readline()
    return process


def test_ctrl_c_stops_without_a_traceback():
    with endless_rain() as process:
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"sandsaw: Interrupted.\n"
        assert process.returncode == 130


def test_a_reader_that_has_had_enough_ends_the_stream_quietly():
    with endless_rain() as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
