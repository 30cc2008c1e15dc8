"""What a pile lies on: its size, lattice, wrapping and sinks."""

import reprlib
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile.model.checks import checked_place, checked_size, frozen, whole_number
from core.sandpile.model.graph import Graph, describe_graph
from core.sandpile.model.lattices import LATTICES, SQUARE, Lattice, neighbour_sum
from core.sandpile.model.links import Links, grid_links

OUTLINES = ("rectangle", "disc", "diamond")

Mask = NDArray[np.bool_]
Sinks = Iterable[tuple[int, int]] | Mask


class Board:
    """An immutable grid on which a cell topples at its number of `neighbours`.

    With 6 neighbours the cells are hexagons and odd rows lie half a cell to the right. A sink
    swallows every grain: the cells outside `outline` are sinks, and so are `sinks`, given as
    (x, y) pairs or as a boolean array [y, x]. `wrap` joins opposite edges into a torus, whose
    sink is the top-left cell unless the outline or `sinks` says otherwise.

    Boards are equal when sand behaves the same on them, however their sinks were given.

    >>> print(Sandpile.filled(grains=5, board=Board(3, 1, neighbours=6, sinks=[(0, 0)])))
    x55
    """

    __slots__ = ("_hash", "_height", "_lattice", "_links", "_outline", "_sinks", "_width", "_wrap")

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
        self._width, self._height = checked_size(width, height)
        neighbours = whole_number(neighbours, "The number of neighbours")
        _check_options(self._height, neighbours, wrap, outline)
        self._lattice = LATTICES[neighbours]
        self._wrap = bool(wrap)
        self._outline = outline
        self._sinks = _all_sinks(self, sinks)
        self._hash: int | None = None
        self._links: Links | None = None

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def neighbours(self) -> int:
        return self._lattice.degree

    @property
    def wrap(self) -> bool:
        return self._wrap

    @property
    def outline(self) -> str:
        return self._outline

    @property
    def sinks(self) -> Mask | None:
        """Every sink as a read-only array [y, x], or None if sand leaves only over the edge."""
        return None if self._sinks is None else self._sinks.view()

    @property
    def shape(self) -> tuple[int, int]:
        """That of arrays [y, x] on the board."""
        return self._height, self._width

    @property
    def lattice(self) -> Lattice:
        return self._lattice

    @property
    def threshold(self) -> int:
        """The height at which a cell topples, which on a grid is the same for all."""
        return self._lattice.degree

    @property
    def links(self) -> Links:
        if self._links is None:
            self._links = grid_links(self.width, self.height, self.lattice, self.wrap, self.sinks)
        return self._links

    def is_sink(self, x: int, y: int) -> bool:
        return self._sinks is not None and bool(self._sinks[y, x])

    def address(self, x: int, y: int) -> tuple[Any, Any]:
        """The arguments by which `Sandpile.drop` knows this cell."""
        return x, y

    def number(self, place: Any) -> int:
        """The position of (x, y) in flat arrays."""
        if not (isinstance(place, tuple) and len(place) == 2):
            raise SandsawError(f"A place is a pair (x, y), not {reprlib.repr(place)}.")
        x, y = checked_place(place[0], place[1], self._width, self._height)
        return y * self._width + x

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._key())
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        options = {key: getattr(self, key) for key in ("neighbours", "wrap", "outline", "sinks")}
        return partial(Board, **options), (self._width, self._height)

    def __repr__(self) -> str:
        parts = [str(self._width), str(self._height)]
        if self._lattice != SQUARE:
            parts.append(f"neighbours={self.neighbours}")
        if self._wrap:
            parts.append("wrap=True")
        if self._outline != "rectangle":
            parts.append(f"outline={self._outline!r}")
        if (painted := painted_sinks(self)) is not None:
            count = np.count_nonzero(painted)
            few = count <= 20 and [(x, y) for y, x in np.argwhere(painted).tolist()]
            parts.append(f"sinks={few or f'<{count:,} cells>'}")
        return f"Board({', '.join(parts)})"

    def _key(self) -> tuple[object, ...]:
        sink_bytes = None if self._sinks is None else self._sinks.base
        return self._width, self._height, self.neighbours, self._wrap, sink_bytes


AnyBoard = Board | Graph


def checked_board(board: object) -> AnyBoard:
    if not isinstance(board, AnyBoard):
        raise SandsawError(f"The board must be a Board or a Graph, not {reprlib.repr(board)}.")
    return board


def chosen_board(width: int | None, height: int | None, board: AnyBoard | None) -> AnyBoard:
    """The board of a call that takes either a size or a board."""
    if board is None:
        if width is None or height is None:
            raise SandsawError("Give a width and a height, or a board.")
        return Board(width, height)
    if isinstance(checked_board(board), Graph) and (width, height) != (None, None):
        raise SandsawError("A graph has no width or height: leave out the size.")
    if (width, height) not in ((None, None), (board.width, board.height)):
        raise SandsawError(f"The board is {board.width}×{board.height}: leave out the size.")
    return board


def sink_mask(board: AnyBoard) -> Mask | None:
    """The sinks among the cells, if there are any. A graph's sinks are not cells."""
    return board.sinks if isinstance(board, Board) else None


def same_cells(
    cells: Sequence[tuple[int, int]], old: AnyBoard, new: AnyBoard
) -> list[tuple[int, int]]:
    """Where cells of `old` are on `new`. A graph's go by name, since an edit renumbers them."""
    if isinstance(old, Graph) and isinstance(new, Graph):
        return [(new.number(old.data.names[x]), 0) for x, _ in cells]
    if isinstance(old, Board) and isinstance(new, Board):
        return [checked_place(x, y, new.width, new.height) for x, y in cells]
    raise SandsawError("Another board has taken the place of that one.")


def live_cells(board: AnyBoard) -> Mask:
    """The cells that can hold sand, in the board's shape."""
    sinks = sink_mask(board)
    return np.ones(board.shape, np.bool_) if sinks is None else ~sinks


def cell_count(board: AnyBoard) -> int:
    """How many cells can hold sand."""
    sinks = sink_mask(board)
    return board.width * board.height - (0 if sinks is None else int(np.count_nonzero(sinks)))


def height_type(board: AnyBoard) -> type[np.integer[Any]]:
    """That of stable heights. A vertex's degree can pass any byte."""
    return np.uint8 if isinstance(board, Board) else np.int64


def sink_links(board: Board) -> NDArray[np.uint8]:
    """How many grains leave the board when each cell topples; 0 on sinks."""
    live = live_cells(board).view(np.uint8)
    return np.asarray((board.threshold - neighbour_sum(live, board.lattice, board.wrap)) * live)


def has_default_links(board: AnyBoard) -> bool:
    """Whether bare rows, which name no lattice and no wrapping, say all about the board."""
    return isinstance(board, Board) and board.lattice == SQUARE and not board.wrap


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


def describe(board: AnyBoard) -> str:
    """A phrase for messages, such as "5×5 disc with 8 neighbours and 4 sinks"."""
    if isinstance(board, Graph):
        return describe_graph(board)
    shape = "torus" if board.wrap else board.outline
    phrase = f"{board.width}×{board.height} {shape} with {board.neighbours} neighbours"
    if board.sinks is None:
        return phrase
    return f"{phrase} and {counted(int(np.count_nonzero(board.sinks)), 'sink')}"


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
