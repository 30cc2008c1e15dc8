"""The worked examples of the rules, step by step."""

import pytest

from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile
from tests.core.sandpile.cases import KNOWN, pile, written


def chain(cascade):
    steps = [written(cascade.heights)]
    while cascade.advance():
        steps.append(written(cascade.heights))
    return " ".join(steps)


@pytest.mark.parametrize(
    ("first", "second", "steps"),
    [
        ("130/121/322", "202/210/001", "332/331/323"),
        (
            "130/121/322",
            "302/230/001",
            "432/351/323 052/512/333 213/132/433 213/232/043 213/242/104 223/304/120 "
            "224/310/121 230/311/121",
        ),
        ("333/333/333", "000/010/000", "333/343/333 343/404/343 505/040/505 131/303/131"),
    ],
)
def test_sums(first, second, steps):
    assert chain(Cascade.of_sum(pile(first), pile(second))) == steps
    assert str(pile(first).add(pile(second))) == steps.split()[-1].replace("/", "\n")


def test_nines_take_nine_steps():
    steps = chain(Cascade("999\n999\n999")).split()
    assert (len(steps) - 1, steps[-1]) == (9, "131/313/131")
    assert pile("999/999/999").to_string() == "131\n313\n131"


def test_a_run_of_drops():
    table = pile("2011/2301/1002/3110")
    for drop, steps in [
        ((2, 1, 1), "2011/2311/1002/3110"),
        ((1, 1, 1), "2011/2411/1002/3110 2111/3021/1102/3110"),
        ((0, 1, 1), "2111/4021/1102/3110 3111/0121/2102/3110"),
        ((0, 2, 2), "3111/0121/4102/3110 3111/1121/0202/4110 3111/1121/1202/0210"),
    ]:
        assert chain(Cascade.of_drop(table, *drop)) == steps
        assert table.avalanche(*drop).duration == len(steps.split()) - 1
        table = table.drop(*drop)
        assert table == pile(steps.split()[-1])


def test_the_default_pile_and_its_identity():
    assert str(Sandpile()) == "000\n000\n000"
    assert Sandpile.identity(3, 3) == pile("212/101/212")


@pytest.mark.parametrize(("side", "grains"), KNOWN["first_spill"].items())
def test_first_spill(side, grains):
    empty, centre = Sandpile.filled(int(side), int(side)), int(side) // 2
    assert empty.avalanche(centre, centre, grains - 1).lost == 0
    assert empty.avalanche(centre, centre, grains).lost > 0
