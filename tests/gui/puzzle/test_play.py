import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from core.puzzle.formats.document import write_document
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import HOLE
from gui.puzzle.dialogs.options_dialog import OptionsDialog
from gui.puzzle.painting import layers, outlined
from tests import DATA
from tests.gui.puzzle.user import LEFT, User, expected_layout
from tests.made_puzzles import made

NAME = "lines.jsonl"
LAYOUT = expected_layout(NAME)
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def player(user):
    user.open(NAME)
    user.push("Play It")
    user.settle()
    return user


@pytest.fixture
def photo(user, tmp_path):
    """A picture game of 6×4, and its answer."""
    document, answer = made(6, 4, pixels=(120, 80))
    write_document(replace(document, game=document.new_game((6, 4))), tmp_path / "photo.jigsaw")
    user.open(tmp_path / "photo.jigsaw")
    return answer.layout.pieces


def all_in_sight(user):
    count = len(user.board.scene.turns)
    return all(user.board.rect().contains(user.at_piece(piece)) for piece in range(count))


def one_right(user):
    return QPoint(round(user.board.scale), 0)


def choose_all(user):
    user.drag(QPoint(1, 1), user.board.rect().bottomRight())


def test_dragging_snaps_counts_seams_and_finishes(player):
    counts = []
    for place, piece in enumerate(LAYOUT):
        assert player.tab.player.finish.isHidden()
        player.drag(player.at_piece(piece), player.at_place(place) + QPoint(9, -7))
        assert player.at_piece(piece) == player.at_place(place)
        counts.append(player.tab.status_line.summary.text().split(" · ")[1])
    assert counts == [f"{n} of 7 seams joined" for n in (0, 1, 2, 3, 5, 7)]
    assert player.tab.player.finish.summary.text().endswith("with no hints.")
    player.push("Play Again")
    assert player.game.joined == 0 and player.tab.player.finish.isHidden()


def test_the_card_at_the_end_shows_all_its_words(user, photo):
    card = user.tab.player.finish
    for seconds in (5, 40_000):
        user.window.resize(user.window.size() + QSize(10, 0))
        user.press("H")
        user.session.seconds = seconds
        user.press("Ctrl+Return")
        for part in card.findChildren(QWidget):
            assert part.width() >= part.sizeHint().width()
            assert card.rect().contains(part.geometry())
        assert user.board.rect().contains(card.geometry())
        user.push("Play Again")
        user.settle()


def test_a_group_forms_anywhere_moves_as_one_and_gives_up_a_piece(player):
    a, b = LAYOUT[:2]
    spot = player.at_place(3) + QPoint(0, -40)
    player.drag(player.at_piece(a), spot)
    assert (player.at_piece(a) - spot).manhattanLength() <= 2
    player.drag(player.at_piece(b), spot + one_right(player) + QPoint(6, 6))
    assert (player.game.joined, player.game.layout.placed) == (1, 0)
    player.drag(player.at_piece(b), player.at_place(1) + QPoint(5, 5))
    assert player.laid[:3] == [a, b, HOLE]
    player.drag(player.at_piece(b), player.at_place(4) + QPoint(0, 50), keys=SHIFT)
    assert player.laid[:2] == [a, HOLE]


def test_the_whole_game_by_keyboard(player):
    for place, piece in enumerate(LAYOUT):
        for _ in LAYOUT:
            player.press(*["PgDown"] * (player.board.selected != piece))
        assert player.board.selected == piece
        player.press("Space", "T", "Down", "Shift+Left", "Up", "Shift+Right", "Return")
        assert player.laid[place] == piece
    assert player.game.finished


def test_the_arrows_choose_the_next_piece_that_way(user, photo):
    user.click(user.at_piece(start := int(abs(user.game.at + 1.5 + 1.5j).argmin())))
    for key, step in (("Right", 1.5), ("Left", 0), ("Down", 1.5j)):
        user.press(key)
        assert user.game.at[user.board.selected] - user.game.at[start] == step


