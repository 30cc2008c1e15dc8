"""Sand on a board under any rule. It may be unstable: `Sandpile` is the public, stable case."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts, checked_count, checked_counts, frozen
from core.sandpile.model.dice import checked_seed
from core.sandpile.model.digits import parse_digits
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule
from core.sandpile.rules import ORDINARY


class Chance(NamedTuple):
    """With the rule, this fixes what every grain will do. `turns` count each cell's topplings."""

    rule: Rule = ORDINARY
    seed: int = 0
    turns: Counts | None = None  # flat; None until anything topples under a random rule


NO_CHANCE = Chance()


class Sand:
    """Immutable heights on a board, by default the plain one. Grains on a sink are gone.

    If it `waits` it is still being drawn, and the window does not topple it.
    """

    __slots__ = ("_board", "_chance", "_heights", "_waits", "_wide")

    _wide: NDArray[np.int64]  # set once `heights` is asked for

    def __init__(
        self,
        heights: object,
        board: AnyBoard | None = None,
        chance: Chance = NO_CHANCE,
        *,
        waits: bool = False,
    ) -> None:
        if board is None:
            counts = checked_counts(heights)
            board = Board(counts.shape[1], counts.shape[0])
        else:
            counts = _counts_on(board, heights)
        if board.sink_mask is not None:
            counts = counts * ~board.sink_mask
        rule, seed, turns = chance
        if not rule.has_group:
            rule.check_board(checked_board(board))
            chance = Chance(rule, checked_seed(seed), None if turns is None else frozen(turns))
        kind = board.height_type if counts.max(initial=0) < 256 else np.int64
        self._board, self._chance, self._waits = board, chance, waits
        self._heights: Counts = frozen(counts.astype(kind, copy=False))

    @property
    def heights(self) -> NDArray[np.int64]:
        """Read-only grain counts [y, x], 0 on sinks. A graph has one for each of its `vertices`."""
        if not hasattr(self, "_wide"):
            self._wide = frozen(self._heights.astype(np.int64))
        return self._wide.view()

    @property
    def raw_heights(self) -> Counts:
        """Internal: the heights as they are stored, which on a grid is in bytes if they fit."""
        return self._heights.view()

    @property
    def board(self) -> AnyBoard:
        return self._board

    @property
    def grains(self) -> int:
        """How many grains lie on the board."""
        counts = self.rule.grains(self._heights)
        fits = counts.itemsize == 1 and (self.is_stable or counts.size < 2**24)
        return int(counts.sum(dtype=np.uint32 if fits else np.int64))

    @property
    def chance(self) -> Chance:
        return self._chance

    @property
    def rule(self) -> Rule:
        return self._chance.rule

    @property
    def turns(self) -> Counts:
        turns = self._chance.turns
        return np.broadcast_to(np.int64(0), self._board.size) if turns is None else turns

    @property
    def waits(self) -> bool:
        return bool(self._board.problem) or (self._waits and not self.is_stable)

    @property
    def is_stable(self) -> bool:
        rule, tallest = self.rule, self._heights.max(initial=0)
        if tallest < np.min(rule.threshold(self._board)):
            return True
        if tallest >= np.max(rule.levels(self._board)):
            return False
        tall = np.flatnonzero(self._heights >= rule.threshold(self._board))
        return bool((self._heights.flat[tall] < self.limits(tall)).all())

    def limits(self, cells: Cells) -> Counts:
        """The height at which each of `cells` topples next."""
        return self.rule.limits(self._board, cells, self._chance.seed, self.turns[cells])

    def landing(self, cell: int) -> int:
        """Where a grain that is aimed at `cell` lands."""
        return cell if self.rule.landing is None else self.rule.landing

    def with_heights(self, heights: Counts, turns: Counts | None = None) -> "Sand":
        """On the same board, under the same rule. The heights may be flat."""
        keeps = turns is None or self.rule.has_group
        chance = self._chance if keeps else self._chance._replace(turns=turns)
        return Sand(heights.reshape(self._board.shape), self._board, chance)

    def on_board(self, board: AnyBoard, heights: Any) -> "Sand":
        """Sand of the same kind on another board."""
        return Sand(heights, board, self._chance)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sand):
            return NotImplemented
        same = self._key() == other._key()
        return same and (self.rule.has_group or np.array_equal(self.turns, other.turns))

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Sand, (self._heights, self._board, self._chance)

    def __repr__(self) -> str:
        return f"<{self.grains:,} grains under {self.rule.name} on {self._board!r}>"

    def _key(self) -> tuple[object, ...]:
        memory: object = self._heights
        while isinstance(memory, np.ndarray):  # down to the `bytes`, which remember their hash
            memory = memory.base
        return self._board, self._chance[:2], memory


def sand_of(rows: object, board: AnyBoard | None) -> Sand:
    """Whatever `Sandpile` takes, another pile included, before toppling."""
    board = board and checked_board(board)
    if isinstance(rows, Sand):
        checked_board(rows.board)
        return rows if board in (None, rows.board) else Sand(rows.raw_heights, board, rows.chance)
    if not isinstance(rows, str) or (board and board.is_named):
        return Sand(rows, board)
    heights, sinks = parse_digits(rows)
    if board is None:
        return Sand(heights, Board(heights.shape[1], heights.shape[0], sinks=sinks))
    sand = Sand(heights, board)
    if sinks is not None and (strays := sinks & board.live_cells).any():
        y, x = np.argwhere(strays)[0]
        raise SandsawError(f"The rows have a sink at ({x}, {y}), but the board has none there.")
    return sand


def _counts_on(board: AnyBoard, heights: object) -> Counts:
    if not isinstance(heights, Mapping):
        return board.checked_heights(heights)
    flat = np.zeros(board.size + 1, np.int64)  # the last stands for the sinks past the cells
    for address, grains in heights.items():
        flat[min(board.number(address), board.size)] = checked_count(grains, address)
    return flat[:-1].reshape(board.shape)
