"""Games to test with, and short ways to move in them."""

import numpy as np

from core.puzzle.making.cutting import cut
from core.puzzle.model.outlines import Cell
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.play.game import TABLE, new_game
from core.puzzle.play.moves import drop

# The two middle pieces may lie in either order.
TWO_WAYS = [(None, 1, None, None), (None, 1, None, 1), (None, 1, None, 1), (None, None, None, 1)]


def start(width, height, **options):
    """A new game, and the board that it was cut from."""
    made, cell = cut(width, height, seed=1, **options), Cell(turnable="rotate" in options)
    return new_game(gather(made.pieces), (width, height), cell), made.layout


def game_of(sides, size, cell=None):
    pieces = gather(dict(zip(SIDE_NAMES, own, strict=True)) for own in sides)
    return new_game(pieces, size, cell or Cell())


def carry(game, piece, to, homes=()):
    """Drop a piece on a point of the table, with its group."""
    return drop(game, game.with_groups([piece]), to - game.at[piece], TABLE, homes)


def laid(game, goal, places, origin=0):
    """With some places of a board put together, its first place being at `origin`."""
    pieces = np.array([goal.pieces[place] for place in places])
    at = [origin + complex(*goal.xy(place)) for place in places]
    return game.moved(pieces, at, TABLE, np.array(goal.turns)[pieces])