def test_a_band_chooses_several_which_move_together(player):
    before = player.game.at.copy()
    choose_all(player)
    assert player.board.chosen.tolist() == list(range(6))
    player.qtbot.mouseClick(player.board, LEFT, Qt.ControlModifier, pos=player.at_piece(5))
    player.drag(player.at_piece(0), player.at_piece(0) + QPoint(12, 0))
    moves = player.game.at - before
    assert len(set(moves[:5].tolist())) == 1 and moves[0] != 0 == moves[5]


def test_holders_keep_their_own_zoom_and_trade_pieces_with_the_table(player):
    player.click(player.at_piece(0))
    player.press("N")
    (pane,) = player.tab.desk.holders.panes
    pane.board.zoom_out()
    zoom = pane.board.scale
    inside = player.board.mapFromGlobal(pane.board.mapToGlobal(QPoint(120, 100)))
    player.drag(player.at_piece(1), inside)
    player.press("Ctrl+=", "Ctrl+0")
    assert (player.game.holder.tolist(), pane.board.scale) == ([1, 1, 0, 0, 0, 0], zoom)
    place = pane.board.mapFromGlobal(player.board.mapToGlobal(player.at_place(LAYOUT.index(1))))
    player.drag(QPoint(120, 100), place, board=pane.board)
    assert player.laid[LAYOUT.index(1)] == 1
    pane.name.selectAll()
    player.qtbot.keyClicks(pane.name, "<b>Sky\r")
    assert player.game.holder_names == ("<b>Sky",)
    player.qtbot.mouseClick(pane.close_button, LEFT)
    assert not player.game.holder.any() and player.tab.desk.holders.isHidden()


def test_gathering_and_spreading(user, photo):
    inner = photo[7]
    user.press("B")
    assert user.game.has_begun
    user.drag(user.at_piece(inner), user.at_piece(photo[22]) + QPoint(9, 9))
    user.press("S")
    gap = user.game.at[inner] - user.game.at[photo[22]]
    assert max(abs(gap.real), abs(gap.imag)) >= 1
    user.press("S")
    assert user.tab.desk.toast.text() == "No piece lies on another."


def test_on_slots_click_a_piece_and_then_its_place(user):
    user.example("Tetravex")
    user.press("F7")
    user.click(user.at_piece(3))
    user.click(user.at_place(4))
    assert user.laid[4] == 3
    user.click(user.at_place(4))
    user.press("Del")
    assert user.game.layout.placed == 0


def test_undo_and_redo_take_one_move_each(player):
    games = [player.game]
    for piece in (0, 1):
        player.drag(player.at_piece(piece), player.at_piece(piece) + QPoint(20, 0))
        games.append(player.game)
    player.press("Ctrl+Z")
    assert player.board.table.game == games[1] != games[0]
    player.press("Ctrl+Y")
    assert player.board.table.game == games[2] != games[1]


@pytest.mark.parametrize("opened", ["with its game", "as a set"])
def test_undo_stops_at_the_start_of_a_game(user, request, opened):
    user.example("5×5")
    request.getfixturevalue("photo" if opened == "with its game" else "player")
    start = user.game
    user.press("H")
    moved = user.game
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.session.played == start and not user.tab.menus.undo.isEnabled()
    user.press("Ctrl+Y", "Ctrl+Y")
    assert user.session.played == moved
    user.press("Ctrl+Z", "F6", "Ctrl+Z")
    assert user.game is None


def test_opening_a_game_can_be_undone(user, photo):
    user.press("Ctrl+Z")
    assert user.session.puzzle is None


@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+Y"])
@pytest.mark.parametrize("undone", [1, 2])
def test_undo_and_redo_in_mid_drag_only_put_the_piece_back(player, key, undone):
    player.press("H", "H", *["Ctrl+Z"] * undone)
    game, piece, end = player.game, LAYOUT[5], player.at_place(5)
    player.drag(player.at_piece(piece), end, release=False)
    player.press(key)
    player.qtbot.mouseRelease(player.board, LEFT, pos=end)
    assert player.game == game


