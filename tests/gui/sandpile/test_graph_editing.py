"""Drawing a graph by hand, with the mouse and with the keys alone."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from core import Board, Graph, Sandpile
from gui.widgets.theme import colours

LEFT = Qt.MouseButton.LeftButton


def board(user):
    user.wait()
    return user.grid.scene.board


def place(user, name):
    return user.spot(board(user).number(name), 0)


def click(user, point):
    user.qtbot.mouseClick(user.grid, LEFT, pos=point)


def drag(user, start, end):
    user.qtbot.mousePress(user.grid, LEFT, pos=start)
    user.qtbot.mouseMove(user.grid, end)
    user.qtbot.mouseRelease(user.grid, LEFT, pos=end)


def keys(user, names):
    for name in names.split():
        user.key(name)
        user.wait()


def red_pixels(user):
    image = user.grid.grab().toImage()
    return np.count_nonzero(np.frombuffer(image.bits(), np.uint32) == colours().danger.rgba())


@pytest.fixture
def blank(user):
    user.tab.start_blank_graph()
    user.wait()
    return user


@pytest.fixture
def path(user):
    """a - b - s, with a grain on b, and being edited."""
    user.put(Sandpile({"b": 1}, board=Graph([("a", "b"), ("b", "s")], sinks=["s"])))
    user.key("E")
    user.qtbot.wait(20)
    return user


def test_vertices_can_come_before_their_edges(blank):
    user, sink = blank, place(blank, "sink")
    assert not red_pixels(user)
    spots = sink + QPoint(-200, -120), sink + QPoint(200, -120)
    for spot in spots:
        click(user, spot)
    assert (place(user, "a"), place(user, "b"), place(user, "sink")) == (*spots, sink)
    drag(user, *spots)
    assert board(user).stranded == [0, 1]
    assert red_pixels(user)
    assert "cannot reach a sink" in user.grid.accessibleDescription()
    drag(user, spots[1], sink)
    drag(user, sink, spots[1])
    assert user.tab.pile.board == Graph([("a", "b"), ("b", "sink", 2)], sinks=["sink"])
    assert not red_pixels(user)
    user.press(user.tab.editing.editor.bar.done)
    click(user, place(user, "b"))
    assert user.tab.pile.to_dict() == {"a": 0, "b": 1}


def test_the_keys_alone_draw_a_graph(blank):
    keys(blank, "Space Esc V L Space Left Space V Space PgUp Space")
    assert board(blank).edges == [("a", "a", 1), ("a", "b", 1), ("a", "sink", 1)]
    keys(blank, "S")
    assert board(blank).sinks == ("a", "sink")
    keys(blank, "S Space PgDown Del")
    assert board(blank).edges == [("a", "a", 1), ("a", "sink", 1)]
    keys(blank, "Del Esc")
    assert blank.tab.pile.board == Graph([("a", "a"), ("a", "sink")], sinks=["sink"])
    assert not blank.tab.editing.is_on


def test_a_draft_cannot_be_left_or_played(blank):
    keys(blank, "V Esc")
    assert blank.tab.editing.is_on
    assert "needs a path to a sink" in blank.tab.caption.text()
    assert not any(each.isEnabled() for each in (blank.tab.add_action, blank.tab.lab.burn_action))
    keys(blank, "Ctrl+Z Ctrl+Z")
    assert isinstance(board(blank), Board)
    assert not blank.tab.editing.is_on
    assert blank.tab.add_action.isEnabled()
    keys(blank, "Ctrl+Y Ctrl+Y")
    assert blank.tab.editing.is_on
    assert board(blank).vertices == ("a",)


def test_a_move_is_one_undo_step_and_moves_nothing_else(path):
    before = {name: place(path, name) for name in "abs"}
    mark = path.tab.keeper.files.snapshot().mark
    drag(path, before["a"], before["a"] + QPoint(30, 90))
    assert {name: place(path, name) for name in "abs"} == before | {
        "a": before["a"] + QPoint(30, 90)
    }
    assert path.tab.keeper.files.snapshot().mark != mark
    assert path.tab.pile.to_dict() == {"a": 0, "b": 1}
    keys(path, "Ctrl+Z")
    assert {name: place(path, name) for name in "abs"} == before
    assert path.tab.keeper.files.snapshot().mark == mark
    keys(path, "Shift+Right")
    assert place(path, "a").x() > before["a"].x()


def test_an_edge_is_chosen_by_a_click_and_the_sand_outlasts_a_draft(path):
    middle = (QPointF(place(path, "b") + place(path, "s")) / 2).toPoint()
    click(path, middle)
    keys(path, "Del")
    assert board(path).problem
    drag(path, place(path, "a"), place(path, "s"))
    path.wait()
    assert path.tab.pile == Sandpile({"b": 1}, board=Graph([("a", "b"), ("a", "s")], sinks=["s"]))


def test_the_lab_does_not_cover_the_drawing(blank):
    click(blank, QPoint(blank.grid.width() - 60, 200))
    keys(blank, "Ctrl+L")
    blank.qtbot.waitUntil(blank.tab.lab.isVisible)
    assert blank.grid.rect().contains(place(blank, "a"))


def test_leaving_the_editor_drops_a_drag(path):
    before = path.tab.session.state
    path.qtbot.mousePress(path.grid, LEFT, pos=place(path, "a"))
    path.key("E")
    path.qtbot.mouseMove(path.grid, place(path, "b"))
    path.qtbot.mouseRelease(path.grid, LEFT, pos=place(path, "b"))
    path.wait()
    assert path.tab.session.state is before


def test_a_vertex_is_renamed_unless_the_name_is_taken(path):
    click(path, place(path, "b"))
    path.key("F2")
    dialog = path.dialog()
    path.type(dialog.name, "a")
    path.press(dialog.accept_button)
    assert dialog.remark.is_error
    path.type(dialog.name, "<i>")
    path.accept(dialog)
    assert path.tab.pile.to_dict() == {"a": 0, "<i>": 1}
    assert path.tab.readout.cell.text().startswith("<i>: 1 grain")


def test_directed_edges_run_the_way_they_are_dragged(path):
    path.press(path.tab.editing.editor.bar.directed)
    drag(path, place(path, "s"), place(path, "a"))
    assert board(path).edges == [("a", "b", 1), ("b", "a", 1), ("b", "s", 1), ("s", "a", 1)]


def test_an_unfinished_drawing_is_there_after_a_restart(path, restart):
    click(path, place(path, "s"))
    keys(path, "S V")
    drawn = board(path).data
    user = restart(path)
    user.until(lambda: user.tab.editing.is_on)
    assert board(user).data.names == drawn.names
    assert board(user).data.drawing.places.tolist() == drawn.drawing.places.tolist()
    assert user.grid.scene.heights.tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("name", ["triangles:4", "cube:2", "line:3000"])
def test_only_small_graphs_of_dots_are_edited(user, name):
    assert not user.tab.editing.action.isVisible()
    user.put(Sandpile(board=Graph.named(name)))
    user.key("E")
    assert not user.tab.editing.is_on
