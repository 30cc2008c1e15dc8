"""Keeping order on the table: holders, gathering the border, and spreading out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count, product

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, tracked
from core.puzzle.play.game import MOST_HOLDERS, TABLE, Game, Numbers
from core.puzzle.play.room import Room, are_near

LONGEST_NAME = 40

_HOLDER_ASPECT = 0.8  # a holder stands upright beside the table


def with_holder(game: Game) -> Game:
    if len(game.holder_names) == MOST_HOLDERS:
        raise SandsawError(f"A game has up to {MOST_HOLDERS} holders.")
    spare = next(name for n in count(1) if (name := f"Holder {n}") not in game.holder_names)
    return replace(game, holder_names=(*game.holder_names, spare))


def renamed(game: Game, holder: int, name: str) -> Game:
    names = list(game.holder_names)
    names[holder - 1] = name.strip()[:LONGEST_NAME] or names[holder - 1]
    return replace(game, holder_names=tuple(names))


def without_holder(game: Game, holder: int) -> Game:
    """Its pieces go back to the table."""
    game, names = send(game, np.flatnonzero(game.holder == holder), TABLE), game.holder_names
    return replace(
        game,
        holder=game.holder - (game.holder > holder),
        holder_names=names[: holder - 1] + names[holder:],
    )


def send(game: Game, pieces: Numbers, holder: int) -> Game:
    """Lay pieces side by side in a holder, or around the frame. Groups stay whole."""
    middle = _middle(game) if holder == TABLE else 0j
    return _laid_out(game, [(group, middle) for group in game.split(pieces)], holder)


def set_aside(game: Game, pieces: Numbers) -> Game:
    """Take pieces out of their groups and off the frame, each to the nearest free spot."""
    singles = [(piece, complex(game.at[piece[0]])) for piece in pieces[:, None]]
    return _laid_out(game, singles, TABLE)


def gather_border(game: Game) -> Game:
    """The loose border pieces come to lie around the frame, and loose inner ones make way."""
    border, inner = (
        np.flatnonzero(game.loose & kind) for kind in (game.has_border, ~game.has_border)
    )
    if not len(border):
        raise SandsawError("No single border piece lies loose on the table.")
    border = border[np.abs(game.at[border]).argsort()]  # the file's order may be the board's
    aspect = min(max(game.size[0] / game.size[1], 1 / 4), 4)
    room = Room(game.cell, game.at[(game.holder == TABLE) & ~game.loose], game.size, aspect)
    at = np.concatenate([room.take(point, _middle(game)) for point in game.at[border, None]])
    covered = inner[are_near(game.at[inner], at, 1)]
    singles = [(piece, _middle(game)) for piece in covered[:, None]]
    return _laid_out(game.moved(border, at, TABLE), singles, TABLE)


def spread(game: Game, progress: Progress = no_progress) -> Game:
    """Groups that lie on others move to free spots. The frame's, and the larger, stay."""
    after = game
    for holder in range(len(game.holder_names) + 1):
        groups = game.split(np.flatnonzero(game.holder == holder))
        groups.sort(key=lambda group: not game.on_frame[group].any())
        moving = _overlapping(game, tracked(groups, progress, len(groups)))
        after = _laid_out(after, [(group, game.at[group].mean()) for group in moving], holder)
    if after is game:
        raise SandsawError("No piece lies on another.")
    return after


def _overlapping(game: Game, groups: Iterable[Numbers]) -> list[Numbers]:
    """The groups that lie on an earlier one which stays."""
    staying: dict[complex, list[complex]] = defaultdict(list)  # by the nearest whole point
    around = [complex(*step) for step in product((-1, 0, 1), repeat=2)]
    moving = []
    for group in groups:
        points = list(zip(game.at[group].tolist(), game.at[group].round().tolist(), strict=True))
        if any(
            abs((point - other).real) < 1 and abs((point - other).imag) < 1
            for point, whole in points
            for step in around
            for other in staying.get(whole + step, ())
        ):
            moving.append(group)
        else:
            for point, whole in points:
                staying[whole].append(point)
    return moving


def _laid_out(game: Game, groups: list[tuple[Numbers, complex]], holder: int) -> Game:
    """Each group on the free spot that is nearest to its point."""
    if not groups:
        return game
    pieces = np.concatenate([group for group, _ in groups])
    stays = game.holder == holder
    stays[pieces] = False
    if holder == TABLE:
        room = Room(game.cell, game.at[stays], game.size)
    else:
        room = Room(game.cell, game.at[stays], None, _HOLDER_ASPECT)
    at = np.concatenate([room.take(game.at[group], near) for group, near in groups])
    return game.moved(pieces, at, holder)


def _middle(game: Game) -> complex:
    return (complex(*game.size) - 1 - 1j) / 2
