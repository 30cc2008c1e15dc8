"""A rule that is defined here, and registered, works everywhere with no other change."""

import json
from typing import ClassVar

import numpy as np
import pytest

from core import Board, Graph, avalanches, experiment
from core.sandpile.formats.reading import parse_work
from core.sandpile.model.dice import dice
from core.sandpile.model.rule import Observable, Rule, ways_of
from core.sandpile.rules import RULES, register
from core.sandpile.rules.manna import Manna


class Triplets(Rule):
    name, title = "triplets", "Triplets"
    about = "A cell with three grains gives them all to one neighbour, chosen at random."
    observables: ClassVar = {"spill": Observable("grains lost", lambda columns: columns["lost"])}

    def threshold(self, board):
        return 3

    def targets(self, board, cells, seed, turns):
        ways = ways_of(self, board)
        picks = dice(seed, cells, turns) % np.diff(ways.starts)[cells]
        return ways.ends[ways.starts[cells] + picks][:, None].repeat(3, axis=1)


class PlainManna(Manna):
    """Under another name it has no fast path."""

    name = "plain-manna"


@pytest.fixture(autouse=True)
def registered():
    rules = register(Triplets()), register(PlainManna())
    yield
    for rule in rules:
        del RULES[rule.name]


def test_it_is_clicked_animated_undone_saved_and_rained_on(user, choose_file, tmp_path):
    user.key("Ctrl+N")
    dialog = user.dialog()
    dialog.model.setCurrentText("Triplets")
    dialog.start.setCurrentText("Filled")
    dialog.per_cell.setValue(2)
    user.accept(dialog)
    before = user.tab.pile
    user.key("H")
    user.click(2, 2)
    user.wait()
    cell = before.board.number((2, 2))
    assert user.grid.scene.heights.flat[cell] == 3
    user.key(".")
    user.until(lambda: user.tab.session.timeline.step == 1)
    assert user.grid.scene.heights.flat[cell] == 0 and user.grid.scene.heights.max() == 5
    after = user.tab.pile
    assert after.heights.max() == 2 and after.grains == before.grains + 1 - 3
    user.key("Ctrl+Z")
    assert user.tab.pile == before
    user.key("Ctrl+Shift+Z")
    path = choose_file(tmp_path / "a.sandpile")
    user.key("Ctrl+S")
    user.wait()
    assert parse_work(path.read_bytes()) == after
    user.key("R")
    rainfall = user.tab.lab.rain.rainfall
    user.until(lambda: rainfall.statistics and rainfall.statistics.drops > 20)


def test_it_is_measured(sandsaw):
    table = sandsaw("avalanches 4x4 --drops 300 --model triplets --columns spill")[1].split()
    rows = np.array([line.split(",") for line in table[1:]], int)
    assert rows[:, 5].tolist() == rows[:, 6].tolist() and set(rows[:, 6] % 3) == {0}
    result = json.loads(sandsaw("experiment --model triplets --sizes 2,4 --drops 2000")[1])
    for run in result["runs"]:  # in the steady state, a grain leaves for each that falls
        mean, error = run["observables"]["spill"]["mean"]
        assert mean == pytest.approx(1, abs=4 * error) and run["exact_mean_topplings"] is None
    assert result["exponents"]["D"][0] > 0


@pytest.mark.parametrize("board", [Board(5, 4, neighbours=6), Graph.named("wheel:5")], ids=repr)
def test_the_plain_way_gives_what_the_compiled_loop_gives(board):
    fast, plain = ([*avalanches(board, 200, model=name)] for name in ("manna", "plain-manna"))
    assert fast == plain


def test_the_plain_way_measures_what_the_compiled_loop_measures():
    fast, plain = (
        experiment([4], 300, model=name, replicas=3) for name in ("manna", "plain-manna")
    )
    assert fast.runs == plain.runs
