import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QPushButton

from core.sandpile.formats.reading import read_pile
from core.sandpile.model.board import Board
from core.sandpile.piles.pile import Sandpile
from core.sandpile.workspace.gallery import GALLERY
from tests import DATA


def test_a_bad_file_is_explained_and_the_pile_stays(user):
    user.put("12")
    user.window.open_path(DATA / "piles/broken-ragged.txt")
    assert user.pile == "12"
    assert user.tab.notice.is_error
    assert "broken-ragged.txt" in user.tab.notice.text()
    assert "line" in user.tab.notice.text().lower()


def test_the_other_reading_is_one_click_and_no_extra_undo_step(user):
    user.put("3")
    user.put("0,1,2/3,3,3/1,1,1")
    assert user.pile == "012/333/111"
    assert "read as data" in user.tab.notice.text()
    user.press(user.tab.notice.findChild(QPushButton))
    assert user.pile == "333/111"
    user.key("Ctrl+Z")
    assert user.pile == "3"


def test_rows_copied_from_hexagons_can_go_back_on_hexagons(user):
    pile = Sandpile("540\n321", board=Board(3, 2, neighbours=6))
    user.put(pile)
    user.key("Ctrl+C")
    assert QApplication.clipboard().text() == "540\n321"
    assert "6 neighbours" in user.tab.notice.text()
    user.key("Ctrl+V")
    user.wait()
    user.press(user.tab.notice.findChildren(QPushButton)[-1])
    user.wait()
    assert user.tab.pile == pile


def test_save_overwrites_only_the_document_of_the_present_work(user, choose_file, tmp_path):
    foreign, document = tmp_path / "theirs.csv", choose_file(tmp_path / "ours.sandpile")
    foreign.write_text("3,1\n1,2\n")
    user.window.open_path(foreign)
    user.key("Ctrl+S")
    user.until(lambda: user.window.windowTitle().startswith("ours.sandpile"))
    other = choose_file(tmp_path / "other.sandpile")
    user.click(1, 0)
    user.key("Ctrl+S")
    user.wait()
    assert not other.exists()
    user.put("0")
    user.key("Ctrl+S")
    user.until(other.exists)
    assert str(read_pile(document)) == "32\n12"
    assert foreign.read_text() == "3,1\n1,2\n"


def test_save_leaves_alone_a_text_that_only_starts_like_a_document(user, answers, tmp_path):
    path, text = tmp_path / "theirs.sandpile", "SANDPILE 2\n3 1\n1 2\n"
    path.write_text(text)
    user.window.open_path(path)
    assert user.pile == "31/12"
    user.key("Ctrl+S")
    user.wait()
    assert (path.read_text(), answers.file_dialogs) == (text, 1)


def test_a_save_that_fails_says_so(user, choose_file, tmp_path):
    choose_file(tmp_path / "absent" / "pile.sandpile")
    user.key("Ctrl+Shift+S")
    user.wait()
    assert "Cannot write" in user.tab.notice.text()


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".npy"])
def test_data_exports_read_back(user, choose_file, tmp_path, suffix):
    path = choose_file(tmp_path / f"a{suffix}")
    user.accept(user.export("numbers", suffix))
    assert read_pile(path) == user.tab.pile


def test_pictures_take_a_scale_and_a_palette(user, choose_file, tmp_path):
    user.put("03")
    user.key("C")
    for suffix in (".png", ".svg"):
        choose_file(tmp_path / f"a{suffix}")
        dialog = user.export("the pile", suffix)
        user.type(dialog.scale_box, 60_000)
        assert not dialog.accept_button.isEnabled()
        user.type(dialog.scale_box, 7)
        dialog.palette_box.setCurrentText("Ink")
        user.accept(dialog)
    with Image.open(tmp_path / "a.png") as picture:
        assert np.array(picture.convert("L")).tolist() == [[255] * 7 + [17] * 7] * 7
    assert "#111111" in (tmp_path / "a.svg").read_text()


def test_the_gif_holds_the_whole_cascade_and_leaves_playback_alone(user, choose_file, tmp_path):
    user.key("H")
    user.put("333/343/333")
    path = choose_file(tmp_path / "a.gif")
    user.accept(user.export("film of the cascade", ".gif"))
    with Image.open(path) as film:
        assert film.n_frames == 4
    assert user.shown == "333/343/333"


def test_actions_still_waiting_at_closing_are_there_on_the_next_start(user, slow_job, restart):
    user.put("000/000/000")
    slow_job()
    user.paste("333/333/333")
    user.click(1, 1)
    user = restart(user)
    assert user.pile == "131/303/131"
    assert not user.tab.menus.undo.isEnabled()


def test_waiting_clicks_stay_with_the_pile_that_a_waiting_paste_replaces(user, slow_job, restart):
    user.put("00")
    slow_job()
    user.click(1, 0)
    user.paste("33")
    user.paste("not a pile")
    user = restart(user)
    kept = [str(read_pile(entry.file)) for entry in user.tab.keeper.tracker.store.entries()]
    assert (user.pile, sorted(kept)) == ("33", ["01", "33"])


def test_an_example_comes_with_its_hint(user):
    user.tab.examples.show(GALLERY[0])
    user.wait()
    assert user.tab.notice.text() == GALLERY[0].hint
    assert user.tab.pile == Sandpile(GALLERY[0].build(lambda _: None))


@pytest.mark.parametrize("name", ["ours.sandpile", "ours.txt"])
def test_a_save_still_waiting_at_closing_is_written(user, slow_job, choose_file, tmp_path, name):
    path = choose_file(tmp_path / name)
    user.put("333/333/333")
    release = slow_job()
    user.tab.lab.group_actions[0].trigger()
    user.click(1, 1)
    user.key("Ctrl+Shift+S")
    user.click(0, 0)
    assert not path.exists()
    release.set()  # the window closes before it hears of that
    user.window.close()
    assert read_pile(path) == Sandpile.identity(3, 3).drop(1, 1)
