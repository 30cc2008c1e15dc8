"""The sandpile as an immutable value."""

import io
import numbers
import reprlib
from functools import partial
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile import algebra, engine, pictures
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.board import Board, chosen_board
from core.sandpile.model.checks import Counts, frozen, whole_number
from core.sandpile.piles.avalanche import Avalanche, dropped
from core.sandpile.piles.combining import filled_sand, moved_to, sum_of, with_drop
from core.sandpile.piles.sand import NO_CHANCE, Sand, sand_of

_NOTEBOOK_SIDE, _NOTEBOOK_CELL = 480, 32  # pixels
_LONGEST_REPR_CELLS = 400


class Sandpile(Sand):
    """A settled pile: immutable, and compared and hashed by its heights and its board.

    `rows` is text of digit rows (`x` for a sink), or rows or an array of any counts, and is
    toppled at once. With no rows the pile is empty, and 3×3 unless `board` says otherwise.
    On a graph it is {vertex: grains}, or a count for each of `board.vertices`.

    >>> print(Sandpile([[1, 3, 0], [1, 2, 1], [3, 2, 2]]).drop(1, 0))
    201
    131
    322
    """

    __slots__ = ()
    __array_priority__ = 100  # so that a NumPy integer times a pile is a pile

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
        sand = sand_of(rows, board)
        if not sand.rule.has_group:
            raise SandsawError(
                f"That needs the ordinary rule, and this pile follows {sand.rule.title}."
            )
        heights = sand.raw_heights
        if not sand.is_stable:
            heights = frozen(engine.settle(heights, sand.board, progress=progress).heights)
        self._take(heights.view(sand.board.height_type), sand.board)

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
        sand = filled_sand(chosen_board(width, height, board), grains)
        return Sandpile(sand, progress=progress)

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
        board, bits = chosen_board(width, height, board), algebra.random_bits(seed)
        draw = algebra.recurrent_heights if recurrent else algebra.stable_heights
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
        heights = engine.Source(grains, background, neighbours).checked().settled(progress).heights
        return settled_pile(heights, Board(*heights.shape[::-1], neighbours=neighbours))

    @property
    def width(self) -> int:
        return self._board.shape[-1]

    @property
    def height(self) -> int:
        return self._board.size // self.width

    @property
    def is_stable(self) -> bool:
        return True

    def drop(
        self, x: Any, y: Any = None, grains: int = 1, *, progress: Progress = no_progress
    ) -> "Sandpile":
        """The pile after `grains` land on column `x` of row `y`. A sink swallows them.

        On a graph this is `drop(vertex, grains)`.

        >>> print(Sandpile("030").drop(1, 0))
        101
        """
        return _after_drop(self, *self._board.checked_drop(x, y, grains), progress)

    def avalanche(
        self, x: Any, y: Any = None, grains: int = 1, *, progress: Progress = no_progress
    ) -> Avalanche:
        """The figures of what `drop` would set off, counted step by step.

        >>> Sandpile("33").avalanche(0, 0)
        Avalanche(x=0, y=0, topplings=2, area=2, duration=2, lost=6)
        """
        cell, grains = self._board.checked_drop(x, y, grains)
        drop = dropped(self._heights, self._board, cell, grains)
        run = engine.run_steps(drop.heights, self._board, drop.unstable, engine.Limits(), progress)
        figures = run.topplings, run.area, run.steps, run.lost + drop.lost
        return Avalanche(*self._board.place(cell), *figures)

    def add(self, other: "Sandpile", *, progress: Progress = no_progress) -> "Sandpile":
        """The two piles added cell to cell and toppled.

        >>> print(Sandpile("12").add(Sandpile("12")))
        30
        """
        return Sandpile(sum_of(self, checked_pile(other)), progress=progress)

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
        return Sandpile(moved_to(self, board), progress=progress)

    def is_recurrent(self, *, progress: Progress = no_progress) -> bool:
        """Whether adding grains can lead to this pile from every pile, by Dhar's burning test.

        >>> Sandpile("33").is_recurrent(), Sandpile("00").is_recurrent()
        (True, False)
        """
        return algebra.is_recurrent(self._heights, self._board, progress)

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
        algebra.require(self._heights, self._board, "inverse", part_of(progress, 0, 0.1))
        debts = np.negative(self._heights, dtype=np.int64)
        return _recurrent_form(debts, self._board, part_of(progress, 0.1, 1))

    def order(self, *, progress: Progress = no_progress) -> int:
        """The fewest copies of this recurrent pile that add up to the identity.

        >>> Sandpile.filled(3, 3, 2).order()
        8
        """
        return algebra.order(self._heights, self._board, progress)

    def to_dict(self) -> dict[Any, int]:
        """{vertex: grains}, or on a grid {(x, y): grains}, without the sinks.

        >>> Sandpile("2x").to_dict()
        {(0, 0): 2}
        """
        cells = np.flatnonzero(self._board.live_cells)
        addresses = map(self._board.address, cells.tolist())
        return dict(zip(addresses, self._heights.flat[cells].tolist(), strict=True))

    def to_string(self) -> str:
        """Digit rows, with `x` for a sink and no newline at the end. On a graph, its dictionary.

        >>> Sandpile("2x").to_string()
        '2x'
        """
        return str(self._board.literal_of(self._heights))

    def __str__(self) -> str:
        return self.to_string()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Counts:
        if copy or dtype not in (None, np.int64):
            return self._heights.astype(np.int64 if dtype is None else dtype)
        return self.heights

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        picture = pictures.picture_of(self._board, self.rule)
        cell = _NOTEBOOK_CELL * max(self._board.shape) if picture.is_flat else _NOTEBOOK_SIDE
        image = picture.small_image(self._heights, min(cell, _NOTEBOOK_SIDE))
        image.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def __repr__(self) -> str:
        if self._heights.size > _LONGEST_REPR_CELLS:
            return f"<Sandpile of {self.grains:,} grains on {self._board!r}>"
        board = "" if self._board.is_plain else f", board={self._board!r}"
        return f"Sandpile({self._board.literal_of(self._heights)!r}{board})"

    def __add__(self, other: "Sandpile") -> "Sandpile":
        return self.add(other) if isinstance(other, Sandpile) else NotImplemented

    def __radd__(self, other: int) -> "Sandpile":
        """Lets `sum` start from 0."""
        return self if type(other) is int and other == 0 else NotImplemented

    def __mul__(self, count: int) -> "Sandpile":
        return self.times(count) if isinstance(count, numbers.Number) else NotImplemented

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sandpile, board=self._board), (self._heights,)

    def _take(self, heights: Counts, board: AnyBoard) -> None:
        self._board, self._heights, self._chance, self._waits = board, heights, NO_CHANCE, False


