"""The dollar game, against known values and a reference that knows only the definitions."""

import json
import random
from itertools import combinations, combinations_with_replacement, count, islice

import networkx as nx
import pytest

from core import Board, Divisor, Graph, SandsawError, gonality
from core.sandpile.chips import hint, reduction
from tests import DATA

KNOWN = json.loads((DATA / "known-divisors.json").read_text())["graphs"]
TRIANGLE = [("a", "b"), ("b", "c"), ("c", "a")]


def moved(chips, edges, times):
    chips = list(chips)
    for u, v in edges:
        chips[u] -= times[u] - times[v]
        chips[v] -= times[v] - times[u]
    return chips


def is_winnable(chips, edges):
    """Debtors borrow until there are none, or until every vertex has had to."""
    borrowed = set()
    while min(chips) < 0:
        borrowed.add(debtor := chips.index(min(chips)))
        if len(borrowed) == len(chips):
            return False
        chips = moved(chips, edges, [-(v == debtor) for v in range(len(chips))])
    return True


def heaps(size, degree):
    for places in combinations_with_replacement(range(size), degree):
        yield [places.count(v) for v in range(size)]


def survives(chips, edges, loss):
    rests = ([a - b for a, b in zip(chips, e, strict=True)] for e in heaps(len(chips), loss))
    return all(is_winnable(rest, edges) for rest in rests)


def random_game(seed, most=6):
    """With loops and repeated edges, from a single vertex and trees up, and with any sinks."""
    dice = random.Random(seed)
    size = seed % most + 1
    edges = [(dice.randrange(max(v, 1)), v) for v in range(size)]
    edges += [(dice.randrange(size), dice.randrange(size)) for _ in range(dice.randrange(2 * size))]
    graph = Graph(edges, sinks=dice.sample(range(size), dice.randrange(min(size, 3))))
    chips = [dice.randint(-2, 3) for _ in range(size)]
    return Divisor(dict(enumerate(chips)), graph), chips, edges


def listed(by_vertex):
    return [by_vertex[v] for v in range(len(by_vertex))]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["name"])
def test_known_divisors(case):
    best = Divisor.of_gonality(case["edges"])
    assert (best.degree, best.genus) == (case["gonality"], case["genus"])
    assert best.is_effective and survives(listed(best.to_dict()), case["edges"], 1)
    for known in case["divisors"]:
        divisor = Divisor(known["chips"], case["edges"])
        assert listed(divisor.reduced(0).to_dict()) == known["reduced"]
        assert (divisor.rank(), divisor.is_winnable()) == (known["rank"], known["rank"] >= 0)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_follow_the_definitions(seed):
    divisor, chips, edges = random_game(seed)
    size, at = len(chips), seed // 6 % len(chips)
    reduced = divisor.reduced(at)
    after, others = listed(reduced.to_dict()), set(range(size)) - {at}
    assert all(after[v] >= 0 for v in others)
    for group in (each for n in range(1, size) for each in combinations(others, n)):
        fired = moved(after, edges, [v in group for v in range(size)])
        assert listed(reduced.fire(*group).to_dict()) == fired and min(fired[v] for v in group) < 0
    assert is_winnable([a - b for a, b in zip(chips, after, strict=True)], edges)
    assert divisor.is_equivalent(reduced) and divisor.degree == sum(after)
    step = Divisor({0: 1}, edges) - Divisor({size - 1: 1}, edges)
    assert divisor.is_equivalent(divisor + step) == is_winnable(listed(step.to_dict()), edges)

    moves = divisor.winning_moves()
    assert divisor.is_winnable() == is_winnable(chips, edges) == (moves is not None)
    assert moves is None or min(moved(chips, edges, moves)) >= 0 == min(moves.values())

    rank = divisor.rank()
    assert (rank < 0 or survives(chips, edges, rank)) and not survives(chips, edges, rank + 1)
    degrees = [sum(edge.count(v) == 1 for edge in edges) for v in range(size)]
    canonical = Divisor([degree - 2 for degree in degrees], edges)
    assert rank - (canonical - divisor).rank() == divisor.degree + 1 - divisor.genus


@pytest.mark.parametrize("seed", range(80))
def test_gonality_is_the_least_degree_of_rank_one(seed):
    divisor, chips, edges = random_game(seed, 8)
    best = Divisor.of_gonality(divisor.graph)
    assert survives(listed(best.to_dict()), edges, 1)
    assert not any(survives(fewer, edges, 1) for fewer in heaps(len(chips), best.degree - 1))


def test_gonality_of_famous_graphs():
    assert gonality(nx.LCF_graph(30, [-13, -9, 7, -7, 9, 13], 5)) == 8
    assert gonality(nx.grid_2d_graph(5, 5, periodic=True)) == gonality(Board(5, 5, wrap=True)) == 10
    assert gonality(nx.grid_2d_graph(3, 40)) == 3
    assert gonality([(0, 1, 10**9)]) == 2
    assert gonality(nx.empty_graph(1)) == gonality(nx.path_graph(5000)) == 1


