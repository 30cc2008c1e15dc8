"""A maths teacher's worksheets, from the pasted list to the printed page."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QStyleOptionViewItem

from core.puzzle.cards import PICTURE_SIDE
from gui.puzzle.dialogs.export_dialog import PuzzleExportDialog
from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog
from tests import DATA
from tests.gui.dialogs import take_choice
from tests.gui.puzzle.test_sides import close_with, dialog_of

ROOTS = "".join(f"\\frac{{\\sqrt{{{n * n}}}}}{{2}}\t{n / 2}\n" for n in range(1, 19))


@pytest.fixture
def editor(user):
    user.press("Ctrl+Shift+N")
    dialog = dialog_of(user, WorksheetDialog)
    user.qtbot.waitUntil(dialog.isActiveWindow)
    yield dialog
    if user.tab.findChild(WorksheetDialog):
        dialog.hide()


def mark(dialog, row):
    item = dialog.table.verticalHeaderItem(row)
    return item.toolTip() if item else ""


def test_a_teacher_pastes_18_questions_and_prints_triangles(user, tmp_path, choose_file):
    user.paste(ROOTS)
    dialog = dialog_of(user, WorksheetDialog)
    take_choice(dialog.advice, "Typeset All")
    user.wait()
    assert dialog.table.pairs[1] == (r"$\frac{\sqrt{4}}{2}$", "1.0")
    assert mark(dialog, 17) and not mark(dialog, 16)
    take_choice(dialog.advice, "Use Triangles")
    user.wait()
    assert not mark(dialog, 17) and dialog.advice.isHidden()
    dialog.print_button.click()
    export = dialog_of(user, PuzzleExportDialog)
    assert export.print_button.isEnabled()
    path = choose_file(tmp_path / "roots.pdf")
    close_with(user, export, "&Save")
    cards, key, listed = (page.extract_text() for page in PdfReader(path).pages)
    assert "#16" in cards and "key" in key and "8.5" in listed and "frac" not in listed


@pytest.mark.parametrize("name", ["triangles", "dominoes"])
def test_other_cards_are_work_like_any_other(user, open_window, tmp_path, choose_file, name):
    user.open(DATA / "saved" / f"{name}-3.jigsaw")
    cards, view = user.session.document.worksheet.cards, user.tab.card_view
    user.qtbot.waitUntil(lambda: not view.preview.image.isNull())
    assert view.isVisible() and not user.tab.viewing.play.isEnabled()
    assert not user.tab.editor.add_action.isEnabled()
    user.press("Ctrl+E")
    dialog_of(user, WorksheetDialog).title.setText("Week 3")
    close_with(user, dialog_of(user, WorksheetDialog), "Apply")
    assert (view.title.text(), user.session.document.worksheet.cards) == ("Week 3", cards)
    user.press("Ctrl+E")
    dialog_of(user, WorksheetDialog).layouts.number = 0
    close_with(user, dialog_of(user, WorksheetDialog), "Apply")
    assert view.isHidden() and user.session.assembly.is_solved
    user.press("Ctrl+Z")
    assert view.isVisible() and user.tab.keeper.info.modified
    user.window.close()
    tab = open_window().puzzle
    user.qtbot.waitUntil(lambda: tab.is_idle)
    assert (tab.card_view.title.text(), tab.session.document.worksheet.cards) == ("Week 3", cards)
    assert len(tab.keeper.tracker.store.entries()) == 1
    path = choose_file(tmp_path / "week 3.jigsaw")
    tab.menus.save_as.trigger()
    user.qtbot.waitUntil(lambda: tab.is_idle and not tab.keeper.info.modified)
    assert path.exists()


def test_the_example_exports_in_every_way(user):
    user.example("Worksheet")
    user.press("Ctrl+P")
    export = dialog_of(user, PuzzleExportDialog)
    assert export.page.maximum() == 3
    for number in range(1, export.subject.count()):
        export.subject.setCurrentIndex(number)
        shown = export.preview.image
        user.qtbot.waitUntil(lambda shown=shown: export.preview.image != shown)
        assert export.accept_button.isEnabled()
    export.reject()


def test_the_palette_types_a_formula_and_a_wrong_one_is_marked(user, editor):
    buttons = {action.toolTip(): action for action in editor.formulas.actions()}
    buttons["Fraction"].trigger()
    buttons["Square root"].trigger()
    field = editor.table.editor()
    user.qtbot.keyClicks(field, "2")
    assert field.text() == r"$\frac{\sqrt{2}}{}$"
    field.setText("a 12")
    field.setSelection(2, 2)
    buttons["Fraction"].trigger()
    user.qtbot.keyClicks(field, "x^")
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.qtbot.waitUntil(lambda: bool(mark(editor, 0)), timeout=5000)
    assert editor.table.pairs[0][0] == r"a $\frac{12}{x^}$" and editor.advice.is_error


def test_a_dropped_photo_is_kept_small_and_without_its_notes(user, editor, tmp_path):
    notes = Image.Exif()
    notes[0x010F] = "SecretCamera"
    Image.new("RGB", (1600, 1200), "red").save(tmp_path / "a.jpg", exif=notes)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path / "a.jpg")])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    editor.table.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *keys))
    (pasted := QImage(9, 9, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.blue)
    pasted.setText("Make", "SecretCamera")
    QApplication.clipboard().setImage(pasted)
    editor.table.setCurrentCell(0, 1)
    user.qtbot.keySequence(editor.table.editor(), "Ctrl+V")
    QApplication.clipboard().clear()
    user.wait()
    close_with(user, editor, "Make")
    pictures = user.session.document.worksheet.pictures
    assert user.session.document.worksheet.pairs == [tuple(pictures)]
    for picture in pictures.values():
        assert (
            b"Secret" not in picture and max(Image.open(io.BytesIO(picture)).size) == PICTURE_SIDE
        )
    user.press("F7")
    shown = user.tab.board.grab().toImage()
    colours = {
        shown.pixel(x, y) for x in range(0, shown.width(), 5) for y in range(0, shown.height(), 5)
    }
    assert 0xFF0000FF in colours


def test_a_cell_is_shown_in_the_direction_of_its_text(editor):
    editor.table.set_pairs([("ما هو 3؟", "three")])
    ways = []
    for column in range(2):
        index = editor.table.model().index(0, column)
        editor.table.itemDelegate().initStyleOption(option := QStyleOptionViewItem(), index)
        ways.append(option.direction)
    assert ways == [Qt.LayoutDirection.RightToLeft, Qt.LayoutDirection.LeftToRight]
