import pytest

from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.workspace.plans import GridPlan, NamedPlan, SamePlan
from core.sandpile.workspace.recipes import Recipe

FORK = Graph([("a", "b", 3), ("b", "s")], sinks=["s"])


@pytest.mark.parametrize(
    ("recipe", "rows"),
    [
        (Recipe("empty", GridPlan(2, 1), grains=7), [[0, 0]]),
        (Recipe("filled", GridPlan(2, 1), grains=300), [[300, 300]]),
        (Recipe("full", GridPlan(2, 1, neighbours=6)), [[5, 5]]),
        (Recipe("identity", GridPlan(3, 3)), [[2, 1, 2], [1, 0, 1], [2, 1, 2]]),
        (Recipe("source", GridPlan(9, 9), grains=4), [[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
        (Recipe("table", GridPlan(3, 1)), [[1, 2, 0]]),
        (Recipe("tower", GridPlan(3, 1), grains=2**32), [[0, 2**32, 0]]),
        (Recipe("tower", SamePlan(Board(3, 1, sinks=[(1, 0)])), grains=9), [[9, 0, 0]]),
        (Recipe("tower", NamedPlan("line", 3), grains=256), [0, 256, 0]),
        (Recipe("tower", NamedPlan("cube", 3), grains=5), [0] * 13 + [5] + [0] * 13),
        (Recipe("full", SamePlan(FORK)), [2, 3]),
    ],
)
def test_recipes(recipe, rows):
    assert recipe.make(Sandpile("12\n33"), no_progress).heights.tolist() == rows


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Recipe("empty", GridPlan(24_577, 1)), "24,576"),
        (Recipe("filled", GridPlan(1, 1), grains=2**32 + 1), "4,294,967,296"),
        (Recipe("empty", GridPlan(16_384, 16_383, 6, wrap=True)), "even number of rows"),
        (Recipe("empty", GridPlan(1, 1, wrap=True)), "Every cell"),
        (Recipe("empty", NamedPlan("hypercube", 10**12)), "dimensions"),
    ],
)
def test_bad_recipes_are_explained(recipe, words):
    with pytest.raises(SandsawError, match=words):
        recipe.check()


@pytest.mark.parametrize(
    "plan",
    [
        *(GridPlan(*size, 6, True) for size in [(1000, 330), (16_384, 2), (2, 16_384), (70, 66)]),
        *(NamedPlan(name, board.most) for name, board in NAMED_BOARDS.items()),
    ],
)
def test_the_miniature_of_a_good_recipe_is_small_and_good(plan):
    assert Recipe("empty", plan).miniature().make(Sandpile(), no_progress).heights.size <= 64 * 64


@pytest.mark.parametrize(
    "plan",
    [
        GridPlan(100, 90, wrap=True),
        GridPlan(100, 90, outline="disc"),
        GridPlan(100, 90, outline="diamond"),
        GridPlan(9, 9, outline="disc"),
        NamedPlan("tree", 5),
        NamedPlan("kagome", 40),
    ],
)
def test_a_plan_counts_its_cells_before_it_is_built(plan):
    cells, is_exact = plan.count()
    assert cells == pytest.approx(plan.build(no_progress).cell_count, rel=0 if is_exact else 0.1)
