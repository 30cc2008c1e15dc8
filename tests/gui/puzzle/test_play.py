import json

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import HOLE
from gui.puzzle.dialogs.options_dialog import OptionsDialog
from gui.puzzle.view.scene import Slot
from tests.gui.puzzle.user import LEFT, User, expected_layout

NAME = "lines.jsonl"
LAYOUT = expected_layout(NAME)


@pytest.fixture
def player(user):
    user.open(NAME)
    user.push("Play It")
    user.settle()
    return user


def all_in_sight(user):
    count = len(user.board.scene.turns)
    return all(user.board.rect().contains(user.at_piece(piece)) for piece in range(count))


def walk_to(user, slot):
    """Move the focus with the arrow keys, within the board or within the tray."""
    columns = user.board.scene.grid_of(slot).columns
    (y, x), (to_y, to_x) = (
        divmod(user.board.focus_slot.number, columns),
        divmod(slot.number, columns),
    )
    user.press(*["Right"] * (to_x - x), *["Left"] * (x - to_x))
    user.press(*["Down"] * (to_y - y), *["Up"] * (y - to_y))


def test_dragging_snaps_counts_seams_and_finishes(player):
    assert player.in_tray == list(range(6))
    counts = []
    for place, piece in enumerate(LAYOUT):
        assert not player.board.scene.banner
        player.drag(player.at_piece(piece), player.at_place(place) + QPoint(9, -7))
        assert player.at_piece(piece) == player.at_place(place)
        counts.append(player.panel.game_box.count.text())
    assert counts == [f"{n} of 7 seams joined" for n in (0, 1, 2, 3, 5, 7)]
    assert player.verdict.startswith("Solved!") and player.board.scene.banner


def test_the_whole_game_by_keyboard(user):
    user.open(NAME)
    user.press("F7")
    for place, piece in enumerate(LAYOUT):
        user.press("T")
        walk_to(user, user.board.scene.slot_of(piece))
        user.press("Space")
        walk_to(user, Slot(True, place))
        user.press("Return")
    assert user.session.game.finished


def test_the_arrows_cross_between_tray_and_board(player):
    player.press("Left")
    assert not player.board.focus_slot.on_board
    player.press(*["Left", "Up"] * 6)
    assert player.board.focus_slot == Slot(True, 0)


def test_click_a_piece_and_then_its_place(player):
    player.click(player.at_piece(LAYOUT[0]))
    player.click(player.at_place(4))
    assert player.laid[4] == LAYOUT[0]
    assert "1 does not fit" in player.verdict
    player.press("Del")
    assert player.in_tray == list(range(6))


def test_undo_and_redo_take_one_move_each(player):
    player.drag(player.at_piece(0), player.at_place(0))
    player.drag(player.at_piece(1), player.at_place(0))
    assert player.laid[0] == 1 and 0 in player.in_tray
    player.press("Ctrl+Z")
    assert player.laid[0] == 0
    player.press("Ctrl+Y")
    assert player.laid[0] == 1


def test_no_piece_can_be_lost_off_screen(player):
    player.drag(player.at_piece(0), player.at_place(0))
    player.drag(player.at_place(0), QPoint(-900, 5000))
    assert player.in_tray == list(range(6))
    player.press("Ctrl+-")
    player.drag(QPoint(3, 3), QPoint(700, 500))
    assert all_in_sight(player)
    player.press("Ctrl+0")
    player.drag(QPoint(3, 3), QPoint(700, 500))
    assert all_in_sight(player)
    player.window.resize(800, 560)
    player.settle()
    assert all_in_sight(player)


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z", "F6"])
def test_an_interrupted_drag_moves_nothing(player, key):
    end = player.at_place(0)
    player.drag(player.at_piece(0), end, release=False)
    assert player.board.held is not None
    player.press(key)
    player.qtbot.mouseRelease(player.board, LEFT, pos=end)
    assert player.board.held is None
    assert player.session.game is None or player.session.game.layout.placed == 0


def test_a_drag_to_the_edge_scrolls_a_zoomed_table(player):
    player.board.set_view(250, player.board.scene.centre(0))
    left = player.board.to_world(QPointF()).x()
    player.drag(player.at_piece(0), QPoint(2, 200), release=False)
    player.qtbot.waitUntil(lambda: player.board.to_world(QPointF()).x() < left - 0.2)
    player.qtbot.mouseRelease(player.board, LEFT, pos=QPoint(2, 200))


def test_a_hint_mends_a_mistake_and_the_rest_can_be_solved(player):
    player.drag(player.at_piece(LAYOUT[5]), player.at_place(0))
    player.push("Hint")
    player.settle()
    assert player.laid == [HOLE] * 5 + LAYOUT[5:]
    player.push("Solve the Rest")
    player.settle()
    assert player.laid == LAYOUT and player.session.game.finished
    player.push("Start Over")
    assert player.in_tray == list(range(6))


def test_pieces_turn_by_right_click_and_by_key(user):
    user.example("Turned pieces")
    user.press("F7")
    user.click(user.at_piece(3), Qt.MouseButton.RightButton)
    user.press("R", "Space", "R", "Shift+R", "Space")
    assert user.session.game.layout.turns[3] == 2 and user.laid[0] == 3
    user.press("Ctrl+Return")
    assert user.session.game.finished


def test_border_pieces_only(user):
    made = cut(3, 3, seed=1)
    user.paste(made.pieces)
    user.press("F7", "B")
    assert set(range(9)) - set(user.in_tray) == {made.layout.pieces[4]}
    user.push("Border pieces only")
    assert len(user.in_tray) == 9


def test_a_look_at_the_answer_keeps_the_game(player):
    player.press("H", "F6")
    assert player.laid == LAYOUT
    player.press("F7")
    assert player.laid == LAYOUT[:1] + [HOLE] * 5


def test_a_faulty_set_can_be_played_but_not_finished(user):
    user.open("broken-missing-piece.json")
    user.press("F7", "Ctrl+Return")
    assert user.laid.count(HOLE) == 1
    assert "has faults" in user.verdict and not user.board.scene.banner


def test_copy_gives_the_players_own_solution(user):
    user.paste([{"top": 1, "right": 1, "bottom": 1, "left": 1, "name": name} for name in "ab"])
    user.push("Give the Size")
    user.push("Assemble", user.tab.findChild(OptionsDialog))
    user.window.activateWindow()
    user.settle()
    other_way = user.laid[::-1]
    user.press("F7")
    for place, piece in enumerate(other_way):
        user.drag(user.at_piece(piece), user.at_place(place))
    user.press("Ctrl+C")
    (row,) = json.loads(QApplication.clipboard().text())
    assert [piece["name"] for piece in row] == ["ab"[piece] for piece in other_way]


def test_a_game_survives_closing(player, open_window):
    player.press("H", "H")
    player.window.close()
    again = User(player.qtbot, open_window())
    again.settle()
    assert again.laid == LAYOUT[:2] + [HOLE] * 4
    again.press("Ctrl+Return")
    assert again.session.game.finished
