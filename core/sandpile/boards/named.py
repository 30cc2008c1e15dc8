"""The boards that a name and a size stand for."""

import math
import re
import reprlib
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from core.base.errors import SandsawError
from core.sandpile.boards import tilings
from core.sandpile.boards.data import GraphData
from core.sandpile.boards.families import (
    complete,
    cube,
    cycle,
    directed,
    hypercube,
    line,
    sierpinski,
    tree,
    wheel,
)


class NamedBoard(NamedTuple):
    title: str
    counts: str  # what the N of "name:N" counts
    least: int
    default: int
    most: int
    cells: Callable[[int], int]  # for a tiling, only roughly
    build: Callable[[int], GraphData]
    generators: Callable[[int], int] = lambda _: 0  # the fewest that its group can have, if known


def _tiling(title: str, pattern: tilings.Pattern, rim_sides: int) -> NamedBoard:
    share = rim_sides * math.tan(math.pi / rim_sides) / 4 if rim_sides else math.pi / 4
    build = partial(tilings.patch, pattern, rim_sides)
    return NamedBoard(title, "cells across", 1, 40, 1000, lambda n: math.ceil(share * n * n), build)


FAMILIES = {
    "complete": NamedBoard(
        "Complete graph", "vertices", 2, 6, 3000, lambda n: n - 1, complete, lambda n: n - 2
    ),
    "cycle": NamedBoard("Cycle", "vertices", 2, 9, 1_000_000, lambda n: n - 1, cycle),
    "wheel": NamedBoard("Wheel", "spokes", 2, 7, 1_000_000, lambda n: n, wheel),
    "line": NamedBoard("Line", "cells", 1, 9, 999_999, lambda n: n, line),
    "tree": NamedBoard("Tree", "levels", 1, 4, 19, lambda n: 3 * 2**n // 2 - 2, tree),
    "hypercube": NamedBoard(
        "Hypercube", "dimensions", 1, 4, 19, lambda n: 2**n - 1, hypercube, lambda n: 2**n // 2 - 1
    ),
    "sierpinski": NamedBoard(
        "Sierpiński gasket", "levels", 0, 3, 12, lambda n: 3 * (3**n + 1) // 2, sierpinski
    ),
    "directed": NamedBoard("Directed lattice", "rows", 1, 8, 1000, lambda n: n**2, directed),
    "cube": NamedBoard("Cube", "cells across", 1, 16, 100, lambda n: n**3, cube),
}
TILINGS = {
    "triangles": _tiling("Triangles", tilings.triangles, 6),
    "kagome": _tiling("Kagome", tilings.kagome, 6),
    "cairo": _tiling("Cairo", tilings.cairo, 4),
    "penrose": _tiling("Penrose", tilings.penrose, 10),
    "ammann-beenker": _tiling("Ammann–Beenker", tilings.ammann_beenker, 8),
    "voronoi": _tiling("Voronoi", tilings.voronoi, 0),
}
NAMED_BOARDS = FAMILIES | TILINGS


def named_data(text: str) -> GraphData:
    """`text` is such as "wheel:7"."""
    name, size = name_and_size(text)
    return NAMED_BOARDS[name].build(size)._replace(title=f"{name}:{size}")


def name_and_size(text: object) -> tuple[str, int]:
    """Check a text such as "wheel:7" without building the board."""
    if not isinstance(text, str):
        raise SandsawError(f'A board\'s name is text such as "wheel:7", not {reprlib.repr(text)}.')
    name, _, size = (part.strip() for part in text.lower().partition(":"))
    if name not in NAMED_BOARDS:
        close = get_close_matches(name[:40], NAMED_BOARDS, 1)
        advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(NAMED_BOARDS)}."
        raise SandsawError(f"There is no board {reprlib.repr(name)}. {advice}")
    board = NAMED_BOARDS[name]
    if not (re.fullmatch(r"[0-9]{1,18}", size) and board.least <= int(size) <= board.most):
        raise SandsawError(
            f"In {name}:N, N is the number of {board.counts}, from {board.least} to the limit of "
            f"{board.most:,}{f', not {reprlib.repr(size)}' if size else ''}. "
            f"Try {name}:{board.default}."
        )
    return name, int(size)
