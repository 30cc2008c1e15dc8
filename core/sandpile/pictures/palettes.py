"""The colours of cells, shared by the window and by exported pictures."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from core.base.errors import SandsawError

DEFAULT_PALETTE = "dune"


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