def test_no_piece_can_be_lost(player):
    player.drag(player.at_piece(0), QPoint(-900, 5000))
    assert all_in_sight(player)
    player.window.resize(800, 560)
    player.settle()
    assert all_in_sight(player)
    small, (a, b) = LAYOUT[5], LAYOUT[:2]
    player.drag(player.at_piece(small), player.at_place(0) + QPoint(3, 3))
    player.press("H", "H")
    assert player.laid[:2] == [a, b]
    assert player.board.table.piece_at(player.board.table.centre(a)) == small


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z", "F6", "P"])
def test_an_interrupted_drag_moves_nothing(player, key):
    end = player.at_place(0)
    player.drag(player.at_piece(0), end, release=False)
    assert player.tab.player.hand.is_holding
    player.press(key)
    player.qtbot.mouseRelease(player.board, LEFT, pos=end)
    assert not player.tab.player.hand.is_holding
    assert player.game is None or not player.game.has_begun


def test_a_zoomed_table_has_an_overview_and_pans_at_the_edge(player):
    overview = player.tab.desk.overview
    assert overview.isHidden()
    player.board.set_view(250, player.board.scene.centre(0))
    left = player.board.to_world(QPointF()).x()
    player.drag(player.at_piece(0), QPoint(2, 200), release=False)
    player.qtbot.waitUntil(lambda: player.board.to_world(QPointF()).x() < left - 0.2)
    player.qtbot.mouseRelease(player.board, LEFT, pos=QPoint(2, 200))
    player.qtbot.mouseClick(overview, LEFT)
    middle = player.board.visible_world().center() - player.board.world.center()
    assert middle.manhattanLength() < 0.2
    player.press("Z")
    assert overview.isHidden() and all_in_sight(player)


def test_a_hint_says_what_it_did_and_the_rest_can_be_solved(player):
    player.press("H")
    assert player.laid == LAYOUT[:1] + [HOLE] * 5 and player.board.selected == LAYOUT[0]
    assert "row 1, column 1" in player.tab.desk.toast.text() and not player.tab.notice.is_error
    player.press("Ctrl+Return")
    assert player.laid == LAYOUT and player.game.finished
    assert player.tab.player.finish.summary.text().endswith("with 6 hints.")


def test_pieces_turn_by_right_click_by_key_and_in_the_hand(user):
    user.example("Turned pieces")
    user.press("F7")
    user.click(user.at_piece(3), Qt.MouseButton.RightButton)
    user.click(user.at_piece(3))
    user.press("R", "Space", "R", "Shift+R", "R")
    assert user.tab.player.hand.is_holding and user.game.turns[3] == 3
    user.press("Ctrl+Return")
    assert user.game.finished


def test_a_look_at_the_answer_keeps_the_game_and_marks_no_piece(player):
    player.press("H")
    player.click(player.at_piece(LAYOUT[4]))
    player.press("F6", settle=False)
    assert (player.laid, player.board.selected, player.board.is_moving) == (LAYOUT, None, False)
    player.press("F7")
    assert player.laid == LAYOUT[:1] + [HOLE] * 5


def test_a_picture_game_shows_its_box_and_ghost_but_no_ids_and_no_crosses(user, photo):
    box, middle = user.tab.desk.box, QPointF(2.5, 1.5)
    user.click(user.at_piece(photo[9]))
    user.press("Space", "T", "Space", "F9")
    assert user.game.clashes and not user.board.scene.marks
    assert user.panel.isVisible() and not user.panel.piece_box.isVisible()
    small, bare = box.width(), user.colour_at(user.look(), middle)
    user.press("G")
    assert user.colour_at(user.look(), middle).red() > bare.red()
    user.qtbot.mouseClick(box, LEFT)
    assert box.width() > 3 * small
    user.press("Esc")
    assert box.width() == small


def test_a_piece_under_the_box_picture_shows_through_and_can_be_taken(user, photo):
    box, piece = user.tab.desk.box, photo[8]
    corner, solid = box.geometry().topLeft() + QPoint(1, 1), user.look()
    user.drag(user.at_piece(piece), box.geometry().center())
    assert user.look().pixelColor(corner) != solid.pixelColor(corner)
    user.drag(box.rect().center(), box.mapFromParent(user.at_place(8)), board=box)
    assert user.laid[8] == piece and not box.isChecked()


