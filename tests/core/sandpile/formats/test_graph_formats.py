"""Matrices, lists of neighbours and other programs' formats, and the direction of their edges."""

import io
import json
from unicodedata import normalize

import networkx as nx
import numpy as np
import pytest
from scipy.io import mmwrite

from core import Graph, SandsawError
from core.sandpile.formats.reading import parse_pile
from tests.reading import offered

MIXED = Graph([("a", "b"), ("b", "a"), ("b", "s")], sinks=["s"], directed=True)
TRIANGLE = Graph([("a", "b", 2), ("b", "s"), ("a", "s")], sinks=["s"])


def board(text, **options):
    return parse_pile(text, **{"format": "graph"} | options).sand.board


def random_graph(size, directed):
    graph = nx.gnp_random_graph(size, 0.4, seed=size, directed=directed)
    nx.add_cycle(graph, range(size))
    nx.set_edge_attributes(graph, {edge: 1 + sum(edge) % 3 for edge in graph.edges}, "weight")
    return graph


def laplacian(matrix):
    return np.diag(matrix.sum(1)) - matrix


def lines(matrix, gap=" ", end="\n"):
    return end.join(gap.join(map(str, row)) for row in matrix.tolist())


@pytest.mark.parametrize(("size", "directed"), [(3, False), (4, True), (5, False), (60, True)])
@pytest.mark.parametrize("kind", [np.array, laplacian, lambda matrix: -laplacian(matrix)])
@pytest.mark.parametrize(
    "write",
    [
        lines,
        lambda matrix: "My graph\n" + lines(matrix * 1.0, ";"),
        lambda matrix: str(matrix.tolist()),
        lambda matrix: np.array2string(matrix, threshold=10**4),
        lambda matrix: f"A = [{lines(matrix, end='; ')}];",
        lambda matrix: str(matrix.tolist()).replace("[", "{").replace("]", "}"),
        lambda matrix: r"\begin{pmatrix}" + lines(matrix, " & ", r" \\ ") + r"\end{pmatrix}",
    ],
)
def test_a_matrix_however_it_is_printed(write, kind, size, directed):
    graph = random_graph(size, directed)
    text = write(kind(nx.to_numpy_array(graph, dtype=int)))
    assert board(text, sinks=0) == Graph(graph, sinks=[0])


def test_a_reduced_laplacian_loses_the_rest_to_a_sink():
    assert board("3 -2\n-2 3") == Graph([(0, 1, 2), (0, "sink"), (1, "sink")], sinks=["sink"])


def test_a_matrix_is_a_pile_unless_it_shows_that_it_is_a_graph():
    assert "graph" in offered(reading := parse_pile("0 1 1\n1 0 1\n1 1 0"))
    assert reading.format == "table"
    assert parse_pile("2 -1 -1\n-1 2 -1\n-1 -1 2").format == "graph"
    labelled = ",a,b,s\na,0,2,1\nb,2,0,1\ns,1,1,0"
    assert parse_pile(labelled, sinks="s").sand.board == TRIANGLE
    assert "table" in offered(parse_pile(labelled))
    assert parse_pile(labelled, format="table").sand.board.width == 3
    assert board("1 1\n1 0", format="matrix", sinks=1).edges == [(0, 0, 1), (0, 1, 1)]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("dense", [False, True])
def test_matrix_market(directed, dense):
    graph, stream = random_graph(6, directed), io.BytesIO()
    mmwrite(stream, nx.to_numpy_array(graph) if dense else nx.to_scipy_sparse_array(graph))
    expected = Graph(nx.convert_node_labels_to_integers(graph, 1), sinks=[1])
    assert parse_pile(stream.getvalue(), sinks=1).sand.board == expected


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("write", [nx.generate_pajek, nx.generate_gexf, nx.generate_adjlist])
def test_what_networkx_writes(write, directed):
    graph = random_graph(7, directed)
    if write is nx.generate_adjlist:
        nx.set_edge_attributes(graph, 1, "weight")
    assert board("\n".join(write(graph)), sinks=0) == Graph(graph, sinks=[0])


