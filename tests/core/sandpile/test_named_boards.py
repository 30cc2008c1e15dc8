import json
import math
import zlib

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

from core import Board, Graph, Sandpile, SandsawError, group_size, invariant_factors
from core.base.limits import MAX_VERTICES
from core.sandpile.boards.data import TileShapes, as_plane
from core.sandpile.boards.named import FAMILIES, NAMED_BOARDS, TILINGS, named_data
from core.sandpile.boards.tilings import tiled
from core.sandpile.model.graph import graph_of
from tests import ROOT

KNOWN = json.loads((ROOT / "tests/data/known-graphs.json").read_text())["graphs"]
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
# Recorded, so that a change to a tiling or to its numbering cannot pass unnoticed.
SUMS = {
    "triangles": 1002504372,
    "kagome": 877909042,
    "cairo": 3372632897,
    "penrose": 468827102,
    "ammann-beenker": 633687386,
    "voronoi": 850385950,
}


def areas(tiles):
    corners = as_plane(tiles.corners)
    return np.abs(np.bincount(tiles.owners, (corners.conj() * corners[tiles.following]).imag)) / 2


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("complete:4", "complete-4"),
        ("cycle:9", "cycle-9"),
        ("wheel:7", "wheel-7"),
        ("sierpinski:3", "sierpinski"),
        ("directed:5", "dhar-ramaswamy"),
    ],
)
def test_families_have_the_groups_and_identities_that_sage_found(name, case):
    [known] = [graph for graph in KNOWN if case in graph["name"]]
    graph = Graph.named(name)
    assert list(map(str, invariant_factors(board=graph))) == known["invariant_factors"]
    identity = Sandpile.identity(board=graph).to_dict()
    spelt = {str(vertex).strip("()").replace(" ", ""): n for vertex, n in identity.items()}
    assert spelt == known["identity"]


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("complete:9", 9**7),  # Cayley
        ("cycle:2", 2),
        ("wheel:10", 15127 - 2),  # the Lucas number L₂₀, less 2
        ("line:1", 2),
        ("line:80", 81),
        ("hypercube:5", math.prod((2 * k) ** math.comb(5, k) for k in range(1, 6)) // 2**5),
        ("directed:1", 2),
        ("tree:2", 3**3 * 2),
        ("cube:2", 3 * 5**3 * 7**3 * 9),  # the eigenvalues are 6 ± 1 ± 1 ± 1
        ("triangles:1", 320),  # the wheel of 6
    ],
)
def test_group_sizes_follow_their_formulas(name, size):
    assert group_size(board=Graph.named(name)) == size


@pytest.mark.parametrize("name", FAMILIES)
def test_families_have_their_stated_size_and_a_place_for_each_vertex(name):
    board = FAMILIES[name]
    assert board.cells(board.most) <= MAX_VERTICES
    for size in range(board.least, 7):
        graph = Graph.named(f"{name}:{size}")
        drawing = graph.data.drawing
        assert len(graph.vertices) == board.cells(size)
        depths = np.zeros(len(drawing.places)) if drawing.slices is None else drawing.slices
        points = np.c_[drawing.places, depths][: graph.size]
        assert not KDTree(points).query_pairs(0.3)


@pytest.mark.parametrize(
    ("name", "degrees"),
    [("tree:5", {3}), ("sierpinski:4", {4}), ("cube:4", {6}), ("directed:4", {2})],
)
def test_the_rim_has_the_degree_of_the_rest(name, degrees):
    assert set(Graph.named(name).threshold.tolist()) == degrees


def test_families_agree_with_networkx():
    cube = {frozenset(edge[:2]) for edge in Graph.named("cube:3").edges if "sink" not in edge}
    assert cube == set(map(frozenset, nx.grid_graph([3, 3, 3]).edges))
    assert Graph.named("wheel:12") == Graph(nx.wheel_graph(13), sinks=[0])


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("triangles", {3}),
        ("kagome", {3, 6}),
        ("cairo", {5}),
        ("penrose", {4}),
        ("ammann-beenker", {4}),
        ("voronoi", {4, 5, 6, 7, 8, 9}),
    ],
)
def test_tilings_are_discs_with_no_hole_or_overlap(name, sides):
    graph = Graph.named(f"{name}:40")
    tiles, edges = graph.data.drawing.tiles, graph.data.edges
    assert np.array_equal(graph.threshold, np.diff(tiles.starts)[:-1])
    assert set(graph.threshold.tolist()) == sides
    assert len(np.unique(tiles.corners, axis=0)) - edges[:, 2].sum() + graph.size == 1  # Euler
    assert areas(tiles).mean() == pytest.approx(1, abs=0.02)
    assert np.ptp(tiles.corners[:, 1]) == pytest.approx(40, abs=1)
    assert graph.size == pytest.approx(TILINGS[name].cells(40), rel=0.05)


@pytest.mark.parametrize("name", TILINGS)
def test_every_small_tiling_is_a_board(name):
    counts = [Graph.named(f"{name}:{size}").size for size in range(1, 12)]
    assert counts[0] >= 1
    assert counts[-1] > 70


@pytest.mark.parametrize(
    ("name", "area_ratio", "count_ratio", "symmetry"),
    [("penrose", 1.618034, 1.618, 5), ("ammann-beenker", 2**0.5, 2**-0.5, 8)],
)
def test_quasicrystals_have_two_rhombi_in_their_proportion(name, area_ratio, count_ratio, symmetry):
    drawing = Graph.named(f"{name}:90").data.drawing
    (thin, thick), counts = np.unique(areas(drawing.tiles).round(6), return_counts=True)
    assert thick / thin == pytest.approx(area_ratio, rel=1e-5)
    assert counts[1] / counts[0] == pytest.approx(count_ratio, rel=0.03)
    turned = as_plane(drawing.places[:-1]) * np.exp(1j * math.tau / symmetry)
    assert KDTree(drawing.places[:-1]).query(np.c_[turned.real, turned.imag])[0].max() < 1e-9


def test_a_name_always_gives_the_same_board():
    edges = {name: Graph.named(f"{name}:20").data.edges for name in TILINGS}
    assert {name: zlib.crc32(str(rows.tolist()).encode()) for name, rows in edges.items()} == SUMS


def test_squares_make_the_grid():
    corners = [(x + a, y + b) for y in range(3) for x in range(4) for a, b in SQUARE]
    graph = graph_of(tiled(TileShapes(np.array(corners, float), np.arange(0, 49, 4))))
    assert group_size(board=graph) == group_size(board=Board(4, 3))


def test_case_and_spaces_do_not_matter():
    assert named_data(" Wheel : 07 ").title == "wheel:7"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("penrse:4", "Did you mean penrose"),
        ("zzz:4", "Choose from complete, cycle"),
        ("", "Choose from"),
        ("wheel", "number of spokes.*Try wheel:7"),
        ("wheel:1", "from 2 to"),
        ("wheel:-3", "not '-3'"),
        ("wheel:2.5", "not '2.5'"),
        ("wheel:²", "not '²'"),
        ("cube:" + "9" * 5000, "limit of 100,"),
        (7, "is text"),
        *[(f"{name}:{board.most + 1}", "limit") for name, board in NAMED_BOARDS.items()],
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_names_are_refused(name, message):
    with pytest.raises(SandsawError, match=message):
        Graph.named(name)
