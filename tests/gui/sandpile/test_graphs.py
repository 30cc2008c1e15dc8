"""Graphs and tilings in the main view."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QToolBar

from core import Board, Graph, Sandpile
from core.sandpile.algebra.recurrence import burning_tree
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.pictures.palettes import palette_named, vertex_colours, vertex_shades
from gui.sandpile.view.surface import LOST
from gui.widgets.theme import colours

MIXED = Graph([("a", "b", 2), ("b", "a"), ("b", "s", 9), ("a", "a")], ["s"], directed=True)


def picture(user):
    """Once every patch has been made."""
    last, image = None, user.grid.grab().toImage()
    for _ in range(40):
        if image == last:
            break
        last, image = image, user.grid.grab().toImage()
    return image


def colour_at(image, point):
    return image.pixelColor(int(point.x()), int(point.y())).name()


def seen_vertices(user):
    shown = np.flatnonzero(user.grid.surface.is_shown[: user.tab.pile.width]).tolist()
    inside = user.grid.rect().adjusted(5, 5, -5, -5)
    return [vertex for vertex in shown if inside.contains(user.spot(vertex, 0))]


def channels(names):
    return np.array([list(bytes.fromhex(name[1:])) for name in names])


def assert_coloured(user, heights):
    image, names = picture(user), vertex_colours("dune")
    shades, seen = vertex_shades(heights, user.tab.pile.board.threshold), seen_vertices(user)
    covered = user.tab.legend.box.adjusted(-2, -2, 2, 2)
    seen = [vertex for vertex in seen if not covered.contains(user.grid.centre_of(vertex))]
    assert seen
    found = [colour_at(image, user.grid.centre_of(vertex)) for vertex in seen]
    wanted = [names[shade] for shade in shades[seen]]
    # A tiny dot is blended with its surroundings.
    assert np.abs(channels(found) - channels(wanted)).max() < 40


@pytest.mark.parametrize("name", NAMED_BOARDS)
def test_every_named_board_is_coloured_and_takes_a_click(user, name):
    graph = Graph.named(f"{name}:4")
    pile = Sandpile.random(board=graph, seed=1)
    user.put(pile)
    user.key("C")
    assert_coloured(user, pile.heights)
    vertex = seen_vertices(user)[-1]
    user.click(vertex, 0)
    user.wait()
    assert user.tab.pile == pile.drop(graph.vertices[vertex])


@pytest.mark.parametrize("name", ["cairo:70", "directed:70"])
def test_a_large_board_stays_right_through_steps_pans_and_zooms(user, name):
    graph = Graph.named(name)
    user.grid.window().resize(1024, 780)  # or the dots are too tiny to read
    user.put(Sandpile(graph.threshold - 1, board=graph))
    user.key("C")
    user.key("H")
    user.click(graph.size // 2, 0)
    for step, zoom in enumerate((1, 2.3, 4, 0.5), 1):
        user.tab.playback.seek(3 * step)
        user.until(lambda step=step: user.tab.session.timeline.step == 3 * step)
        user.grid.zoom_by(zoom, user.grid.centre_of(graph.size // 2))
        user.grid.pan_by(QPointF(31, -17))
        assert_coloured(user, user.tab.session.timeline.heights)


def test_long_names_are_in_view_when_fitted(user):
    left, right = "Mönchengladbach", "Frankfurt am Main"
    graph = Graph([(left, "a"), ("a", "b"), ("b", "c"), ("c", right)], ["b"])
    user.put(Sandpile({}, board=graph))
    image, ground = picture(user), colours().table.name()
    rims = [(x, y) for x in (0, 1, image.width() - 1) for y in range(image.height())]
    assert {image.pixelColor(*place).name() for place in rims} == {ground}


def test_the_cursor_steps_to_neighbours_and_tells_where_it_is(user):
    user.put(Sandpile(board=Graph.named("line:5")))
    for key in ("Right", "Space", "Left", "Left", "Space"):
        user.key(key)
    user.wait()
    assert user.tab.pile.heights.tolist() == [0, 1, 0, 1, 0]
    name = user.tab.pile.board.vertices[1]
    assert user.grid.accessibleDescription() == f"{name}: 1 grain, topples at 2"


def test_page_down_reaches_every_vertex_and_a_sink_swallows(user):
    user.put(Sandpile(board=MIXED))
    for _ in range(3):
        user.key("PgDown")
        user.key("Space")
    user.wait()
    assert user.tab.pile.to_dict() == {"a": 1, "b": 1}


def test_grains_take_each_strand_and_steps_go_both_ways(user):
    user.put(Sandpile({"a": 2, "b": 9}, board=MIXED))
    ways = user.grid.surface.ways(MIXED, np.array([0, 1]))
    pairs = sorted(zip(ways.tails.tolist(), ways.heads.tolist(), strict=True))
    assert pairs == [(0, 0), (0, 1), (0, 1), (1, LOST), (1, 0)]
    user.key("H")
    user.click(0, 0)
    user.key(".")
    user.until(lambda: user.grid.scene.flying)
    assert user.grid.scene.vertex_numbers.tolist() == [0, 9, 0]
    user.until(lambda: user.tab.session.timeline.step == 1)
    assert user.grid.scene.heights.tolist() == [1, 11]
    user.key(",")
    assert user.grid.scene.heights.tolist() == [3, 9]


def test_a_cube_is_shown_a_slice_at_a_time(user):
    user.put(Sandpile(board=Graph.named("cube:3")))
    for key in ("Space", "PgDown", "Space"):
        user.key(key)
    user.tab.slices.slider.setValue(0)
    user.qtbot.mouseClick(user.grid, Qt.MouseButton.LeftButton)
    user.wait()
    full = [vertex for vertex, grains in user.tab.pile.to_dict().items() if grains]
    assert full == [(1, 1, 0), (1, 1, 1), (1, 1, 2)]
    assert user.tab.slices.isVisible()
    user.put("1")
    assert not user.tab.slices.isVisible()


def test_the_brush_makes_a_sink_of_a_tile_and_keeps_the_view(user):
    graph = Graph.named("cairo:6")
    user.put(Sandpile.filled(grains=1, board=graph))
    user.grid.zoom_in()
    vertex = graph.size // 2
    spot = user.grid.centre_of(vertex)
    user.key("S")
    user.click(vertex, 0)
    user.wait()
    assert graph.vertices[vertex] in user.tab.pile.board.sinks
    assert user.tab.pile.grains == graph.size - 1
    beside_the_cross = spot + QPointF(0.17 * user.grid.scale, 0)
    assert colour_at(picture(user), beside_the_cross) == palette_named("dune").sink
    user.qtbot.mouseClick(user.grid, Qt.MouseButton.LeftButton, pos=spot.toPoint())
    user.wait()
    assert user.tab.pile.board == graph


def test_the_preview_and_the_odometer_show_on_a_graph(user):
    user.put(Sandpile([1, 1, 0], board=Graph.named("line:3")))
    user.key("A")
    user.key("Left")
    user.until(lambda: user.grid.scene.marked is not None)
    assert user.grid.scene.marked.tolist() == [True, True, False]
    for key in ("Space", "End", "O"):
        user.key(key)
        user.wait()
    assert user.grid.scene.vertex_numbers.tolist() == [1, 1, 0, 0, 0]
    assert user.tab.readout.cell.text().endswith("1 toppling")


@pytest.mark.parametrize("name", ["grid", "wheel:6", "penrose:6"])
def test_the_burning_test_ends_on_its_spanning_tree(user, name):
    board = Board(5, 4) if name == "grid" else Graph.named(name)
    pile = Sandpile.random(board=board, recurrent=True, seed=2)
    user.put(pile)
    for key in ("B", "End"):
        user.key(key)
        user.wait()
    assert "spanning tree" in user.tab.caption.text()
    parents, image = burning_tree(pile.heights, board), picture(user)
    ways = user.grid.surface.ways(board, np.arange(len(parents)))
    inner = ways.heads != LOST
    for tail, head in zip(ways.tails[inner], ways.heads[inner], strict=True):
        one, other = (user.grid.centre_of(n) for n in (tail, head))
        is_drawn = colour_at(image, (one + other) / 2) == colours().accent.name()
        assert is_drawn == (parents[head] == tail or parents[tail] == head)
    user.key("Esc")
    assert user.grid.scene.tree is None


def test_a_fire_that_reaches_every_vertex_can_still_fail_on_a_directed_graph(user):
    graph = Graph([(1, 2, 3), (2, 1, 4), (2, 0)], sinks=[0], directed=True)
    for heights, verdict in [([0, 4], "toppled too seldom"), ([2, 4], "Recurrent: every vertex")]:
        user.put(Sandpile(heights, board=graph))
        for key in ("B", "End"):
            user.key(key)
            user.wait()
        assert verdict in user.tab.caption.text()


def test_the_toolbar_of_a_graph_fits_a_small_window(user):
    user.put(Sandpile({}, board=MIXED))
    (bar,) = [
        bar for bar in user.tab.findChildren(QToolBar) if user.tab.lab.action in bar.actions()
    ]
    user.qtbot.wait(1)
    assert user.window.width() == 1024 and bar.widgetForAction(user.tab.lab.action).isVisible()
