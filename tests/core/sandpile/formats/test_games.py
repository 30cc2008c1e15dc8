"""Files that hold a dollar game."""

import json

import networkx as nx
import pytest

from core import Graph, SandsawError, read_pile
from core.sandpile.chips import DollarGame
from core.sandpile.formats import write_any_pile
from core.sandpile.formats.reading import parse_work
from tests import DATA

DIAMOND = Graph([tuple(pair) for pair in ("ab", "ac", "bc", "bd", "cd")], sinks=["a"])
GAME = DollarGame.on(DIAMOND, {"a": 2, "b": -2, "c": -1, "d": 2}).lent(["a"], 1)


def read(data, **options):
    return parse_work(data, game=None, **options).sand


def test_a_saved_game_opens_with_its_moves_but_not_as_a_pile():
    path = DATA / "saved/game-5.sandpile"
    assert read(path.read_bytes()) == GAME
    with pytest.raises(SandsawError, match="dollar game"):
        read_pile(path)


@pytest.mark.parametrize("suffix", [".sandpile", ".png", ".graphml", ".csv", ".tsv"])
def test_an_export_reads_back(suffix, tmp_path):
    game = GAME.with_chips("d", -(10**18)).lent(["d"], -1)
    write_any_pile(game, path := tmp_path / f"game{suffix}")
    back = read(path.read_bytes(), board=DIAMOND)
    assert back.divisor == game.divisor and back.moves == (suffix in (".sandpile", ".png"))


def test_a_picture_without_numbers_does_not_carry_them(tmp_path):
    write_any_pile(GAME, path := tmp_path / "game.png", cells="colour")
    with pytest.raises(SandsawError):
        read(path.read_bytes())


@pytest.mark.parametrize("text", ["vertex,chips\nb,−1\na,3", "b -1\na 3", "{'b': -1, 'a': 3}"])
def test_debt_on_a_graph_is_a_game_and_its_sink_keeps_its_chips(text):
    assert read(text, board=DIAMOND).heights.tolist() == [3, -1, 0, 0]
    with pytest.raises(SandsawError, match="debt"):
        parse_work(text, board=DIAMOND)


@pytest.mark.parametrize("count", ["-1.5", "--1", "-x", "-1e19", "-1.000"])
def test_a_doubtful_debt_is_refused(count):
    with pytest.raises(SandsawError):
        read(f"vertex,chips\na,3\nb,{count}", board=DIAMOND)


def test_the_command_keeps_every_chip(sandsaw):
    game = json.loads((DATA / "public/chipfiring-divisor.json").read_text())
    for forge, degree in (2, 14), (-13, -1):
        game["degrees"]["forge"] = forge
        status, output, messages = sandsaw("chips -", given=json.dumps(game))
        assert (status, json.loads(output)["degree"]) == (0, degree) and "sink" not in messages
    graph = DATA / "public/chipfiring-graph.txt"
    _, output, messages = sandsaw("chips - --board", graph, given="vertex,chips\nhall,3\ngate,-1")
    assert json.loads(output)["degree"] == 2 and "sink" not in messages
    assert json.loads(sandsaw("chips", DATA / "saved/game-5.sandpile")[1])["winnable"]


def test_a_view_of_networkx_edges_is_a_graph():
    double = nx.MultiGraph([(0, 1), (0, 1), (1, 2, {"weight": 3})])
    for graph in nx.petersen_graph(), double:
        assert Graph(graph.edges, sinks=[0]) == Graph(graph, sinks=[0])
