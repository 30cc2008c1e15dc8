import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QLabel

from core.puzzle.formats.document import Document, write_document
from core.puzzle.making.cutting import cut
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import gather
from gui.puzzle.scenes.photo import encoded, photo_of
from tests.gui.puzzle.user import expected_layout

LAYOUT = expected_layout("classic-5x5.json")


def row_of(*ids):
    sides = [False, *ids, False]
    pairs = itertools.pairwise(sides)
    return [{"top": False, "right": b, "bottom": False, "left": a} for a, b in pairs]


def test_a_click_shows_the_sides_the_line_and_the_neighbours(user):
    user.open("classic-5x5.json")
    user.click(user.at_place(7))
    box, piece = user.panel.piece_box, LAYOUT[7]
    assert box.title.text() == f"Piece {piece + 1} of 25"
    assert box.whereabouts.text() == f"Line {piece + 2} · Row 2, column 3"
    sides = user.session.puzzle.document.pieces.sides[piece]
    assert [label.text() for label in box.sides] == [f'"{side}"' for side in sides]
    beside = [f"piece {LAYOUT[place] + 1}" for place in (2, 8, 12, 6)]
    assert [label.text() for label in box.neighbours] == beside


def test_the_neighbours_are_marked_on_the_board(user):
    user.open("one-row.json")
    before = user.look()
    user.click(user.at_place(0))
    after, board = user.look(), user.board.scene.board

    def top_edge_changed(place):
        edge = board.slot_rect(place).topLeft()
        points = [edge + QPointF(n / 50, 0.004) for n in range(10, 40)]
        return any(user.colour_at(before, p) != user.colour_at(after, p) for p in points)

    assert [top_edge_changed(place) for place in range(4)] == [True, True, False, False]


def test_the_arrows_select_and_panning_does_not(user):
    user.open("classic-5x5.json")
    start = user.at_place(0)
    user.drag(start, start + QPoint(40, 20))
    assert user.at_place(0) == start + QPoint(40, 20)
    assert user.board.selected is None
    user.press("Right", "Right", "Down")
    assert user.board.selected == LAYOUT[6]
    user.press("Esc")
    assert user.board.selected is None


def test_find_zooms_to_each_piece_with_the_id(user):
    user.example("50×50")
    user.press("Ctrl+F")
    user.qtbot.keyClicks(user.panel.find_box.field, "1234")
    found = set()
    for _ in range(2):
        user.press("Return")
        found.add(user.board.selected)
        assert user.board.scale > 50
        assert user.board.rect().contains(user.at_piece(user.board.selected))
    sides = user.session.puzzle.document.pieces.sides
    assert found == {piece for piece, own in enumerate(sides) if "1234" in own}
    user.qtbot.keyClicks(user.panel.find_box.field, "x")
    user.press("Return")
    assert user.panel.find_box.result.text() == "No piece matches."


def test_ids_stay_plain_text_and_numbers_differ_from_strings(user):
    user.paste(row_of(1, "1", "<b>" + "wide" * 99))
    assert [user.board.scene.look.label(side) for side in (1, "1")] == ["1", '"1"']
    user.click(user.at_place(3))
    assert user.panel.piece_box.sides[3].text().startswith('"<b>')
    assert {label.textFormat() for label in user.panel.findChildren(QLabel)} == {Qt.PlainText}
    assert user.window.width() == 1024


def test_side_ids_show_only_where_there_is_room(user):
    def ids_show():
        with_ids = user.look()
        user.press("Ctrl+I")
        without = user.look()
        user.press("Ctrl+I")
        return with_ids != without

    user.paste(cut(20, 20, seed=1).pieces)
    assert not ids_show()
    user.board.set_view(150, QPointF())
    assert ids_show()


@pytest.mark.parametrize("scale", [3, 10, 20, 70])
def test_every_level_of_detail_puts_each_colour_in_its_place(user, scale):
    user.example("50×50")
    user.press("Ctrl+I")
    user.board.set_view(scale, QPointF(3, -2))
    image, scene = user.look(), user.board.scene
    for place in (23 * 50 + 28, 21 * 50 + 26, 25 * 50 + 30):
        piece = user.laid[place]
        shown = user.colour_at(image, scene.centre(piece)).getRgb()
        wanted = QColor.fromRgb(int(scene.look.colours[piece])).getRgb()
        assert np.allclose(shown, wanted, atol=12 if scale == 10 else 2)


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize(("columns", "rows"), [(3, 2), (30, 20)])
def test_the_picture_is_whole_and_upright(user, tmp_path, columns, rows, rotate):
    image = QImage(300, 200 if rotate else 120, QImage.Format.Format_RGB32)
    for x, y in itertools.product(range(image.width()), range(image.height())):
        image.setPixelColor(x, y, QColor(255 * x // 300, 255 * y // image.height(), 0))
    made = cut(columns, rows, seed=1, rotate=rotate)
    picture = Picture(*encoded(photo_of("", image, sharp=True).image, sharp=True), made.layout)
    document = Document(gather(made.pieces), rotate=rotate, picture=picture)
    write_document(document, tmp_path / "photo.jigsaw")
    user.open(tmp_path / "photo.jigsaw")
    shown, board = user.look(), user.board.scene.board
    assert board.rect.width() / board.rect.height() == pytest.approx(300 / image.height(), 0.01)
    for place in range(0, columns * rows, columns // 3 * 2 - 1):
        point = board.slot_rect(place).center() + QPointF(0.1, -0.1)
        x = (point.x() - board.rect.x()) / board.rect.width()
        y = (point.y() - board.rect.y()) / board.rect.height()
        colour = user.colour_at(shown, point)
        assert (colour.red(), colour.green()) == pytest.approx((255 * x, 255 * y), abs=6)


def test_a_very_long_row_shows_from_afar_and_tells_its_lines(user):
    user.paste(row_of(*range(40_000)))
    assert user.colour_at(user.look(), QPointF()) != user.look().pixelColor(0, 0)
    user.press("Right")
    assert user.panel.piece_box.whereabouts.text() == "Line 1 · Row 1, column 1"
