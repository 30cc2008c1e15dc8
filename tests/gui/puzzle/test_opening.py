import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QWidget

from core.puzzle.making.cutting import cut
from gui.puzzle.dialogs.new_dialog import NewPuzzleDialog
from gui.puzzle.dialogs.options_dialog import OptionsDialog
from tests.gui.dialogs import take_choice
from tests.gui.puzzle.user import LEFT, PUZZLES, User, expected_layout

CLASSIC = "classic-5x5.json"


def test_the_empty_tab_offers_open_and_the_examples(user, choose_file):
    assert user.window.findChild(QWidget, "puzzleBoard").accessibleName()
    assert not user.tab.menus.save.isEnabled()
    user.pick(user.tab.welcome.examples, "Scramble Squares")
    assert "3 columns × 3 rows" in user.verdict and "only" in user.verdict
    assert len(set(user.board.scene.turns)) > 1
    assert not user.tab.welcome.isVisible()
    user.press("Ctrl+Z")
    choose_file(PUZZLES / CLASSIC)
    user.push("Open Pieces")
    user.settle()
    assert user.laid == expected_layout(CLASSIC)
    assert CLASSIC in user.window.windowTitle()


@pytest.mark.parametrize(
    ("title", "verdict"),
    [
        ("5×5", "Assembled 5 columns × 5 rows"),
        ("50×50", "Assembled 50 columns × 50 rows"),
        ("Broken set", "3 problems"),
        ("Tetravex", "Assembled 4 columns × 4 rows"),
        ("Turned pieces", "Assembled 5 columns × 4 rows"),
    ],
)
def test_each_example_is_what_it_says_and_fits_a_small_window(user, title, verdict):
    user.example(title)
    assert user.verdict.startswith(verdict)
    least = user.window.minimumSizeHint()
    assert least.width() <= 1024 and least.height() <= 700


def test_shuffled_pieces_move_into_the_grid_by_themselves(user):
    user.window.open_path(PUZZLES / CLASSIC)
    user.wait()
    assert user.board.is_moving
    user.qtbot.waitUntil(lambda: not user.board.is_moving)
    assert user.laid == expected_layout(CLASSIC)


@pytest.mark.parametrize("key", ["End", "Space"])
def test_the_move_can_be_replayed_and_skipped(user, key):
    user.open(CLASSIC)
    user.press("Ctrl+R", settle=False)
    assert user.board.is_moving
    user.press(key, settle=False)
    assert not user.board.is_moving
    assert user.laid == expected_layout(CLASSIC)


def test_both_orders_can_be_viewed(user):
    user.open(CLASSIC)
    user.push("Shuffled")
    assert user.board.scene.tray.cells.tolist()[:25] == list(range(25))
    user.push("Assembled")
    assert user.laid == expected_layout(CLASSIC)


def test_paste_and_drop(user):
    user.paste((PUZZLES / "source-code.js").read_text("utf-8"))
    assert user.laid == expected_layout("source-code.js")
    offer = QMimeData()
    offer.setUrls([QUrl.fromLocalFile(PUZZLES / "one-column.json")])
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.CopyAction, offer, LEFT, Qt.NoModifier))
    user.settle()
    assert user.laid == expected_layout("one-column.json")


@pytest.mark.parametrize(
    ("name", "words"), [("broken-syntax.json", "line 2"), ("no-such-file.json", "Cannot read")]
)
def test_unreadable_input_leaves_what_was_on_screen(user, name, words):
    user.open(CLASSIC)
    user.open(name)
    assert user.tab.notice.is_error and words in user.tab.notice.text().replace("Line", "line")
    assert user.laid == expected_layout(CLASSIC)


def test_the_side_order_of_the_eternity_layout_can_be_chosen(user):
    user.paste("0 0 0 1\n0 0 1 2\n0 0 2 0\n")
    assert "top, bottom, left, right" in user.tab.notice.text()
    assert user.laid == [0, 1, 2]
    user.push("Side Order")
    dialog = user.tab.findChild(OptionsDialog)
    dialog.reading.order.setCurrentText("top, bottom, right, left")
    user.push("Assemble", dialog)
    user.settle()
    assert user.laid == [2, 1, 0]
    assert not user.tab.notice.has_choices


