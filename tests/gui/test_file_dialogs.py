"""Qt's own dialog. tests/desktop has GTK's."""

import pytest

from gui.platform.file_dialogs import ask_save_path

KINDS = ["Document (*.sandpile)", "Rows (*.txt)"]


@pytest.fixture
def ask(window, tmp_path):
    return lambda: ask_save_path(window, "Save As", "pile", KINDS, tmp_path)


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("", None, "pile.sandpile"),
        ("", "Rows", "pile.txt"),
        ("thesis", None, "thesis.sandpile"),
        ("thesis", "Rows", "thesis.txt"),
        ("draft 1.2", None, "draft 1.2.sandpile"),
        ("thesis.csv", None, "thesis.csv"),
    ],
)
def test_a_name_gets_the_extension_of_its_kind(ask, answers, tmp_path, typed, kind, name):
    answers.choose(typed, kind)
    assert ask() == tmp_path / name


@pytest.mark.parametrize(("typed", "yes"), [("thesis", "Replace"), ("thesis.sandpile", "Yes")])
def test_replacing_a_file_asks_once(ask, answers, tmp_path, typed, yes):
    (tmp_path / "thesis.sandpile").touch()
    answers.choose(typed)
    answers.press(yes)
    assert ask() == tmp_path / "thesis.sandpile"
    assert len(answers.questions) == 1


def test_declining_to_replace_goes_back_to_the_dialog(ask, answers, tmp_path):
    (tmp_path / "thesis.sandpile").touch()
    answers.choose("thesis")
    answers.press("Cancel")
    assert (ask(), answers.file_dialogs) == (None, 2)
