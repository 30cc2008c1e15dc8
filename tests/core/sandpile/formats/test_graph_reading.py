import json
import pprint

import networkx as nx
import pytest

from core import Graph, SandsawError, read_pile
from core.kinds import half_of_file, half_of_text
from core.sandpile.formats.reading import parse_pile
from tests import DATA
from tests.reading import offered
from tests.workbooks import ods, xlsx

KNOWN = json.loads((DATA / "known-graphs.json").read_text())["graphs"]
LETTERS = Graph([("a", "b", 2), ("b", "s"), ("a", "s")], sinks=["s"])
LINKS = [{"source": u, "target": v, "weight": n} for u, v, n in LETTERS.edges]
KEYS = [{"key": name} for name in "abs"]
YED = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y"><key id="d" for="edge" '
    'yfiles.type="edgegraphics"/><graph edgedefault="directed"><node id="a"/><node id="b"/>'
    '<edge source="a" target="b"><data key="d"><y:PolyLineEdge><y:Arrows source="none" '
    'target="none"/></y:PolyLineEdge></data></edge></graph></graphml>'
)
NUMBERS = Graph([(1, 2, 2), (2, 0), (1, 0)], sinks=[0])


def lines(rows, separator):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def counts_of(graph):
    return {u: {v: data["weight"] for v, data in graph[u].items()} for u in graph}


def repeated(graph):
    multiple = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    multiple.add_edges_from((u, v) for u, v, n in graph.edges(data="weight") for _ in range(n))
    return multiple


