"""Going over a grid a few rows at a time, to bound memory and report progress."""

from collections.abc import Iterator

from core.base.progress import Progress

_BAND_CELLS = 2**20


def bands(height: int, width: int, progress: Progress) -> Iterator[slice]:
    step = max(_BAND_CELLS // width, 1)
    for top in range(0, height, step):
        progress(top / height)
        yield slice(top, min(top + step, height))