@pytest.mark.parametrize("debt", [10**9, 10**18])
@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.cycle_graph(700)], ids=len)
def test_huge_debts(graph, debt):
    small = Divisor({0: 3, 4: -1}, graph)
    huge = small.fire(2, times=debt // 7).borrow(5, 6, times=debt // 11)
    assert huge.reduced(3) == small.reduced(3)
    game = Divisor({1: -debt, 7: debt, 8: 6}, graph)
    assert min(moved(listed(game.to_dict()), graph.edges, game.winning_moves())) >= 0
    assert Divisor({1: debt}, graph).rank() == debt - game.genus


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_that_are_shown_lead_where_they_should(seed):
    divisor, chips, _ = random_game(seed)
    at, now = seed % len(chips), divisor
    for action, vertices, times, after in reduction(divisor, at):
        assert after == (now if action == "burn" else getattr(now, action)(*vertices, times=times))
        assert (at in vertices) == (action == "burn")
        assert action != "fire" or all(after.to_dict()[vertex] >= 0 for vertex in vertices)
        now = after
    assert now == divisor.reduced(at) and len(vertices) == len(chips)
    now = divisor
    for _ in range(200):
        now = move.after if (move := hint(now)) else now
        if not move:
            break
    assert now.is_effective if divisor.is_winnable() else now == divisor


def test_the_fire_spreads_round_by_round():
    moves = islice(reduction(Divisor({3: 1}, nx.path_graph(4)), 0), 4)
    assert [move[:2] for move in moves] == [
        *(("burn", vertices) for vertices in [(0,), (0, 1), (0, 1, 2)]),
        ("fire", (3,)),
    ]


def test_a_stopped_search_says_what_it_had_proved():
    def stop(share):
        if next(calls) > 20:
            raise TimeoutError

    graph = nx.complete_graph(40)
    for search, value in [
        (lambda: gonality(nx.grid_2d_graph(15, 15), progress=stop), 15),
        (lambda: Divisor([15] * 40, graph).rank(progress=stop), 15 * 18 // 2),
    ]:
        calls = count()
        with pytest.raises(TimeoutError) as stopped:
            search()
        words = stopped.value.__notes__[0].rstrip(".").split()
        least, most = (int(word) for word in words if word.isdigit())
        assert 1 <= least <= value <= most


@pytest.mark.parametrize(
    ("graph", "fault"),
    [(nx.DiGraph(TRIANGLE), "directed"), ([*TRIANGLE, ("d", "e")], "disconnected")],
)
def test_graphs_outside_the_theory_are_refused_by_name(graph, fault):
    divisor = Divisor({"a": 9}, graph)
    assert divisor.fire("a").to_dict()["b"] == 1
    asks = divisor.reduced, divisor.rank, divisor.is_winnable, divisor.winning_moves
    for ask in (*asks, lambda: divisor.is_equivalent(divisor), lambda: gonality(graph)):
        with pytest.raises(SandsawError, match=fault):
            ask()


@pytest.mark.parametrize("chips", [{"z": 1}, {"a": 0.5}, {"a": True}, {"a": -(10**19)}, [1], "123"])
def test_bad_chips_are_refused(chips):
    with pytest.raises(SandsawError):
        Divisor(chips, TRIANGLE)


def test_a_divisor_is_a_value_whatever_the_sinks():
    one, same = (Divisor({"a": 1}, Graph(TRIANGLE, sinks)) for sinks in ([], ["a"]))
    assert one == same and hash(one) == hash(same) and one != one.fire("a")
    assert (one + same).to_dict() == {"a": 2, "b": 0, "c": 0}
    # As boards these are equal, since no sand takes an edge between sinks.
    whole, cut = (Divisor({}, Graph(edges, ["a", "c"])) for edges in (TRIANGLE, TRIANGLE[:2]))
    assert whole != cut
    with pytest.raises(SandsawError):
        whole + cut


def test_the_commands(sandsaw):
    status, output, _ = sandsaw("chips - --board cycle:4 --at 2", given="vertex,chips\n1,1\n3,1")
    assert status == 0 and json.loads(output) == {
        "degree": 2,
        "winnable": True,
        "reduced": {"0": 0, "1": 0, "2": 2, "3": 0},
        "moves": dict.fromkeys("0123", 0),
        "rank": 1,
    }
    assert "rank" not in sandsaw("chips - --no-rank", given="12\n30")[1]
    assert sandsaw("chips - --board cycle:4 --at 9", given="{1: 1}")[0] == 2
    group = json.loads(sandsaw("group complete:4 --gonality --generators --list")[1])
    assert group["gonality"] == sum(group["gonality_divisor"].values()) == 3
    orders = {str(each["recurrent"]): each["order"] for each in group["elements"]}
    assert len(orders) == 16 and [orders[str(each)] for each in group["generators"]] == [4, 4]
    assert "directed" in sandsaw("group directed:3 --gonality")[2]


def test_an_interrupted_command_says_what_it_had_proved(sandsaw, monkeypatch):
    def interrupt(share):
        raise KeyboardInterrupt

    search = Divisor.of_gonality
    monkeypatch.setattr(
        Divisor, "of_gonality", lambda graph, **_: search(graph, progress=interrupt)
    )
    status, output, messages = sandsaw("group complete:9 --gonality")
    assert (status, output) == (130, "") and "at most 9" in messages
