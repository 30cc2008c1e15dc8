"""The player's moves: which pieces are taken hold of, and the next game once they are let go."""

from dataclasses import replace
from itertools import count

import numpy as np

from core.base.errors import SandsawError
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.play.game import TABLE, Game, Numbers
from core.puzzle.play.room import GRAIN, Points, are_near, on_grain
from core.puzzle.play.snapping import REACH, Homes, snapped, swapped
from core.puzzle.play.tidying import send, set_aside

_NUDGE = (13 + 11j) * GRAIN
_IN_SIGHT = 0.3  # of a piece: how far a group must stand out from under another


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


def drop(
    game: Game,
    pieces: Numbers,
    shift: complex,
    holder: int = TABLE,
    homes: Homes = (),
    reach: float = REACH,
) -> Game:
    """Move some pieces together. One group, or a piece pulled out of one, may then snap."""
    at = game.at[pieces] + on_grain(shift)
    may_swap = homes is None and len(pieces) == 1 and holder == TABLE
    after = (may_swap and swapped(game, pieces[0], at[0])) or game.moved(
        pieces, _uncovered(game, pieces, at, holder), holder
    )
    # Pieces that are being sorted must not catch on whatever they pass.
    if len(game.split(pieces)) == 1:
        after = snapped(after, pieces[0], homes, reach)
    return _slid_off(after, after.with_groups(pieces))


def turn(game: Game, pieces: Numbers, quarters: int, pivot: int | None = None) -> Game:
    """Turn each group clockwise where it lies: about the `pivot`, or else its middle piece."""
    if not game.rotate or not len(pieces):
        return game
    holder = int(game.holder[pieces[0]])
    after = game.moved(pieces, game.at[pieces], holder, game.turns[pieces] + quarters)
    for group in (group for group in game.split(pieces) if len(group) > 1):
        at = game.at[group]
        centre = game.at[pivot] if pivot in group else at[np.abs(at - at.mean()).argmin()]
        at = centre + (at - centre) * 1j ** (quarters % 4)
        after = after.moved(group, _uncovered(after, group, at, holder), holder)
    return after


def put(game: Game, pieces: Numbers, at: Points, turns: Numbers) -> Game:
    """Lay pieces on these very points of the table. Those that lay there are set aside."""
    return set_aside(game.moved(pieces, at, TABLE, turns), game.covered(pieces, at, TABLE))


def with_layout(game: Game, layout: Layout) -> Game:
    """The game with its pieces turned, and laid on the frame, as a layout says."""
    if layout.size != game.size or not layout.suits(len(game.at), rotate=game.rotate):
        raise SandsawError("The saved game does not fit its pieces.")
    at, turns = places_of(layout), np.array(layout.turns, np.intp)
    laid = np.flatnonzero(~np.isnan(at))
    turned = np.flatnonzero(turns != game.turns)
    game = replace(game, turns=turns, moved_in=game.moved_in + np.isin(range(len(at)), turned))
    return put(game, laid, at[laid], turns[laid])


def places_of(layout: Layout) -> Points:
    """The point of each piece on the frame, or NaN for a leftover."""
    at, laid = np.full(len(layout.turns), np.nan, complex), np.array(layout.pieces, np.intp)
    rows, columns = np.divmod(np.flatnonzero(laid != HOLE), layout.width)
    at[laid[laid != HOLE]] = columns + 1j * rows
    return at


def _slid_off(game: Game, pieces: Numbers) -> Game:
    """The game once each of these groups has slid off any group of its size that it would hide.

    Groups of other sizes need no such care, since the smaller is shown on top.
    """
    holder, sizes = int(game.holder[pieces[0]]), np.bincount(game.groups)[game.groups]
    others = np.setdiff1d(np.flatnonzero(game.lying_in(holder)), pieces)
    is_over = are_near(game.at[pieces], game.at[others], _IN_SIGHT) & ~game.on_frame[pieces]
    after = game
    for group in game.split(game.with_groups(pieces[is_over])):
        equals = others[sizes[others] == len(group)]
        for shift in (steps * _NUDGE * 1j**quarter for steps in count() for quarter in range(4)):
            at = game.at[group] + shift
            hidden = game.groups[equals[are_near(game.at[equals], at, _IN_SIGHT)]]
            if len(group) not in np.bincount(hidden) and not len(after.covered(group, at, holder)):
                break
        after = after.moved(group, at, holder) if shift else after
    return after


def _uncovered(game: Game, pieces: Numbers, at: Points, holder: int) -> Points:
    """The points, moved on a little if one of them would hide another piece entirely."""
    while len(game.covered(pieces, at, holder)):
        at = at + _NUDGE
    return at
