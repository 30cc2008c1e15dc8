"""Manna's rule, in its abelian form."""

import numpy as np

from core.base.progress import Progress
from core.sandpile import algebra
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.dice import dice
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule, ways_of


class Manna(Rule):
    name, title = "manna", "Manna"
    about = "A cell with two grains gives each to a neighbour chosen at random."
    theory_words = "The theory is half the mean length of a random walk to a sink."

    def threshold(self, board: AnyBoard) -> int:
        return 2

    def targets(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> Cells:
        """Each half of the dice picks one way."""
        ways, bits, half = ways_of(self, board), dice(seed, cells, turns), np.uint64(32)
        firsts = ways.starts[cells].astype(np.uint64)[:, None]
        degrees = ways.starts[cells + 1][:, None] - firsts
        picks = np.c_[bits >> half, bits & np.uint64(2**32 - 1)] * degrees >> half
        return np.asarray(ways.ends[firsts + picks], np.intp)

    def mean_topplings(self, board: AnyBoard, at: int | None, progress: Progress) -> float:
        """A grain walks at random, and a toppling is two steps."""
        return algebra.green_mean(board, board.threshold, at, progress) / 2
