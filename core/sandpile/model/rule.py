"""What a toppling rule must say. The rules themselves are in `core.sandpile.rules`.

A new rule needs its three names, `threshold` and `targets`. All else has a default. Heights are
flat arrays here, and `turns` say how often each of `cells` has toppled before.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.links import Cells, follow_all

MAX_WAYS = 2**25
MAX_HEIGHT_SHARES = 4096


class Ways(NamedTuple):
    """Where grains can go: from `cell` to `ends[starts[cell] : starts[cell + 1]]`.

    A link that repeats is listed each time. The number past the last cell stands for every sink.
    """

    starts: Any
    ends: Any


class Observable(NamedTuple):
    """A whole number for each drop, made `of` the columns in `core.sandpile.engine.measuring`."""

    title: str
    of: Callable[[Mapping[str, Counts]], Counts]


class Rule(ABC):
    name: ClassVar[str]  # in commands and files
    title: ClassVar[str]
    about: ClassVar[str]  # the rule in a sentence

    has_group = False  # if so, its stable piles are `Sandpile`s
    has_waves = False
    topples = True  # by itself, into a sink; if not, the user makes the moves
    pile_noun, grain_noun = "pile", "grain"
    observables: ClassVar[Mapping[str, Observable]] = {}
    height_noun = "height"
    landing: int | None = None  # the one cell on which every grain lands
    longest_line: int | None = None  # if given, it lies only on a line, and is seen from the side

    is_steady_at_once = False  # whether `steady_start` settles right into the steady state
    steady_words = (
        "To reach the steady state each replica starts overfull, and takes rounds of unrecorded "
        "rain until its density has both risen and fallen from round to round, and then one more."
    )
    ready_words = "the pile has toppled everywhere"
    theory_words = ""

    # Toppling

    @abstractmethod
    def threshold(self, board: AnyBoard) -> Any:
        """The grains that a toppling takes: one number, or one for each cell."""

    def levels(self, board: AnyBoard) -> Any:
        """How many heights can be stable, from 0 up."""
        return self.threshold(board)

    def limits(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> Counts:
        """The height at which each of `cells` topples next, from `threshold` up to `levels`."""
        return np.asarray(np.broadcast_to(self.threshold(board), board.size)[cells])

    @abstractmethod
    def targets(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> Cells | None:
        """[cell, grain]: the ends of the `ways` that the grains take. None for one along each."""

    def step(
        self, board: AnyBoard, heights: Counts, cells: Cells, seed: int, turns: Counts
    ) -> tuple[Cells, int]:
        """Topple each of `cells` once, in place. Give the cells that gained, and grains lost."""
        ways, ends = ways_of(self, board), self.targets(board, cells, seed, turns)
        if ends is None:
            firsts, pasts = ways.starts[[cells, cells + 1]].astype(np.intp)
            sizes = pasts - firsts
            ends = ways.ends[np.arange(sizes.sum()) + (pasts - sizes.cumsum()).repeat(sizes)]
        kept = ends[ends < board.size].astype(np.intp)
        heights[cells] -= np.broadcast_to(self.threshold(board), board.size)[cells]
        np.add.at(heights, kept, 1)
        return kept, ends.size - kept.size

    def ways(self, board: AnyBoard) -> Ways:
        """By default they are the board's links. `ways_of` remembers them."""
        _, ends, numbers, lost = follow_all(board.links, np.arange(board.size))
        ends = np.where(lost, board.size, ends).astype(np.uint32)
        starts = np.r_[0, np.cumsum(board.links.thresholds)].astype(np.uint32)
        return Ways(starts, np.repeat(ends, board.links.counts[numbers]))

    def check_size(self, cells: int, links: int) -> None:
        """Refuse a board that is too large, which need not be built for that."""
        if self.longest_line:
            whole_number(cells, f"The length of a pile under {self.title}", most=self.longest_line)
        if links > MAX_WAYS:
            raise SandsawError(
                f"This board has {links:,} links, counting each repeat. For a random rule, and for "
                f"radii and waves, the limit is {MAX_WAYS:,}."
            )

    def check_board(self, board: AnyBoard) -> None:
        self.check_size(board.shape[-1], int(np.mean(board.threshold) * board.size))
        if self.longest_line and not board.is_line:
            raise SandsawError(
                f"The {self.title} model needs a line, such as line:64, or a single row."
            )

    # What is seen

    def sentence(self, board: AnyBoard) -> str:
        """The rule as it is on this board."""
        return self.about

    def grains(self, heights: Counts) -> Counts:
        """The grains that lie on each cell."""
        return heights

    def shades(self, heights: Counts, board: AnyBoard) -> Counts:
        """Its colour scale: for each height, the one with that colour under the ordinary rule."""
        levels, top = self.levels(board), np.asarray(board.threshold)
        spread = np.rint(heights * ((top - 1) / np.maximum(levels - 1, 1)))
        return np.where(heights < levels, spread, top).astype(board.height_type)

    # Rain

    def steady_start(self, board: AnyBoard, bits: Any, seed: int, progress: Progress) -> Counts:
        """Heights to warm up from. These are too high, and of no one parity."""
        extra = bits.random_raw(board.shape) % np.uint64(2)
        return np.asarray((self.threshold(board) - 1 + extra.astype(np.int64)) * board.live_cells)

    def is_ready(self, board: AnyBoard, heights: Counts, turns: Counts, progress: Progress) -> bool:
        """Whether the transient of a pile is over, though it may not be typical yet."""
        return bool(np.count_nonzero(turns) == board.cell_count)

    def drops_to_forget(self, board: AnyBoard, grains: int, at: int | None) -> int:
        """The rain that makes a ready pile typical: by default, enough to replace its grains."""
        return int(np.mean(self.levels(board) - 1) * board.cell_count)

    def mean_topplings(self, board: AnyBoard, at: int | None, progress: Progress) -> float | None:
        """The exact mean of a drop in the steady state, on random cells or `at` one, if known."""
        return None

    def endless_shares(self, board: AnyBoard, at: int | None) -> tuple[float, ...] | None:
        """The share of each height on an endless board, if this rain should come near that."""
        return None

    def scaling_note(self, board_name: str) -> str:
        """What a reader of its exponents should be told."""
        return ""

    def share_count(self, board: AnyBoard) -> int:
        """How many stable heights are counted apart."""
        return min(int(np.max(self.levels(board))), MAX_HEIGHT_SHARES)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)  # also after a journey to another process

    def __hash__(self) -> int:
        return hash(self.name)


@lru_cache(maxsize=16)
def ways_of(rule: Rule, board: AnyBoard) -> Ways:
    rule.check_board(board)
    return rule.ways(board)
