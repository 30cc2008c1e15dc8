"""The entries of a .jigsaw file, which msgspec checks."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from core.base.limits import MAX_PIECES
from core.puzzle.cards import MOST_PICTURES
from core.puzzle.model import LONGEST_TEXT, MOST_PAIRS

Size = tuple[Annotated[int, Meta(ge=1, le=MAX_PIECES)], Annotated[int, Meta(ge=1, le=MAX_PIECES)]]
Seconds = Annotated[float, Meta(ge=0, lt=2**31)]
Numbers = tuple[Annotated[int, Meta(ge=-(2**32), le=2**32)], ...]  # past the longest puzzle's end


class Placing(Struct):
    """A picture has `places`; a cut and a game of version 1 have `layout`."""

    size: Size
    turns: Numbers
    places: Numbers = ()
    layout: Numbers = ()


class Spread(Struct):
    """A game. Each list has a number for every piece."""

    size: Size
    seconds: Seconds
    hints: Annotated[int, Meta(ge=0)]
    holders: tuple[str, ...]
    holder: Numbers
    x: Numbers
    y: Numbers
    turns: Numbers
    moved_in: Numbers
    joined: int = -1


class Dealt(Struct):
    """The cards of a worksheet that has no square pieces, by place."""

    layout: Literal["triangles", "dominoes"]
    cards: tuple[tuple[Annotated[str, Meta(max_length=LONGEST_TEXT)], ...], ...]


class Head(Struct):
    version: Annotated[int, Meta(ge=1)]
    name: str
    rotate: bool
    size: Size | None = None
    time_limit: Seconds | None = None
    rows: Annotated[tuple[Numbers, ...], Meta(min_length=1)] | None = None
    lines: list[int | None] | None = None
    halves: str = ""
    pairs: Annotated[tuple[tuple[str, str], ...], Meta(max_length=MOST_PAIRS)] = ()
    title: str = ""
    dealt: Dealt | None = None
    pictures: Annotated[tuple[str, ...], Meta(max_length=MOST_PICTURES)] = ()
    picture: Placing | None = None
    cut_from: Placing | None = None
    game: Any = None
