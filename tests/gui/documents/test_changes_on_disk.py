import json

import pytest

from tests import DATA
from tests.gui.documents.users import PileUser, PuzzleUser


@pytest.mark.parametrize("plain", [False, True])
def test_a_changed_file_reloads_when_nothing_is_unsaved(user, tmp_path, plain):
    path = user.make_file(tmp_path / f"g{'.json' if plain else user.suffix}")
    user.open(path)
    for variant in (1, 2):
        user.make_file(tmp_path / f"draft{path.suffix}", variant).replace(path)
        user.until(lambda variant=variant: user.work == user.fresh(variant))
    assert (user.title, user.tab.prompts.receipt.text()) == (path.name, f"Reloaded {path.name}")
    user.press("Ctrl+Z")
    user.until(lambda: "has changed on disk" in user.tab.prompts.file_notice.text())
    assert (user.work, user.title) == (user.fresh(1), f"{path.name}*")


def test_a_changed_file_is_only_offered_when_there_is_unsaved_work(user, file):
    edited = user.edit()
    user.make_file(file, 1)
    user.until(lambda: "has changed on disk" in user.tab.prompts.file_notice.text())
    assert user.work == edited
    user.push(user.tab.prompts.file_notice)
    assert (user.work, user.title) == (user.fresh(1), file.name)


def test_a_file_that_changed_between_runs_reloads(start, user, file):
    user.close()
    user.make_file(file, 1)
    user = start()
    user.until(lambda: user.work == user.fresh(1))


def test_a_slip_in_the_editor_leaves_the_board_until_it_is_mended(user, tmp_path):
    path = tmp_path / "g.json"
    for variant in (1, 2):  # the first time, the file has never been on show
        before = user.work
        path.write_text("[[{")
        if variant == 1:
            user.open(path)
        user.until(lambda: user.tab.notice.is_error)
        assert user.work == before
        user.make_file(path, variant)
        user.until(lambda variant=variant: user.work == user.fresh(variant))
        user.wait()
        assert not user.tab.notice.is_error


def test_work_whose_file_is_deleted_counts_as_unsaved(user, file):
    file.unlink()
    user.until(lambda: user.title == f"{file.name}*")
    user.press("Ctrl+S")
    assert user.read(file) == user.fresh()


def test_saving_over_a_changed_file_asks_first(user, file, answers, tmp_path):
    edited = user.edit()
    user.make_file(file, 1)
    answers.press("Cancel")
    user.press("Ctrl+S")
    assert user.read(file) == user.fresh(1)
    answers.press("Replace")
    user.press("Ctrl+S")
    assert (user.read(file), user.tab.prompts.file_notice.text()) == (edited, "")
    user.make_file(file, 2)
    edited, copy = user.edit(), answers.choose(tmp_path / f"copy{user.suffix}")
    answers.press("Save As…")
    user.press("Ctrl+S")
    assert (user.read(file), user.read(copy)) == (user.fresh(2), edited)


def test_saves_in_quick_succession_do_not_take_each_other_for_a_change(user, file, answers):
    edited = user.edit()
    for _ in range(3):
        user.tab.menus.save.trigger()
    user.wait()
    assert (user.read(file), answers.questions) == (edited, [])


def test_a_save_in_one_window_shows_in_the_other(start, user, file):
    other = start()
    other.open(file)
    edited = user.edit()
    user.press("Ctrl+S")
    other.until(lambda: other.work == edited)


def test_a_chosen_reading_is_no_change_and_holds_for_the_next_version(qtbot, window, tmp_path):
    user, path = PileUser(qtbot, window), tmp_path / "a.csv"
    path.write_text("0,1,2\n3,3,3\n1,1,1")
    user.open(path)
    user.push(user.tab.notice)
    assert (str(user.work), user.title) == ("333\n111", "a.csv")
    path.write_text("0,1,2\n3,3,3\n1,2,1\n")
    user.until(lambda: str(user.work) == "333\n121")


def test_a_student_mends_a_set_and_keeps_its_options(qtbot, window, tmp_path):
    user, path = PuzzleUser(qtbot, window), tmp_path / "mine.json"
    right = (DATA / "puzzles/classic-5x5.json").read_text()
    pieces = json.loads(right)
    pieces[3]["left"] = "typo"
    path.write_text(json.dumps(pieces))
    user.open(path)
    user.tab.adviser.toggle_turning()
    user.wait()
    assert not user.tab.session.assembly.is_solved
    path.write_text(right)
    user.until(lambda: user.tab.prompts.file_notice.text())
    user.push(user.tab.prompts.file_notice)
    assert user.tab.session.assembly.is_solved and user.tab.session.document.rotate
