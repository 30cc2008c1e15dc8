"""The dollar game in the window, by mouse and by keys, and the group's own objects."""

import networkx as nx
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from core import Board, Divisor, Graph, Sandpile
from core.sandpile.chips import DollarGame
from core.sandpile.workspace.gallery import GALLERY
from tests import DATA
from tests.gui.sandpile.test_graph_editing import LEFT, click, drag, keys, place

DIAMOND = Graph([tuple(pair) for pair in ("ab", "ac", "bc", "bd", "cd")], sinks=["a"])


def chips(user):
    user.wait()
    return user.grid.scene.heights.tolist()


def figures(user):
    user.wait()
    return user.tab.playing.player.bar.figures.text()


def press(user, name, button=LEFT, modifier=Qt.KeyboardModifier.NoModifier):
    user.qtbot.mouseClick(user.grid, button, modifier, pos=place(user, name))


@pytest.fixture
def player(user):
    user.put(DollarGame.on(DIAMOND, {"a": 2, "b": -2, "c": -1, "d": 2}))
    return user


def test_a_teacher_draws_the_diamond_and_sets_up_a_game(user):
    user.tab.start_blank_graph()
    for x, y in (150, 220), (300, 100), (300, 340), (700, 330):
        user.wait()
        click(user, QPoint(x, y))
    for tail, head in "ab", "ac", "bc", "bd", "cd":
        drag(user, place(user, tail), place(user, head))
    drawing = user.tab.session.draft
    keys(user, "G")
    press(user, "a")
    press(user, "c", Qt.MouseButton.RightButton)
    user.grid.put_cursor(1)
    user.qtbot.keyClicks(user.grid, "-12")
    assert chips(user) == [1, -12, -1, 0]
    keys(user, "Ctrl+Z Esc")
    assert chips(user) == [1, 0, -1, 0]
    press(user, "a")
    assert chips(user) == [-1, 1, 0, 0] and "1 move " in figures(user)
    keys(user, "G")
    assert user.tab.session.draft == drawing


def test_moves_are_counted_and_undone_and_a_win_is_noticed(player):
    assert all(each in figures(player) for each in ("degree 1", "genus 2", "rank 0"))
    press(player, "b", Qt.MouseButton.RightButton)
    assert chips(player) == [1, 1, -2, 1] and not player.tab.caption.text()
    keys(player, "Ctrl+Z")
    for name in "ad":
        press(player, name, modifier=Qt.KeyboardModifier.ShiftModifier)
    press(player, "d")
    assert chips(player) == [0, 0, 1, 0] and "Won in 1 move" in player.tab.caption.text()


def test_the_keys_alone_win(player):
    player.grid.put_cursor(0)
    keys(player, "S Space PgUp Space L")
    assert chips(player) == [0, 0, 1, 0]
    keys(player, "B Esc Space")
    assert chips(player) == [2, -1, 0, 0] and "3 moves" in figures(player)
    keys(player, "Shift+Space")
    assert player.tab.playing.player.chosen == {"d"}


@pytest.mark.parametrize(("example", "wins"), [(-3, True), (-2, True), (-1, False)])
def test_the_answer_is_played_and_hints_agree(user, example, wins):
    user.tab.examples.show(GALLERY[example])
    start = chips(user)
    keys(user, "W . .")
    user.grid.grab()
    keys(user, "End")
    assert (min(chips(user)) >= 0) == wins == user.tab.caption.text().startswith("Yes")
    keys(user, "Esc")
    assert chips(user) == start
    while wins and min(chips(user)) < 0:
        keys(user, "H B")
    assert user.tab.session.game.moves <= 12


def test_a_huge_debt_is_answered_too(user):
    user.put(DollarGame.on(Graph.named("cycle:7"), {0: -(10**15), 3: 10**15 + 1, 5: -7, 6: 7}))
    keys(user, "W End")
    assert sorted(chips(user)) == [0] * 6 + [1]


def test_a_hard_rank_shows_what_is_proved(user, monkeypatch):
    monkeypatch.setattr("gui.sandpile.game.bar._UNASKED_SECONDS", 0.05)
    user.put(DollarGame.on(Graph(nx.complete_graph(30), sinks=[]), dict.fromkeys(range(30), 13)))
    bar = user.tab.playing.player.bar
    assert " to " in figures(user)
    bar.more.trigger()
    assert not bar.more.isVisible()
    user.tab.jobs.cancel_visible()
    assert " to " in figures(user) and bar.more.isVisible()


def test_editing_keeps_the_chips_and_a_sink_makes_a_pile(player):
    player.grid.put_cursor(3)
    keys(player, "E V Esc")
    assert chips(player) == [2, -2, -1, 2, 0] and "disconnected" in figures(player)
    keys(player, "Ctrl+Z E")
    player.grid.put_cursor(0)
    keys(player, "S")
    assert player.tab.pile == Sandpile({"d": 2}, board=DIAMOND)


def test_a_game_is_copied_pasted_saved_and_kept(player, restart, choose_file, tmp_path):
    press(player, "a")
    game, path = player.tab.session.game, choose_file(tmp_path / "game.sandpile")
    keys(player, "Ctrl+S Ctrl+C")
    assert QApplication.clipboard().text() == "vertex,chips\na,0\nb,-1\nc,0\nd,2"
    player.put("vertex,chips/a,5")
    assert chips(player) == [5, 0, 0, 0]
    press(player, "a")
    user = restart(player)
    assert chips(user) == [3, 1, 1, 0] and "1 move " in figures(user)
    user.window.open_path(path)
    user.wait()
    assert user.tab.session.game == game


def test_a_table_with_debt_makes_a_game_of_a_pile(user):
    user.put(Sandpile(board=DIAMOND))
    user.put("vertex,chips/a,3/d,-1")
    assert chips(user) == [3, 0, 0, -1]


def test_a_file_without_debt_can_be_read_as_a_game(user):
    user.window.open_path(DATA / "public/chipfiring-divisor.json")
    user.wait()
    user.choose(user.tab.notice.findChild(QPushButton).menu(), "Dollar Game")
    assert chips(user) == [3, 2, 5, 4]


@pytest.mark.parametrize("name", ["penrose:4", "cube:2", "line:3", "directed:3"])
def test_every_vertex_of_a_named_board_can_be_played(user, name):
    user.put(pile := Sandpile.identity(board=Graph.named(name)))
    keys(user, "G Esc")
    press(user, sink := pile.board.sinks[0], Qt.MouseButton.RightButton)
    assert user.tab.session.game.divisor == Divisor.of_sand(pile).borrow(sink)


def test_the_group_page_lists_a_small_group(user):
    user.put(Sandpile(board=DIAMOND))
    user.tab.lab.action.trigger()
    page = user.tab.lab.group
    user.until(lambda: page.members.topLevelItemCount() == 8 and user.tab.is_idle)
    assert page.mean.text.toPlainText() == "29/24"
    item = page.members.topLevelItem(7)
    for column in 0, 1:
        page.members.itemClicked.emit(item, column)
        assert chips(user) == list(map(int, item.text(column).split()))
    user.choose(page.laplacian.notations, "Sage")
    assert "[[3, -1, -1], [-1, 3, -1], [-1, -1, 2]]" in QApplication.clipboard().text()
    user.put(Sandpile(board=Board(12, 12)))
    user.until(page.generators.button.isVisible)
    assert not page.members.isVisible()
