"""The entries of a .jigsaw file, which msgspec checks."""

import re
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.puzzle.model.pairs import MOST_PAIRS

_Entry = TypeVar("_Entry")

Size = tuple[Annotated[int, Meta(ge=1, le=MAX_PIECES)], Annotated[int, Meta(ge=1, le=MAX_PIECES)]]
Seconds = Annotated[float, Meta(ge=0, lt=2**31)]
Numbers = tuple[Annotated[int, Meta(ge=-(2**32), le=2**32)], ...]  # past the longest puzzle's end


class Version(Struct):
    version: Annotated[int, Meta(ge=1)]


class Board(Struct):
    """A picture has `places`; a cut and a game of version 1 have `layout`."""

    size: Size
    turns: Numbers
    places: Numbers = ()
    layout: Numbers = ()


class Table(Struct):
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


class Head(Version):
    name: str
    rotate: bool
    size: Size | None = None
    time_limit: Seconds | None = None
    rows: Annotated[tuple[Numbers, ...], Meta(min_length=1)] | None = None
    lines: list[int | None] | None = None
    halves: str = ""
    pairs: Annotated[tuple[tuple[str, str], ...], Meta(max_length=MOST_PAIRS)] = ()
    title: str = ""
    picture: Board | None = None
    cut_from: Board | None = None
    game: Any = None


def checked(value: object, kind: type[_Entry], entry: str) -> _Entry:
    try:
        return convert(value, kind)
    except ValidationError as error:
        inner = re.search(r"(?:\$\.|field `)(\w+)", str(error))
        raise wrong(inner[1] if inner else entry) from None


def wrong(entry: str) -> SandsawError:
    return SandsawError(f"Its entry “{entry}” is missing or wrong.")
