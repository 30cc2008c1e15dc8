"""Short ways to the internals that several tests need."""

from core.base.progress import no_progress
from core.sandpile.piles.sand import Chance, Sand
from core.sandpile.rules import RULES


def expected_topplings(board, at=None, rule="btw", progress=no_progress):
    return RULES[rule].mean_topplings(board, None if at is None else board.number(at), progress)


def under(rule, sand, seed=0):
    """The same heights under the rule of that name."""
    return Sand(sand.raw_heights, sand.board, Chance(RULES[rule], seed))