WRITERS = {
    "spaces": lambda graph: lines(graph.edges(data="weight"), " "),
    "repeats": lambda graph: lines(repeated(graph).edges(), "\t"),
    "edge data": lambda graph: "\n".join(nx.generate_edgelist(graph)),
    "header": lambda graph: lines([("from", "to", "count"), *graph.edges(data="weight")], ";"),
    "xlsx": lambda graph: xlsx({"Edges": list(graph.edges(data="weight"))}),
    "ods": lambda graph: ods({"Edges": [("u", "v", "n"), *graph.edges(data="weight")]}),
    "tuples": lambda graph: str(list(graph.edges(data="weight"))),
    "Sage": lambda graph: "sage: S.dict()\n" + pprint.pformat(counts_of(graph)),
    "JSON": lambda graph: json.dumps(counts_of(graph), indent=1),
    "attributes": lambda graph: str(nx.to_dict_of_dicts(graph)),
    "keys": lambda graph: str(repeated(graph).adj),
    "GraphML": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "multi GraphML": lambda graph: "\n".join(nx.generate_graphml(repeated(graph))),
    "GML": lambda graph: "\n".join(nx.generate_gml(graph)),
    "node-link": lambda graph: json.dumps(nx.node_link_data(repeated(graph), edges="links")),
    "printed node-link": lambda graph: str(nx.node_link_data(graph, edges="edges")),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_every_known_graph_reads_from_every_format(writer):
    for case in KNOWN:
        graph = nx.DiGraph() if case["directed"] else nx.Graph()
        for u, v, count in case["edges"]:
            graph.add_edge(u, v, weight=count + graph.get_edge_data(u, v, {}).get("weight", 0))
        options = {"sinks": case["sink"], "directed": case["directed"] or None}
        read = parse_pile(WRITERS[writer](graph), **options).sand.board
        as_text = [(str(u), str(v), count) for u, v, count in read.edges]
        assert Graph(as_text, [str(*read.sinks)], read.directed) == Graph(graph, [case["sink"]])


@pytest.mark.parametrize(
    "text",
    [
        "a b 2\nb s\na s",
        "  a,b,2 \n  b,s \n  a,s ",
        "a b\nb a\nb s\na s",
        "# my graph\na, b, 2\nb, s, 1\n\na, s, 1\n",
        "The edges of my graph\n,,\nSource,Target,Weight\na,b,2.0\nb,s,1\na,s,",
        ",weight,target,source\n0,2,b,a\n1,1,s,b\n2,1,s,a",
        "Source,Target,Type,Id,Weight\na,b,Undirected,0,2\nb,s,Undirected,1,1\na,s,Undirected,2,1",
        "node_1\tnode_2\na\tb\na\tb\nb\ts\na\ts",
        "| from | to | times |\n|---|---|---|\n| a | b | 2 |\n| b | s | 1 |\n| a | s | 1 |",
        '"a" "b" 2  # twice\n"b" "s"\n"a" "s"',
        "Town A,Town B\na,b\na,b\nb,s\na,s",
        "a -- b\na -- b\nb -- s\na -- s",
        "a--b\na--b\nb--s\na--s",
        "id1,id2\na,b\na,b\nb,s\na,s",
        '"from","to","weight"\n"1","a","b",2\n"2","b","s",1\n"3","a","s",1',
        json.dumps({"graph": {"directed": False, "nodes": list("abs"), "edges": LINKS}}),
        json.dumps({"elements": {"nodes": list("abs"), "edges": [{"data": e} for e in LINKS]}}),
        json.dumps(
            {
                "nodes": [{"key": n} for n in "abs"],
                "edges": LINKS,
                "options": {"type": "undirected"},
            }
        ),
        "3 3\na b 2\nb s 1\na s 1",
        "```\n;a;b;2\n;b;s;1\n;a;s;1\n```",
        "edges = [('a', 'b', 2), ('b', 's'), ('a', 's', None)]",
        "{'a': ['b', 'b', 's'], 'b': ['a', 'a', 's'], 's': ['a', 'b']}",
        "defaultdict(<class 'list'>, {'a': [('b', 2), ('s', 1)], 'b': [('a', 2), ('s', 1)]})",
        "sage: g = {'s': {},\n....:  'a': {'b': 2, 's': 1},\n....:  'b': {'a': 2, 's': 1}}",
        "G = Graph({'a': {'b': [None, None], 's': [None]}, 'b': {'s': [None]}})",
        '{"edges": [["a", "b", 2], ["b", "s"], ["a", "s"]], "sink": "s"}',
        '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "s"}], "links": [{"source": 0, '
        '"target": 1, "weight": 2}, {"source": 1, "target": 2}, {"source": 0, "target": 2}]}',
        'Creator "igraph" graph [ node [ id 0 name "a" ] node [ id 1 name "b" ] node [ id 2 name '
        '"s" ] edge [ source 0 target 1 ] edge [ source 0 target 1 ] edge [ source 1 target 2 ] '
        "edge [ source 0 target 2 ] ]",
    ],
)
def test_names_make_a_graph_unasked(text):
    assert isinstance(parse_pile(text).sand.board, Graph)
    assert parse_pile(text, sinks=["s"]).sand.board == LETTERS
    assert half_of_text(text) == "sandpile" or text.startswith("edges = [(")  # pieces may be tuples


@pytest.mark.parametrize(
    "text",
    [
        "source,target,count\n1,2,2\n2,0,1\n1,0,1",
        "1 2 {'weight': 2}\n2 0 {}\n1 0 {}",
        "u v\n1 2\n1 2\n2 0\n1 0",
        "{1: [2, 2, 0], 2: [1, 1, 0], 0: [1, 2]}",
        '{"1": [2, 2, 0], "2": [1, 1, 0], "0": [1, 2]}',
        "{np.int64(1): {2: 2, 0: 1}, 2: {1: 2, 0: 1}, 0: set()}",
    ],
)
def test_numbered_vertices_make_a_graph_where_the_text_says_so(text):
    assert isinstance(parse_pile(text).sand.board, Graph)
    assert parse_pile(text, sinks="0").sand.board == NUMBERS


@pytest.mark.parametrize(
    "text",
    [
        "1 2 2\n2 0 1\n1 0 1",
        "1,2\n1,2\n2,0\n1,0",
        "[(1, 2, 2), (2, 0, 1), (1, 0, 1)]",
        "left,right\n1.0,2\n1.0,2\n2.0,0\n1.0,0",
    ],
)
def test_bare_numbers_are_a_pile_unless_opened_as_a_graph(text):
    assert parse_pile(text).sand.raw_heights.ndim == 2
    is_square = parse_pile(text).sand.raw_heights.shape == (3, 3)
    assert ("graph" in offered(parse_pile(text))) != is_square
    assert parse_pile(text, sinks=[0]).sand.board == NUMBERS
    assert (
        parse_pile(text, format="graph").sand.board.edges
        == parse_pile(text, directed=False).sand.board.edges
    )


@pytest.mark.parametrize(
    "text",
    [
        '{"neighbors": 4, "grid": [[1, 3], [0, 2]]}',
        '{"2x2": [[1, 3], [0, 2]]}',
        '{"0": [[1, 3], [0, 2]]}',
        "Sand from left to right\n1 3\n0 2",
        "Grains\n1 3\n0 2",
        "V1 V2\n1 3\n0 2",
    ],
)
def test_a_pile_with_a_word_of_graphs_stays_a_pile(text):
    assert parse_pile(text).sand.raw_heights.tolist() == [[1, 3], [0, 2]]
    with pytest.raises(SandsawError, match=r"2\.5"):
        parse_pile(text.replace("0 2", "0 2.5").replace("0, 2", "0, 2.5"))


def test_numbers_that_look_like_edges_offer_the_graph():
    edges = "\n".join(nx.generate_edgelist(nx.petersen_graph(), data=False))
    assert "graph" in offered(parse_pile(edges))
    with pytest.raises(SandsawError) as refusal:
        parse_pile("0 1\n1 2 3\n2 0\n0 3")
    assert "graph" in offered(refusal.value)


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_tuples_come_back_as_tuples(separator):
    grid = nx.grid_2d_graph(3, 2)
    for text in ["\n".join(nx.generate_edgelist(grid, separator)), str(nx.to_dict_of_lists(grid))]:
        assert parse_pile(text, sinks=["0,1"]).sand.board == Graph(grid, sinks=[(0, 1)])


@pytest.mark.parametrize("write", [nx.to_graph6_bytes, nx.to_sparse6_bytes])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.wheel_graph(70)])
def test_graph6(write, header, graph):
    assert parse_pile(write(graph, header=header)).sand.board == Graph(graph, sinks=[0])


