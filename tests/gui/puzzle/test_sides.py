"""Worksheets, halves and counting, as their users go about them."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication

from core.puzzle.making.cutting import cut
from core.puzzle.model.labels import ems
from core.puzzle.model.sides import SIDE_NAMES
from gui.puzzle.dialogs.options_dialog import OptionsDialog
from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog
from gui.puzzle.painting import outlined
from gui.puzzle.panel.findings import FindingList
from gui.puzzle.view import board
from tests import DATA, workbooks

SIDES = DATA / "sides"


def dialog_of(user, kind):
    user.wait()
    return next(dialog for dialog in user.tab.findChildren(kind) if dialog.isVisible())


def close_with(user, dialog, caption):
    user.push(caption, dialog)
    user.wait()
    user.window.activateWindow()
    user.settle()


def test_a_teacher_opens_pairs_plays_them_saves_them_and_edits_them(user, tmp_path, choose_file):
    user.window.show_half("sandpile")
    user.open(SIDES / "pairs.csv")
    dialog = dialog_of(user, WorksheetDialog)
    assert dialog.summary.text().startswith("12 pairs on 9 squares")
    dialog.title.setText("Numbers")
    close_with(user, dialog, "Make")
    assert "only solution" in user.verdict
    layout = user.laid
    user.press("F7")
    for place, piece in enumerate(layout):
        user.drag(user.at_piece(piece), user.at_place(place))
    assert user.game.finished
    saved = choose_file(tmp_path / "week 3.jigsaw")
    user.press("Ctrl+S")
    user.example("5×5")
    user.open(saved)
    user.press("Ctrl+E")
    dialog = dialog_of(user, WorksheetDialog)
    assert (dialog.title.text(), dialog.table.pairs[0]) == ("Numbers", ("7 × 8", "56"))
    dialog.title.setText("Week 3")
    close_with(user, dialog, "Apply")
    assert (user.session.document.title, user.laid) == ("Week 3", layout)
    user.press("Ctrl+Z", "Ctrl+E")
    dialog = dialog_of(user, WorksheetDialog)
    dialog.table.item(0, 1).setText("fifty-six")
    close_with(user, dialog, "Apply")
    assert "fifty-six" in user.session.document.pieces.first_ids
    user.press("Ctrl+Z")
    assert user.game.finished


def test_a_workbook_of_pairs_goes_to_the_puzzle_tab(user, tmp_path):
    rows = [["Question", "Answer"], ["Hund", "dog"]]
    (tmp_path / "words.xlsx").write_bytes(workbooks.xlsx({"Words": rows}))
    user.window.show_half("sandpile")
    user.open(tmp_path / "words.xlsx")
    assert dialog_of(user, WorksheetDialog).table.pairs == [("Hund", "dog"), ("", "")]


def test_pairs_are_typed_and_pasted_beside_a_live_preview(user, answers):
    user.push("New Worksheet")
    dialog = dialog_of(user, WorksheetDialog)
    user.qtbot.waitUntil(dialog.isActiveWindow)
    assert not dialog.accept_button.isEnabled()
    for text in ("Hund", "dog"):
        for letter in text:
            user.qtbot.keyClick(QApplication.focusWidget(), letter)
        user.press("Return")
    user.qtbot.waitUntil(lambda: not dialog.preview.image.isNull())
    first = dialog.preview.image
    assert dialog.table.pairs == [("Hund", "dog"), ("", "")]
    user.paste("Katze\tcat\nMaus\tmouse\nKuh\tcow\nIgel\thedgehog")
    user.qtbot.waitUntil(lambda: dialog.preview.image != first)
    assert 'leaves over "Igel"' in dialog.summary.text()
    answers.press("Cancel")
    user.push("Cancel", dialog)
    assert dialog.isVisible()
    close_with(user, dialog, "Make")
    assert user.session.document.size == (2, 2)


def test_opening_a_list_asks_before_it_replaces_typed_pairs(user, answers):
    user.paste("Hund\tdog\nKatze\tcat\n")
    dialog = dialog_of(user, WorksheetDialog)
    dialog.table.item(0, 1).setText("hound")
    answers.press("Cancel")
    user.push("&Open a List", dialog)
    assert dialog.table.pairs[0] == ("Hund", "hound")
    close_with(user, dialog, "Make")


def test_a_hobbyist_is_offered_halves_and_plays_by_them(user):
    user.open(SIDES / "halves.csv")
    user.push("Join Halves")
    user.settle()
    user.push("Give the Size")
    dialog = dialog_of(user, OptionsDialog)
    assert dialog.names.text() == "head,tail"
    dialog.turning.setChecked(True)
    dialog.names.setText("beak,wing")
    user.push("Assemble", dialog)
    assert "No ID is a half" in dialog.problem.text()
    dialog.names.setText("head,tail")
    close_with(user, dialog, "Assemble")
    assert "only solution" in user.verdict and not user.tab.notice.isVisible()
    user.press("F7", "H", "H")
    assert user.game.joined == 1 and not user.game.clashes
    user.press("Ctrl+Return")
    assert user.game.finished


@pytest.mark.parametrize("chosen", [False, True])
def test_scramble_squares_are_one_click_from_solved(user, chosen):
    user.open(SIDES / "halves.csv")
    if chosen:
        user.tab.session.solve_again(
            replace(user.session.document.with_halves("head,tail"), size=(3, 3))
        )
        user.settle()
    (card,) = user.panel.findChildren(FindingList)[0].cards
    assert "impossible" not in user.verdict
    assert "turn" in card.accessibleName() and "--" not in card.accessibleName()
    user.push(card.buttons[0].text(), card)
    user.settle()
    assert user.session.assembly.is_solved and user.session.document.pieces.halves == "head,tail"


def test_solutions_are_counted_and_stepped_through(user):
    user.paste(cut(4, 4, seed=1, labels=2, rotate=True).pieces)
    user.tab.adviser.toggle_turning()
    user.settle()
    user.push("Count Solutions")
    user.settle()
    assert user.verdict.endswith("Solution 1 of 64.")
    first = user.laid
    user.push("Next")
    assert user.verdict.endswith("Solution 2 of 64.") and user.laid != first
    user.press("[", "[")
    assert user.verdict.endswith("Solution 64 of 64.")


def test_blue_is_painted_blue_on_a_square_tile(user):
    tile = {"top": "blue", "right": "red", "bottom": "blue", "left": "red"}
    user.paste([[tile, tile]])
    user.press("Ctrl+I")
    image, centre = user.look(), user.board.scene.centre(0)
    for way, colour in ((QPointF(0, -0.45), "#0000ff"), (QPointF(0.45, 0), "#ff0000")):
        assert user.colour_at(image, centre + way).name() == colour


def test_long_ids_are_whole_on_screen_or_the_zoom_that_they_need_is_named(user, monkeypatch):
    painted, captions = [], []
    monkeypatch.setattr(outlined, "_paint_label", lambda _, label, *__: painted.append(label))
    monkeypatch.setattr(board, "paint_caption", lambda _, text, __: captions.append(text))
    user.open(SIDES / "long-ids.json")
    user.look()
    shown = "".join(label.text for label in painted).replace(" ", "")
    assert all(side.replace(" ", "") in shown for side in user.board.scene.look.pieces.first_ids)
    assert min(label.size for label in painted) >= 8 * 96 / 72 and not captions
    user.board.set_view(70, QPointF())
    user.look()
    assert '"What is the capital of France?" needs pieces' in captions[-1]


@pytest.mark.parametrize("text", ["WOMBAT", "illicit fit", "15% of 200", "x² + 2x = 1", "Женщина"])
def test_the_guessed_width_of_a_text_is_enough(qapp, text):
    font = QFont()
    font.setPixelSize(100)
    assert QFontMetricsF(font).horizontalAdvance(text) <= 102 * ems(text)


def test_an_id_too_long_for_any_piece_is_named_at_once(user, sandsaw, monkeypatch):
    captions, flat, text = [], dict.fromkeys(SIDE_NAMES), "word " * 200_000
    monkeypatch.setattr(board, "paint_caption", lambda _, told, __: captions.append(told))
    user.paste(pieces := [flat | {"right": text}, flat | {"left": text}])
    user.look()
    assert "too long for any zoom" in captions[-1]
    for suffix in ("pdf", "svg"):
        status, _, told = sandsaw(f"assemble - -o a.{suffix}", given=json.dumps(pieces))
        assert status == 2 and "limit is 1,000 characters" in told


def test_escape_leaves_an_untouched_list(user):
    user.paste("Hund\tdog\nKatze\tcat\n")
    dialog = dialog_of(user, WorksheetDialog)
    user.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible() and user.session.puzzle is None
