from xml.etree import ElementTree

import pytest
from PIL import Image

from core import Graph, Sandpile, read_pile

WHEEL = Sandpile.identity(board=Graph.named("wheel:4"))


def offered(user):
    actions = user.tab.menus.export.actions()
    return [each.iconText() for each in actions if each.isVisible() and each.text()]


def test_only_formats_that_fit_the_board_are_offered(user):
    pictures = ["PNG Picture", "SVG Drawing", "Film", "Cascade as GIF"]
    pictures += ["Odometer as a Picture", "Odometer as Numbers"]
    user.put(WHEEL)
    assert offered(user) == ["GraphML", "Vertices and Grains as CSV", *pictures]
    user.key("Ctrl+Z")
    assert offered(user) == ["Digit Rows", "CSV", "NumPy Array", *pictures]


@pytest.mark.parametrize(("entry", "name"), [("GraphML", "a.graphml"), ("Vertices", "a.csv")])
def test_a_graph_comes_back_from_its_data(user, choose_file, tmp_path, entry, name):
    user.put(WHEEL)
    path = choose_file(tmp_path / name)
    user.choose(user.tab.menus.export, entry)
    user.wait()
    assert read_pile(path, board=WHEEL.board if entry == "Vertices" else None) == WHEEL


def test_pictures_of_a_graph(user, choose_file, tmp_path):
    user.put(WHEEL)
    user.click(0, 0)
    user.wait()
    for kind in ("PNG", "SVG", "GIF"):
        choose_file(tmp_path / f"a.{kind.lower()}")
        user.choose(user.tab.menus.export, kind)
        user.type(user.dialog().scale_box, 40)
        user.accept(user.dialog())
    assert read_pile(tmp_path / "a.png") == user.tab.pile
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    with Image.open(tmp_path / "a.gif") as film:
        assert film.n_frames > 1


@pytest.mark.parametrize("asked", [False, True])
def test_a_picture_holds_a_large_graph_only_if_asked(user, choose_file, tmp_path, asked):
    pile = Sandpile(board=Graph([(f"v{n}", f"v{n + 1}") for n in range(201)], sinks=["v0"]))
    user.put(pile)
    path = choose_file(tmp_path / "a.png")
    user.choose(user.tab.menus.export, "PNG")
    assert user.dialog().embed.isVisible()
    if asked:
        user.dialog().embed.click()
    user.accept(user.dialog())
    assert (b"SANDPILE" in path.read_bytes()) == asked
