import pickle
import random
from collections import Counter

import pytest

from core import Graph, Sandpile, SandsawError
from core.sandpile.pictures.figure import drawing_of
from core.sandpile.workspace import graph_edits as edits

PATH = Sandpile({"b": 1}, board=Graph([("a", "b"), ("b", "s")], sinks=["s"]))


def places(sand):
    return dict(zip(sand.board.data.names, drawing_of(sand.board).places.tolist(), strict=True))


def grains(sand):
    return dict(zip(sand.board.vertices, sand.heights.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_match_plain_bookkeeping(seed):
    chance, sand = random.Random(seed), PATH
    where, edges, sinks, held = places(PATH), Counter([("a", "b"), ("b", "s")]), {"s"}, {"b": 1}
    for _ in range(80):
        one, other = sorted(chance.choices(list(where) or [None], k=2), key=str)
        place, edit = [chance.random(), chance.random()], chance.randrange(8) if where else 0
        if edit == 0:
            sand = edits.add_vertex(sand, place)
            (new,) = set(sand.board.data.names) - set(where)
            where[new] = place
        elif edit == 1:
            sand, where[one] = edits.move_vertex(sand, one, place), place
        elif edit == 2 and chance.random() < 0.5:
            sand = edits.remove_vertex(sand, one)
            edges = Counter({edge: n for edge, n in edges.items() if one not in edge})
            del where[one]
            sinks.discard(one)
            held.pop(one, None)
        elif edit == 3:
            sand = edits.mark_sinks(sand, [one], one not in sinks)
            sinks ^= {one}
            held.pop(one, None)
        elif edit == 4 and edges[one, other]:
            sand = edits.remove_edge(sand, other, one)
            edges[one, other] -= 1
        elif edit > 4:
            sand = edits.add_edge(sand, other, one)
            edges[one, other] += 1
        graph, reached = sand.board, set(sinks)
        for _ in where:
            reached |= {end for edge in +edges if reached & set(edge) for end in edge}
        assert places(sand) == where
        assert {tuple(sorted(edge[:2])): edge[2] for edge in graph.edges} == +edges
        assert grains(sand) == {name: held.get(name, 0) for name in where.keys() - sinks}
        assert bool(graph.problem) == (reached != set(where) or sinks == set(where))


def test_sand_on_a_draft_does_not_topple():
    draft = edits.add_vertex(PATH, (9, 9))
    with pytest.raises(SandsawError, match="'c' cannot reach a sink"):
        Sandpile(draft)
    assert pickle.loads(pickle.dumps(draft)) == draft


def test_turning_directions_on_and_off_changes_nothing_for_the_sand():
    graph = Graph([(1, 2, 2), (2, 2), (2, 0, 3), (0, 9)], sinks=[0, 9])
    directed = edits.set_directed(Sandpile(board=graph), True)
    assert directed.board.directed
    assert directed.board == graph
    assert edits.set_directed(directed, False).board.edges == graph.edges


def test_a_numbered_graph_gets_the_next_number_and_loses_its_title():
    graph = edits.add_vertex(Sandpile(board=Graph.named("wheel:3")), (9, 9)).board
    assert (graph.vertices, graph.data.title) == ((1, 2, 3, 4), "")


@pytest.mark.parametrize(("text", "name"), [(" z ", "z"), ("7", 7), ("(0, 1)", (0, 1))])
def test_a_renamed_vertex_keeps_its_sand_and_its_place(text, name):
    renamed = edits.rename_vertex(PATH, "b", text)
    assert grains(renamed) == {"a": 0, name: 1}
    assert places(renamed)[name] == places(PATH)["b"]


@pytest.mark.parametrize("text", ["", " ", "a", "'s'"])
def test_a_name_must_be_new(text):
    with pytest.raises(SandsawError, match=r"needs a name|Another vertex"):
        edits.rename_vertex(PATH, "b", text)


def test_a_missing_edge_is_named():
    with pytest.raises(SandsawError, match="no edge from 'a' to 's'"):
        edits.remove_edge(PATH, "a", "s")


def test_a_board_that_cannot_be_edited_keeps_its_last_sink():
    with pytest.raises(SandsawError, match="needs a sink"):
        edits.mark_sinks(Sandpile(board=Graph.named("cube:2")), ["sink"], False)
