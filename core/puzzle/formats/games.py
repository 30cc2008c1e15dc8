"""A game as the entry of a .jigsaw file. Version 1 had only a frame and a tray."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.puzzle.formats.entries import Placing, Spread
from core.puzzle.model.layout import HOLE, Layout, Size
from core.puzzle.play.game import MOST_HOLDERS, Game, count_seams
from core.puzzle.play.moves import with_layout
from core.puzzle.play.room import GRAIN
from core.text import checked, wrong_entry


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
    if version == 1:
        board = checked(entry, Placing, "game")
        game, (width, height) = start(board.size), board.size
        if (len(board.layout), len(board.turns)) != (width * height, len(game.at)):
            raise wrong_entry("game")
        game = with_layout(game, Layout(width, height, board.layout, board.turns))
    else:
        table = checked(entry, Spread, "game")
        game = _laid_on_table(start(table.size), table)
    _ = game.finished  # slow on a huge board, and this is where the caller expects to wait
    return game


def standing_of(entry: Any) -> Standing | None:
    """None unless the game has begun and is not over."""
    if isinstance(entry, dict) and "layout" in entry:
        board = checked(entry, Placing, "game")
        done = 1 - board.layout.count(HOLE) / (places := board.size[0] * board.size[1])
        return Standing(places, done) if 0 < done < 1 else None
    table = checked(entry, Spread, "game")
    is_open = any(table.moved_in) and 0 <= table.joined < count_seams(table.size)
    return Standing(len(table.x), table.joined / count_seams(table.size)) if is_open else None


def _laid_on_table(game: Game, table: Spread) -> Game:
    ranges = {"holder": len(table.holders), "turns": 3, "moved_in": 2**32}
    lists = {name: np.array(getattr(table, name), np.intp) for name in (*ranges, "x", "y")}
    for name, values in lists.items():
        is_outside = name in ranges and ((values < 0) | (values > ranges[name])).any()
        if is_outside or len(values) != len(game.at):
            raise wrong_entry(name)
    holder, turns, moved_in, x, y = lists.values()
    if len(table.holders) > MOST_HOLDERS:
        raise wrong_entry("holders")
    if len(np.unique(np.column_stack([holder, x, y]), axis=0)) < len(x):
        raise wrong_entry("x")
    at = np.asarray(x + 1j * y, np.complex128) * GRAIN
    turns *= game.rotate  # a hint of 1.0.0 could turn a piece in a game with no turning
    game = replace(game, at=at, turns=turns, holder=holder, moved_in=moved_in)
    return replace(game, holder_names=table.holders, seconds=table.seconds, hints=table.hints)
