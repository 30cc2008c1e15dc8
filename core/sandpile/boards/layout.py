"""Places for the vertices of a graph that came without any, the same every time."""

import math
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from core.sandpile.boards.data import Drawing, GraphData, Numbers, Plane, as_plane, as_points

_MOST_SPRUNG = 150  # Kamada and Kawai's springs join every pair of vertices
_MOST_RETRIED, _TRIES = 30, 4
_MOST_RELAXED = 1500
_MOST_SINK_EDGES = 12
_SEARCH_WORK = 20_000_000  # vertices and edges to visit in all
_LEAST_GAP = 0.6  # of the length of an edge


def laid_out(data: GraphData) -> Drawing:
    places = np.full(len(data.names), complex(np.nan, np.nan))
    ends = data.edges[data.edges[:, 0] != data.edges[:, 1], :2]
    size = len(places) - _has_sink_around(data, ends)
    ends = _connected(ends[(ends < size).all(1)], size)
    can_relax = size <= _MOST_RELAXED and size * len(ends) <= _SEARCH_WORK
    improve = _sprung if size <= _MOST_SPRUNG else _relaxed if can_relax else _spread
    places[:size] = improve(_projected(ends, size), ends)
    return Drawing(as_points(places))


def _has_sink_around(data: GraphData, ends: Numbers) -> bool:
    """Whether the sink, numbered last, stands for a rim: drawn, it would fold the graph up."""
    sink = len(data.names) - 1
    at_sink = (ends == sink).any(1)
    if len(data.sinks) > 1 or len(np.unique(ends[at_sink])) <= _MOST_SINK_EDGES + 1:
        return False
    parts = connected_components(_matrix(ends[~at_sink], sink))[1]
    neighbours = np.bincount(ends[~at_sink].ravel(), minlength=sink)
    # A hub among other hubs, or one that holds the graph together, is no rim.
    is_largest = np.count_nonzero(at_sink) > 2 * neighbours.max()
    return bool(is_largest and np.bincount(parts).max() > 0.9 * sink)


