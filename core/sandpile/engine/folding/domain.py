"""A board as the engine sees it: perhaps folded along its mirrors, perhaps coarsened."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.sandpile.engine.folding.passes import Array
from core.sandpile.model.lattices import LATTICES, inner_neighbour_sum

OFF_BOARD = -1


@dataclass(frozen=True)
class Axis:
    """On a `folded` axis the second half mirrors the first, and is not stored.

    One that also `wraps` has its mirror through cell 0, where a torus has its sink.
    """

    length: int
    wraps: bool = False
    folded: bool = False

    @property
    def stored(self) -> int:
        return (self.length + self.wraps + 1) // 2 if self.folded else self.length

    @property
    def mirrored(self) -> slice:
        """The stored cells that stand for two."""
        return slice(int(self.wraps), self.wraps + self.length - self.stored)

    def locate(self, places: Array) -> Array:
        """The stored index of each place along the whole axis or past it, or OFF_BOARD."""
        if self.wraps:
            places = places % self.length
        if self.folded:
            places = np.minimum(places, self.length + self.wraps - 1 - places)
        return np.where((places >= 0) & (places < self.length), places, OFF_BOARD)

    @cached_property
    def with_rim(self) -> Array:
        """`locate` for the stored places and one more at each end."""
        return self.locate(np.arange(-1, self.stored + 1))

    @cached_property
    def unfolded(self) -> Array:
        """`locate` for every place on the axis."""
        return self.locate(np.arange(self.length))


@dataclass(frozen=True, eq=False)
class Domain:
    """The stored part of a grid. `diagonal` says that every array on it equals its transpose."""

    y: Axis
    x: Axis
    neighbours: int
    sinks: Array | None = None
    diagonal: bool = False

    @cached_property
    def shape(self) -> tuple[int, int]:
        return self.y.stored, self.x.stored

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def span(self) -> int:
        """The side that sets how far sand may have to travel before it is lost."""
        lengths = self.y.length, self.x.length
        return max(lengths) if self.y.wraps else min(lengths)

    def off_sinks(self, block: Array, rows: slice) -> Array:
        """`block`, which holds these rows, with zero on the sinks."""
        return block if self.sinks is None else block * ~self.sinks[rows]

    def laplacian(self, times: Array, rows: slice) -> Array:
        """What these rows lose when each cell topples `times` times, which is 0 on sinks."""
        lattice = LATTICES[self.neighbours]
        around = inner_neighbour_sum(self._with_rim(times, rows), lattice, rows.start)
        return self.off_sinks(self.neighbours * times[rows] - around, rows)

    def _with_rim(self, values: Array, rows: slice) -> Array:
        padded = np.empty((rows.stop - rows.start + 2, values.shape[1] + 2), values.dtype)
        padded[1:-1, 1:-1] = values[rows]
        for rim, row in ((0, self.y.with_rim[rows.start]), (-1, self.y.with_rim[rows.stop + 1])):
            padded[rim, 1:-1] = 0 if row == OFF_BOARD else values[row]
        for rim in (0, -1):
            column = self.x.with_rim[rim]
            padded[:, rim] = 0 if column == OFF_BOARD else padded[:, column + 1]
        return padded
