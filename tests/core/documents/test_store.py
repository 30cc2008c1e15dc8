from pathlib import Path

import pytest

from core import SandsawError
from core.documents import store as store_module
from core.documents.about import About


def keep(store, text, about=None, old=None, on_show=False):
    about, flags = about or About(text), {"changed": True, "superseded": False}
    return store.keep(old, lambda path: path.write_text(text), about, on_show=on_show, **flags)


def texts(store):
    return [entry.file.read_text() for entry in store.entries()]


def test_an_entry_reads_back_whatever_its_name(window):
    about = About("<b>\udcff\n", Path("/a/\udcff é"), (2**62, 3), writable=True)
    assert [keep(window(), "a", about, on_show=True)] == window().entries()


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
            store.keep(old, write, About(), changed=True, on_show=True, superseded=False)
    assert (texts(store), set(tmp_path.rglob("*"))) == (["whole"], before)


@pytest.mark.parametrize("head", ["", "[]", '{"file": 3}', "[" * 10**5])
def test_work_with_a_damaged_head_is_still_listed_as_unsaved(window, head):
    store = window()
    (keep(store, "a").folder / "about.json").write_text(head)
    store.release()
    store.tidy()
    assert (texts(store), store.entries()[0].about.modified) == (["a"], True)


def test_the_count_is_bounded_and_saved_work_goes_first(window, monkeypatch):
    monkeypatch.setattr(store_module, "MOST_WORKS", 3)
    store = window()
    keep(window(), "open elsewhere", on_show=True)
    for text in "abc":
        keep(store, text)
    keep(store, "saved", About("saved", modified=False))
    store.release()
    store.tidy()
    assert texts(store) == ["c", "b", "open elsewhere"]


@pytest.mark.parametrize(("last", "left"), [("cccc", ["cccc", "bbbb"]), ("c" * 20, ["c" * 20])])
def test_the_bytes_are_bounded_but_the_newest_work_stays(window, monkeypatch, last, left):
    monkeypatch.setattr(store_module, "MOST_BYTES", 10)
    store = window()
    for text in ("aaaa", "bbbb", last):
        keep(store, text)
    store.release()
    store.tidy()
    assert texts(store) == left


def test_a_saved_file_is_listed_once_and_what_a_kill_left_is_cleared(window, tmp_path):
    store = window()
    (tmp_path / "cut-short").mkdir()
    for text in ("old", "new"):
        keep(store, text, About("a", Path("a"), modified=False))
    store.release()
    store.tidy()
    assert (texts(store), len(list(tmp_path.iterdir()))) == (["new"], 1)
