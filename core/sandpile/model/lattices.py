"""The kinds of regular grid: the shape of a cell, and where its neighbours lie."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Offsets = tuple[tuple[int, int], ...]


class Lattice(NamedTuple):
    """A cell is linked to cells that touch it: to its left and its right first."""

    name: str
    offsets: tuple[Offsets, Offsets]  # the (dx, dy) to each neighbour, on even and on odd rows
    hexagonal: bool = False  # if so, odd rows lie half a cell to the right

    @property
    def degree(self) -> int:
        return len(self.offsets[0])

    @property
    def period(self) -> int:
        """After how many rows the links repeat. Cutting rows off the top must respect it."""
        return 1 if self.offsets[0] == self.offsets[1] else 2


_SIDES: Offsets = ((-1, 0), (1, 0), (0, -1), (0, 1))
_LEFT: Offsets = ((-1, -1), (-1, 1))
_RIGHT: Offsets = ((1, -1), (1, 1))

SQUARE = Lattice("squares", (_SIDES, _SIDES))
HEXAGONAL = Lattice("hexagons", (_SIDES + _LEFT, _SIDES + _RIGHT), hexagonal=True)
MOORE = Lattice("squares and their corners", (_SIDES + _LEFT + _RIGHT, _SIDES + _LEFT + _RIGHT))

LATTICES = {lattice.degree: lattice for lattice in (SQUARE, HEXAGONAL, MOORE)}
"""By the number of neighbours, which is how users and saved files name them."""


def neighbour_sum(values: NDArray[Any], lattice: Lattice, wrap: bool, top: int = 0) -> NDArray[Any]:
    """For each cell of a block whose first row is `top`, the sum over its neighbours."""
    padded = np.zeros((values.shape[0] + 2, values.shape[1] + 2), values.dtype)
    padded[1:-1, 1:-1] = values
    if wrap:
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    return inner_neighbour_sum(padded, lattice, top)


def inner_neighbour_sum(padded: NDArray[Any], lattice: Lattice, top: int) -> NDArray[Any]:
    """`neighbour_sum` of a block that comes with a rim of the cells around it."""
    height, width = padded.shape[0] - 2, padded.shape[1] - 2
    total: NDArray[Any] = padded[1:-1, :-2] + padded[1:-1, 2:]
    for link in range(2, lattice.degree):
        ways = lattice.offsets[top % 2][link], lattice.offsets[1 - top % 2][link]
        period = 1 if ways[0] == ways[1] else 2
        for row, (dx, dy) in enumerate(ways[:period]):
            rows = total[row::period]
            rows += padded[1 + row + dy : 1 + height + dy : period, 1 + dx : 1 + width + dx]
    return total