@pytest.mark.parametrize(
    "text",
    [
        "a: b b s\nb: a a s\ns: a b",
        "a -> b, b, s\nb -> a, a, s\ns -> a, b",
        ",a,b,s\na,-,2,1\nb,2,-,1\ns,1,1,-",
        "graph { graph [rankdir=LR]\n node [ shape = box ]\n a -- b -- s -- a -- b }",
        "Neighbours\n\na: b, b, s\nb: a, a, s\ns: a, b",
        '// mine\ngraph { a -- b [weight=2]; {a b} -- "s":n }',
        "strict graph G {\n a -- b [weight=2]\n subgraph x { b -- s -- a; a -- s } }",
        '*Network x\n*Vertices 3\n1 "a" 0.1 0.2\n2 b 0 1\n3 "s" 1 1\n'
        "*Arcs\n*Edges\n1 2 2\n2 3\n1 3 c Red",
        "% mine\n*vertices 3\n1 a\n2 b\n3 s\n*edgeslist\n1 2 2 3\n2 3",
        "*Vertices 3\n1 a\n2 b\n3 s\n*Matrix\n0 2 1\n2 0 1\n1 1 0",
        "VERTICES: a, b, s\nEDGE: a, b, 2\nEDGE: b, s, 1\nEDGE: a, s, 1",
        "a b 2\nb a 2\nb s\ns b\na s\ns a",
        'graph [ node [ id 0 label "a" ] node [ id 1 label "b" ] node [ id 2 label "s" ] edge '
        "[ source 0 target 1 weight 2e+00 ] edge [ source 1 target 2 ] edge [ source 0 target 2 ]]",
    ],
)
def test_formats_that_show_what_they_are(text):
    assert parse_pile(text).format == "graph"
    assert parse_pile(text, sinks="s").sand.board == TRIANGLE


def graphml(edges, default="directed"):
    nodes = "".join(f'<node id="{name}"/>' for name in "abs")
    return f'<graphml xmlns:y="y"><graph edgedefault="{default}">{nodes}{edges}</graph></graphml>'


def drawn(tail, head, source, target):
    arrows = f'<y:PolyLineEdge><y:Arrows source="{source}" target="{target}"/></y:PolyLineEdge>'
    return f'<edge source="{tail}" target="{head}"><data key="d">{arrows}</data></edge>'


def node_link(first, second, **more):
    edges = [{"source": "a", "target": "b", **first}, {"source": "b", "target": "s", **second}]
    return {"nodes": [{"key": name} for name in "abs"], "edges": edges, **more}


@pytest.mark.parametrize(
    "text",
    [
        "a -- b\nb -> s",
        "Source,Target,Type\na,b,Undirected\nb,s,Directed",
        "digraph { a -> b [dir=both]; s -> b [dir=back] }",
        "digraph { b -> s; edge [dir=none]; a -> b }",
        "*Vertices 3\n1 a\n2 b\n3 s\n*Arcs\n2 3\n*Edges\n1 2",
        graphml(drawn("a", "b", "standard", "delta") + drawn("s", "b", "standard", "none")),
        graphml(
            '<edge source="a" target="b"/><edge source="b" target="s" directed="true"/>',
            "undirected",
        ),
        'Creator "yFiles"\ngraph [ directed 1 node [ id 0 label "a" ] node [ id 1 label "b" ] node '
        '[ id 2 label "s" ] edge [ source 0 target 1 ] edge [ source 1 target 2 graphics [ '
        'targetArrow "standard" ] ] ]',
        '<gexf><graph><nodes><node id="a"/><node id="b"/><node id="s"/></nodes><edges><edge source='
        '"a" target="b" type="mutual"/>'
        '<edge source="b" target="s" type="directed"/></edges></graph></gexf>',
        json.dumps(node_link({"undirected": True}, {}, options={"type": "mixed"})),
        json.dumps(node_link({"undirected": True}, {})),
        json.dumps({"graph": node_link({"directed": False}, {})}),
        json.dumps({"graphs": [node_link({"directed": False}, {})]}),
    ],
)
def test_some_edges_run_one_way_and_some_both(text):
    assert parse_pile(text, sinks="s").sand.board == MIXED


def test_edges_from_both_ends_count_once_unless_asked():
    club = nx.Graph(nx.karate_club_graph().edges)
    edges = list(club.to_directed().edges)
    plain = "\n".join(f"{u} {v}" for u, v in edges)
    assert board(plain, sinks=0) == board(str(edges), sinks=0) == Graph(club, sinks=[0])
    assert "edges" in offered(parse_pile(plain, format="graph"))
    assert {count for *_, count in board(plain, format="edges").edges} == {2}
    assert board(plain, directed=True).directed


def test_dimacs_keeps_to_its_own_lines():
    reading = parse_pile("c e 1 3\np edge 3 4\nn 1 7\ne 1 2\ne 2 1\ne 2 3\ne 3 2", sinks=1)
    assert reading.sand.board == Graph([(1, 2), (2, 3)], sinks=[1])
    assert "line 3" in " ".join(reading.notices)
    assert board("p sp 2 1\na 1 2 5").edges == [(1, 2, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "GRAPH_VERTICES: a, s\nGRAPH_EDGE: a, s, 4\n---DEGREES---\nDEGREE: a, CHIPS\nDEGREE: s, -7",
        '{"graph": {"vertices": ["a", "s"], "edges": [["a", "s", 4]]}, "degrees": {"a": CHIPS}}',
    ],
)
def test_a_divisor_keeps_its_chips_and_its_debt_is_named(text):
    reading = parse_pile(text.replace("CHIPS", "3"), sinks="s")
    assert (reading.settle().to_dict(), reading.sand.board.directed) == ({"a": 3}, False)
    with pytest.raises(SandsawError, match=r"'a' .*-3"):
        parse_pile(text.replace("CHIPS", "-3"), sinks="s")


