"""Which pieces a player takes hold of, and what becomes of them when they are let go."""

import numpy as np

from core.puzzle.play.game import TABLE, Game, Numbers
from core.puzzle.play.moves import drop, turn
from core.puzzle.play.snapping import Homes
from core.puzzle.play.tidying import send


def lifted_with(game: Game, piece: int, chosen: Numbers, *, alone: bool, slots: bool) -> Numbers:
    """All that is chosen with a piece, or else its group. Slots give up one piece at a time."""
    if not alone and piece in chosen and len(chosen) > 1:
        return chosen
    is_in_slot = slots and game.on_frame[piece]
    return np.array([piece]) if alone or is_in_slot else game.with_groups([piece])


def banded(game: Game, inside: Numbers) -> Numbers:
    """The groups that a band chooses. One that also takes loose pieces leaves the frame alone."""
    touched = game.with_groups(inside)
    loose = touched[~game.on_frame[touched]]
    return loose if len(loose) else touched


def let_go(
    game: Game, pieces: Numbers, shift: complex, holder: int, homes: Homes, reach: float
) -> Game:
    """Pieces land where they are dropped, but several groups are laid out anew in a new holder."""
    if holder not in (TABLE, game.holder[pieces[0]]) and len(game.split(pieces)) > 1:
        return send(game, pieces, holder)
    return drop(game, pieces, shift, holder, homes, reach)


def turned_in_place(game: Game, pieces: Numbers, quarters: int, homes: Homes) -> Game:
    """One group that has been turned where it belongs snaps there."""
    return drop(turn(game, pieces, quarters), pieces, 0, int(game.holder[pieces[0]]), homes)
