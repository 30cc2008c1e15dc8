import pytest

from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.sandpile.pile import Sandpile
from core.sandpile.workspace.recipes import Recipe


@pytest.mark.parametrize(
    ("recipe", "rows"),
    [
        (Recipe("empty", 2, 1, grains=7), [[0, 0]]),
        (Recipe("filled", 2, 1, grains=300), [[300, 300]]),
        (Recipe("identity", 3, 3), [[2, 1, 2], [1, 0, 1], [2, 1, 2]]),
        (Recipe("source", 9, 9, grains=4), [[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
        (Recipe("table", 3, 1), [[1, 2, 0]]),
    ],
)
def test_recipes(recipe, rows):
    assert recipe.make(Sandpile("12\n33"), no_progress).heights.tolist() == rows


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Recipe("empty", 16_385, 1), "16,384"),
        (Recipe("filled", 1, 1, grains=2**32 + 1), "4,294,967,296"),
        (Recipe("empty", 16_384, 16_383, neighbours=6, wrap=True), "even number of rows"),
        (Recipe("empty", 1, 1, wrap=True), "Every cell"),
    ],
)
def test_bad_recipes_are_explained(recipe, words):
    with pytest.raises(SandsawError, match=words):
        recipe.check()


@pytest.mark.parametrize("size", [(1000, 330), (16_384, 2), (2, 16_384), (70, 66)])
def test_the_miniature_of_a_good_recipe_is_small_and_good(size):
    small = Recipe("empty", *size, neighbours=6, wrap=True).miniature()
    assert small.make(Sandpile(), no_progress).heights.size <= 64 * 64
