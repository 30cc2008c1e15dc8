"""What every kind of board answers for: its cells, its links, its addresses and its description.

Inside Sandsaw a cell is a number, which is its position in flat arrays. An address is what a user
calls it: a pair (x, y), or the name of a vertex.
"""

import math
import reprlib
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Links

Mask = NDArray[np.bool_]


class AnyBoard(ABC):
    height_type: type[np.integer[Any]]
    """That of stable heights."""
    is_named: bool
    """Whether an address is a name, and not a pair (x, y). If so, arrays of heights are flat."""

    @property
    @abstractmethod
    def kind(self) -> str:
        """Its key in the table of fast paths."""

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """That of arrays of heights."""

    @property
    @abstractmethod
    def links(self) -> Links: ...

    @property
    @abstractmethod
    def threshold(self) -> Any:
        """How many links each cell has: one number for all, or an array in the board's shape."""

    @property
    def size(self) -> int:
        """The length of flat arrays. Sinks may lie among those cells, or be numbered past them."""
        return math.prod(self.shape)

    @property
    def sink_mask(self) -> Mask | None:
        """The sinks that lie among the cells, if there are any."""
        return None

    @property
    def live_cells(self) -> Mask:
        """The cells that can hold sand, in the board's shape."""
        return np.ones(self.shape, np.bool_) if self.sink_mask is None else ~self.sink_mask

    @property
    def cell_count(self) -> int:
        """How many cells can hold sand."""
        return self.size - (0 if self.sink_mask is None else int(np.count_nonzero(self.sink_mask)))

    @property
    def stranded(self) -> list[int]:
        """The cells that cannot reach a sink."""
        return []

    @property
    def problem(self) -> str:
        """Why sand cannot settle here, or nothing if it can."""
        return ""

    @property
    def is_plain(self) -> bool:
        """Whether rows of digits, with an x for each sink, say all about it."""
        return False

    @property
    @abstractmethod
    def is_line(self) -> bool:
        """Whether its cells lie in one row, in order, with a sink at either end."""

    @abstractmethod
    def is_sink(self, cell: int) -> bool: ...

    @abstractmethod
    def number(self, address: Any) -> int:
        """The cell at an address. One that the board lacks is refused."""

    @abstractmethod
    def address(self, cell: int) -> Any: ...

    @abstractmethod
    def place(self, cell: int) -> tuple[Any, Any]:
        """The x and the y by which `Sandpile.drop` and `Avalanche` know a cell."""

    @abstractmethod
    def checked_drop(self, x: Any, y: Any, grains: Any) -> tuple[int, int]:
        """The cell and the grains that the arguments of `Sandpile.drop` mean."""

    def same_cell(self, cell: int, other: "AnyBoard") -> int:
        """The number here of a cell of `other`. An edit to a graph numbers its vertices anew."""
        return cell if other is self else self.number(other.address(cell))

    @abstractmethod
    def middle(self) -> int:
        """The cell in the middle of its picture, or the nearest that is not a sink."""

    @abstractmethod
    def checked_heights(self, rows: object) -> Counts:
        """A user's count for each cell, as an array."""

    @abstractmethod
    def literal_of(self, heights: Counts) -> object:
        """Heights as a plain Python value that `Sandpile` takes."""

    @property
    @abstractmethod
    def noun(self) -> str:
        """What one of its cells is called."""

    @abstractmethod
    def cell_name(self, cell: int) -> str:
        """Its address, on one short line."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for a status bar, such as "5×5 disc" or "wheel:7, 7 vertices"."""

    @property
    @abstractmethod
    def description(self) -> str:
        """A phrase for messages, such as "5×5 disc with 8 neighbours and 4 sinks"."""

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds, if that is more than its heights take."""
        return 0


def checked_board(board: object) -> AnyBoard:
    """A board on which sand can settle."""
    if not isinstance(board, AnyBoard):
        raise SandsawError(f"The board must be a Board or a Graph, not {reprlib.repr(board)}.")
    if board.problem:
        raise SandsawError(board.problem)
    return board