def test_the_other_list_of_a_file_is_one_click_away(user):
    user.paste({"first": cut(2, 2, seed=1).pieces, "second": cut(3, 1, seed=1).pieces})
    before = len(user.laid)
    assert "json" not in user.tab.notice.text()
    user.push(user.session.puzzle.origin.alternatives[0].label[:20], user.tab.notice)
    user.settle()
    assert {before, len(user.laid)} == {3, 4}


def test_a_photo_opens_new_puzzle_and_comes_back_cut(user, tmp_path):
    photo = QImage(300, 100, QImage.Format.Format_RGB32)
    photo.fill(Qt.GlobalColor.red)
    assert photo.save(str(tmp_path / "red.png"))
    user.open(tmp_path / "red.png")
    user.push("Play", user.tab.findChild(NewPuzzleDialog))
    user.settle()
    assert user.session.played is not None and user.game.joined == 0
    assert user.colour_at(user.look(), user.board.scene.centre(0)).name() == "#ff0000"


def test_the_puzzle_is_there_again_on_the_next_start(user, open_window):
    user.open(CLASSIC)
    user.window.close()
    again = User(user.qtbot, open_window())
    again.settle()
    assert again.laid == expected_layout(CLASSIC)


def test_the_tab_loads_no_heavy_library():
    code = "import sys, gui.puzzle.tab; print({'numba', 'scipy', 'PIL'} & set(sys.modules))"
    root = Path(__file__).parents[3]
    run = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert run.stdout.strip() == "set()"


def test_copy_gives_the_rows_as_json(user):
    user.open(CLASSIC)
    user.press("Ctrl+C")
    pieces = json.loads((PUZZLES / CLASSIC).read_text())
    rows = json.loads(QApplication.clipboard().text())
    assert [len(row) for row in rows] == [5] * 5
    assert [p for row in rows for p in row] == [pieces[n] for n in expected_layout(CLASSIC)]


FOREIGN = PUZZLES.parent / "foreign-puzzles"


def test_a_tetravex_file_opens_solved_and_its_border_can_be_named(user):
    user.open(FOREIGN / "four-digits.txt")
    assert user.laid[:6] == [9, 4, 12, 7, 1, 5]
    assert "ordinary label" in user.tab.notice.text()
    take_choice(user.tab.notice, "0 Is the Border")
    user.settle()
    assert user.session.puzzle.document.pieces.bordered


def test_the_options_name_the_border_of_any_file(user):
    user.paste("top,right,bottom,left\nX,a,X,X\nX,X,X,a")
    user.push("Give the Size")
    dialog = user.tab.findChild(OptionsDialog)
    dialog.reading.border.setCurrentText("X")
    user.push("Assemble", dialog)
    user.settle()
    assert user.session.puzzle.document.pieces.sides[0] == (None, "a", None, None)
    assert user.session.assembly.is_solved


def test_a_wrongly_stated_size_can_be_taken_back(user):
    user.paste("5 5\n0 7 0 0\n0 0 0 7\n")
    user.push("Give the Size")
    dialog = user.tab.findChild(OptionsDialog)
    dialog.sized.setChecked(False)
    user.push("Assemble", dialog)
    user.settle()
    assert user.session.assembly.is_solved


def test_part_of_a_puzzle_leads_with_what_fits(user):
    user.open(FOREIGN / "two-pieces.js")
    assert (
        user.panel.findings.cards[0]
        .accessibleName()
        .startswith("Piece 2 (line 2) joins on top of piece 1")
    )
    assert user.verdict.startswith("Not a whole puzzle")


def test_another_reading_says_that_it_leaves_the_edits_behind(user):
    user.paste({"first": cut(2, 2, seed=1).pieces, "second": cut(3, 1, seed=1).pieces})
    user.session.edit("Reversed.", lambda old: replace(old, pieces=old.pieces[::-1]))
    user.session.solve_again()
    user.settle()
    edited = user.session.puzzle
    take_choice(user.tab.notice, "Read list 2")
    user.settle()
    assert "edits" in user.tab.notice.text() and len(user.laid) == 3
    assert user.session.puzzle.origin.work_line is not edited.origin.work_line
    user.press("Ctrl+Z")
    assert user.session.puzzle is edited
