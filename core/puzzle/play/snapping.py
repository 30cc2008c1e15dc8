"""What a dropped group snaps to: its place on the frame, and the pieces that it joins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import STEPS
from core.puzzle.play.game import TABLE, Game, Numbers
from core.puzzle.play.room import Points

Homes = Sequence[Layout] | None
"""The solutions to whose places pieces snap. None is a board of slots, which takes any piece."""

REACH = 0.27  # of a piece's shorter side
FURTHEST_REACH = 0.45

_STEPS = np.array([complex(*step) for step in STEPS])
_MOST_NEAR = 4  # pieces that are tried at one side


def has_slots(game: Game, *, pictured: bool) -> bool:
    """Whether the frame is a board of slots, since the pieces have no one place to snap to."""
    return game.pieces.is_edge_matching and not pictured


def snapped(game: Game, piece: int, homes: Homes, reach: float = REACH) -> Game:
    """The game once this piece's group has taken in all that is near enough to join it."""
    just_dropped = True
    while True:
        group = game.with_groups([piece])
        after = _to_frame(game, group, homes, reach) or _to_partner(
            game, group, reach, yields=just_dropped
        )
        if after is None:
            return completed(game, homes)
        game, just_dropped = after, False


def completed(game: Game, homes: Homes) -> Game:
    """A puzzle that was put together anywhere moves onto the frame, a picture the right way up."""
    if game.joined < game.seams or game.groups.any() or game.finished:
        return game
    ways = []
    for quarters in range(4 if game.rotate else 1):
        at = game.at * 1j**quarters
        at -= complex(at.real.min(), at.imag.min())
        ways.append(game.moved(np.arange(len(at)), at, TABLE, game.turns + quarters))
    solved = [way for way in ways if way.finished]
    return next((way for way in solved if way.layout in (homes or ())), [*solved, game][0])


def swapped(game: Game, piece: int, point: complex) -> Game | None:
    """On a board of slots, a piece dropped on another sends that one to where it came from."""
    pieces, slot = np.array([piece]), np.array([point]).round()
    if not (game.are_places(slot)[0] and len(others := game.covered(pieces, slot, TABLE))):
        return None
    return game.moved(others, game.at[piece], game.holder[piece]).moved(pieces, slot, TABLE)


def _to_frame(game: Game, group: Numbers, homes: Homes, reach: float) -> Game | None:
    at = game.at[group].round()
    if game.holder[group[0]] != TABLE or game.on_frame[group[0]] or not game.are_places(at).all():
        return None
    if len(game.covered(group, at, TABLE)):
        return None
    if homes is not None:
        is_near = np.hypot(*_in_sides(game, at[:1] - game.at[group[:1]])[0]) <= reach
        if not (is_near and any(_is_home(game, group, at, home) for home in homes)):
            return None
    return game.moved(group, at, TABLE)


def _is_home(game: Game, group: Numbers, at: Points, home: Layout) -> bool:
    places = (at.imag * home.width + at.real).astype(int).tolist()
    return all(
        home.pieces[place] == piece != HOLE and home.turns[piece] == game.turns[piece]
        for piece, place in zip(group.tolist(), places, strict=True)
    )


def _to_partner(game: Game, group: Numbers, reach: float, *, yields: bool) -> Game | None:
    """Closes the narrowest gap. What is on the frame stays; else what `yields`, or the smaller."""
    holder = int(game.holder[group[0]])
    for gap, other in _gaps(game, group, reach):
        partner = game.with_groups([other])
        is_held, is_partner_held = game.on_frame[group].any(), game.on_frame[partner].any()
        goes = not is_held and (yields or is_partner_held or len(group) <= len(partner))
        mover, shift = (group, gap) if goes else (partner, -gap)
        if not len(game.covered(mover, game.at[mover] + shift, holder)):
            return game.moved(mover, game.at[mover] + shift, holder)
    return None


def _gaps(game: Game, group: Numbers, reach: float) -> list[tuple[complex, int]]:
    """How far the group is from each piece that would join it, the nearest first."""
    from scipy.spatial import KDTree

    is_other = game.lying_in(game.holder[group[0]]) & (game.groups != game.groups[group[0]])
    if not len(others := np.flatnonzero(is_other)):
        return []
    beside = (game.at[group, None] + _STEPS).ravel()
    distances, found = KDTree(_in_sides(game, game.at[others])).query(
        _in_sides(game, beside), _MOST_NEAR, distance_upper_bound=min(reach, FURTHEST_REACH)
    )
    spots, ranks = np.nonzero(np.isfinite(distances))
    order = np.asarray(distances)[spots, ranks].argsort()
    spots, near = spots[order], others[np.asarray(found)[spots, ranks]][order]
    fits = game.join(group[spots // 4], spots % 4, near)
    return list(zip((game.at[near] - beside[spots])[fits].tolist(), near[fits], strict=True))


def _in_sides(game: Game, points: Points) -> NDArray[np.float64]:
    """As rows of x and y, in units of a piece's shorter side."""
    return np.column_stack([points.real * game.cell.width, points.imag * game.cell.height])
