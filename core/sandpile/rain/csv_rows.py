"""Avalanches as CSV, a row for each drop."""

from collections.abc import Iterable, Iterator

from core.sandpile.avalanche import Avalanche
from core.sandpile.rain.drops import Rows

_ROW = b",".join([b"%d"] * len(Avalanche._fields)) + b"\n"


def avalanche_csv_parts(batches: Iterable[Rows]) -> Iterator[bytes]:
    """The header, then the rows of each batch as it arrives."""
    header = ",".join(Avalanche._fields).encode() + b"\n"
    for batch in batches:
        # The header waits for the first batch, so that a refused request writes nothing.
        yield header + _ROW * len(batch) % tuple(batch.ravel().tolist())
        header = b""
    yield header