def test_the_ground_can_be_changed_and_is_remembered(player, open_window):
    next(a for a in player.tab.table_style.grounds if a.text() == "Red Felt").trigger()
    player.press("H")
    player.window.close()
    again = User(player.qtbot, open_window())
    again.settle()
    red, green, *_ = again.look().pixelColor(1, 1).getRgb()
    assert red > 1.5 * green


def test_a_piece_casts_a_longer_shadow_in_the_hand(user, photo):
    corner = photo[-1]
    below = user.board.scene.centre(corner) + QPointF(0.2, 0.5 + 8 / user.board.scale)
    at_rest = user.colour_at(user.look(), below).lightness()
    start = user.at_piece(corner)
    user.drag(start, start + QPoint(8, 0), release=False)
    assert user.colour_at(user.look(), below).lightness() < at_rest - 6
    user.press("Esc")


def test_the_table_is_drawn_after_moves_as_it_would_be_afresh(user, photo):
    for piece in photo[:5]:
        user.look()
        user.drag(user.at_piece(piece), user.at_piece(photo[-1]) + QPoint(piece * 5, 30))
    user.click(user.at_piece(photo[8]))
    patched = user.look()
    user.press("Ctrl+I", "Ctrl+I")
    assert user.look() == patched


def test_the_clock_runs_pauses_hides_and_outlasts_undo(player):
    clock, session = player.tab.status_line.clock, player.session
    player.press("H")
    player.qtbot.waitUntil(lambda: session.seconds > 0)
    player.press("P", "H")
    session.seconds = 3725
    player.qtbot.wait(400)
    assert (session.seconds, player.board.isVisible(), player.game.layout.placed) == (
        3725,
        False,
        1,
    )
    player.push("Paused")
    player.press("H", "Ctrl+Z")
    assert clock.text().startswith("1:02:")
    player.tab.table_style.clock_action.trigger()
    assert clock.isHidden()


def test_a_plain_game_of_96_shows_every_id_at_the_fitted_zoom(user, monkeypatch):
    pieces = cut(12, 8, seed=1).pieces
    user.paste(pieces)
    user.press("F7")
    painted = set()
    monkeypatch.setattr(outlined, "_paint_label", lambda _, label, *__: painted.add(label))
    user.press("Ctrl+I", "Ctrl+I")
    user.look()
    assert {label.text for label in painted} == {s for p in pieces for s in p.values() if s}
    assert min(label.size for label in painted) >= 8 * 96 / 72 and all_in_sight(user)


def test_a_small_set_is_never_half_drawn_however_slow_the_machine(user, monkeypatch):
    for name in ("_FRAME_SECONDS", "_FIRST_FRAME_SECONDS"):
        monkeypatch.setattr(layers, name, 1e-4)
    monkeypatch.setattr(layers, "paint_dots", lambda *_: pytest.fail("flat squares"))
    user.example("5×5")
    for key in ("F5", "F6", "Ctrl+-", "Ctrl+-", "F7", "H"):
        user.press(key)
        user.board.repaint()
    assert user.board.is_sharp


def test_a_faulty_set_can_be_played_but_not_finished(user):
    user.open("broken-missing-piece.json")
    user.press("F7", "Ctrl+Return")
    assert user.laid.count(HOLE) == 1
    assert "has faults" in user.verdict and user.tab.player.finish.isHidden()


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


def test_a_game_survives_closing_with_its_clock(player, open_window):
    player.press("H", "H", "N")
    game, player.session.seconds = player.game, 90
    player.window.close()
    again = User(player.qtbot, open_window())
    again.settle()
    assert again.game == game and again.session.seconds >= 90
    again.press("Ctrl+Return")
    assert again.game.finished


