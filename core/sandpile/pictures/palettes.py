"""The colours of cells, shared by the window and by exported pictures."""

import json
import re
import reprlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.drawing import channels
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.rule import Rule

DEFAULT_PALETTE = "dune"
CLEAR = "#ffffff00"
RAMP_STEPS = 192
LINE_COLOUR, TEXT_COLOUR = "#77727f", "#46424d"
DEBT_COLOUR = "#ffd9d4"

_RAMP_STOPS = ("#3b2f7a", "#2f6f9f", "#22a58c", "#8fd14f", "#fbe93a")
_NEVER_TOPPLED = "#e6e5e2"

# A graph's shades: one for each height of each degree up to 8, then a ramp for higher degrees.
_MOST_EXACT, _RAMP = 8, 29
_RAMP_START = _MOST_EXACT * (_MOST_EXACT + 1) // 2
UNSTABLE_SHADE = _RAMP_START + _RAMP
DEBT_SHADE = UNSTABLE_SHADE + 1

Shades = NDArray[np.uint8]
"""Positions in a list of colours."""


class Colouring(NamedTuple):
    """`shades` takes a whole graph's counts, or any rows of a grid's. The sinks' colour is last."""

    colours: list[str]
    shades: Callable[[Counts], Shades]
    unstable: int | None = None  # the shade of a cell that is about to topple
    used: list[str] | None = None  # if this board needs only some of the colours

    @property
    def sink(self) -> int:
        return len(self.colours) - 1


class Palette(NamedTuple):
    """Colours as `#rrggbb`, or `CLEAR`. In the named ones lightness follows the height."""

    heights: Mapping[int, tuple[str, ...]]
    """`heights[board.threshold][grains]` is the colour of a stable cell."""
    sink: str
    unstable: str
    given: int = 0  # how many colours a user listed


@cache
def palettes() -> Mapping[str, Palette]:
    """Every palette by name, the default first."""
    entries = json.loads(files("resources").joinpath("palettes.json").read_bytes())
    return {
        name: Palette(
            {int(count): tuple(colours.split()) for count, colours in entry["heights"].items()},
            entry["sink"],
            entry["unstable"],
        )
        for name, entry in entries.items()
    }


def palette_text(palette: object) -> str:
    """What a caller gave, as the text that `palette_named` reads: a list is joined by commas."""
    if isinstance(palette, str):
        return palette
    if not isinstance(palette, Sequence | np.ndarray):
        raise SandsawError(
            f"A palette is a name or a list of colours, not {reprlib.repr(palette)}."
        )
    return ",".join(map(_colour_text, palette))


@lru_cache(maxsize=64)
def palette_named(text: str) -> Palette:
    """A name, or colours from height 0 up; then any of 0=, 1=…, sink= and unstable= a colour."""
    if text in palettes():
        return palettes()[text]
    if not text:
        raise SandsawError("A palette needs a name or colours.")
    items = [item.strip().lower().rpartition("=") for item in re.split(r",(?![^(]*\))", text)]
    plain = [value for _, equals, value in items if not equals]
    keyed = {key.strip(): _colour(value.strip()) for key, equals, value in items if equals}
    if len(plain) > 1:
        own, base = [_colour(item) for item in plain], palettes()[DEFAULT_PALETTE]
    elif (name := plain[0] if plain else DEFAULT_PALETTE) in palettes():
        own, base = [], palettes()[name]
    else:
        advice = " Own colours need two or more, with commas between." * name.startswith("#")
        raise SandsawError(
            f'There is no palette "{name}". Choose from {", ".join(palettes())}.{advice}'
        )
    if unknown := keyed.keys() - {"sink", "unstable", *map(str, range(_MOST_EXACT))}:
        raise SandsawError(
            f'A colour is for a height from 0 to 7, sink or unstable, not "{min(unknown)}".'
        )
    heights = {}
    for count in (*range(1, _MOST_EXACT + 1), _RAMP):
        colours = own[:count] if count <= len(own) else _spread(own or _longer(base, count), count)
        heights[count] = tuple(keyed.get(str(height), each) for height, each in enumerate(colours))
    return Palette(
        heights, keyed.get("sink", base.sink), keyed.get("unstable", base.unstable), len(own)
    )


def palette_notices(palette: str, board: AnyBoard) -> tuple[str, ...]:
    given, needed = palette_named(palette).given, int(np.max(board.threshold))
    if 0 < given < needed:
        return (f"The palette has {given} colours for {needed:,} heights, so they were blended.",)
    return ()


def height_colours(palette: str, count: int) -> list[str]:
    """`count` colours from empty to full: the palette's own, or blends of its next longer list."""
    return _spread(_longer(palette_named(palette), count), count)


def paint_of(colour: str) -> str:
    """As the display list has it."""
    return colour * (colour != CLEAR)


def grid_colouring(board: AnyBoard, rule: Rule, palette: str, levels: int) -> Colouring:
    chosen = palette_named(palette)

    def shades(counts: Counts) -> Shades:
        found = np.minimum(rule.shades(counts, board), levels).astype(np.uint8)
        return found if counts.dtype.kind == "u" else np.where(counts < 0, levels + 1, found)

    return Colouring(
        [*chosen.heights[levels], chosen.unstable, DEBT_COLOUR, chosen.sink], shades, levels
    )


