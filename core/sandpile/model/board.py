"""A grid as a board: its size, lattice, wrapping and sinks."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile.model.any_board import AnyBoard, Mask, checked_board
from core.sandpile.model.checks import (
    Counts,
    checked_counts,
    checked_grains,
    checked_place,
    checked_size,
    frozen,
    whole_number,
)
from core.sandpile.model.digits import format_digits
from core.sandpile.model.lattices import LATTICES, SQUARE, Lattice, neighbour_sum
from core.sandpile.model.links import Links, grid_links

OUTLINES = ("rectangle", "disc", "diamond")

Sinks = Iterable[tuple[int, int]] | Mask


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Board(AnyBoard):
    """An immutable grid on which a cell topples at its number of `neighbours`.

    With 6 neighbours the cells are hexagons and odd rows lie half a cell to the right. A sink
    swallows every grain: the cells outside `outline` are sinks, and so are `sinks`, given as
    (x, y) pairs or as a boolean array [y, x]. `wrap` joins opposite edges into a torus, whose
    sink is the top-left cell unless the outline or `sinks` says otherwise.

    Boards are equal when sand behaves the same on them, however their sinks were given.

    >>> print(Sandpile.filled(grains=5, board=Board(3, 1, neighbours=6, sinks=[(0, 0)])))
    x55
    """

    width: int
    height: int
    lattice: Lattice
    wrap: bool
    outline: str
    _sinks: Mask | None

    height_type = np.uint8
    is_named = False

    def __init__(
        self,
        width: int,
        height: int,
        *,
        neighbours: int = 4,
        wrap: bool = False,
        outline: str = "rectangle",
        sinks: Sinks | None = None,
    ) -> None:
        width, height = checked_size(width, height)
        neighbours = whole_number(neighbours, "The number of neighbours")
        _check_options(height, neighbours, wrap, outline)
        fields = vars(self)  # since a frozen class refuses assignment
        fields.update(width=width, height=height, wrap=bool(wrap), outline=outline)
        fields["lattice"] = LATTICES[neighbours]
        fields["_sinks"] = _all_sinks(self, sinks)

    @property
    def neighbours(self) -> int:
        return self.lattice.degree

    @property
    def sinks(self) -> Mask | None:
        """Every sink as a read-only array [y, x], or None if sand leaves only over the edge."""
        return None if self._sinks is None else self._sinks.view()

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def threshold(self) -> int:
        return self.lattice.degree

    @cached_property
    def links(self) -> Links:
        return grid_links(self.width, self.height, self.lattice, self.wrap, self.sinks)

    @property
    def kind(self) -> str:
        return self.lattice.name

    @property
    def sink_mask(self) -> Mask | None:
        return self.sinks

    @property
    def is_plain(self) -> bool:
        return self.lattice == SQUARE and not self.wrap

    @property
    def is_line(self) -> bool:
        return self.height == 1 and self.is_plain and self._sinks is None

    def is_sink(self, cell: int) -> bool:
        return self._sinks is not None and bool(self._sinks.flat[cell])

    def number(self, address: Any) -> int:
        if not (isinstance(address, tuple) and len(address) == 2):
            raise SandsawError(f"A place is a pair (x, y), not {reprlib.repr(address)}.")
        x, y = checked_place(address[0], address[1], self.width, self.height)
        return y * self.width + x

    def address(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    place = address

    def checked_drop(self, x: Any, y: Any, grains: Any) -> tuple[int, int]:
        return self.number((x, y)), checked_grains(grains)

    def middle(self) -> int:
        x, y = self.width // 2, self.height // 2
        if self._sinks is not None and self._sinks[y, x]:
            across, down = (np.arange(self.width) - x) ** 2, (np.arange(self.height) - y) ** 2
            nearest = [np.where(row, 2**40, across).argmin() for row in self._sinks]
            is_all_sinks = self._sinks[range(self.height), nearest]
            gaps = np.where(is_all_sinks, 2**40, across[nearest] + down)
            x, y = int(nearest[gaps.argmin()]), int(gaps.argmin())
        return y * self.width + x

    def checked_heights(self, rows: object) -> Counts:
        if (counts := checked_counts(rows)).shape != self.shape:
            raise SandsawError(
                f"The pile is {counts.shape[1]}×{counts.shape[0]}, but the board is "
                f"{self.width}×{self.height}."
            )
        return counts

    def literal_of(self, heights: Counts) -> str:
        return format_digits(heights, self._sinks)

    @property
    def noun(self) -> str:
        return "cell"

    def cell_name(self, cell: int) -> str:
        return str(self.address(cell))

    @property
    def label(self) -> str:
        shape = f" {self.outline}" * (self.outline != "rectangle") + " torus" * self.wrap
        cells = self.kind if self.lattice.hexagonal else f"{self.neighbours} neighbours"
        return f"{self.width}×{self.height}{shape}" + f", {cells}" * (self.lattice != SQUARE)

    @property
    def description(self) -> str:
        shape = "torus" if self.wrap else self.outline
        phrase = f"{self.width}×{self.height} {shape} with {self.neighbours} neighbours"
        sinks = self.size - self.cell_count
        return f"{phrase} and {counted(sinks, 'sink')}" if sinks else phrase

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        options = {key: getattr(self, key) for key in ("neighbours", "wrap", "outline", "sinks")}
        return partial(Board, **options), (self.width, self.height)

    def __repr__(self) -> str:
        parts = [str(self.width), str(self.height)]
        if self.lattice != SQUARE:
            parts.append(f"neighbours={self.neighbours}")
        if self.wrap:
            parts.append("wrap=True")
        if self.outline != "rectangle":
            parts.append(f"outline={self.outline!r}")
        if (painted := painted_sinks(self)) is not None:
            count = np.count_nonzero(painted)
            few = count <= 20 and [(x, y) for y, x in np.argwhere(painted).tolist()]
            parts.append(f"sinks={few or f'<{count:,} cells>'}")
        return f"Board({', '.join(parts)})"

    @cached_property
    def _hash(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        sink_bytes = None if self._sinks is None else self._sinks.base
        return self.width, self.height, self.neighbours, self.wrap, sink_bytes


def chosen_board(width: int | None, height: int | None, board: AnyBoard | None) -> AnyBoard:
    """The board of a call that takes either a size or a board."""
    if board is None:
        if width is None or height is None:
            raise SandsawError("Give a width and a height, or a board.")
        return Board(width, height)
    if (height, width) not in ((None, None), checked_board(board).shape):
        raise SandsawError(f"The board is a {board.description}: leave out the size.")
    return board


def grid_of(board: AnyBoard) -> Board:
    """For code that has dealt with graphs, and knows only grids besides."""
    if not isinstance(board, Board):
        raise SandsawError(f"That needs a grid, and this is a {board.description}.")
    return board


def sink_links(board: Board) -> NDArray[np.uint8]:
    """How many grains leave the board when each cell topples; 0 on sinks."""
    live = board.live_cells.view(np.uint8)
    return np.asarray((board.threshold - neighbour_sum(live, board.lattice, board.wrap)) * live)


def painted_sinks(board: Board) -> Mask | None:
    """The `sinks=` that remakes the board: None if its outline and wrapping imply them all."""
    if board.sinks is None:
        return None
    outside = _outside(board)
    painted = board.sinks if outside is None else board.sinks & ~outside
    count = np.count_nonzero(painted)
    is_default = board.wrap and outside is None and count == 1 and painted[0, 0]
    return None if count == 0 or is_default else painted


def with_sinks(board: Board, places: Sinks, *, sink: bool) -> Board:
    """The board with `places` painted as sinks, or cleared. Clearing can reshape the outline."""
    stroke = _mask_of(places, board.width, board.height)
    before = np.zeros_like(stroke) if board.sinks is None else board.sinks
    outside = _outside(board)
    keeps_outline = sink or outside is None or not (stroke & outside).any()
    return Board(
        board.width,
        board.height,
        neighbours=board.neighbours,
        wrap=board.wrap,
        outline=board.outline if keeps_outline else "rectangle",
        sinks=before | stroke if sink else before & ~stroke,
    )


def _check_options(height: int, neighbours: int, wrap: object, outline: object) -> None:
    if neighbours not in LATTICES:
        raise SandsawError("A cell has 4, 6 or 8 neighbours.")
    if not isinstance(wrap, bool | np.bool_):
        raise SandsawError(f"wrap must be True or False, not {reprlib.repr(wrap)}.")
    if not isinstance(outline, str) or outline not in OUTLINES:
        raise SandsawError(
            f"The outline must be rectangle, disc or diamond, not {reprlib.repr(outline)}."
        )
    if wrap and height % LATTICES[neighbours].period:
        raise SandsawError(
            f"Hexagons wrap only on an even number of rows, and this board has {height}: "
            "the top and bottom rows would not interlock."
        )


def _all_sinks(board: Board, given: Sinks | None) -> Mask | None:
    sinks = _outside(board)
    if given is not None:
        painted = _mask_of(given, board.width, board.height)
        sinks = painted if sinks is None else painted | sinks
    elif board.wrap and sinks is None:
        sinks = _mask_of([(0, 0)], board.width, board.height)
    # Every grid is connected, so one sink or one open edge is within reach of all the sand.
    if sinks is None or not sinks.any():
        if board.wrap:
            raise SandsawError(
                "Sand cannot reach a sink: a wrapped board has no edge to fall off, so "
                "toppling would never end. Keep at least one sink."
            )
        return None
    if sinks.all():
        raise SandsawError("Every cell of this board is a sink, so it cannot hold any sand.")
    return frozen(sinks)


def _mask_of(sinks: Any, width: int, height: int) -> Mask:
    if isinstance(sinks, np.ndarray) and sinks.dtype == np.bool_:
        if sinks.shape != (height, width):
            raise SandsawError(
                f"The array of sinks has shape {sinks.shape}, but needs ({height}, {width})."
            )
        # This makes each byte 0 or 1, which equality relies on.
        return sinks.astype(np.uint8).view(np.bool_)
    try:
        places = [(x, y) for x, y in sinks]
    except (TypeError, ValueError):
        raise SandsawError(
            f"Sinks are (x, y) pairs or a boolean array, not {reprlib.repr(sinks)}."
        ) from None
    mask = np.zeros((height, width), np.bool_)
    for place in places:
        x, y = checked_place(*place, width, height)
        mask[y, x] = True
    return mask


def _outside(board: Board) -> Mask | None:
    """The cells whose centres lie outside the outline, which touches all four edges."""
    if board.outline == "rectangle":
        return None
    power = 2 if board.outline == "disc" else 1
    stagger = int(board.lattice.hexagonal and board.height > 1)
    # Distances from the centre, in units that keep them whole, so that no rounding decides.
    across, down = 2 * board.width + stagger, board.height
    dy = np.abs(2 * np.arange(board.height, dtype=np.int64) + 1 - down)
    room = (across * down) ** power - (dy * across) ** power
    outside = np.empty(board.shape, np.bool_)
    for parity in (0, 1):
        dx = np.abs(4 * np.arange(board.width, dtype=np.int64) + 2 + 2 * stagger * parity - across)
        outside[parity::2] = (dx * down) ** power > room[parity::2, None]
    return outside if outside.any() else None