def test_the_zoom_survives_a_restart_and_the_clock_waits_for_a_move(player, open_window):
    player.press("H", "H", "N")
    (pane,) = player.tab.desk.holders.panes
    small = pane.width()
    player.qtbot.mouseClick(pane.enlarge_button, LEFT)
    player.board.set_view(200, QPointF(1, 0.5))
    assert (large := pane.width()) > 2 * small
    player.window.close()
    again = User(player.qtbot, open_window())
    again.settle()
    seconds = again.session.seconds
    again.qtbot.wait(400)
    assert (again.board.scale, again.session.seconds) == (200, seconds)
    assert (again.board.visible_world().center() - QPointF(1, 0.5)).manhattanLength() < 0.01
    assert again.tab.desk.holders.panes[0].width() == pytest.approx(large, abs=4)
    again.press("H")
    again.qtbot.waitUntil(lambda: again.session.seconds > seconds)
    again.press("Ctrl+W")
    again.open("classic-5x5.json")
    again.press("F7", "H")
    assert again.board.fitted


def test_the_inner_pieces_hide_until_the_border_is_whole(user, photo):
    inner, spot = photo[7], user.board.scene.centre(photo[7])
    user.push("Border Only")
    assert len(user.board.table.stacked.pieces) == 16 and user.board.table.piece_at(spot) is None
    user.press("O")
    assert user.board.table.piece_at(spot) == inner and not user.game.has_begun
    user.press("O")
    for place in (*range(7), 11, 12, 17, *range(18, 23)):
        user.drag(user.at_piece(photo[place]), user.at_place(place))
    assert len(user.board.table.stacked.pieces) == 16
    user.drag(user.at_piece(photo[23]), user.at_place(23))
    assert len(user.board.table.stacked.pieces) == 24 and "Border Only" not in user.offered


def test_a_photo_game_offers_no_ids_and_its_labelled_tools_fit(user, photo):
    assert not user.offered & {"Shuffled", "Assembled", "Assemble", "Side IDs", "Turn"}
    assert {"Hint", "Gather", "Spread", "Holder", "Table"} <= user.offered
    assert user.tab.toolbar.sizeHint().width() <= 1024
    user.press("F6")  # its key still answers, and there is a way back
    user.push("Play", user.tab.toolbar)
    assert user.session.played


def test_a_game_that_turns_says_how_and_its_tools_fit(user):
    user.example("Turned pieces")
    user.press("F7")
    assert "right click" in user.tab.status_line.pointer.text()
    assert user.tab.toolbar.sizeHint().width() <= 1024


def test_a_worksheet_offers_no_rows_no_ids_and_no_piece_editor(user):
    user.open(DATA / "saved/worksheet-2.jigsaw")
    user.press("F6")
    assert "Edit the Pairs…" in user.offered and not user.panel.piece_box.isVisible()
    assert not [words for words in user.offered if "Rows" in words or "ID" in words]


def test_games_in_progress_are_on_the_start_page(user, photo):
    user.press("H", "H")
    game = user.game
    user.example("5×5")
    user.press("Ctrl+W")
    user.pick(user.tab.welcome.recent, "photo.jigsaw", "24 pieces · 2%")
    assert user.session.played == game


@pytest.mark.parametrize("change", ["an edit", "an option"])
def test_a_game_that_a_change_ends_can_be_resumed_after_a_restart(player, open_window, change):
    player.press("H", "H")
    game = player.game
    player.press("F6")
    tab = player.tab
    (tab.editor.add_action.trigger if change == "an edit" else tab.adviser.toggle_turning)()
    player.settle()
    assert player.game is None and tab.keeper.info.modified and tab.keeper.info.title == NAME
    player.window.close()
    again = User(player.qtbot, open_window())
    again.settle()
    assert again.game is None
    again.press("Ctrl+W")
    again.pick(again.tab.welcome.recent, NAME, "%")
    assert again.session.played == game


def test_a_version_1_game_opens_with_its_laid_piece_where_it_was(user):
    user.open(DATA / "saved" / "version-1.jigsaw")
    assert user.at_piece(2) == user.at_place(4) and all_in_sight(user)
    assert np.array_equal(user.board.scene.turns, [0, 0, 3, 0, 0, 0])
