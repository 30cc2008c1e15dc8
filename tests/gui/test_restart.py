import json
import shutil

import pytest

from core import Sandpile, write_pile
from core.puzzle.formats.document import parse_document
from core.puzzle.making.cutting import cut
from core.sandpile.formats.reading import parse_work
from gui.platform.storage import setting
from tests import DATA


def test_both_tabs_are_there_after_closing(qtbot, open_window):
    window = open_window()
    window.sandpile.keeper.open_text("999\n999\n999")
    window.open_path(DATA / "puzzles/classic-5x5.json")
    qtbot.waitUntil(lambda: window.puzzle.is_idle)
    window.close()
    window = open_window()
    assert window.half == "puzzle"
    qtbot.waitUntil(lambda: window.puzzle.is_idle and window.sandpile.is_idle)
    assert window.puzzle.session.assembly.is_solved
    assert str(window.sandpile.pile) == "131\n313\n131"


def test_work_is_on_disk_without_closing(qtbot, open_window, home, monkeypatch, tmp_path):
    open_window().sandpile.keeper.open_text("12\n30")
    qtbot.waitUntil(lambda: any(home.rglob("thumbnail.png")))
    copy = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    monkeypatch.setenv("SANDSAW_HOME", str(copy))
    assert str(open_window().sandpile.pile) == "12\n30"


def test_a_file_opened_at_the_start_lands_on_top_of_large_old_work(qtbot, open_window, home):
    home.mkdir()
    old = Sandpile.random(600, 600, seed=1)
    write_pile(old, home / "table.sandpile")
    window = open_window()
    window.open_path(DATA / "piles/digits.txt")
    qtbot.waitUntil(lambda: window.sandpile.is_idle)
    assert str(window.sandpile.pile) == "1302\n1210\n3221"
    window.sandpile.menus.undo.trigger()
    assert window.sandpile.pile == old


def test_closing_before_old_work_is_read_keeps_it(qtbot, open_window):
    pieces = cut(40, 40, seed=1).pieces
    window = open_window()
    window.show_half("puzzle").keeper.open_text(json.dumps(pieces))
    qtbot.waitUntil(lambda: window.puzzle.is_idle)
    window.close()
    open_window().close()
    puzzle = open_window().puzzle
    qtbot.waitUntil(lambda: puzzle.is_idle)
    assert tuple(puzzle.session.document.pieces.pieces) == pieces


@pytest.mark.parametrize("junk", [b"", b"\xff\x00[junk" * 9, b"\x00\x01" * 20_000])
def test_damaged_files_do_not_stop_the_start_and_are_kept(qtbot, open_window, home, junk):
    home.mkdir()
    for name in ("settings.ini", "table.sandpile", "puzzle.jigsaw"):
        (home / name).write_bytes(junk)
    window = open_window()
    for tab in (window.sandpile, window.puzzle):
        qtbot.waitUntil(lambda tab=tab: "could not be restored" in tab.notice.text())
    assert [path.read_bytes() for path in home.glob("*-unread-*")] == [junk, junk]


def test_wrong_settings_are_ignored(open_window, home):
    home.mkdir()
    keys = ("geometry", "tab", "theme", "recent", "folder")
    (home / "settings.ini").write_text("[General]\n" + "".join(f"{key}=7, [\n" for key in keys))
    assert open_window().half == "sandpile"


def test_the_data_folder_of_version_1_0_opens_whole(qtbot, open_window, home):
    shutil.copytree(DATA / "saved/data-folder-1.0.0", home)
    game = parse_document((home / "puzzle.jigsaw").read_bytes()).game
    for _ in range(2):  # before and after its work has moved into the list
        window = open_window()
        qtbot.waitUntil(lambda window=window: window.puzzle.is_idle)
        assert window.windowHandle().title() == "classic-5x5.json* – Sandsaw"
        assert (window.puzzle.session.played, game.layout.placed) == (game, 5)
        assert str(window.sandpile.pile) == "1302\n1210\n32x1"
        assert setting("theme") == "dark" and "classic-5x5.json" in setting("recent")
        window.close()
        assert sorted(path.name for path in home.iterdir()) == ["settings.ini", "work"]


def test_damaged_recent_work_is_set_aside(qtbot, open_window, home):
    window = open_window()
    window.sandpile.keeper.open_text("12\n30")
    window.close()
    next(home.rglob("*.sandpile")).write_bytes(b"\0")
    assert "could not be restored" in open_window().sandpile.notice.text()
    assert [path.read_bytes() for path in home.glob("*-unread-*")] == [b"\0"]


def test_the_data_folder_with_a_list_of_work_opens_whole(qtbot, open_window, home):
    shutil.copytree(DATA / "saved/data-folder-work", home)
    window = open_window()
    found = {}
    for tab in (window.puzzle, window.sandpile):
        qtbot.waitUntil(lambda tab=tab: tab.is_idle)
        assert tab.keeper.info.title in ("version-2", "Manna")
        for entry in tab.keeper.tracker.store.entries():
            tab.keeper.opener.resume(entry)
            qtbot.waitUntil(lambda tab=tab: tab.is_idle)
            found[tab.keeper.info.title] = tab.keeper.tracker.current.work()
    for name in ("version-2", "worksheet-2"):
        saved = parse_document((DATA / f"saved/{name}.jigsaw").read_bytes())
        assert (found[name].pieces.pieces, found[name].game) == (saved.pieces.pieces, saved.game)
    assert str(found[""]) == "1302\n1210\n32x1"
    assert found["Oslo"] == parse_work((DATA / "saved/oslo-3.sandpile").read_bytes())
    assert found["Unfinished"].board.vertices == ("a",)
    assert [run.drops for run in found["Manna"].runs] == [200, 200]
