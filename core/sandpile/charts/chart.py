"""What a plot shows, whoever draws it. All its text is plain."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = Sequence[float] | NDArray[np.number]

COLOURS = ("#3b8ede", "#e08a1e", "#1fa583", "#cc5fa0", "#d1503c", "#8a74d6", "#a39a1c", "#4cb8d8")
"""Easy to tell apart for colour-blind eyes, on white and on black. Markers differ too."""


class Series(NamedTuple):
    """`number` chooses the colour and the marker. With None, it is theory, and drawn in ink."""

    label: str
    xs: Values
    ys: Values
    number: int | None
    style: Literal["points", "line", "bars"] = "points"
    errors: Values | None = None
    note: str = ""  # written beside its last point

    def bars(self) -> NDArray[np.float64]:
        """How far each error bar reaches down and up. On log axes it must stop short of 0."""
        errors = np.zeros(len(self.ys)) if self.errors is None else np.array(self.errors, float)
        return np.array([np.minimum(errors, 0.9 * np.array(self.ys, float)), errors])

    def colour(self, ink: str) -> str:
        return ink if self.number is None else COLOURS[self.number % len(COLOURS)]


class Chart(NamedTuple):
    """A label may have a part in braces after a caret, as in "L^{D}", which is raised."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    is_log: bool = False
    has_whole_xs: bool = False
