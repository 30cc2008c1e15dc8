import csv
import io
import json
import zlib

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image

from core import Graph, Sandpile, SandsawError, read_pile, write_pile
from core.sandpile.formats.reading import parse_pile
from core.sandpile.formats.writing import pile_text, write_sand
from core.sandpile.piles.sand import Sand
from tests import DATA
from tests.memory import assert_memory

AWKWARD = [1, "1", 2.5, (0, ("a", 1)), "(0, 1)", "", " ", "=A1", "#x", 'a,"b"', "<&>", "\n\0\ud800"]
MIXED = Graph([*((name, "s", 300) for name in AWKWARD), (1, 1), (1, "1", 2)], ["s"], True)
NAMES = st.one_of(
    st.integers(-3, 3),
    st.text(" ,;|\t\"'#=-(){}[]:.01axé\\/%", max_size=4),
    st.tuples(st.integers(0, 1), st.text("a,'", max_size=2)),
)


def drawn(graph):
    drawing = graph.data.drawing
    return drawing and repr([*drawing[:3], float(drawing.period)])


@pytest.mark.parametrize("extension", [".sandpile", ".graphml", ".png"])
@pytest.mark.parametrize("name", ["wheel:4", "directed:3", "cube:2", "penrose:3", None])
def test_a_graph_reads_back_whole(tmp_path, name, extension):
    pile = Sandpile.random(board=Graph.named(name) if name else MIXED, seed=1)
    assert write_pile(pile, tmp_path / f"pile{extension}") == ()
    back = read_pile(tmp_path / f"pile{extension}")
    assert (back, back.board.directed) == (pile, pile.board.directed)
    assert repr(back.board.vertices) == repr(pile.board.vertices)
    assert drawn(back.board) == drawn(pile.board)


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".txt"])
def test_vertices_and_grains_read_back_onto_their_graph(tmp_path, extension):
    pile = Sandpile.random(board=MIXED, seed=1)
    assert "no edges" in write_pile(pile, tmp_path / f"pile{extension}")[0]
    assert read_pile(tmp_path / f"pile{extension}", board=MIXED) == pile


@given(st.lists(NAMES, min_size=1, max_size=4, unique=True))
def test_any_names_read_back(names):
    graph = Graph([(name, "sink", 9) for name in names], sinks=["sink"])
    pile = Sandpile(range(1, len(names) + 1), board=graph)
    for text in (pile_text(pile), str(pile)):
        assert parse_pile(text, board=graph).settle() == pile


def test_no_name_runs_in_a_spreadsheet_or_steers_a_terminal():
    graph = Graph([(name, "s") for name in ["=A1", "-2", "@b", "\x1b[m", "0,1"]], sinks=["s"])
    cells = {row[0] for row in csv.reader(io.StringIO(pile_text(Sandpile(board=graph))))}
    assert cells == {"vertex", "'=A1", "-2", "'@b", "'\\u001b[m", "0,1"}


def test_other_programs_read_the_exports(tmp_path):
    pile = Sandpile({"a": 2}, board=Graph([("a", "b", 3), ("b", "s")], sinks=["s"]))
    for extension in ("graphml", "png"):
        write_pile(pile, tmp_path / f"pile.{extension}")
    graph = nx.read_graphml(tmp_path / "pile.graphml")
    assert (Graph(graph, sinks=["s"]), graph.nodes["a"]["grains"]) == (pile.board, 2)
    with Image.open(tmp_path / "pile.png") as picture:
        assert len(picture.getcolors(2**16)) > 3


def test_a_format_for_the_other_kind_of_board_is_refused(tmp_path):
    with pytest.raises(SandsawError, match=r"on a graph as \.npy"):
        write_pile(Sandpile(board=MIXED), tmp_path / "pile.npy")
    with pytest.raises(SandsawError, match=r"on a grid as \.graphml"):
        write_pile(Sandpile(), tmp_path / "pile.graphml")


def test_only_a_graph_needs_version_2(tmp_path):
    for sand, version in [(Sand([[9]]), 1), (Sand({1: 2**32}, MIXED), 2)]:
        write_sand(sand, tmp_path / "heap")
        data = (tmp_path / "heap").read_bytes()
        assert data.startswith(b"SANDPILE %d\n" % version)
        assert parse_pile(data).sand == sand


@pytest.mark.parametrize("name", ["pile-2.sandpile", "pile-2.png"])
def test_version_2_still_opens(name):
    pile = read_pile(DATA / "saved" / name)
    assert pile.to_dict() == {7: 1, "a": 2, (0, 1): 0}
    assert pile.board == Graph([(7, "a", 2), ("a", (0, 1)), ((0, 1), "s")], sinks=["s"])
    assert pile.board.data.drawing.places[1].tolist() == [1.5, 0.5]
    assert pile.board.data.drawing.tiles.corners[4:8].tolist() == [[1, 0], [2, 0], [2, 1], [1, 1]]


def test_a_document_with_any_number_changed_is_refused():
    first, header, stream = (DATA / "saved/pile-2.sandpile").read_bytes().split(b"\n", 2)
    content, refused = zlib.decompress(stream), 0
    for start in range(json.loads(header)["names"], len(content), 8):
        for wrong in (np.float64(-1e300), np.float64(1e300)):
            changed = zlib.compress(content[:start] + wrong.tobytes() + content[start + 8 :])
            with pytest.raises(SandsawError):
                parse_pile(b"\n".join([first, header, changed]))
            refused += 1
    assert refused > 70


def test_graphml_is_written_in_little_memory(tmp_path):
    def dense_pile():
        return Sandpile(board=Graph.named("complete:300"))

    write_pile(dense_pile(), path := tmp_path / "a.graphml")
    assert_memory(lambda pile: write_pile(pile, path), dense_pile, peak=path.stat().st_size / 2)


def test_graphml_holds_names_that_look_like_markup(tmp_path):
    names = ['<a b="c">', "&amp;", "it's", "]]>", " 沙 ", "7", ("<", 1)]
    pile = Sandpile(board=Graph([(name, "s") for name in names], sinks=["s"]))
    write_pile(pile, tmp_path / "a.graphml")
    assert read_pile(tmp_path / "a.graphml") == pile
