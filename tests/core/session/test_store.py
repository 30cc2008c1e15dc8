from pathlib import Path

import pytest

from core import SandsawError
from core.session.keeping import WorkInfo, store as store_module


def keep(store, text, info=None, old=None, on_show=False):
    info, flags = info or WorkInfo(text), {"changed": True, "superseded": False}
    return store.keep(old, lambda path: path.write_text(text), info, on_show=on_show, **flags)


def texts(store):
    return [entry.file.read_text() for entry in store.entries()]


def test_an_entry_reads_back_whatever_its_name(window):
    info = WorkInfo("<b>\udcff\n", Path("/a/\udcff é"), (2**62, 3), writable=True)
    assert [keep(window(), "a", info, on_show=True)] == window().entries()


def test_a_window_never_writes_over_the_entry_of_another(window):
    one, other = window(), window()
    first = keep(one, "first")
    keep(other, "while it is claimed", old=first)
    keep(one, "second", old=first)
    one.release()
    keep(other, "after it has changed", old=first)
    assert texts(one) == ["after it has changed", "second", "while it is claimed"]


def test_a_failed_write_leaves_the_old_version_and_no_litter(window, tmp_path):
    def write(path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    store = window()
    entry, before = keep(store, "whole"), set(tmp_path.rglob("*"))
    for old in (entry, None):
        with pytest.raises(SandsawError, match="no space left"):
            store.keep(old, write, WorkInfo(), changed=True, on_show=True, superseded=False)
    assert (texts(store), set(tmp_path.rglob("*"))) == (["whole"], before)


@pytest.mark.parametrize("head", ["", "[]", '{"file": 3}', "[" * 10**5])
def test_work_with_a_damaged_head_is_still_listed_as_unsaved(window, head):
    store = window()
    (keep(store, "a").folder / "about.json").write_text(head)
    store.release()
    store.tidy()
    assert (texts(store), store.entries()[0].info.modified) == (["a"], True)


@pytest.fixture(params=[("MOST_COPIES", 2), ("MOST_BYTES", 2)], ids=["count", "bytes"])
def room_for_two(request, monkeypatch):
    monkeypatch.setattr(store_module, *request.param)


def test_only_what_can_be_had_again_leaves_when_there_is_no_room(window, room_for_two):
    store = window()
    for text in "ABCD":
        keep(store, text)
        keep(store, text.lower(), WorkInfo(text, modified=False))
    store.release()
    store.tidy()
    assert "".join(texts(store)) == "dDcCBA"


def test_saved_work_stays_if_its_file_is_gone(window, room_for_two, tmp_path):
    store = window()
    for name in "abcd":
        (path := tmp_path / name).touch()
        keep(store, name, WorkInfo(name, path, modified=False))
    (tmp_path / "a").unlink()
    store.release()
    store.tidy()
    assert texts(store) == ["d", "c", "a"]


def test_an_example_that_another_window_shows_stays(window, room_for_two):
    store = window()
    keep(window(), "a", WorkInfo("a", modified=False), on_show=True)
    for text in "bc":
        keep(store, text, WorkInfo(text, modified=False))
    store.release()
    store.tidy()
    assert texts(store) == ["c", "a"]


def test_a_saved_file_is_listed_once_and_what_a_kill_left_is_cleared(window, tmp_path):
    store = window()
    (tmp_path / "cut-short").mkdir()
    for text in ("old", "new"):
        keep(store, text, WorkInfo("a", Path("a"), modified=False))
    store.release()
    store.tidy()
    assert (texts(store), len(list(tmp_path.iterdir()))) == (["new"], 1)
