from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

from core import Cascade, Graph, SandsawError
from core.base.progress import no_progress
from core.drawing.svg import svg_lines
from core.sandpile.boards.data import Drawing, GraphData, TileShapes, as_plane
from core.sandpile.boards.layout import laid_out
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.films.writing import Shooting
from core.sandpile.model.graph import drawn_graph, graph_of
from core.sandpile.pictures import Format, picture_of, tile_numbers
from core.sandpile.pictures.figure import DOT_RADIUS, MIDWAY, drawing_of, figure_of, unit_of
from core.sandpile.pictures.palettes import palettes, vertex_colours, vertex_shades
from core.sandpile.rules import ORDINARY
from tests.pictures import pile_picture, write_cascade


def colours_of(heights, degrees, palette="dune"):
    shades = vertex_shades(*np.broadcast_arrays(heights, degrees))
    return np.array(vertex_colours(palette))[shades].tolist()


def drawn(edges, places, directed=False):
    """The last place is the sink's."""
    size, drawing = len(places), Drawing(np.array(places, float))
    return graph_of(GraphData(tuple(range(size)), np.array(edges), (size - 1,), directed, drawing))


def figure(graph):
    return figure_of(graph.data, drawing_of(graph), unit=1)


def picture_size(graph, scale):
    return picture_of(graph, ORDINARY).pixel_size(scale)


def svg_of(graph, heights, scale=None):
    page = Format(scale).page(picture_of(graph, ORDINARY), ".svg")
    return ElementTree.fromstring(
        "".join(svg_lines(page.sheet(np.array(heights), no_progress), no_progress))
    )


def colours_at_vertices(picture, graph, scale, shift=0):
    placed = picture_of(graph, ORDINARY).figure
    points = placed.drawing.places[: graph.size] - placed.box[:2] + (0, shift * placed.unit)
    xs, ys = (points * scale).astype(int).T
    return ["#" + bytes(pixel).hex() for pixel in picture[ys, xs]]


@pytest.mark.parametrize("palette", palettes())
def test_colours_are_the_grids_and_differ_for_every_height_of_a_small_degree(palette):
    known = palettes()[palette]
    for degree in (4, 6, 8):
        wanted = [*known.heights[degree], known.unstable]
        assert colours_of(np.arange(degree + 1), degree, palette) == wanted
    for degree in range(1, 30):
        assert len(set(colours_of(np.arange(degree), degree, palette))) == degree


@pytest.mark.parametrize("degree", [9, 300, 10**9])
def test_only_empty_and_full_vertices_get_the_end_colours(degree):
    colours = colours_of([0, 1, degree - 2, degree - 1, degree, 2**62], degree)
    dune = palettes()["dune"]
    assert [colours[0], *colours[3:]] == [*dune.heights[8][::7], dune.unstable, dune.unstable]
    assert len(set(colours)) == 5


def test_repeats_loops_and_directions_can_be_told():
    edges = [(0, 1, 2), (1, 0, 1), (1, 2, 300), (0, 0, 2)]
    graph = drawn(edges, [(0, 0), (2, 0), (2, 2)], directed=True)
    found = figure(graph)
    assert np.bincount(found.rows).tolist() == [2, 2, 1, 1]
    assert found.repeat_counts.tolist() == [300]
    assert not KDTree(np.einsum("k,nkc->nc", MIDWAY, found.strands)).query_pairs(0.05)
    heads = as_plane(found.drawing.places)[graph.data.edges[found.rows, 1]]
    assert np.abs(as_plane(found.arrows[:, 0]) - heads) == pytest.approx(DOT_RADIUS)


def test_an_edge_bows_round_a_dot_in_its_way():
    found = figure(drawn([(0, 2, 1), (1, 2, 1)], [(0, 0), (1, 0), (2, 0)]))
    passing, plain = as_plane(found.strands) @ MIDWAY
    assert abs(passing - 1) > DOT_RADIUS
    assert plain == pytest.approx(1.5)
    assert len(found.arrows) == 0


def test_edges_round_the_cylinder_and_to_an_undrawn_sink_are_short():
    found = figure(Graph.named("directed:6"))
    assert np.abs(as_plane(found.strands[:, 3] - found.strands[:, 0])).max() < 1
    assert (len(found.arrows), len(found.outlets)) == (72, 12)
    assert found.outlets[:, 1].min() > np.nanmax(found.drawing.places[:, 1])


@pytest.mark.parametrize("size", [0, 1, 2])
def test_an_unfinished_drawing_has_pictures(size):
    edges = np.array([[0, size - 1, 1]] if size else [], np.int64).reshape(-1, 3)
    draft = drawn_graph(
        GraphData(tuple(range(size)), edges, (), True, Drawing(np.zeros((size, 2))))
    )
    heights = np.full(size, 5)
    assert (pile_picture(heights, draft, scale=40, palette="dune") < 255).any() == (size > 0)
    assert len(svg_of(draft, heights).findall(".//{*}text")) == 2 * size


