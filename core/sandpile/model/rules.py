"""The rules by name, and the two random ones. `engine/measuring.py` is the quick way to these.

Manna: a cell with two grains or more gives two, each along a link of its own choosing.
Oslo: a slope above its threshold, 1 or 2, gives one to either side and draws a new threshold.

A cell's luck depends on the seed, on the cell and on its `turns`, which count its topplings so far.
So as under the ordinary rule, the order of topplings and of drops changes nothing.
"""

import reprlib
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.sandpile.model.board import AnyBoard, Board, has_default_links, sink_mask
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import Cells, follow_all

BTW, MANNA, OSLO = "btw", "manna", "oslo"
RULES = {BTW: "Ordinary rule (BTW)", MANNA: "Manna", OSLO: "Oslo"}

MAX_WAYS = 2**25
MAX_OSLO_LENGTH = 4096
MAX_SEED = 2**64 - 1
MAX_HEIGHT_SHARES = 4096

_CELL_STEP, _TURN_STEP = np.uint64(0xD1B54A32D192ED03), np.uint64(0x9E3779B97F4A7C15)


class Ways(NamedTuple):
    """Where grains can go: from `cell` to `ends[starts[cell] : starts[cell + 1]]`.

    A link that repeats is listed each time. The number past the last cell stands for every sink.
    """

    starts: Any
    ends: Any


def checked_rule(rule: object) -> str:
    if not isinstance(rule, str) or rule.lower() not in RULES:
        raise SandsawError(f"The model must be btw, manna or oslo, not {reprlib.repr(rule)}.")
    return rule.lower()


def checked_seed(seed: object) -> int:
    return whole_number(seed, "The seed", most=MAX_SEED)


def check_board(rule: str, board: AnyBoard) -> None:
    """Refuse a board that has no `Ways` under this rule."""
    cells = board.width * board.height
    links = cells * board.threshold if isinstance(board, Board) else int(board.threshold.sum())
    check_size(rule, board.width, links)
    if rule == OSLO and not _is_line(board):
        raise SandsawError("The Oslo model needs a line, such as line:64, or a single row.")


def check_size(rule: str, length: int, links: int) -> None:
    if rule == OSLO:
        whole_number(length, "The length of an Oslo pile", most=MAX_OSLO_LENGTH)
    if links > MAX_WAYS:
        raise SandsawError(
            f"This board has {links:,} links, counting each repeat. For the Manna model, and for "
            f"radii and waves, the limit is {MAX_WAYS:,}."
        )


@lru_cache(maxsize=16)
def ways_of(rule: str, board: AnyBoard) -> Ways:
    check_board(rule, board)
    size = board.width * board.height
    cells = np.arange(size)
    if rule == OSLO:  # the first slope has none before it, and the last takes one back
        ends = np.c_[np.where(cells, cells - 1, size), np.minimum(cells + 1, size - 1)].ravel()
        return Ways(np.arange(0, 2 * size + 1, 2, dtype=np.uint32), ends.astype(np.uint32))
    _, ends, numbers, lost = follow_all(board.links, cells)
    ends = np.repeat(np.where(lost, size, ends).astype(np.uint32), board.links.counts[numbers])
    return Ways(np.r_[0, np.cumsum(board.links.thresholds)].astype(np.uint32), ends)


def key_of(seed: int) -> np.uint64:
    return np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]  # type: ignore[no-any-return]


def dice(key: np.uint64, cells: Cells, turns: Counts) -> NDArray[np.uint64]:
    """64 random bits for each of `cells`, by the mixing function of SplitMix64."""
    bits = key + cells.astype(np.uint64) * _CELL_STEP + turns.astype(np.uint64) * _TURN_STEP
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits ^ bits >> np.uint64(31))


def toppling_heights(rule: str, key: np.uint64, cells: Cells, turns: Counts) -> NDArray[np.int64]:
    """Under a random rule, the height at which each of `cells` topples after its `turns`."""
    if rule == MANNA:
        return np.full(len(cells), 2)
    return 2 + (dice(key, cells, turns) >> np.uint64(63)).astype(np.int64)


def share_count(rule: str, thresholds: int | Counts) -> int:
    """How many stable heights are counted apart. `thresholds` are those of the ordinary rule."""
    return {MANNA: 2, OSLO: 3}.get(rule) or min(int(np.max(thresholds)), MAX_HEIGHT_SHARES)


def targets(rule: str, ways: Ways, key: np.uint64, cells: Cells, turns: Counts) -> Cells:
    """[cell, 2]: where the two grains go when `cells`, which have had `turns`, topple."""
    firsts = ways.starts[cells].astype(np.uint64)[:, None]
    picks = np.array([0, 1], np.uint64)
    if rule == MANNA:
        bits, degrees = dice(key, cells, turns), ways.starts[cells + 1][:, None] - firsts
        picks = np.c_[bits >> np.uint64(32), bits & np.uint64(2**32 - 1)] * degrees >> np.uint64(32)
    return np.asarray(ways.ends[firsts + picks], np.intp)


def topple(
    rule: str, ways: Ways, key: np.uint64, heights: Counts, cells: Cells, turns: Counts
) -> tuple[Cells, int]:
    """Topple each of `cells` once, in place. Give the cells that gained, and the grains lost."""
    ends = targets(rule, ways, key, cells, turns).ravel()
    kept = ends[ends < len(heights)]
    heights[cells] -= 2
    np.add.at(heights, kept, 1)
    return kept, len(ends) - len(kept) if rule == MANNA else int((cells == len(heights) - 1).sum())


def columns_of(slopes: Counts) -> NDArray[np.int64]:
    """The heap that Oslo's slopes describe: the grains in each column, from the wall outwards."""
    return np.cumsum(slopes.ravel()[::-1], dtype=np.int64)[::-1]


def _is_line(board: AnyBoard) -> bool:
    if isinstance(board, Graph):
        return board == Graph.named(f"line:{board.width}")
    return board.height == 1 and has_default_links(board) and sink_mask(board) is None
