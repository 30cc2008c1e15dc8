"""Films.

Speed: all the frames of a growing source, with nothing drawn or encoded, beside the best time of
the last frame alone. The two last frames must agree.

Memory: Python's traced peak over a whole film, written to a file, beside that of a tenth as long.
"""

import argparse
import tempfile
import tracemalloc
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import Row, seconds
from core.base.progress import no_progress
from core.sandpile.engine.sources import Source
from core.sandpile.films.film import source_film
from core.sandpile.films.writing import FILM_KINDS, Shooting, write_film
from core.sandpile.piles.pile import Sandpile

GRAINS, FRAMES = 2**20, 300


def rows(options: argparse.Namespace) -> Iterator[Row]:
    last = Sandpile.single_source(GRAINS).raw_heights

    def film() -> None:
        frames = source_film(Source(GRAINS), no_progress).frames(FRAMES, no_progress)
        if not np.array_equal(deque(frames, maxlen=1)[0], last):
            raise AssertionError("the last frames disagree")

    alone, whole = seconds(lambda: Sandpile.single_source(GRAINS), 5), seconds(film)
    measured = f"{whole / alone:.0f}× the last alone ({whole:.1f} s against {alone:.2f} s)"
    yield Row(f"{FRAMES} frames of a source of 2²⁰", measured, "50× at most", whole <= 50 * alone)
    for kind in FILM_KINDS:
        _, short, long = (_peak(kind, frames) for frames in (2, 200, 2000))
        measured = f"{long / short:.2f}× that of a tenth ({long / 2**20:.1f} MiB)"
        yield Row(
            f"peak memory over 2,000 frames, {kind}", measured, "1.1× at most", long <= 1.1 * short
        )


def _peak(kind: str, frames: int) -> int:
    film = source_film(Source(2**15), no_progress)
    with tempfile.TemporaryDirectory() as folder:
        tracemalloc.start()
        write_film(film, Path(folder, f"film{kind}"), Shooting(frames, side=720))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak
