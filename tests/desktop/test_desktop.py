import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from core import Sandpile, read_pile, write_pile
from core.puzzle.formats.document import parse_document
from tests import DATA

DESKTOPS = pytest.mark.parametrize(("desktop", "toolkit"), [("GNOME", "GTK"), ("none", "Qt")])
PIECES = DATA / "puzzles/classic-5x5.json"


@pytest.fixture
def pile(tmp_path):
    write_pile(Sandpile("0"), tmp_path / "a.sandpile")
    return tmp_path / "a.sandpile"


def add_a_grain(app):
    window = app.sees("a.sandpile – Sandsaw")
    app.xdotool("mousemove", "--window", window, "--polar", 0, 0, "click", 1)  # its middle
    app.sees("a.sandpile* – Sandsaw")


def kept_piles(folder):
    return sorted(str(read_pile(path)) for path in folder.glob("home/work/*/*/*.sandpile"))


@DESKTOPS
def test_save_as_asks_before_it_replaces_a_file(launch, pile, tmp_path, desktop, toolkit):
    thesis = tmp_path / "thesis.sandpile"
    thesis.write_text("years of work")
    app = launch(pile, desktop=desktop)
    add_a_grain(app)
    app.press("ctrl+shift+s")
    assert app.toolkit_of("Save As") == toolkit
    app.answer("Save As", "thesis")
    app.sees("Sandsaw")
    app.press("Escape")
    app.sees("Save As")
    assert thesis.read_text() == "years of work"
    app.answer("Save As", "thesis")
    app.sees("Sandsaw")
    app.press("alt+r")
    app.sees("thesis.sandpile – Sandsaw")
    assert str(read_pile(thesis)) == "1"
    app.quit()


@DESKTOPS
def test_a_puzzle_is_opened_exported_played_and_saved(launch, tmp_path, desktop, toolkit):
    app = launch(desktop=desktop)
    app.sees("Sandsaw")
    app.press("ctrl+o")
    assert app.toolkit_of("Open") == toolkit
    app.answer("Open", shutil.copy(PIECES, tmp_path / "set.json"))
    app.sees("set.json – Sandsaw")
    app.press("alt+f", "e")
    app.sees("Export")
    app.press("End", "alt+s")
    app.answer("Save the Export", "copy")
    app.until((tmp_path / "copy.json").exists)
    assert json.loads((tmp_path / "copy.json").read_text()) == json.loads(PIECES.read_text())
    app.sees("set.json – Sandsaw")
    app.press("F7", "h")
    app.sees("set.json* – Sandsaw")
    app.press("ctrl+s")
    app.answer("Save As", "game")
    app.sees("game.jigsaw – Sandsaw")
    assert parse_document((tmp_path / "game.jigsaw").read_bytes()).game.layout.placed == 1
    app.quit()


@pytest.mark.parametrize("way", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_work_outlives_its_process(launch, pile, tmp_path, way):
    app = launch(pile)
    add_a_grain(app)
    if way == signal.SIGKILL:
        app.until(lambda: any(tmp_path.glob("home/work/*/*/thumbnail.png")))
        time.sleep(2)  # the autosave's delay, in case that one was from before the grain
    else:  # no dialog may hold up the end
        app.press("ctrl+o")
        app.sees("Open")
    app.process.send_signal(way)
    assert app.process.wait(60) == (-way if way == signal.SIGKILL else 0)
    app = launch()
    app.sees("a.sandpile* – Sandsaw")
    app.press("ctrl+s")
    app.sees("a.sandpile – Sandsaw")
    assert str(read_pile(pile)) == "1"


def test_f11_fills_the_screen_and_gives_it_back(launch):
    app = launch(PIECES)
    window = app.sees("classic-5x5.json – Sandsaw")

    def size():
        return app.xdotool("getwindowgeometry", window).split()[-1]

    before, screen = size(), "x".join(app.xdotool("getdisplaygeometry").split())
    for wanted in (screen, before):
        app.press("F11")
        app.until(lambda wanted=wanted: size() == wanted)
    assert before != screen
    app.quit()


def test_two_processes_keep_their_own_work(launch, pile, tmp_path):
    first = launch(pile)
    add_a_grain(first)
    first.until(lambda: any(tmp_path.glob("home/work/*/*/thumbnail.png")))
    second = launch()
    second.sees("Sandsaw")
    copy(b"33", "UTF8_STRING")
    second.press("ctrl+v")
    second.sees("Untitled* – Sandsaw")
    second.quit()
    first.sees("a.sandpile* – Sandsaw")
    first.quit()
    assert kept_piles(tmp_path) == ["1", "33"]


def copy(data, kind):
    command = ["xclip", "-selection", "clipboard", "-target", kind]
    subprocess.run(command, input=data, check=True, stderr=subprocess.DEVNULL)
    time.sleep(0.2)  # it takes the clipboard after it has left the foreground


def test_the_clipboard_works_with_other_programs(launch, pile):
    app = launch()
    app.sees("Sandsaw")
    copy(f"{pile.as_uri()}\r\n".encode(), "text/uri-list")
    app.press("ctrl+v")
    add_a_grain(app)
    app.press("ctrl+c")
    paste = ["xclip", "-selection", "clipboard", "-out"]
    app.until(lambda: subprocess.run(paste, capture_output=True).stdout == b"1")
    app.quit()


def test_a_file_dragged_in_is_opened_and_not_moved(launch, pile):
    app = launch()
    window = app.sees("Sandsaw")
    files = launch(pile, script=Path(__file__).with_name("drag_source.py"))
    app.xdotool("mousemove", "--window", files.sees("Files"), 20, 20, "sleep", 0.2, "mousedown", 1)
    for x in (300, 350, 400):
        app.xdotool("sleep", 0.2, "mousemove", "--window", window, x, 300)
    app.xdotool("sleep", 0.2, "mouseup", 1)
    app.until(lambda: app.xdotool("getwindowname", window).startswith("a.sandpile"))
    assert app.until(lambda: [w for w in files.errors.split() if "Action" in w]) == ["CopyAction"]


@pytest.mark.parametrize(
    "broken", ["gui.sandpile.tab.SandpileTab.copy", "core.sandpile.formats.writing.write_sand"]
)
def test_a_fault_is_reported_and_the_work_goes_on(launch, pile, tmp_path, broken):
    script = tmp_path / "faulty.py"
    script.write_text(
        "import sys; from unittest.mock import patch; from main import main\n"
        f"patch({broken!r}, lambda *_, **__: 1 / 0).start(); sys.exit(main())"
    )
    app = launch(pile, script=script)
    add_a_grain(app)
    app.press("ctrl+c" if broken.startswith("gui") else "ctrl+s")
    app.sees("Something Went Wrong")
    assert "ZeroDivisionError" in app.errors
    app.press("Escape")
    app.sees("a.sandpile* – Sandsaw")
    app.press("ctrl+q")
    if broken.startswith("core"):  # nothing can be written, so closing asks
        app.sees("Sandsaw")
        app.press("alt+o")
    assert app.process.wait(60) == 0
    assert broken.startswith("core") or kept_piles(tmp_path) == ["1"]