@pytest.mark.parametrize(
    "make",
    [
        lambda: Graph([(0, 1)], sinks=[0]),
        lambda: Graph([(0, 1), (2, 3), (4, 4)], sinks=[0, 2, 4]),
        lambda: Graph(nx.karate_club_graph(), sinks=[0]),
        lambda: Graph(nx.star_graph(300), sinks=[0]),
        lambda: Graph(nx.path_graph(200), sinks=[0]),
        lambda: Graph(nx.star_graph(3000), sinks=[1]),
        lambda: Graph(nx.cycle_graph(2000), sinks=[0]),
        lambda: Graph(nx.random_regular_graph(3, 2000, seed=1), sinks=[0]),
        lambda: Graph([(n, -n) for n in range(1, 1000)], sinks=range(1, 1000)),
    ],
)
def test_a_layout_is_repeatable_and_no_dots_overlap(make):
    drawing = drawing_of(make())
    assert np.array_equal(drawing.places, laid_out(make().data).places)
    assert not KDTree(drawing.places).query_pairs(2 * DOT_RADIUS * unit_of(drawing))


@pytest.mark.parametrize("size", [8, 20, 60])
def test_a_mesh_is_laid_out_flat_with_its_sink_around_it(size):
    graph = graph_of(Graph.named(f"triangles:{size}").data._replace(drawing=None))
    places = as_plane(drawing_of(graph).places)
    lengths = np.abs(np.diff(places[graph.data.edges[:, :2]]))
    assert np.isnan(places).tolist() == [False] * graph.size + [True]
    assert np.nanmax(lengths) < 4 * np.nanmean(lengths)


def test_equal_graphs_keep_their_own_drawings():
    wide, tall = (drawn([(0, 1, 1)], [(0, 0), end]) for end in [(5, 0), (0, 5)])
    assert wide == tall
    assert np.subtract(*picture_size(wide, 50)) > 0 > np.subtract(*picture_size(tall, 50))


@pytest.mark.parametrize("name", NAMED_BOARDS)
def test_each_vertex_has_its_colour(name):
    graph = Graph.named(f"{name}:4")
    heights = np.random.default_rng(1).integers(0, graph.threshold + 1)
    picture = pile_picture(heights, graph, scale=60, palette="dune")
    assert picture.shape[1::-1] == picture_size(graph, 60)
    wanted = colours_of(heights, graph.threshold)
    assert colours_at_vertices(picture, graph, 60, shift=0.17) == wanted  # below the count
    svg = svg_of(graph, heights, 60)
    assert (int(svg.get("width")), int(svg.get("height"))) == picture_size(graph, 60)
    assert set(wanted) <= {element.get("fill") for element in svg.iter()}


def test_around_a_tiling_is_clear():
    graph = Graph.named("penrose:9")
    opacity = np.asarray(
        picture_of(graph, ORDINARY).painter(9, no_progress)(np.zeros(graph.size, int))
    )[..., 3]
    assert (opacity[0, 0], opacity[40, 40]) == (0, 255)


def test_tile_numbers_of_concave_overlapping_and_cut_off_tiles():
    notched = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 0), (3, 0), (3, 2), (0, 2)]
    tiles = TileShapes(
        np.array([*notched, (2, 1), (9, 1), (9, 9), (2, 9)], float), np.array([0, 8, 12])
    )
    wanted = [[0, -1, 0, -1], [0, 0, 1, 1], [-1, -1, 1, 1]]
    assert tile_numbers(tiles, 0, 0, 1, 4, 3).tolist() == wanted
    assert tile_numbers(tiles, 50, 50, 1, 2, 1).tolist() == [[-1, -1]]


def test_names_stay_text():
    names = ["<b>&amp;", "bell\a", "half\ud800", "x" * 99, ""]
    graph = Graph([(name, "s", 400) for name in names], sinks=["s"])
    texts = [element.text for element in svg_of(graph, [399] * 5).findall(".//{*}text")]
    assert {"<b>&amp;", r"bell\x07", r"half\ud800", "x" * 31 + "…", "s", "×400"} <= set(texts)
    assert texts.count("399") == 5
    pictures = [pile_picture(np.full(5, n), graph, scale=60, palette="ink") for n in (200, 201)]
    assert not np.array_equal(*pictures)  # of one colour, so by their counts


def test_a_large_svg_has_short_attributes_and_every_tile():
    graph = Graph.named("cairo:160")
    paths = [path.get("d") for path in svg_of(graph, [0] * graph.size).findall(".//{*}path")]
    assert sum(path.count("Z") for path in paths) == graph.size
    assert max(map(len, paths)) < 500_000


def test_pictures_stay_within_bounds():
    graph = Graph.named("cycle:30000")
    assert max(picture_size(graph, picture_of(graph, ORDINARY).default_scale())) <= 2050
    with pytest.raises(SandsawError, match="limit of 8,192"):
        picture_of(graph, ORDINARY).checked_scale(5)


@pytest.mark.parametrize(("name", "palette"), [("kagome:5", "dune"), ("wheel:5", "bauhaus")])
def test_a_gif_shows_every_step_in_the_palettes_colours(name, palette, tmp_path):
    graph = Graph.named(name)
    cascade = Cascade(dict(zip(graph.vertices, graph.threshold.tolist(), strict=True)), board=graph)
    assert write_cascade(cascade, tmp_path / "a.gif", Shooting(scale=60, palette=palette)) == ()
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == cascade.duration + 1
        for step in range(gif.n_frames):
            gif.seek(step)
            cascade.seek(step)
            found = colours_at_vertices(np.asarray(gif.convert("RGB")), graph, 60, shift=0.17)
            assert found == colours_of(cascade.heights, graph.threshold, palette)
