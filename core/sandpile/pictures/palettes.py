"""The colours of cells, shared by the window and by exported pictures."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError

DEFAULT_PALETTE = "dune"

# A graph's shades: one for each height of each degree up to 8, then a ramp for higher degrees.
_MOST_EXACT, _RAMP = 8, 29
_RAMP_START = _MOST_EXACT * (_MOST_EXACT + 1) // 2
UNSTABLE_SHADE = _RAMP_START + _RAMP


class Palette(NamedTuple):
    """Colours as `#rrggbb`. Lightness rises or falls with height, so no eye needs the hue."""

    heights: Mapping[int, tuple[str, ...]]
    """`heights[board.threshold][grains]` is the colour of a stable cell."""
    sink: str
    unstable: str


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


def palette_named(name: str) -> Palette:
    if name not in palettes():
        raise SandsawError(f'There is no palette "{name}". Choose from {", ".join(palettes())}.')
    return palettes()[name]


def height_colours(palette: str, count: int) -> list[str]:
    """`count` colours from empty to full: the palette's own, or blends of its next longer list."""
    lists = palette_named(palette).heights
    known = lists[min((length for length in lists if length >= count), default=max(lists))]
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in known]).T
    stops = np.linspace(0, len(known) - 1, count)
    blends = np.array([np.interp(stops, range(len(known)), channel) for channel in channels])
    return [f"#{bytes(blend).hex()}" for blend in blends.T.round().astype(int).tolist()]


def vertex_colours(palette: str) -> list[str]:
    """The colour of each of `vertex_shades`, and last that of sinks."""
    counts = [*range(1, _MOST_EXACT + 1), _RAMP]
    stable = [colour for count in counts for colour in height_colours(palette, count)]
    return [*stable, palette_named(palette).unstable, palette_named(palette).sink]


def vertex_shades(heights: NDArray[np.integer], degrees: NDArray[np.integer]) -> NDArray[np.uint8]:
    """Positions in `vertex_colours`. A colour says how full a vertex is, whatever its degree."""
    shades = degrees * (degrees - 1) // 2 + heights
    if (high := degrees > _MOST_EXACT).any():
        # The two ends of the ramp are kept for empty and for full.
        fullness = heights[high] / (degrees[high] - 1)
        between = np.clip(np.rint(fullness * (_RAMP - 1)), fullness > 0, _RAMP - 1 - (fullness < 1))
        shades[high] = _RAMP_START + between
    return np.where(heights < degrees, shades, UNSTABLE_SHADE).astype(np.uint8)


def colours_used(degrees: NDArray[np.integer], palette: str) -> list[str]:
    """Those of `vertex_colours` that vertices of these degrees, and sinks, can take."""
    counts = {degree if degree <= _MOST_EXACT else _RAMP for degree in np.unique(degrees).tolist()}
    stable = [colour for count in sorted(counts) for colour in height_colours(palette, count)]
    return list(dict.fromkeys(stable + vertex_colours(palette)[UNSTABLE_SHADE:]))


def ink_on(colour: str) -> str:
    """A colour for text that can be read on `colour`."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#1b1b1f" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"
