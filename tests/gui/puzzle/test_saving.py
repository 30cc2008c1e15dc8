import json
import shutil

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from core.puzzle.formats.document import parse_document
from gui.puzzle.painting import picture
from gui.shell.dialogs import ExportDialog
from tests.gui.dialogs import choose_export
from tests.gui.puzzle.user import PUZZLES, expected_layout
from tests.piece_sets import classic_rows


def test_save_asks_for_a_name_before_it_touches_an_imported_file(user, tmp_path, choose_file):
    source = shutil.copy(PUZZLES / "source-code.js", tmp_path / "code.js")
    user.open(source)
    saved = choose_file(tmp_path / "pieces.json")
    user.press("Ctrl+S")
    assert source.read_bytes() == (PUZZLES / "source-code.js").read_bytes()
    assert len(json.loads(saved.read_text())) == 6
    saved.unlink()
    choose_file(tmp_path / "not-asked.json")
    user.press("Ctrl+S")
    assert saved.exists()


def test_a_game_is_not_dropped_by_saving_to_a_plain_file(user, tmp_path, choose_file, answers):
    user.open("one-row.json")
    choose_file(tmp_path / "plain.json")
    user.press("Ctrl+S", "F7", "H")
    document = choose_file(tmp_path / "game.jigsaw")
    user.press("Ctrl+S")
    assert parse_document(document.read_bytes()).game == user.session.game
    laid = user.laid
    user.open("one-piece.json")
    user.open(document)
    assert user.laid == laid
    choose_file(tmp_path / "plain.json")
    answers.press("Yes")
    user.press("Ctrl+Shift+S")
    assert user.window.windowTitle() == "game.jigsaw – Sandsaw"
    assert "also keeps the game" in user.tab.notice.text()


def test_exported_rows_read_back(user, tmp_path, choose_file):
    user.open("classic-5x5.json")
    path = choose_file(tmp_path / "rows.json")
    user.push("Save Rows")
    user.tab.findChild(ExportDialog).accept()
    user.wait()
    pieces = json.loads((PUZZLES / "classic-5x5.json").read_text())
    assert json.loads(path.read_text())[1] == [
        pieces[n] for n in expected_layout("classic-5x5.json")[5:10]
    ]
    user.open(path)
    assert user.laid == list(range(25))


def test_the_png_shows_the_whole_board_whatever_the_zoom(user, tmp_path, choose_file):
    user.open("one-row.json")
    user.press("Ctrl+=", "Ctrl+=")
    path = choose_file(tmp_path / "board.png")
    user.tab.menus.export.trigger()
    choose_export(user.tab.findChild(ExportDialog), "as it is shown", ".png").accept()
    user.wait()
    image, colours = QImage(str(path)), user.board.scene.look.colours
    shown = [image.pixel(image.width() * n // 8, image.height() // 3) for n in (1, 3, 5, 7)]
    assert shown == colours[user.laid].tolist()


def test_a_failed_save_is_explained(user, tmp_path, choose_file):
    user.open("one-row.json")
    choose_file(tmp_path / "no-folder" / "pieces.json")
    user.press("Ctrl+S")
    assert user.tab.notice.is_error and "Cannot write" in user.tab.notice.text()


def test_a_faulty_set_gives_its_diagnosis_but_no_rows(user):
    user.open("broken-typo.json")
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == ""
    user.tab.exports.copy_diagnosis.trigger()
    assert '"hl1"' in QApplication.clipboard().text()


def test_rows_with_a_hole_are_saved_with_it(user, tmp_path, choose_file):
    rows = classic_rows(2, 2)
    rows[0][1] = None
    user.paste(rows)
    for name in ("rows.json", "rows.jigsaw", "rows.csv"):
        choose_file(tmp_path / name)
        user.press("Ctrl+Shift+S")
    assert json.loads((tmp_path / "rows.json").read_text()) == rows
    assert parse_document((tmp_path / "rows.jigsaw").read_bytes()).pieces.rows == ((0, -1), (1, 2))
    assert len((tmp_path / "rows.csv").read_text("utf-8").splitlines()) == 4


def test_the_thumbnail_of_a_large_puzzle_outlines_no_piece(user, monkeypatch):
    user.example("50×50")
    monkeypatch.setattr(picture, "_paint_pieces", lambda *_: pytest.fail("that takes seconds"))
    image = QImage.fromData(user.tab.keeper.files.snapshot().thumbnail())
    corners = [image.pixelColor(x, x) for x in (20, image.width() - 20)]
    assert corners[0] != corners[1] and all(colour.alpha() == 255 for colour in corners)
