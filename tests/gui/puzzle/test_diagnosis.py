import json

import pytest

from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import HOLE
from gui.puzzle.dialogs.options_dialog import OptionsDialog
from gui.puzzle.painting import outlined
from gui.puzzle.scenes.scene import Slot
from tests.gui.puzzle.user import LEFT, PUZZLES, expected_layout

FAULTY = ["missing-piece", "typo", "duplicate", "two-puzzles", "side-absent", "no-corner"]


def choose_options(user, **values):
    dialog = user.tab.findChildren(OptionsDialog)[-1]
    for name, value in values.items():
        getattr(dialog, name).setValue(value)
    user.push("Assemble", dialog)
    user.window.activateWindow()


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_set_is_shown_as_faulty_and_undo_brings_the_last_one_back(user, fault):
    user.open("one-row.json")
    user.press("F9")
    user.open(f"broken-{fault}.json")
    assert user.tab.notice.is_error
    assert user.verdict.startswith("1 problem")
    assert [card.isVisible() for card in user.panel.findings.cards] == [True]
    shown = [p for grid in user.board.scene.grids for p in grid.cells.tolist() if p != HOLE]
    assert sorted(shown) == list(range(len(user.session.puzzle.document.pieces)))
    user.press("Ctrl+Z")
    assert user.laid == expected_layout("one-row.json")
    assert not user.tab.notice.isVisible()


def test_clicking_a_finding_shows_the_hole_in_a_large_board(user):
    made = cut(30, 30, seed=1)
    user.paste([p for p, place in zip(made.pieces, made.layout.places, strict=True) if place != 95])
    user.qtbot.mouseClick(user.panel.findings.cards[0], LEFT)
    assert user.board.focus_slot == Slot(True, 95)
    assert user.laid[95] == HOLE
    assert user.board.scale > 50 and user.board.rect().contains(user.at_place(95))


def test_a_duplicate_lies_in_the_tray(user):
    user.open("broken-duplicate.json")
    user.qtbot.mouseClick(user.panel.findings.cards[0], LEFT)
    assert user.in_tray == [12] == [user.board.selected]


def test_a_typo_is_fixed_with_one_click_undone_and_saved(user, tmp_path, choose_file):
    user.open("broken-typo.json")
    assert user.board.scene.marks == {(11, 1), (9, 3)}
    user.qtbot.mouseClick(user.panel.findings.cards[0].buttons[0], LEFT)
    user.settle()
    assert user.verdict.startswith("Assembled") and not user.board.scene.marks
    user.push("Undo", user.tab.notice)
    assert user.verdict.startswith("1 problem")
    saved = choose_file(tmp_path / "fixed.json")
    user.press("Ctrl+Y", "Ctrl+S")
    wanted = (PUZZLES / "broken-typo.json").read_text().replace("hl1", "h11")
    assert json.loads(saved.read_text()) == json.loads(wanted)


def test_rows_can_be_checked_as_they_stand(user):
    rows = json.loads((PUZZLES / "already-in-rows.json").read_text())
    rows[0][1], rows[1][1] = rows[1][1], rows[0][1]
    user.paste(rows)
    assert user.laid == [0, 4, 2, 3, 1, 5]
    assert user.tab.notice.is_error
    user.push("Check Rows")
    user.settle()
    assert user.laid == [0, 1, 2, 3, 4, 5]
    assert {(0, 1), (1, 3), (4, 1), (5, 3)} <= user.board.scene.marks
    assert user.tab.notice.is_error


def test_turned_pieces_offer_to_allow_turning(user):
    user.paste(cut(4, 3, seed=1, rotate=True).pieces)
    user.push("Allow Turning")
    user.settle()
    assert "only solution" in user.verdict
    assert user.board.scene.turns.any()


def test_a_set_with_no_border_asks_for_its_size(user):
    user.paste(cut(2, 3, seed=1, labels=2, border=False).pieces)
    user.push("Give the Size")
    choose_options(user, columns=2, rows=3)
    user.settle()
    assert "2 columns × 3 rows" in user.verdict
    assert "one of several" in user.verdict


def test_a_set_can_be_proved_impossible(user):
    sides = [(1, 2, 3, 4), (5, 6, 7, 8)]
    user.paste([dict(zip(("top", "right", "bottom", "left"), s, strict=True)) for s in sides])
    user.push("Give the Size")
    choose_options(user, columns=2, rows=1)
    user.settle()
    assert user.verdict.startswith("Proved impossible")


def test_a_long_search_shows_its_best_board_and_stops_when_asked_or_out_of_time(user):
    user.paste(cut(16, 16, seed=1, labels=17, rotate=True).pieces)
    user.push("Allow Turning")
    user.qtbot.waitUntil(lambda: user.verdict.startswith("Searching"))
    assert 0 < len(user.in_tray) < 256
    user.push("Stop", user.panel)
    assert user.tab.is_idle and user.verdict.startswith("Search stopped")
    assert 0 < len(user.in_tray) < 256
    user.settle()
    user.push("Change Time Limit")
    choose_options(user, seconds=1)
    user.settle()
    assert user.session.puzzle.document.time_limit == 1
    assert user.verdict.startswith("Search stopped")


def test_the_ids_of_a_wrong_seam_are_painted_over_its_mark(user, monkeypatch):
    painted = []
    monkeypatch.setattr(
        outlined, "_paint_label", lambda _, label, *rest: painted.append(label.text)
    )
    user.open("broken-typo.json")
    user.look()
    assert sorted(painted[-2:]) == ["h11", "hl1"]


def test_a_turned_set_is_not_called_impossible(user):
    user.paste(cut(5, 5, seed=1, labels=4, rotate=True).pieces)
    assert user.verdict.startswith("1 problem")
