"""A rectangle of a grid's cells."""

from typing import NamedTuple

from core.sandpile.model.checks import Counts


class Window(NamedTuple):
    """It indexes arrays [y, x] as it is."""

    rows: slice
    columns: slice

    @staticmethod
    def of(array: Counts) -> "Window":
        """The whole of it."""
        return Window(slice(0, array.shape[0]), slice(0, array.shape[1]))

    @staticmethod
    def around(ys: Counts, xs: Counts) -> "Window":
        """`ys` are sorted."""
        return Window(slice(int(ys[0]), int(ys[-1]) + 1), slice(int(xs.min()), int(xs.max()) + 1))

    @property
    def cells(self) -> int:
        return int((self.rows.stop - self.rows.start) * (self.columns.stop - self.columns.start))

    def joined(self, other: "Window") -> "Window":
        return Window(*map(_span, self, other)) if self.cells else other

    def aligned(self, period: int) -> "Window":
        """Starting on a row like the board's first, so that odd rows of hexagons stay odd."""
        return self._replace(rows=slice(self.rows.start // period * period, self.rows.stop))

    def grown(self, margin: int, shape: tuple[int, ...], wrap: bool) -> "Window":
        """With a margin, within `shape`. Over a wrapped edge it takes the whole of that axis."""

        def grow(side: slice, length: int) -> slice:
            start, stop = side.start - margin, side.stop + margin
            if wrap and (start < 0 or stop > length):
                return slice(0, length)
            return slice(max(start, 0), min(stop, length))

        return Window(*map(grow, self, shape))


def _span(one: slice, other: slice) -> slice:
    return slice(min(one.start, other.start), max(one.stop, other.stop))


NOWHERE = Window(slice(0, 0), slice(0, 0))