def _connected(ends: Numbers, size: int) -> Numbers:
    """With made-up edges, which hang the separate parts on one another as a tree."""
    firsts = np.unique(connected_components(_matrix(ends, size))[1], return_index=True)[1]
    parts = np.arange(1, len(firsts))
    return np.concatenate([ends, np.stack([firsts[parts // 2], firsts[parts]], 1)])


def _projected(ends: Numbers, size: int) -> Plane:
    """Brandes and Pich's pivot MDS: the main axes of the distances from a few far-flung pivots."""
    matrix = _matrix(ends, size)
    count = min(max(_SEARCH_WORK // (size + len(ends)), 6), 50, size)
    squares, nearest = np.empty((count, size), np.float32), np.full(size, size)
    for row in squares:
        distances = _distances(matrix, int(nearest.argmax()))
        row[:], nearest = distances**2, np.minimum(nearest, distances)
    squares -= squares.mean(0)
    squares -= squares.mean(1, keepdims=True)
    squares /= np.abs(squares).max()
    strengths, axes = np.linalg.eigh(squares @ squares.T)
    y, x = (axes[:, -2:] * (np.abs(strengths[-2:]) + 1e-9) ** -0.25).T @ squares
    return _with_edges_of_one(x + 1j * y.astype(np.float64), ends)


def _distances(matrix: Any, start: int) -> Numbers:
    """SciPy's `shortest_path` is several times slower than its plain search."""
    parents = breadth_first_order(matrix, start)[1]
    distances = (parents >= 0).astype(np.int64)
    parents[start] = start
    while (further := distances[parents]).any():
        distances, parents = distances + further, parents[parents]
    return distances


def _sprung(start: Plane, ends: Numbers) -> Plane:
    """By NetworkX. The smallest graphs get several tries, for the fewest crossings."""
    import networkx as nx

    size = len(start)
    graph = nx.empty_graph(size)
    graph.add_edges_from(ends.tolist())
    tries = []
    for seed in range(_TRIES if size <= _MOST_RETRIED else 1):
        shaken = as_points(_shaken(start, 2 if seed else 0.1, seed))
        found = nx.kamada_kawai_layout(graph, pos=dict(enumerate(shaken)))
        places = _parted(_with_edges_of_one(as_plane(np.array([*found.values()])), ends))
        tries.append((_crossings(places, ends) if size <= _MOST_RETRIED else 0, seed, places))
        if not tries[-1][0]:
            break
    return _levelled(min(tries)[2], ends)


def _relaxed(start: Plane, ends: Numbers) -> Plane:
    """The same springs, too many for NetworkX, eased by a few rounds of stress majorisation."""
    matrix = _matrix(ends, len(start))
    distances = np.array([_distances(matrix, row) for row in range(len(start))], np.float32)
    pulls = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    weights = pulls**2
    solve = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / len(start))
    points = as_points(_shaken(start, 0.1))
    for _ in range(50):
        ratios = pulls / np.maximum(cdist(points, points), 1e-9)
        points = solve @ (ratios.sum(1)[:, None] * points - ratios @ points)
    return _levelled(_parted(_with_edges_of_one(as_plane(points), ends)), ends)


def _shaken(places: Plane, distance: float, seed: int = 0) -> Plane:
    return places + as_plane(np.random.default_rng(seed).normal(0, distance, (len(places), 2)))


def _parted(places: Plane) -> Plane:
    """Enlarged until there is room for all, and with crowded vertices pushed apart."""
    places = places * max(_LEAST_GAP * math.sqrt(len(places)) / 2 / places.std(), 1)
    for _ in range(100):
        pairs = KDTree(as_points(places)).query_pairs(0.9 * _LEAST_GAP, output_type="ndarray")
        if not len(pairs):
            break
        steps = places[pairs[:, 0]] - places[pairs[:, 1]]
        pushes = (_LEAST_GAP - np.abs(steps)) / 2 * np.exp(1j * np.angle(steps))
        damping = np.sqrt(np.bincount(pairs.ravel()))[pairs]
        np.add.at(places, pairs, pushes[:, None] * [1, -1] / damping)
    return places


def _crossings(places: Plane, ends: Numbers) -> int:
    tails, heads = places[ends].T
    sides = [((end[:, None] - tails) * (heads - tails).conj()).imag for end in (tails, heads)]
    straddles = sides[0] * sides[1] < -1e-9
    return int(np.count_nonzero(straddles & straddles.T))


def _levelled(places: Plane, ends: Numbers) -> Plane:
    """Turned so that the edges of a grid run straight, and so that it is wider than tall."""
    places = places - places.mean()
    grain = np.exp(4j * np.angle(places[ends[:, 0]] - places[ends[:, 1]])).mean()
    turn = np.angle(grain) / 4 if abs(grain) > 0.3 else np.angle((places**2).sum()) / 2
    places = places * np.exp(-1j * turn)
    return np.asarray(places * (1j if np.ptp(places.imag) > np.ptp(places.real) else 1))


def _spread(places: Plane, ends: Numbers) -> Plane:
    """If any vertices crowd, all go to the points of a lattice in a disc, in the same order."""
    size, points = len(places), as_points(places)
    # A search among many equal points would take very long, so they are ruled out first.
    if len(np.unique(places.round(3))) == size:
        sample = points[:: size // 20_000 + 1]
        if np.min(KDTree(points).query(sample, [2])[0]) > _LEAST_GAP / 6:
            return _levelled(places, ends)
    steps = np.arange(-math.isqrt(size), math.isqrt(size) + 1)
    lattice = (steps[:, None] * math.sqrt(3) / 2 + 1j * (steps + steps[:, None] % 2 / 2)).ravel()
    spots = lattice[np.sort(np.argsort(np.abs(lattice), kind="stable")[:size])]
    columns = np.empty(size)
    columns[np.argsort(places.real, kind="stable")] = spots.real
    places[np.lexsort([places.imag, columns])] = spots
    return places


def _with_edges_of_one(places: Plane, ends: Numbers) -> Plane:
    return np.asarray(places / (np.abs(places[ends[:, 0]] - places[ends[:, 1]]).mean() or 1))


def _matrix(ends: Numbers, size: int) -> Any:
    tails, heads = np.r_[ends, ends[:, ::-1]].T
    return csr_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
