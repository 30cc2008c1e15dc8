"""A piece as the search sees it: four IDs, and what a quarter turn does to them."""

from collections.abc import Hashable

Sides = tuple[Hashable, Hashable, Hashable, Hashable]
"""Top, right, bottom, left. None is the border."""

TOP, RIGHT, BOTTOM, LEFT = range(4)


def turned(sides: Sides, turns: int) -> Sides:
    """The sides after `turns` clockwise quarter turns: one turn brings the left side on top."""
    return sides[-turns % 4], sides[(1 - turns) % 4], sides[(2 - turns) % 4], sides[(3 - turns) % 4]
