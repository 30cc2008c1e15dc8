"""A game as the entry of a .jigsaw file. Version 1 had only a frame and a tray."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.puzzle.formats.entries import are_integers, is_duration, is_size, require
from core.puzzle.model.layout import HOLE, Layout, Size
from core.puzzle.play.game import MOST_HOLDERS, Game, Numbers, count_seams
from core.puzzle.play.moves import with_layout
from core.puzzle.play.room import GRAIN

_FURTHEST = 2**32  # grains, which is past the end of the longest puzzle


class Standing(NamedTuple):
    """Of a game that is under way: its pieces, and the share of the work that is done."""

    pieces: int
    done: float


def game_entry(game: Game) -> dict[str, Any]:
    return {
        "size": game.size,
        "joined": game.joined,
        "seconds": round(game.seconds, 1),
        "hints": game.hints,
        "holders": game.holder_names,
        "holder": game.holder.tolist(),
        "x": (game.at.real / GRAIN).astype(int).tolist(),
        "y": (game.at.imag / GRAIN).astype(int).tolist(),
        "turns": game.turns.tolist(),
        "moved_in": game.moved_in.tolist(),
    }


def game_of(entry: Any, version: int, start: Callable[[Size], Game]) -> Game:
    """`start` gives a new game of the document's pieces."""
    require(isinstance(entry, dict) and is_size(entry.get("size")), "game")
    game = start(tuple(entry["size"]))
    game = _laid_on_frame(game, entry) if version == 1 else _laid_on_table(game, entry)
    _ = game.finished  # slow on a huge board, and this is where the caller expects to wait
    return game


def standing_of(entry: Any) -> Standing | None:
    """None unless the entry is that of a game which has begun and is not over."""
    if not (isinstance(entry, dict) and is_size(entry.get("size"))):
        return None
    size = entry["size"]
    places, layout, joined = size[0] * size[1], entry.get("layout"), entry.get("joined")
    if isinstance(layout, list):
        done = 1 - layout.count(HOLE) / places
        return Standing(places, done) if 0 < done < 1 else None
    has_begun = are_integers(entry.get("moved_in"), places) and any(entry["moved_in"])
    is_open = type(joined) is int and 0 <= joined < count_seams(size)
    return Standing(places, entry["joined"] / count_seams(size)) if has_begun and is_open else None


def _laid_on_frame(game: Game, entry: dict[str, Any]) -> Game:
    (width, height), layout, turns = game.size, entry.get("layout"), entry.get("turns")
    require(are_integers(layout, width * height) and are_integers(turns, len(game.at)), "game")
    return with_layout(game, Layout(width, height, tuple(entry["layout"]), tuple(entry["turns"])))


def _laid_on_table(game: Game, entry: dict[str, Any]) -> Game:
    def numbers(name: str, least: int, most: int) -> Numbers:
        values: Any = entry.get(name)
        require(are_integers(values, len(game.at)), name)
        require(least <= min(values) and max(values) <= most, name)
        return np.array(values, np.intp)

    names: Any = entry.get("holders")
    require(isinstance(names, list) and set(map(type, names)) <= {str}, "holders")
    require(len(names) <= MOST_HOLDERS, "holders")
    require(is_duration(entry.get("seconds")), "seconds")
    require(are_integers([entry.get("hints")], 1) and entry["hints"] >= 0, "hints")
    x, y = (numbers(name, -_FURTHEST, _FURTHEST) for name in "xy")
    holder = numbers("holder", 0, len(names))
    require(len(np.unique(np.column_stack([holder, x, y]), axis=0)) == len(x), "x")
    return replace(
        game,
        at=np.asarray(x + 1j * y, np.complex128) * GRAIN,
        turns=numbers("turns", 0, 3 * game.rotate),
        holder=holder,
        moved_in=numbers("moved_in", 0, _FURTHEST),
        holder_names=tuple(names),
        seconds=entry["seconds"],
        hints=entry["hints"],
    )
