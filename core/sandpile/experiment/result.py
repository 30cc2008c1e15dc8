"""What an experiment found. The JSON document has exactly these fields."""

import reprlib
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.files import FilePath
from core.sandpile.experiment.design import Design


class Estimate(NamedTuple):
    """A figure and its standard error, which a single drop cannot have."""

    value: float
    error: float | None


class Bin(NamedTuple):
    """`density` is the chance that an avalanche has one given size from `low` to `high`."""

    low: int
    high: int
    avalanches: int
    density: float
    error: float | None


class BinArrays(NamedTuple):
    """A value for each `Bin`. `centre` is its geometric mean, and an unknown error is NaN."""

    centre: NDArray[np.float64]
    density: NDArray[np.float64]
    error: NDArray[np.float64]
    low: NDArray[np.int64]
    high: NDArray[np.int64]
    avalanches: NDArray[np.int64]


class Step(NamedTuple):
    """An exponent between two successive sizes, with its statistical error."""

    smaller: int
    larger: int
    value: float
    error: float | None


@dataclass(frozen=True)
class Scaling:
    """How an exponent's `value` on an endless board was found, and the two parts of its error.

    `straight_line` is the fit through all sizes that ignores the drift, with its statistical error.
    """

    value: float
    statistical_error: float
    drift_error: float
    is_drift_judged: bool
    steps: tuple[Step, ...]
    straight_line: Estimate | None


@dataclass(frozen=True)
class SteadyState:
    """`drops` were made before recording, by all replicas together."""

    method: str
    drops: int


@dataclass(frozen=True)
class Observed:
    """One of a rule's own observables. `spread` is its standard deviation; a bin is one value."""

    mean: Estimate
    spread: Estimate
    distribution: tuple[Bin, ...]


@dataclass(frozen=True)
class SizeRun:
    """One size. Means count every drop; `moments` are those of powers 1 to 4, by quantity."""

    size: int
    length: int
    cells: int
    drops: int
    steady_state: SteadyState
    mean_topplings: Estimate
    exact_mean_topplings: float | None
    density: Estimate
    height_shares: tuple[Estimate, ...]
    mean_waves: Estimate | None
    moments: dict[str, tuple[Estimate, ...]]
    distributions: dict[str, tuple[Bin, ...]]
    observables: dict[str, Observed] = field(default_factory=dict)

    def distribution(self, quantity: str = "topplings") -> BinArrays:
        """The bins of a quantity, or of one of the rule's observables, as arrays."""
        known = self.distributions | {
            name: each.distribution for name, each in self.observables.items()
        }
        if quantity not in known:
            raise SandsawError(
                f"There is no quantity {reprlib.repr(quantity)}. Choose from {', '.join(known)}."
            )
        low, high, count, density, error = np.array(known[quantity], float).reshape(-1, 5).T
        low, high, count = np.array([low, high, count], np.int64)
        return BinArrays(np.sqrt(low * 1.0 * high), density, error, low, high, count)


@dataclass(frozen=True)
class Result:
    """`design` is what was asked for, and `command` repeats what was done."""

    sandsaw: str
    command: str
    design: Design
    runs: tuple[SizeRun, ...]
    exponents: dict[str, Estimate | None]
    scaling: dict[str, Scaling | None]
    notes: tuple[str, ...]

    @property
    def is_complete(self) -> bool:
        return tuple(run.drops for run in self.runs) == self.design.drops

    def save(self, path: FilePath, *, panel: str = "all", quantity: str = "topplings") -> None:
        """Write the result as .json, its bins as .csv, or a figure as .pdf, .svg or .png.

        `panel` is "distribution", "collapse", "moments", "heights" or "all", or for an observable
        of the rule such as Oslo's height, "height-distribution".
        """
        from core.sandpile.experiment.charts import View
        from core.sandpile.experiment.exports import export

        export(self, path, panel, View(quantity))

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from core.sandpile.experiment.exports import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        return f"<Result of {self.command}>"


EXPONENTS = {
    "topplings": ("D", "tau"),
    "area": ("D_area", "tau_area"),
    "duration": ("z", "tau_duration"),
    "radius": ("D_radius", "tau_radius"),
    "waves": ("D_waves", "tau_waves"),
}
"""By quantity, the names of the exponents of its cut-off and of its power law."""