def settled_pile(heights: Counts, board: AnyBoard) -> Sandpile:
    """The pile of heights that are known to be stable and 0 on sinks; nothing is checked."""
    pile = object.__new__(Sandpile)
    pile._take(frozen(heights.astype(board.height_type, copy=False)), board)
    return pile


def checked_pile(pile: object) -> Sandpile:
    if not isinstance(pile, Sandpile):
        raise SandsawError(f"The pile must be a Sandpile, not {reprlib.repr(pile)}.")
    return pile


def settled(sand: Sand, progress: Progress = no_progress) -> Sand:
    """The sand once it is stable, under any rule. Under the ordinary one that is a `Sandpile`."""
    if sand.rule.has_group:
        return sand if isinstance(sand, Sandpile) else Sandpile(sand, progress=progress)
    return settled_in_steps(sand, progress)[0]


def settled_in_steps(sand: Sand, progress: Progress, most_steps: int = 2**62) -> tuple[Sand, int]:
    """The sand once it is stable, or after `most_steps`, and the number of steps."""
    if sand.is_stable:
        return sand, 0
    table = engine.table_of(sand.rule, sand.board, sand.raw_heights, *sand.chance[1:])
    while not table.is_stable and table.steps < most_steps:
        progress(0)
        table.settle(sand.board, progress, most_steps)
    return sand.with_heights(table.heights, table.turns), table.steps


def after_drop(pile: Sand, cell: int, grains: int, progress: Progress = no_progress) -> Sand:
    """Stable sand under any rule, once a drop on it has settled."""
    if pile.rule.has_group:
        return _after_drop(pile, cell, grains, progress)
    return settled(with_drop(pile, cell, grains), progress)


def _after_drop(pile: Sand, cell: int, grains: int, progress: Progress) -> Sandpile:
    heights, unstable, _ = dropped(pile.raw_heights, pile.board, cell, grains)
    if unstable:
        heights = engine.settle(heights, pile.board, unstable=unstable, progress=progress).heights
    return settled_pile(heights, pile.board)


def _recurrent_form(heights: Counts, board: AnyBoard, progress: Progress) -> Sandpile:
    return settled_pile(engine.recurrent_form(heights, board, progress=progress), board)