def test_positions_sinks_and_grains_are_kept():
    graph = nx.path_graph("abs")
    for number, name in enumerate(graph):
        graph.nodes[name].update(x=number, y=-1.5, grains=number + 4, sink=name == "s")
    texts = [nx.generate_graphml(graph), nx.generate_gml(graph)]
    for text in [*map("\n".join, texts), json.dumps(nx.node_link_data(graph, edges="links"))]:
        reading = parse_pile(text)
        assert (reading.sand.raw_heights.tolist(), reading.notices) == ([4, 5], ())
        assert reading.sand.board.data.drawing.places.tolist() == [[0, -1.5], [1, -1.5], [2, -1.5]]
        assert parse_pile(text, sinks="a").sand.board.vertices == ("b", "s")
        assert half_of_text(text) == "sandpile"


def test_a_tiling_keeps_its_sand_and_its_polygons():
    pile = read_pile(DATA / "graphs/tiling.json")
    rows = ["".join(str(pile.to_dict()[x, y]) for x in range(4)) for y in range(3)]
    assert rows == ["0330", "1333", "2111"]
    assert pile.board.data.drawing.tiles.corners[:4].tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]
    assert not pile.board.directed
    assert read_pile(DATA / "graphs/tiling.json", sinks=(1, 1)).board.sinks == ("sink", (1, 1))
    assert half_of_file(DATA / "graphs/tiling.json") == "sandpile"


def test_a_tile_loses_what_its_lim_has_over_its_neighbours():
    tiles = [{"id": n, "neighbors": [1 - n], "bounds": None, "lim": 3, "sand": 0} for n in (0, 1)]
    expected = Graph([(0, 1), (0, "sink", 2), (1, "sink", 2)], sinks=["sink"])
    assert parse_pile(json.dumps({"tiles": tiles})).sand.board == expected


