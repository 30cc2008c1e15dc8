"""The rule. Everything in `engine/` is a quicker way to the results of this file.

A cell that holds its threshold or more topples: it loses that many grains, and one travels along
each of its links. Heights are flat arrays, with nothing on the sinks.
"""

import numpy as np

from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells, Links, follow


def topple(heights: Counts, links: Links, cells: Cells, times: Counts) -> tuple[Cells, int]:
    """Topple each of `cells` so many `times`, in place.

    Give the cells that received grains, and how many grains were lost.
    """
    given = times * links.thresholds[cells]
    heights[cells] -= given
    owners, ends, counts = follow(links, cells)
    received = times[owners] * counts
    np.add.at(heights, ends, received)
    return ends, int(given.sum()) - int(received.sum())


def settle(heights: Counts, links: Links) -> Counts:
    """Topple int64 `heights` until all is stable, and give how often each cell toppled."""
    odometer = np.zeros_like(heights)
    while (cells := np.flatnonzero(heights >= links.thresholds)).size:
        times = heights[cells] // links.thresholds[cells]
        topple(heights, links, cells, times)
        odometer[cells] += times
    return odometer
