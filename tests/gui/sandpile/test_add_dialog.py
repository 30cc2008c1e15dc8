import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.sandpile.boards.data import Drawing, GraphData
from core.sandpile.formats import write_sand
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph, any_graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Sand
from tests import DATA


@pytest.fixture
def add(user):
    user.put("130/121/322")
    user.key("Ctrl+D")
    user.wait()
    return user.dialog()


def total(user, add):
    user.wait()
    return add.total.text.toPlainText().replace("\n", "/")


def test_the_sum_follows_typing_and_plays_on_the_table_as_one_step(user, add):
    user.type(add.second.text, "302/230/001")
    assert total(user, add) == "230/311/121"
    add.before_toppling.click()
    assert total(user, add) == "432/351/323"
    user.tab.bar.hold.trigger()
    user.accept(add)
    assert (user.shown, user.pile) == ("432/351/323", "230/311/121")
    user.key("Ctrl+Z")
    assert user.pile == "130/121/322"


def test_clicks_raise_and_lower_cells(user, add):
    grid = add.second.grid
    for button, x in ((Qt.MouseButton.LeftButton, 0), (Qt.MouseButton.RightButton, 2)):
        user.qtbot.mouseClick(grid, button, pos=grid.centre_of(x).toPoint())
    assert add.second.text.toPlainText() == "103\n000\n000"
    assert total(user, add) == "233/121/322"


def test_mistakes_and_unequal_sizes_are_explained_in_place(user, add):
    user.type(add.second.text, "000/0o0")
    assert total(user, add) == ""
    assert "Line 2, column 2" in add.second.remark.text()
    add.second.text.clear()
    assert total(user, add) == ""
    assert "Type digits" in add.second.remark.text()
    user.type(add.second.text, "00")
    assert total(user, add) == ""
    assert all(size in add.total.remark.text() for size in ("3×3", "2×1"))
    assert not add.accept_button.isEnabled()


def test_operands_from_a_file_the_clipboard_and_the_table(user, add, choose_file):
    choose_file(DATA / "piles/pandas.csv")
    user.press(add.first.open_button)
    assert total(user, add) == "1302/1210/3221"
    QApplication.clipboard().setText("[[1,0,0,0],[0,0,0,0],[0,0,0,0]]")
    user.press(add.second.paste_button)
    assert total(user, add) == "2302/1210/3221"
    for operand in (add.first, add.second):
        user.choose(operand.menu, "Table")
    assert total(user, add) == str(user.tab.pile * 2).replace("\n", "/")


def test_the_operands_of_the_group(user, add):
    user.choose(add.first.menu, "Full")
    user.choose(add.second.menu, "Identity")
    assert total(user, add) == "333/333/333"
    user.choose(add.second.menu, "Inverse")
    user.choose(add.first.menu, "Random Recurrent")
    assert total(user, add) == "212/101/212"
    user.choose(add.first.menu, "Empty")
    assert total(user, add) == ""
    assert "not recurrent" in add.second.remark.text()


def test_typed_rows_stay_on_the_kind_of_board_of_their_size(user):
    user.put(Sandpile("70", board=Board(2, 1, neighbours=8)))
    user.key("Ctrl+D")
    add = user.dialog()
    user.type(add.second.text, "06")
    assert total(user, add) == "76"


def test_an_operand_offers_its_other_reading(user, add):
    user.type(add.first.text, "0,1,2/3,3,3/1,1,1")
    assert total(user, add) == "012/333/111"
    assert "read as data" in add.first.remark.text()
    user.choose(add.first.readings, "first row is a header")
    assert total(user, add) == "333/111"


def test_a_sum_by_keyboard_alone(user):
    user.key("Ctrl+D")
    add = user.dialog()
    add.activateWindow()
    user.until(add.isActiveWindow)
    user.qtbot.keyClicks(add.focusWidget(), "130/121/322")
    user.wait()
    user.qtbot.keyClick(add.focusWidget(), Qt.Key.Key_Tab)
    user.qtbot.keyClicks(add.focusWidget(), "302/230/001")
    user.wait()
    user.qtbot.keySequence(add.focusWidget(), "Ctrl+Return")
    assert user.pile == "230/311/121"


