"""How pieces without a picture look: with knobs or as plain tiles, and in which colours."""

import colorsys
import math
import re
from collections.abc import Callable, Iterator
from itertools import count
from weakref import WeakKeyDictionary

from core.puzzle.model.outlines import Cell
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import Side

Colour = tuple[int, int, int]

BORDER_COLOUR: Colour = (141, 146, 155)

_CHOSEN = "f5cd5b 7fb2ee ef8a76 74cfb0 c49be8 f4f0e2 f2a3c7 b5d66a cf9f72 a9e3f2"
_NAME = re.compile(r"#(?:[0-9a-f]{3}){1,2}|[a-z]{3,20}")
_LEAST_DISTANCE = 45
_MOST_COLOURED = 1000
_LONGEST_BY_A_KNOB = 9  # characters

_known_colours: WeakKeyDictionary[PieceSet, dict[Side, Colour]] = WeakKeyDictionary()


def plain_cell(pieces: PieceSet, *, rotate: bool) -> Cell:
    """Edges are straight where knobs would give matches away, or leave no room for the texts."""
    is_wordy = len(str(pieces.longest_id or "")) > _LONGEST_BY_A_KNOB
    is_tiled = pieces.is_edge_matching or is_wordy or bool(side_colours(pieces))
    return Cell(turnable=rotate, tabs=0 if is_tiled else 1)


def side_colours(pieces: PieceSet) -> dict[Side, Colour]:
    """The colour that an ID names, or else one for each motif.

    Classic sets have none, unless every ID names one. Nor do worksheets, where they would tell.
    """
    if pieces not in _known_colours:
        _known_colours[pieces] = _chosen_colours(pieces)
    return _known_colours[pieces]


def _chosen_colours(pieces: PieceSet) -> dict[Side, Colour]:
    ids, joining = pieces.first_ids, pieces.joining
    if pieces.pairs or len(ids) > _MOST_COLOURED:
        return {}
    names = {side: _names(side, is_half=bool(pieces.halves)) for side in ids}
    own = _named(names, _css_colour)
    # The larger list is slow to load, and has words such as "sky", so it needs a reason.
    if len(own) < len(ids) and (own or pieces.repeated_ids):
        own = _named(names, _surveyed_colour) | own
    if not (pieces.repeated_ids or len(own) == len(ids)):
        return {}
    named = list(own.values())[:10]  # more would leave no colour that differs from them all
    spare = (c for c in _spare() if all(math.dist(c, other) > _LEAST_DISTANCE for other in named))
    for side in (side for side in ids if side not in own):
        twin = own.get(joining.key(side))
        mate = own.get(joining.mate(side))
        own[side] = twin or (mate and _paler(mate)) or next(spare)
    return own


def is_dark(colour: Colour) -> bool:
    """Whether text on it must be light."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 125


def _names(side: Side, *, is_half: bool) -> list[str]:
    """What in an ID may be the name of a colour: all of it, or any word of a half."""
    text = side.lower() if isinstance(side, str) else ""
    names = [re.sub("[ _-]", "", text), *(_NAME.findall(text) if is_half else ())]
    return [*filter(_NAME.fullmatch, names)]


def _named(
    names: dict[Side, list[str]], look_up: Callable[[str], str | None]
) -> dict[Side, Colour]:
    codes = {side: next(filter(None, map(look_up, own)), None) for side, own in names.items()}
    return {side: _rgb(code) for side, code in codes.items() if code}


def _css_colour(name: str) -> str | None:
    from PIL import ImageColor

    return name if name.startswith("#") or name in ImageColor.colormap else None


def _surveyed_colour(name: str) -> str | None:
    """Names such as rust and sand, from the xkcd colour survey."""
    from matplotlib.colors import XKCD_COLORS

    return str(XKCD_COLORS.get(f"xkcd:{name}", ""))


def _rgb(code: str) -> Colour:
    from PIL import ImageColor

    red, green, blue, *_ = ImageColor.getrgb(code)
    return red, green, blue


def _paler(colour: Colour) -> Colour:
    """For the other half of a motif."""
    red, green, blue = ((part + 255) // 2 for part in colour)
    return red, green, blue


def _spare() -> Iterator[Colour]:
    """Chosen colours first, then hues a golden angle apart. All of them carry dark text."""
    yield from ((own[0], own[1], own[2]) for own in map(bytes.fromhex, _CHOSEN.split()))
    for rank in count():
        shares = colorsys.hls_to_rgb(
            (0.93 + rank * 0.381966) % 1, (0.82, 0.66, 0.72)[rank % 3], 0.58
        )
        yield round(255 * shares[0]), round(255 * shares[1]), round(255 * shares[2])
