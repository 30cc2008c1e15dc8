import json
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.puzzle.making import cut
from core.puzzle.workspace import Origin
from tests.gui.puzzle.user import LEFT, PUZZLES, expected_layout


def type_side(user, number, text, key="Return"):
    field = user.panel.piece_box.sides[number]
    user.qtbot.mouseClick(field, LEFT)
    field.selectAll()
    user.qtbot.keyClicks(field, text)
    user.press(key)


def test_a_side_is_edited_in_place_and_each_edit_is_one_undo_step(user):
    user.open("broken-typo.json")
    user.click(user.at_piece(11))
    type_side(user, 1, "h11")
    assert user.verdict.startswith("Assembled") and user.board.selected == 11
    assert not user.tab.notice.is_error
    type_side(user, 1, "border")
    assert user.board.scene.marks and not user.tab.notice.is_error
    user.board.setFocus()
    user.press("Ctrl+Z")
    assert user.verdict.startswith("Assembled")
    user.press("Ctrl+Z")
    original = json.loads((PUZZLES / "broken-typo.json").read_text())
    assert list(user.session.document.pieces.pieces) == original


def test_tab_takes_the_edit_and_goes_on_and_escape_drops_it(user):
    user.open("classic-5x5.json")
    user.click(user.at_place(12))
    piece = user.board.selected
    type_side(user, 0, "up", "Tab")
    assert QApplication.focusWidget() is user.panel.piece_box.sides[1]
    before = user.session.document.pieces
    type_side(user, 1, "never", "Esc")
    assert user.session.document.pieces is before and before.sides[piece][0] == "up"


def test_the_side_that_shows_is_the_one_edited_on_a_turned_piece(user):
    user.example("Turned pieces")
    piece = next(n for n, turns in enumerate(user.board.scene.turns) if turns == 1)
    user.click(user.at_piece(piece))
    type_side(user, 0, "odd")
    assert user.session.document.pieces.sides[piece][3] == "odd"


def test_a_deleted_piece_is_missed_and_add_it_brings_it_back(user):
    user.open("classic-5x5.json")
    user.click(user.at_place(7))
    sides = user.session.document.pieces.sides[user.board.selected]
    user.press("Ctrl+Del")
    assert user.verdict == "1 problem 24 of 25 places filled."
    user.push("Add It")
    user.settle()
    assert user.verdict.startswith("Assembled")
    assert (user.laid[7], user.board.selected) == (24, 24)
    assert user.session.document.pieces.sides[24] == sides


def test_a_piece_is_duplicated_or_added_and_then_chosen(user):
    user.open("one-row.json")
    user.click(user.at_place(1))
    user.press("Ctrl+D")
    assert user.in_tray == [4] == [user.board.selected]
    assert "repeats" in user.panel.findings.cards[0].accessibleName()
    user.press("Ins")
    assert [field.text() for field in user.panel.piece_box.sides] == ["border"] * 4
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.laid == expected_layout("one-row.json")


def test_a_set_is_typed_in_from_nothing_and_the_fields_hold_still(user):
    user.push("Type Pieces")
    user.settle()
    fields, places = user.panel.piece_box.sides, set()
    for keys in (["Tab", "A", "Ins"], ["Tab", "Tab", "Tab", "A", "Return"]):
        for key in keys:
            user.press(key)
            places.add((fields[0].mapTo(user.window, QPoint()).toTuple(), fields[0].width()))
    assert user.session.document.pieces.sides == ((None, "a", None, None), (None, None, None, "a"))
    assert user.session.assembly.is_solved and len(places) == 1


def test_a_fix_names_its_piece_and_its_id_in_full(user):
    pieces = [dict(piece) for piece in cut(12, 12, seed=1).pieces]
    piece = next(piece for piece in pieces[100:] if piece["bottom"])
    piece["bottom"] += "x"
    user.paste(pieces)
    fix = user.session.assembly.solution.diagnosis.findings[0].fixes[0]
    button = user.panel.findings.cards[0].buttons[0]
    assert (
        button.text().split() == fix.label.split() and button.width() >= button.sizeHint().width()
    )


def test_a_game_is_not_edited(user):
    user.open("one-row.json")
    user.press("F7")
    user.click(user.at_piece(0))
    user.press("Ctrl+Del", "Ins", "Ctrl+D")
    assert len(user.session.document.pieces) == 4 and user.session.played


def test_the_banner_repeats_no_finding_and_a_fix_is_not_red(user):
    user.example("Broken set")
    cards = user.panel.findings.cards
    user.qtbot.mouseClick(next(c for c in cards if c.buttons).buttons[0], Qt.MouseButton.LeftButton)
    user.settle()
    assert not user.tab.notice.is_error and user.verdict.startswith("2 problems")
    user.open("broken-missing-piece.json")
    assert user.tab.notice.is_error and "It needs" not in user.tab.notice.text()


def test_pasted_text_is_not_called_a_file(user):
    for text in ("hello", '[{"top": 1, "left": 2', "[1, 2]"):
        user.paste(text)
        assert user.tab.notice.is_error and "file" not in user.tab.notice.text()


def test_a_game_can_start_before_an_edited_set_is_assembled(user):
    user.open("classic-5x5.json")
    user.session.show(user.session.state_of(replace(user.session.document, size=(5, 5)), Origin()))
    user.qtbot.waitUntil(lambda: user.tab.is_idle and user.board.scene is not None)
    user.board.select(3)
    user.tab.editor.delete_action.trigger()
    user.tab.player.enter()
    assert len(user.board.table.stacked.pieces) == 24
