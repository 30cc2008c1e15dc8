"""What rain has done so far, in constant memory."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.sandpile.engine.measuring import Rows
from core.sandpile.model.bins import CENTRES, EDGES, SLOT_OF_SMALL, WIDTHS
from core.sandpile.piles.avalanche import Avalanche
from core.sandpile.piles.sand import Sand

QUANTITIES = ("topplings", "area", "duration")
FIT_METHOD = (
    "Least squares on the logarithms of the binned density, over the bins of 10 or more "
    "avalanches between 4 and half of ⟨s²⟩/⟨s⟩, beyond which the board's size cuts the law off."
)
MAX_HEIGHT_SAMPLES = 2048

_FIT_FROM = 4
_FIT_LEAST_COUNT = 10
_FIT_LEAST_BINS = 4

# Snapshots of the heights grow rarer, up to a gap that is prime, so as to beat with no cycle.
_SNAPSHOTS_AT_FIRST, _LONGEST_GAP = 16, 2053

TOPPLINGS = Avalanche._fields.index("topplings")
_LOST = Avalanche._fields.index("lost")

Floats = NDArray[np.float64]


class Fit(NamedTuple):
    """density = scale · size^−exponent, fitted to the sizes from `low` to `high`."""

    exponent: float
    low: int
    high: int
    scale: float


class Distribution(NamedTuple):
    """The centre of each occupied bin, and the chance that an avalanche has one size in it."""

    sizes: Floats
    densities: Floats
    fit: Fit | None


@dataclass(frozen=True, eq=False)
class Statistics:
    """An immutable summary. The first drops are `left_out`: `warm_up` of them, once that is known.

    They do show in the mean height, which is sampled every `stride` drops.
    """

    cells: int
    grain_samples: NDArray[np.int64]
    stride: int = 1
    warm_up: int | None = None
    left_out: int = 0
    recorded: int = 0
    topplings: int = 0
    largest: Avalanche | None = None
    next_snapshot: int = 1  # after so many drops
    snapshots: int = 0
    summed_shares: Floats | float = 0.0
    bins: NDArray[np.int64] = field(
        default_factory=lambda: np.zeros((len(QUANTITIES), len(WIDTHS)), np.int64)
    )

    @staticmethod
    def starting_at(pile: Sand) -> "Statistics":
        return Statistics(pile.board.cell_count, np.array([pile.grains]))

    @property
    def drops(self) -> int:
        return self.left_out + self.recorded

    @property
    def warm_up_left(self) -> int | None:
        return None if self.warm_up is None else self.warm_up - self.left_out

    @property
    def mean_topplings(self) -> float | None:
        """Per recorded drop, those that topple nothing included."""
        return self.topplings / self.recorded if self.recorded else None

    @property
    def mean_heights(self) -> tuple[NDArray[np.int64], Floats]:
        """Numbers of drops, and the mean height of the live cells after each."""
        return np.arange(len(self.grain_samples)) * self.stride, self.grain_samples / self.cells

    @property
    def drops_to_snapshot(self) -> int:
        return self.next_snapshot - self.drops

    @property
    def height_shares(self) -> Floats | None:
        """Averaged over snapshots of the recorded part of the run."""
        return np.asarray(self.summed_shares) / self.snapshots if self.snapshots else None

    def distribution(self, quantity: str) -> Distribution:
        """The sizes of one of `QUANTITIES`, among the drops that toppled something."""
        counts = self.bins[QUANTITIES.index(quantity)]
        densities = counts / WIDTHS / max(counts.sum(), 1)
        return Distribution(CENTRES[counts > 0], densities[counts > 0], _fit(counts, densities))

    def after(self, rows: Rows, grains: int, end: Sand, *, left_out: int) -> "Statistics":
        """With drops that led from so many `grains` to `end`, the first `left_out` unrecorded."""
        samples, stride = self._sampled(grains + np.cumsum(1 - rows[:, _LOST]))
        kept = rows[left_out:]
        largest = self.largest
        if len(kept):
            figures = kept[kept[:, TOPPLINGS].argmax(), : len(Avalanche._fields)]
            top = Avalanche._make(figures.tolist())
            largest = top if top.topplings > (largest.topplings if largest else 0) else largest
        new_bins = [_binned(kept[:, Avalanche._fields.index(name)]) for name in QUANTITIES]
        is_due = len(rows) == self.drops_to_snapshot
        return replace(
            self._with_snapshot(end, len(kept) > 0) if is_due else self,
            grain_samples=samples,
            stride=stride,
            left_out=self.left_out + left_out,
            recorded=self.recorded + len(kept),
            topplings=self.topplings + int(kept[:, TOPPLINGS].sum()),
            largest=largest,
            bins=self.bins + np.array(new_bins),
        )

    def _with_snapshot(self, pile: Sand, is_recorded: bool) -> "Statistics":
        gap = max(self.next_snapshot // _SNAPSHOTS_AT_FIRST, self.cells // 256, 1)
        return replace(
            self,
            next_snapshot=self.next_snapshot + min(gap, max(_LONGEST_GAP, self.cells // 4 | 1)),
            snapshots=self.snapshots + is_recorded,
            summed_shares=self.summed_shares + (height_shares(pile) if is_recorded else 0),
        )

    def _sampled(self, grains: NDArray[np.int64]) -> tuple[NDArray[np.int64], int]:
        samples, stride = self.grain_samples, self.stride
        while (self.drops + len(grains)) // stride >= MAX_HEIGHT_SAMPLES:
            samples, stride = samples[::2], 2 * stride
        return np.concatenate([samples, grains[-(self.drops + 1) % stride :: stride]]), stride


def height_shares(pile: Sand) -> Floats:
    """The share of the live cells at each height from 0 up, to the tallest that is stable.

    Past `MAX_HEIGHT_SHARES`, the last takes in all that are taller.
    """
    cells, kinds = pile.board.cell_count, pile.rule.share_count(pile.board)
    if pile.raw_heights.itemsize > 1:
        return np.bincount(np.minimum(pile.raw_heights, kinds - 1), minlength=kinds) / cells
    # On bytes this is several times quicker.
    counts = [np.count_nonzero(pile.raw_heights == height) for height in range(1, kinds)]
    return np.array([count / cells for count in (cells - sum(counts), *counts)])


def _binned(sizes: NDArray[np.int64]) -> NDArray[np.intp]:
    slots = SLOT_OF_SMALL.take(sizes, mode="clip")
    large = sizes >= len(SLOT_OF_SMALL)
    slots[large] = np.searchsorted(EDGES, sizes[large], side="right")
    return np.bincount(slots, minlength=len(EDGES))[1:]


def _fit(counts: NDArray[np.int64], densities: Floats) -> Fit | None:
    if not counts.any():
        return None
    cut_off = (counts @ CENTRES**2) / (counts @ CENTRES) / 2
    in_range = (EDGES[:-1] >= _FIT_FROM) & (EDGES[1:] - 1 <= cut_off)
    used = np.flatnonzero(in_range & (counts >= _FIT_LEAST_COUNT))
    if len(used) < _FIT_LEAST_BINS:
        return None
    slope, intercept = np.polyfit(np.log(CENTRES[used]), np.log(densities[used]), 1)
    low, high = int(EDGES[used[0]]), int(EDGES[used[-1] + 1]) - 1
    return Fit(float(-slope), low, high, float(np.exp(intercept)))
