"""A side of a piece, and the label that is shown for it. What it joins is in `joining`.

A side is stored as its bare ID, so that a million pieces need no object each and a dict can find
a side's partner. `label` is the one way to a side's text.
"""

from collections.abc import Hashable
from enum import Enum

Side = Hashable
"""An ID, None for a border, or ABSENT."""

Sides = tuple[Side, Side, Side, Side]

TOP, RIGHT, BOTTOM, LEFT = range(4)
SIDE_NAMES = ("top", "right", "bottom", "left")
OPPOSITE = (BOTTOM, LEFT, TOP, RIGHT)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class _Absent(Enum):
    ABSENT = "absent"

    def __str__(self) -> str:
        return "?"


ABSENT = _Absent.ABSENT
"""A side that a piece lacks, or whose value is neither an ID nor a border."""

NOT_IDS = frozenset({None, ABSENT})
"""The sides that join nothing, not even their like."""


def label(side: Side, *, quote_text: bool = False) -> str:
    """What is written beside a side. Quotation marks show an empty ID, and spaces at its ends.

    `quote_text` is for a set that also has numbers as IDs, where 1 and "1" must look different.
    """
    if side is None:
        return ""
    text = str(side)
    quoted = not text or text != text.strip() or (quote_text and isinstance(side, str))
    return f'"{text}"' if quoted else text


def turned(sides: Sides, turns: int) -> Sides:
    """The sides after `turns` clockwise quarter turns: one turn brings the left side on top."""
    return sides[-turns % 4], sides[(1 - turns) % 4], sides[(2 - turns) % 4], sides[(3 - turns) % 4]
