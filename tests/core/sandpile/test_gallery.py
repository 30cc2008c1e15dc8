import pytest

from core.base.progress import no_progress
from core.sandpile.piles.pile import Sandpile
from core.sandpile.workspace.gallery import GALLERY, opening_pile
from tests import ROOT

EXAMPLES = {example.title: example for example in GALLERY}


def test_nearly_any_first_click_starts_a_long_cascade():
    table = opening_pile()
    places = [(x, y) for x in range(table.width) for y in range(table.height)]
    long_ones = [place for place in places if table.avalanche(*place).duration >= 15]
    assert len(long_ones) > 0.95 * len(places)
    assert (table.width // 2, table.height // 2) in long_ones


def test_every_example_gives_its_own_pile():
    built = (example.build(no_progress) for example in GALLERY)
    piles = {sand if sand.waits else Sandpile(sand) for sand in built}
    assert len(piles) == len(EXAMPLES) >= 10


def test_every_example_has_its_picture_and_no_picture_is_left_over():
    pictures = {path.name for path in (ROOT / "resources/gallery").iterdir()}
    assert pictures == {example.picture_name for example in GALLERY}


@pytest.mark.parametrize(("title", "grains"), [("A tower falls", 2000), ("Snowflake", 6000)])
def test_towers_fit_their_tables(title, grains):
    assert Sandpile(EXAMPLES[title].build(no_progress)).grains == grains
