"""Logarithmic bins for the sizes of avalanches, three to each doubling."""

import numpy as np

EDGES = np.unique(np.ceil(2 ** (np.arange(3 * 50 + 1) / 3))).astype(np.int64)
"""Bin i holds the whole numbers from EDGES[i] up to EDGES[i + 1]. Its slot is i + 1."""

SLOT_OF_SMALL = np.searchsorted(EDGES, np.arange(2**12), side="right").astype(np.uint8)
"""Most sizes are small, and a look-up is much quicker than a search. Slot 0 takes the zeros."""

WIDTHS = np.diff(EDGES)
CENTRES = np.sqrt(EDGES[:-1] * (EDGES[1:] - 1.0))
