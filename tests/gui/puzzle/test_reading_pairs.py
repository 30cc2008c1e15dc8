import pytest
from PySide6.QtWidgets import QApplication

from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog
from tests.gui.dialogs import take_choice

ROWS = "Hund,dog,n\nKatze,cat,f\nMaus,mouse,g\nIgel,hedgehog,m\n"


@pytest.fixture
def opened(user, tmp_path):
    def open_list(data):
        (tmp_path / "list.csv").write_bytes(data)
        user.window.open_path(tmp_path / "list.csv")
        user.settle()
        return user.tab.findChild(WorksheetDialog)

    return open_list


def test_the_header_and_the_columns_are_chosen_in_the_dialog(user, opened):
    dialog = opened(f"Tier,Beast,Kind\n{ROWS}".encode())
    assert dialog.table.pairs[0] == ("Tier", "Beast") and "first row" in dialog.notice.text()
    dialog.list_fields.header.click()
    user.settle()
    assert dialog.table.pairs[0] == ("Hund", "dog")
    for name, pair in ("Beast", ("dog", "Hund")), ("Kind", ("n", "Hund")):
        questions = dialog.list_fields.columns[0]
        questions.setCurrentText(name)
        questions.activated.emit(questions.currentIndex())
        user.settle()
        assert dialog.table.pairs[0] == pair


def test_the_encoding_of_a_list_is_chosen_in_the_dialog(user, opened):
    dialog = opened("кот,cat\nдом,house\nлес,wood\nсад,garden\n".encode("cp1251"))
    take_choice(dialog.notice, "Encoding", "Cyrillic", "Windows-1251")
    user.settle()
    assert dialog.table.pairs[0] == ("кот", "cat")


def test_a_pasted_list_has_the_tick_box_too(user):
    user.press("Ctrl+Shift+N")
    dialog = user.tab.findChild(WorksheetDialog)
    QApplication.clipboard().setText("German\tEnglish\n" + ROWS.replace(",", "\t"))
    user.qtbot.keySequence(dialog.table, "Ctrl+V")
    assert dialog.table.pairs[0] == ("Hund", "dog") and dialog.list_fields.header.isChecked()
    dialog.list_fields.header.click()
    user.settle()
    assert dialog.table.pairs[0] == ("German", "English")