def test_tall_operands_add_up_past_a_byte(user, add):
    for operand in (add.first, add.second):
        user.type(operand.text, "200 0")
    add.before_toppling.click()
    assert total(user, add) == "400 0"


@pytest.fixture
def add_on_graph(user):
    user.put(Sandpile({"a": 1}, board=Graph([("a", "b"), ("b", "s", 2)], sinks=["s"])))
    user.key("Ctrl+D")
    user.wait()
    return user.dialog()


def test_typing_and_clicking_on_a_graph(user, add_on_graph):
    add = add_on_graph
    user.type(add.first.text, "0")
    assert total(user, add) == "" and "vertex with its grains" in add.first.remark.text()
    user.type(add.first.text, "c,1")
    assert total(user, add) == "" and 'no vertex "c"' in add.first.remark.text()
    user.type(add.first.text, "b,2")
    grid = add.second.grid
    for button, x in ((Qt.MouseButton.RightButton, 1), (Qt.MouseButton.LeftButton, 2)):
        user.qtbot.mouseClick(grid, button, pos=grid.centre_of(x).toPoint())
    assert add.second.text.toPlainText() == "vertex,grains\na,0\nb,2"
    assert total(user, add) == "vertex,grains/a,0/b,2"
    QApplication.clipboard().setText("{'a': 1}")
    user.press(add.second.paste_button)
    user.wait()
    user.accept(add)
    assert user.tab.pile.to_dict() == {"a": 0, "b": 1}


def test_a_pile_and_its_inverse_on_a_pasted_graph(user, add):
    QApplication.clipboard().setText("a b\nb c\nc a\nc d\na d")
    user.press(add.first.paste_button)
    user.wait()
    assert "taken as the sink" in add.first.remark.text()
    user.choose(add.first.menu, "Random Recurrent")
    user.choose(add.second.menu, "Inverse")
    user.wait()
    user.accept(add)
    assert user.tab.pile == Sandpile.identity(board=user.tab.pile.board)
    assert user.tab.pile.board.size == 3


def test_the_three_piles_of_a_cube_show_the_same_slice(user):
    user.put(Sandpile(board=Graph.named("cube:3")))
    user.key("Ctrl+D")
    add = user.dialog()
    add.slices.slider.setValue(2)
    assert [card.grid.surface.layer for card in (add.first, add.second, add.total)] == [2] * 3
    user.qtbot.keyClick(add.second.grid, Qt.Key.Key_PageUp)
    assert add.slices.slider.value() == add.total.grid.surface.layer == 1


def add_to_the_table(user, preset):
    user.key("Ctrl+D")
    add = user.dialog()
    user.choose(add.second.menu, preset)
    user.wait()
    user.accept(add)
    user.key("End")


def test_a_click_between_two_sums_is_kept(user):
    user.put("333/323/333")
    add_to_the_table(user, "Identity")
    user.click(1, 1)
    add_to_the_table(user, "Identity")
    assert user.pile == "333/333/333"


def test_sums_onto_the_table_add_up(user):
    user.put("0")
    for _ in range(2):
        add_to_the_table(user, "Full")
    assert user.pile == "2"


def test_a_waits_for_grains_that_are_on_their_way(user, slow_job):
    user.put("00")
    release = slow_job()
    user.click(1, 0)
    user.key("Ctrl+D")
    add = user.dialog()
    assert not add.accept_button.isEnabled()
    release.set()
    assert total(user, add) == "01"


@pytest.mark.parametrize("edges", [[], [(0, 1, 1)]], ids=["only sinks", "stranded"])
def test_an_unfinished_drawing_is_no_operand(user, add, choose_file, tmp_path, edges):
    names = ("a", "b", "s") if edges else ("s",)
    drawing = Drawing(np.arange(2.0 * len(names)).reshape(-1, 2))
    rows = np.array(edges, np.int64).reshape(-1, 3)
    graph = any_graph(GraphData(names, rows, (len(names) - 1,), drawing=drawing))
    write_sand(Sand(np.zeros(graph.size, int), graph), tmp_path / "draft.sandpile")
    choose_file(tmp_path / "draft.sandpile")
    user.press(add.first.open_button)
    assert total(user, add) == ""
    assert add.first.remark.text() == graph.problem
    assert not add.accept_button.isEnabled()