@pytest.mark.parametrize(
    ("text", "options", "told"),
    [
        ("a b\nb c\nb d", {}, "so 'b' was taken as the sink"),
        ("a b\nb a\nb s", {"sinks": "s"}, "joined twice"),
        ("{1: [2, 0], 2: [0]}", {"sinks": 0}, "read as directed"),
        ("4 3\n0 1\n1 2\n2 3", {"sinks": 0}, "how many vertices and edges"),
        ("from,to,cost\na,s,2", {"sinks": "s"}, 'the column "cost"'),
        ("\n".join(nx.generate_gml(nx.karate_club_graph())), {"sinks": 0}, "each edge's weight"),
        ('{"nodes": [{"id": 0, "pos": "noun"}, 1], "links": [[0, 1]]}', {}, "laid out afresh"),
        (YED, {}, "no arrow"),
        ("graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]\n" * 2, {}, "2 graphs"),
        ('{"links": [{"source": 1, "target": 2, "value": 5}]}', {}, '"value" was not read'),
        ("C~\nC^\n", {"sinks": 0}, "skipped the rest"),
        ("C~", {"sinks": 0, "directed": True}, "says that the graph is undirected"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_judgement_has_its_notice(text, options, told):
    assert told in " ".join(parse_pile(text, **options).notices)


def test_direction_and_weights_can_be_chosen():
    assert parse_pile("a b\nb a\nb s", directed=True).sand.board.threshold.tolist() == [1, 2]
    assert parse_pile("a -> b\nb -> s").sand.board.directed
    assert not parse_pile(YED).sand.board.directed
    assert not parse_pile(YED.replace('"none"/', '"standard"/'), directed=False).sand.board.directed
    assert parse_pile("{0: [1, 2], 1: [2]}", directed=False, sinks=0).sand.board.size == 2
    assert parse_pile("a b .5\nb s 7", format="unweighted", sinks="s").sand.board.edges == [
        ("a", "b", 1),
        ("b", "s", 1),
    ]
    sage = "g = {0: {}, 1: {0: 1, 2: 2}, 2: {0: 1, 1: 2}}\nS = Sandpile(g, 0)"
    assert "sinks" not in offered(parse_pile(sage))


BOMB = '<?xml version="1.0"?><!DOCTYPE graphml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><graphml>&b;'
GRAPHML = '<graphml><graph><node id="a"/><edge source="a" target="q"/></graph></graphml>'


@pytest.mark.parametrize(
    ("text", "options", "told"),
    [
        ("x y\na s\nb s", {"sinks": "s"}, "'x' and 'y' cannot reach a sink"),
        ("a b 1.5\nb s 1", {}, "from 'a' to 'b' must be a whole number, not 1.5"),
        ("a b -1\nb s 1", {}, "from 'a' to 'b' must be at least 0"),
        ("a b many\nb s 1\na s 1", {}, "'a' to 'b' must be a whole number, not 'many'"),
        ("a b\nb\nb s\na s", {}, "Line 2 has 1 cell"),
        ("a b\nb s", {"sinks": "q"}, "The sink 'q' is not a vertex"),
        ("a b\nb s", {"wrap": True}, "for grids"),
        ("{0: [1], 1: [0], 0: [2]}", {}, "0 is listed twice"),
        ("{0: [1], 1: [0, ...]}", {}, "cut short"),
        ("{0: [1], 1: __import__('os')}", {}, "runs no code"),
        ('{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "q"}]}', {}, "'q'"),
        ('{"nodes": [{"id": 0}, {"id": 1, "sand": 0.5}], "links": [[0, 1]]}', {}, "at 1 must be"),
        ('{"tiles": [{"id": 7, "neighbors": [7, 7], "lim": 1}]}', {}, "lim of tile 7"),
        (GRAPHML, {}, "ends at 'q'"),
        (GRAPHML[:-5], {}, "GraphML is damaged"),
        ("graph [ node [ id 0 ] edge [ source 0 target 9 ] ]", {}, "undefined target 9"),
        (BOMB, {}, "defines entities"),
        ("~~~~~~~~", {}, "past the limit"),
        (":~~~~~~~~?", {}, "past the limit"),
        ("digraph {\na -> \n}", {}, "DOT is damaged"),
        ("vertex,grains\n1,2\n2,0", {}, "no edges"),
        ("vertex,grains\nq,2", {"board": LETTERS}, 'Line 2: the graph has no vertex "q"'),
        ("{'q': 2}", {"board": LETTERS}, "no vertex 'q'"),
        ("a,-2", {"board": LETTERS}, "no debt, but 'a' holds -2"),
    ],
)
def test_refusals_name_the_cause(text, options, told):
    with pytest.raises(SandsawError) as refusal:
        parse_pile(text, **options)
    assert told in str(refusal.value)


@pytest.mark.parametrize(
    ("start", "part", "times"),
    [("", "a b\n", 5_100_000), ("{0: [", "1,", 5_100_000), ("<graphml>", "<node/>", 1_100_000)],
)
def test_too_large_a_graph_is_refused_before_it_is_read(start, part, times):
    reports = []
    with pytest.raises(SandsawError, match="past the limit"):
        parse_pile(start + part * times, format="graph", progress=reports.append)
    assert len(reports) <= 1


@pytest.mark.parametrize(
    "text", ["vertex,grains\nb,5\n", "b 5", "grains;node\n2;b\n0;a\n3;b", "{'b': 5}", '{"b": 5.0}']
)
def test_sand_is_read_onto_a_graph(text):
    assert parse_pile(text, board=LETTERS).sand.raw_heights.tolist() == [0, 5]


@pytest.mark.parametrize("place", ["(1)", "1-", "left"])
def test_points_with_a_repeated_slip_are_refused_as_points(place):
    with pytest.raises(SandsawError, match=r"Line 2, column 1 .* but a place is a whole number"):
        parse_pile(f"x,y,grains\n{place},0,1\n0,{place},3\n2,{place},2\n")


def test_counts_in_a_dictionary_may_be_quoted():
    quoted, plain = (
        parse_pile(f'{{"a": {{"s": {two}}}, "s": {{"a": {two}}}}}', sinks=["s"]).sand.board
        for two in ('"2"', "2")
    )
    assert quoted == plain == Graph([("a", "s", 2)], sinks=["s"])
    assert parse_pile('{"a": [["s", "2"]], "s": [["a", "2"]]}', sinks=["s"]).sand.board == plain
