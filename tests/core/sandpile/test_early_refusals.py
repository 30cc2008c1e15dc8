import numpy as np
import pytest

from core import Graph, SandsawError, group_size
from core.base.progress import no_progress
from core.sandpile.algebra import relations
from core.sandpile.boards.named import NAMED_BOARDS
from tests.memory import assert_memory


@pytest.mark.parametrize(
    "board", ["complete:2051", "hypercube:14", *(f"{n}:{b.most}" for n, b in NAMED_BOARDS.items())]
)
def test_a_named_board_past_the_groups_limits_is_never_built(sandsaw, board):
    assert sandsaw("group wheel:3")[0] == 0  # for the imports

    def refuse():
        assert sandsaw(f"group {board}")[:2] == (2, "")

    assert_memory(refuse, peak=2 * 2**20)


def test_a_dense_graph_is_refused_before_its_relations_are_listed(monkeypatch):
    monkeypatch.setattr(relations, "MAX_GENERATORS", 200)
    edges = [*Graph.named("complete:300").edges, (1, 300)]

    def refuse(graph):
        with pytest.raises(SandsawError):
            group_size(graph)

    assert_memory(refuse, lambda: Graph(edges, sinks=[0]), peak=2 * 2**20)


@pytest.mark.parametrize("seed", range(30))
def test_a_graph_just_within_the_limit_is_not_refused_early(monkeypatch, seed):
    dice = np.random.default_rng(seed)
    edges = np.argwhere(dice.random((9, 9)) < dice.random()).tolist()
    graph = Graph([*edges, *((n, 9) for n in range(9))], sinks=[9], directed=seed % 2 == 0)
    monkeypatch.setattr(relations, "_longest_in_fractions", lambda _: 0)
    monkeypatch.setattr(relations, "_FEW_GENERATORS", 0)
    size, generators = group_size(graph), relations.reduced(graph, None, no_progress).matrix.nrows()
    monkeypatch.setattr(relations, "MAX_GENERATORS", generators)
    assert group_size(graph) == size


@pytest.mark.parametrize("flags", ["--odometer ./a.csv", "--odometer a.png --scale 20000"])
def test_an_odometer_that_cannot_be_kept_stops_the_command_at_its_start(sandsaw, tmp_path, flags):
    assert sandsaw(f"topple - -o a.csv {flags}", given="4444\n4444")[0] == 2
    assert not list(tmp_path.iterdir())


def test_a_source_whose_odometer_cannot_be_drawn_is_never_toppled(sandsaw, tmp_path):
    assert sandsaw("source 1e6 -o a.npy --odometer a.png --scale 500")[0] == 2
    assert not list(tmp_path.iterdir())
