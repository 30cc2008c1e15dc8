"""What rain has done so far, in constant memory."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.sandpile.avalanche import Avalanche
from core.sandpile.model.board import cell_count
from core.sandpile.pile import Sandpile
from core.sandpile.rain.drops import Rows

QUANTITIES = ("topplings", "area", "duration")
FIT_METHOD = (
    "Least squares on the logarithms of the binned density, over the bins of 10 or more "
    "avalanches between 4 and half of ⟨s²⟩/⟨s⟩, beyond which the board's size cuts the law off."
)
MAX_HEIGHT_SAMPLES = 2048
MAX_HEIGHT_SHARES = 4096

_FIT_FROM = 4
_FIT_LEAST_COUNT = 10
_FIT_LEAST_BINS = 4

# Three bins to each doubling. Bin i holds the whole numbers from _EDGES[i] up to _EDGES[i + 1].
_EDGES = np.unique(np.ceil(2 ** (np.arange(3 * 50 + 1) / 3))).astype(np.int64)
_BIN_OF_SMALL = np.searchsorted(_EDGES, np.arange(2**12), side="right").astype(np.uint8)
_WIDTHS = np.diff(_EDGES)
_CENTRES = np.sqrt(_EDGES[:-1] * (_EDGES[1:] - 1.0))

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
    """An immutable summary. Drops on a pile that is not yet recurrent are `left_out`.

    They do show in the mean height, which is sampled every `stride` drops.
    """

    cells: int
    grain_samples: NDArray[np.int64]
    stride: int = 1
    left_out: int = 0
    recorded: int = 0
    topplings: int = 0
    largest: Avalanche | None = None
    bins: NDArray[np.int64] = field(
        default_factory=lambda: np.zeros((len(QUANTITIES), len(_WIDTHS)), np.int64)
    )

    @staticmethod
    def starting_at(pile: Sandpile) -> "Statistics":
        return Statistics(cell_count(pile.board), np.array([pile.grains]))

    @property
    def drops(self) -> int:
        return self.left_out + self.recorded

    @property
    def mean_topplings(self) -> float | None:
        """Per recorded drop, those that topple nothing included."""
        return self.topplings / self.recorded if self.recorded else None

    @property
    def mean_heights(self) -> tuple[NDArray[np.int64], Floats]:
        """Numbers of drops, and the mean height of the live cells after each."""
        return np.arange(len(self.grain_samples)) * self.stride, self.grain_samples / self.cells

    def distribution(self, quantity: str) -> Distribution:
        """The sizes of one of `QUANTITIES`, among the drops that toppled something."""
        counts = self.bins[QUANTITIES.index(quantity)]
        densities = counts / _WIDTHS / max(counts.sum(), 1)
        return Distribution(_CENTRES[counts > 0], densities[counts > 0], _fit(counts, densities))

    def after(self, rows: Rows, *, left_out: int, grains: int) -> "Statistics":
        """With more drops, the first `left_out` unrecorded. The board held `grains` before."""
        samples, stride = self._sampled(grains + np.cumsum(1 - rows[:, _LOST]))
        kept = rows[left_out:]
        largest = self.largest
        if len(kept):
            top = Avalanche._make(kept[kept[:, TOPPLINGS].argmax()].tolist())
            largest = top if top.topplings > (largest.topplings if largest else 0) else largest
        new_bins = [_binned(kept[:, Avalanche._fields.index(name)]) for name in QUANTITIES]
        return replace(
            self,
            grain_samples=samples,
            stride=stride,
            left_out=self.left_out + left_out,
            recorded=self.recorded + len(kept),
            topplings=self.topplings + int(kept[:, TOPPLINGS].sum()),
            largest=largest,
            bins=self.bins + np.array(new_bins),
        )

    def _sampled(self, grains: NDArray[np.int64]) -> tuple[NDArray[np.int64], int]:
        samples, stride = self.grain_samples, self.stride
        while (self.drops + len(grains)) // stride >= MAX_HEIGHT_SAMPLES:
            samples, stride = samples[::2], 2 * stride
        return np.concatenate([samples, grains[-(self.drops + 1) % stride :: stride]]), stride


def height_shares(pile: Sandpile) -> Floats:
    """The share of the live cells at each height from 0 up, to the tallest that is stable.

    Past `MAX_HEIGHT_SHARES`, the last takes in all that are taller.
    """
    cells, kinds = cell_count(pile.board), min(np.max(pile.board.threshold), MAX_HEIGHT_SHARES)
    if pile.heights.itemsize > 1:
        return np.bincount(np.minimum(pile.heights, kinds - 1), minlength=kinds) / cells
    # On bytes this is several times quicker.
    counts = [np.count_nonzero(pile.heights == height) for height in range(1, kinds)]
    return np.array([count / cells for count in (cells - sum(counts), *counts)])


def _binned(sizes: NDArray[np.int64]) -> NDArray[np.intp]:
    # Most sizes are small, and a look-up is much quicker than a search. Slot 0 takes the zeros.
    slots = _BIN_OF_SMALL.take(sizes, mode="clip")
    large = sizes >= len(_BIN_OF_SMALL)
    slots[large] = np.searchsorted(_EDGES, sizes[large], side="right")
    return np.bincount(slots, minlength=len(_EDGES))[1:]


def _fit(counts: NDArray[np.int64], densities: Floats) -> Fit | None:
    if not counts.any():
        return None
    cut_off = (counts @ _CENTRES**2) / (counts @ _CENTRES) / 2
    in_range = (_EDGES[:-1] >= _FIT_FROM) & (_EDGES[1:] - 1 <= cut_off)
    used = np.flatnonzero(in_range & (counts >= _FIT_LEAST_COUNT))
    if len(used) < _FIT_LEAST_BINS:
        return None
    slope, intercept = np.polyfit(np.log(_CENTRES[used]), np.log(densities[used]), 1)
    low, high = int(_EDGES[used[0]]), int(_EDGES[used[-1] + 1]) - 1
    return Fit(float(-slope), low, high, float(np.exp(intercept)))
