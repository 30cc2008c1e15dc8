"""The sandpile as an immutable value."""

import numbers
import reprlib
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.algebra import recurrence
from core.sandpile.avalanche import Avalanche, cell_and_grains, dropped, trace, with_vertex
from core.sandpile.heap import Heap
from core.sandpile.model.board import (
    AnyBoard,
    Board,
    checked_board,
    chosen_board,
    describe,
    has_default_links,
    height_type,
    live_cells,
)
from core.sandpile.model.checks import Counts, checked_grains, frozen, whole_number
from core.sandpile.model.digits import format_digits, parse_digits
from core.sandpile.model.graph import Graph

_LONGEST_REPR_CELLS = 400


class Sandpile:
    """A settled pile: immutable, and compared and hashed by its heights and its board.

    `rows` is text of digit rows (`x` for a sink), or rows or an array of any counts, and is
    toppled at once. With no rows the pile is empty, and 3×3 unless `board` says otherwise.
    On a graph it is {vertex: grains}, or a count for each of `board.vertices`.

    >>> print(Sandpile([[1, 3, 0], [1, 2, 1], [3, 2, 2]]).drop(1, 0))
    201
    131
    322
    """

    __slots__ = ("_board", "_heights", "_wide")
    __array_priority__ = 100  # so that a NumPy integer times a pile is a pile

    _board: AnyBoard
    _heights: Counts
    _wide: NDArray[np.int64]  # set once `heights` is asked for

    def __init__(
        self,
        rows: object = None,
        *,
        board: AnyBoard | None = None,
        progress: Progress = no_progress,
    ) -> None:
        if rows is None:
            board = Board(3, 3) if board is None else checked_board(board)
            rows = np.zeros(board.shape, np.uint8)
        heap = heap_of(rows, board)
        self._board, heights = heap.board, heap.raw_heights
        if not heap.is_stable:
            heights = frozen(_settled(heights, heap.board, progress))
        self._heights = heights.view(height_type(heap.board))

    @staticmethod
    def filled(
        width: int | None = None,
        height: int | None = None,
        grains: int = 0,
        *,
        board: AnyBoard | None = None,
        progress: Progress = no_progress,
    ) -> "Sandpile":
        """`grains` on every cell, toppled. Give a width and a height, or a `board`.

        >>> print(Sandpile.filled(3, 1, 4))
        121
        """
        heap = filled_heap(chosen_board(width, height, board), grains)
        return Sandpile(heap, progress=progress)

    @staticmethod
    def identity(
        width: int | None = None,
        height: int | None = None,
        *,
        board: AnyBoard | None = None,
        progress: Progress = no_progress,
    ) -> "Sandpile":
        """The recurrent pile whose addition changes no recurrent pile.

        >>> print(Sandpile.identity(3, 3))
        212
        101
        212
        """
        board = chosen_board(width, height, board)
        return _recurrent_form(np.zeros(board.shape, np.uint8), board, progress)

    @staticmethod
    def random(
        width: int | None = None,
        height: int | None = None,
        *,
        board: AnyBoard | None = None,
        seed: int | None = None,
        recurrent: bool = False,
        progress: Progress = no_progress,
    ) -> "Sandpile":
        """Any stable pile, or any `recurrent` one, each as likely as the next.

        >>> Sandpile.random(8, 8, seed=1, recurrent=True).is_recurrent()
        True
        """
        from core.sandpile.algebra import sampling

        board, bits = chosen_board(width, height, board), sampling.random_bits(seed)
        draw = sampling.recurrent_heights if recurrent else sampling.stable_heights
        return settled_pile(draw(board, bits, progress), board)

    @staticmethod
    def single_source(
        grains: int, *, background: int = 0, neighbours: int = 4, progress: Progress = no_progress
    ) -> "Sandpile":
        """`grains` toppled from one cell of the endless plane, cropped to the cells they reach.

        Every cell starts with `background` grains, which can be up to half its `neighbours`.

        >>> print(Sandpile.single_source(2, background=2))
        232
        303
        232
        """
        from core.sandpile.engine.sources import Source

        heights = Source(grains, background, neighbours).checked().settled(progress)
        return settled_pile(heights, Board(*heights.shape[::-1], neighbours=neighbours))

    @property
    def heights(self) -> NDArray[np.int64]:
        """Read-only grain counts [y, x], 0 on sinks. A graph has one for each of its `vertices`."""
        if not hasattr(self, "_wide"):
            self._wide = frozen(self._heights.astype(np.int64))
        return self._wide.view()

    @property
    def raw_heights(self) -> Counts:
        """Internal: the heights as they are stored, which on a grid is in bytes."""
        return self._heights.view()

    @property
    def board(self) -> AnyBoard:
        return self._board

    @property
    def width(self) -> int:
        return self._board.width

    @property
    def height(self) -> int:
        return self._board.height

    @property
    def grains(self) -> int:
        """How many grains lie on the board."""
        return int(self._heights.sum(dtype=np.uint32 if self._heights.itemsize == 1 else None))

    def drop(
        self, x: Any, y: Any = None, grains: int = 1, *, progress: Progress = no_progress
    ) -> "Sandpile":
        """The pile after `grains` land on column `x` of row `y`. A sink swallows them.

        On a graph this is `drop(vertex, grains)`.

        >>> print(Sandpile("030").drop(1, 0))
        101
        """
        drop = dropped(self._heights, self._board, *cell_and_grains(self._board, x, y, grains))
        if not drop.unstable:
            return settled_pile(drop.heights, self._board)
        return settled_pile(
            _settled(drop.heights, self._board, progress, drop.unstable), self._board
        )

    def avalanche(
        self, x: Any, y: Any = None, grains: int = 1, *, progress: Progress = no_progress
    ) -> Avalanche:
        """The figures of what `drop` would set off, counted step by step.

        >>> Sandpile("33").avalanche(0, 0)
        Avalanche(x=0, y=0, topplings=2, area=2, duration=2, lost=6)
        """
        drop = cell_and_grains(self._board, x, y, grains)
        return with_vertex(trace(self._heights, self._board, *drop, progress)[0], self._board)

    def add(self, other: "Sandpile", *, progress: Progress = no_progress) -> "Sandpile":
        """The two piles added cell to cell and toppled.

        >>> print(Sandpile("12").add(Sandpile("12")))
        30
        """
        return Sandpile(heap_of_sum(self, checked_pile(other)), progress=progress)

    def times(self, count: int, *, progress: Progress = no_progress) -> "Sandpile":
        """`count` copies added up, by doubling. This is `pile * count`.

        >>> print(Sandpile("10").times(5))
        11
        """
        bits = f"{whole_number(count, 'The multiplier'):b}"
        total = Sandpile(board=self._board)
        for done, bit in enumerate(bits):
            stage = part_of(progress, done / len(bits), (done + 1) / len(bits))
            stage(0)
            heights = 2 * total._heights + int(bit) * self._heights
            total = Sandpile(heights, board=self._board, progress=stage)
        return total

    def on(self, board: AnyBoard, *, progress: Progress = no_progress) -> "Sandpile":
        """The sand moved to another board, and toppled there.

        Grids meet at their top left, and a graph's sand goes by the names of its vertices.

        >>> print(Sandpile("12").on(Board(3, 1)))
        120
        """
        return Sandpile(heap_on(self, board), progress=progress)

    def is_recurrent(self, *, progress: Progress = no_progress) -> bool:
        """Whether adding grains can lead to this pile from every pile, by Dhar's burning test.

        >>> Sandpile("33").is_recurrent(), Sandpile("00").is_recurrent()
        (True, False)
        """
        return recurrence.is_recurrent(self._heights, self._board, progress)

    def to_recurrent(self, *, progress: Progress = no_progress) -> "Sandpile":
        """The one recurrent pile that has the same effect when added to a recurrent pile.

        >>> Sandpile().to_recurrent() == Sandpile.identity(3, 3)
        True
        """
        return _recurrent_form(self._heights.astype(np.int64), self._board, progress)

    def inverse(self, *, progress: Progress = no_progress) -> "Sandpile":
        """The recurrent pile that, added to this recurrent one, gives the identity.

        >>> print(Sandpile("1").inverse())
        3
        """
        recurrence.require(self._heights, self._board, "inverse", part_of(progress, 0, 0.1))
        debts = np.negative(self._heights, dtype=np.int64)
        return _recurrent_form(debts, self._board, part_of(progress, 0.1, 1))

    def order(self, *, progress: Progress = no_progress) -> int:
        """The fewest copies of this recurrent pile that add up to the identity.

        >>> Sandpile.filled(3, 3, 2).order()
        8
        """
        from core.sandpile.algebra.group import order

        return order(self._heights, self._board, progress)

    def to_dict(self) -> dict[Any, int]:
        """{vertex: grains}, or on a grid {(x, y): grains}, without the sinks.

        >>> Sandpile("2x").to_dict()
        {(0, 0): 2}
        """
        if isinstance(self._board, Graph):
            return dict(zip(self._board.vertices, self._heights.tolist(), strict=True))
        ys, xs = np.nonzero(live_cells(self._board))
        places = zip(xs.tolist(), ys.tolist(), strict=True)
        return dict(zip(places, self._heights[ys, xs].tolist(), strict=True))

    def to_string(self) -> str:
        """Digit rows, with `x` for a sink and no newline at the end. On a graph, its dictionary.

        >>> Sandpile("2x").to_string()
        '2x'
        """
        if isinstance(self._board, Graph):
            return repr(self.to_dict())
        return format_digits(self._heights, self._board.sinks)

    def __str__(self) -> str:
        return self.to_string()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Counts:
        if copy or dtype not in (None, np.int64):
            return self._heights.astype(np.int64 if dtype is None else dtype)
        return self.heights

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from core.sandpile.pictures.pixels import notebook_png

        return notebook_png(self._heights, self._board)

    def __repr__(self) -> str:
        if self._heights.size > _LONGEST_REPR_CELLS:
            return f"<Sandpile of {self.grains:,} grains on {self._board!r}>"
        board = "" if has_default_links(self._board) else f", board={self._board!r}"
        rows = self.to_dict() if isinstance(self._board, Graph) else self.to_string()
        return f"Sandpile({rows!r}{board})"

    def __add__(self, other: "Sandpile") -> "Sandpile":
        return self.add(other) if isinstance(other, Sandpile) else NotImplemented

    def __radd__(self, other: int) -> "Sandpile":
        """Lets `sum` start from 0."""
        return self if type(other) is int and other == 0 else NotImplemented

    def __mul__(self, count: int) -> "Sandpile":
        return self.times(count) if isinstance(count, numbers.Number) else NotImplemented

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sandpile):
            return NotImplemented
        return self._board == other._board and _bytes_of(self) == _bytes_of(other)

    def __hash__(self) -> int:
        return hash((self._board, _bytes_of(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sandpile, board=self._board), (self._heights,)


def settled_pile(heights: Counts, board: AnyBoard) -> Sandpile:
    """The pile of heights that are known to be stable and 0 on sinks; nothing is checked."""
    pile = object.__new__(Sandpile)
    pile._board, pile._heights = board, frozen(heights.astype(height_type(board), copy=False))
    return pile


def checked_pile(pile: object) -> Sandpile:
    if not isinstance(pile, Sandpile):
        raise SandsawError(f"The pile must be a Sandpile, not {reprlib.repr(pile)}.")
    return pile


def heap_of(rows: object, board: AnyBoard | None) -> Heap:
    """Whatever `Sandpile` takes, another pile included, before toppling."""
    if isinstance(rows, Heap) and board in (None, rows.board):
        return rows
    if isinstance(rows, Sandpile | Heap):
        return Heap(rows.raw_heights, rows.board if board is None else board)
    if not isinstance(rows, str) or isinstance(board, Graph):
        return Heap(rows, board)
    heights, sinks = parse_digits(rows)
    if board is None:
        return Heap(heights, Board(heights.shape[1], heights.shape[0], sinks=sinks))
    heap = Heap(heights, board)
    if sinks is not None and (strays := sinks & live_cells(board)).any():
        y, x = np.argwhere(strays)[0]
        raise SandsawError(f"The rows have a sink at ({x}, {y}), but the board has none there.")
    return heap


def filled_heap(board: AnyBoard, grains: int) -> Heap:
    grains = checked_grains(grains)
    return Heap(np.broadcast_to(np.min_scalar_type(grains).type(grains), board.shape), board)


def heap_of_sum(first: Sandpile | Heap, second: Sandpile | Heap) -> Heap:
    """The two added cell to cell, before toppling."""
    one, other = first.board, second.board
    are_grids = isinstance(one, Board) and isinstance(other, Board)
    if are_grids and one.shape != other.shape:
        raise SandsawError(
            f"Only piles of the same size can be added, and these are {one.width}×{one.height} "
            f"and {other.width}×{other.height}."
        )
    if one != other:
        difference = f"one is on a {describe(one)}, the other on a {describe(other)}"
        if describe(one) == describe(other):
            difference = "their sinks are in different places" if are_grids else "the graphs differ"
        raise SandsawError(f"Only piles on the same board can be added, but {difference}.")
    kind = np.min_scalar_type(int(first.raw_heights.max()) + int(second.raw_heights.max()))
    return Heap(np.add(first.raw_heights, second.raw_heights, dtype=kind, casting="unsafe"), one)


def heap_on(pile: Sandpile | Heap, board: AnyBoard) -> Heap:
    """The pile's sand on another board, before toppling. What does not fit is gone."""
    old = pile.board
    heights = np.zeros(checked_board(board).shape, height_type(old))
    if graph := next((each for each in (board, old) if isinstance(each, Graph)), None):
        for vertex in graph.vertices:
            with suppress(SandsawError, IndexError):  # the other board lacks it, or it is a sink
                heights.flat[board.number(vertex)] = pile.raw_heights.flat[old.number(vertex)]
        return Heap(heights, board)
    heights[: old.height, : old.width] = pile.raw_heights[: board.height, : board.width]
    return Heap(heights, board)


def _settled(
    heights: Counts, board: AnyBoard, progress: Progress, unstable: list[int] | None = None
) -> Counts:
    from core.sandpile.engine.settling import settle

    return settle(heights, board, unstable=unstable, progress=progress).heights


def _recurrent_form(heights: Counts, board: AnyBoard, progress: Progress) -> Sandpile:
    from core.sandpile.engine.settling import recurrent_form

    return settled_pile(recurrent_form(heights, board, progress=progress), board)


def _bytes_of(pile: Sandpile) -> object:
    """The `bytes` under the heights, which compares quickly and remembers its hash."""
    memory: object = pile._heights
    while isinstance(memory, np.ndarray):
        memory = memory.base
    return memory
