"""A picture holds no more than it shows, unless that is asked for."""

import itertools

import networkx as nx
import numpy as np
import pytest

from core import Graph, Sandpile, SandsawError, read_pile, write_pile


def path_graph(names):
    return Graph(list(itertools.pairwise(names)), sinks=[names[0]])


HIDDEN = {
    "too many to label": (path_graph([f"person {n}" for n in range(202)]), None),
    "a name is cut short": (path_graph(["a", "b", "c" * 40]), None),
    "too small to read": (path_graph(["a", "b", "c"]), 10),
}


@pytest.mark.parametrize(("graph", "scale"), HIDDEN.values(), ids=list(HIDDEN))
def test_what_is_not_shown_is_not_held(tmp_path, graph, scale):
    pile, path = Sandpile.identity(board=graph), tmp_path / "net.png"
    assert write_pile(pile, path, scale=scale)
    assert b"SANDPILE" not in path.read_bytes()
    with pytest.raises(SandsawError):
        read_pile(path)
    assert not write_pile(pile, path, scale=scale, embed=True)
    assert read_pile(path) == pile


@pytest.mark.parametrize("graph", [path_graph(["a", "b", "c"]), Graph.named("penrose:20")])
def test_a_labelled_or_a_named_graph_opens_again(tmp_path, graph):
    pile = Sandpile.identity(board=graph)
    assert not write_pile(pile, tmp_path / "a.png")
    assert read_pile(tmp_path / "a.png") == pile


def test_real_positions_stay_out(tmp_path):
    network = nx.path_graph("abc")
    for name, x, y in (("a", 51.501, 70.1), ("b", 51.502, 70.1), ("c", 51.502, 70.101)):
        network.nodes[name].update(x=x, y=y)
    nx.write_graphml(network, tmp_path / "homes.graphml")
    pile = read_pile(tmp_path / "homes.graphml", sinks=["a"])
    write_pile(pile, tmp_path / "a.png")
    assert np.max(pile.board.data.drawing.places) > 70
    assert np.max(read_pile(tmp_path / "a.png").board.data.drawing.places) < 5


def test_the_command_holds_a_graph_only_with_its_flag(sandsaw, tmp_path):
    (tmp_path / "net.txt").write_text("".join(f"p{n} p{n + 1}\n" for n in range(202)))
    assert "--embed" in sandsaw("identity net.txt --sink p0 -o net.png")[2]
    assert sandsaw("topple net.png")[:2] == (2, "")
    sandsaw("identity net.txt --sink p0 -o net.png --embed")
    assert "p200" in sandsaw("topple net.png")[1]