@pytest.mark.parametrize(
    "form",
    [
        "{0} a\n{1} b\na b",
        "[('{0}', 'a'), ('{1}', 'b'), ('a', 'b')]",
        "graph {{ {0} -- a -- b -- {1} }}",
    ],
)
def test_an_accent_is_the_same_however_it_is_spelt(form):
    composed, apart = (normalize(kind, "café") for kind in ("NFC", "NFD"))
    assert board(form.format(composed, apart), sinks=apart).vertices == ("a", "b")


def test_sage_takes_the_first_vertex_for_the_sink():
    assert board("Sandpile({0: [1], 1: [0, 2, 3], 2: [1], 3: [1]})").sinks == (0,)
    assert board(">>> g = {0: [1],\n...      1: [0]}\n>>> Sandpile(g, sink=1)").sinks == (1,)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("p edge 2 1\ne 1 3", "3"),
        ("p edge 2 1\ne 1", "Line 2"),
        ("p edge 99999999 1", "limit"),
        ("*Vertices 99999999", "limit"),
        ("%%MatrixMarket matrix coordinate pattern general\n99999999 99999999 1\n1 1", "limit"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 1", "square"),
        ("graph " + "{" * 50 + "}" * 50, "limit"),
        ("0 1 1 0\n1 0 1 1\n1 1 0 1", "square"),
        ("1 -1 -1 0\n-1 1 0 0\n-1 0 1 0\n0 0 0 0", "row of 0"),
        (",a,b,c\na,,1,1\nb,1,,1\nc,1,1,", "Line 2, column 2 is empty"),
        ("1: 2\n2: 1\n\n1: 2\n2: 1", "listed twice"),
        ("VERTICES: a, b\nEDGE: a, c, 1", "'c'"),
    ],
)
def test_a_refusal_names_its_cause(text, named):
    with pytest.raises(SandsawError, match=named):
        board(text)


@pytest.mark.parametrize(
    "text",
    [
        "  p edge 3 3\n e 1 2\n e 2 3\n e 1 3",
        "p 3 3\ne 1 2\ne 2 3\ne 1 3",
        "c no size\ne 1 2\ne 2 3\ne 1 3",
        "3 3 3\n1 2\n2 3\n1 3",
        "graph [ node [ id 1 a -Inf ] node [ id 2 a NaN ] node [ id 3 ] edge [ source 1 target 2 ]"
        " edge [ source 2 target 3 ] edge [ source 1 target 3 ] ]",
    ],
)
def test_a_numbered_triangle(text):
    assert board(text, sinks=1) == Graph([(1, 2), (2, 3), (1, 3)], sinks=[1])


@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.cycle_graph("abcde")])
def test_neighbours_of_a_regular_graph_are_no_matrix_and_no_edges(graph):
    text = "\n".join(" ".join(map(str, [vertex, *graph[vertex]])) for vertex in graph)
    assert board(text, sinks=min(graph)) == Graph(graph, sinks=[min(graph)])


def test_a_pajek_matrix_of_two_modes():
    assert board("*Vertices 3 1\n*Matrix\n1 2", sinks=1) == Graph([(1, 2), (1, 3, 2)], sinks=[1])


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("1 2 3\n2 3 1\n3 1 2", "matrix"),
        ("1 1 0\n1 0 1\n0 1 0", "edges"),
        ("0 1 2\n1 0 1\n2 1 0", "edges"),
    ],
)
def test_three_rows_of_three_offer_the_other_reading(text, other):
    assert offered(parse_pile(text, sinks=1)) == [other]


@pytest.mark.parametrize(
    "text",
    [
        "10 20\n20 35\n10 20",
        "1 5 2\n5 9 1\n9 1 3\n1 5 1",
        "0 2 1\n2 0 1\n1 1 0",
        "0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0",
        "3 -1 -1\n-1 3 -1\n-1 -1 3",
        "4 -2 -1 0\n-2 4 -1 0\n-1 -1 4 -1\n0 0 -1 4",
        "0 1 2 3\n1 2\n2 3\n3",
    ],
)
def test_numbers_that_could_well_be_a_graph_offer_it(text):
    try:
        told = parse_pile(text)
    except SandsawError as refusal:
        told = refusal
    assert "graph" in offered(told)
    assert isinstance(board(text), Graph)