def graph_colouring(board: AnyBoard, rule: Rule, palette: str) -> Colouring:
    colours, degrees = vertex_colours(palette), np.unique(rule.levels(board)).tolist()
    counts = sorted({degree if degree <= _MOST_EXACT else _RAMP for degree in degrees})
    used = [colour for count in counts for colour in height_colours(palette, count)]
    used = list(dict.fromkeys(used + colours[UNSTABLE_SHADE:]))
    return Colouring(
        colours,
        lambda sand: vertex_shades(sand, shown_degrees(board, rule, sand)),
        UNSTABLE_SHADE,
        used,
    )


def odometer_colouring(most: int, sink: str | None) -> Colouring:
    """With no colour for them, sinks look like the other cells that did not topple."""
    return Colouring(
        [_NEVER_TOPPLED, *ramp_colours(), sink or _NEVER_TOPPLED],
        lambda counts: np.where(counts > 0, ramp_steps(counts, most) + 1, 0).astype(np.uint8),
    )


def ramp_colours() -> list[str]:
    """Those of an odometer, from one toppling to the most."""
    return _spread(_RAMP_STOPS, RAMP_STEPS)


def ramp_steps(counts: NDArray[np.integer], most: int) -> NDArray[np.uint8]:
    """Positions in `ramp_colours`."""
    return (np.maximum(counts - 1.0, 0) * ((RAMP_STEPS - 1) / max(most - 1, 1))).astype(np.uint8)


def vertex_colours(palette: str) -> list[str]:
    """The colour of each of `vertex_shades`, and last that of sinks."""
    counts = [*range(1, _MOST_EXACT + 1), _RAMP]
    stable = [colour for count in counts for colour in height_colours(palette, count)]
    return [*stable, palette_named(palette).unstable, DEBT_COLOUR, palette_named(palette).sink]


def vertex_shades(heights: NDArray[np.integer], degrees: NDArray[np.integer]) -> NDArray[np.uint8]:
    """Positions in `vertex_colours`. A colour says how full a vertex is, whatever its degree."""
    shades = degrees * (degrees - 1) // 2 + heights
    if (high := degrees > _MOST_EXACT).any():
        # The two ends of the ramp are kept for empty and for full.
        fullness = heights[high] / (degrees[high] - 1)
        between = np.clip(np.rint(fullness * (_RAMP - 1)), fullness > 0, _RAMP - 1 - (fullness < 1))
        shades[high] = _RAMP_START + between
    shades = np.where(heights < degrees, shades, UNSTABLE_SHADE).astype(np.uint8)
    shades[heights < 0] = DEBT_SHADE
    return shades


def shown_degrees(board: AnyBoard, rule: Rule, heights: Counts) -> Counts:
    """The thresholds to colour by. Where sand cannot settle yet, nothing looks about to topple."""
    levels = np.broadcast_to(rule.levels(board), heights.shape)
    return np.asarray(np.maximum(levels, np.maximum(heights + 1, 2))) if board.problem else levels


def ink_on(colour: str) -> str:
    """A colour for text that can be read on `colour`."""
    red, green, blue = bytes.fromhex(colour[1:7])
    return "#1b1b1f" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"


def _longer(palette: Palette, count: int) -> Sequence[str]:
    lists = palette.heights
    return lists[min((length for length in lists if length >= count), default=max(lists))]


def _spread(known: Sequence[str], count: int) -> list[str]:
    """`count` even blends from the first to the last. A clear ground stays that of height 0."""
    if count == len(known):
        return list(known)
    if known[0] == CLEAR and count > 1 and len(known) > 1:
        return [CLEAR, *_spread(known[1:], count - 1)]
    stops = np.linspace(0, len(known) - 1, count)
    blends = [np.interp(stops, range(len(known)), each) for each in channels(known).T[:3]]
    return [f"#{bytes(blend).hex()}" for blend in np.transpose(blends).round().astype(int).tolist()]


def _colour(text: str) -> str:
    from PIL import ImageColor

    if text in ("clear", "transparent", "none"):
        return CLEAR
    try:
        *colour, alpha = ImageColor.getcolor(re.sub("^(?=[0-9a-f]{6}$)", "#", text), "RGBA")  # type: ignore[misc]
        name = f"#{bytes(colour).hex()}"
    except ValueError:
        raise SandsawError(
            f"{reprlib.repr(text)} is not a colour such as #ff8800, navy or clear."
        ) from None
    if 0 < alpha < 255:
        raise SandsawError(f"{text} is partly clear. A colour is either solid or clear.")
    return name if alpha else CLEAR


def _colour_text(colour: Any) -> str:
    """Numbers are red, green, blue and perhaps alpha: whole ones to 255, or fractions to 1."""
    if colour is None or isinstance(colour, str):
        return colour or "clear"
    try:
        values = np.array(colour)
        numbers = np.rint(values * 255) if values.dtype.kind == "f" else values
        if values.shape in ((3,), (4,)):
            return f"#{bytes(numbers.astype(int).tolist()).hex()}"
    except (TypeError, ValueError):
        pass
    raise SandsawError(f"{reprlib.repr(colour)} is not a colour such as (255, 136, 0) or 'navy'.")
