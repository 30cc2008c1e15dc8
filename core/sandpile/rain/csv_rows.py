"""Avalanches as CSV, a row for each drop."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from core.sandpile.avalanche import Avalanche
from core.sandpile.boards.names import spellings
from core.sandpile.engine.measuring import COLUMNS
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.rain.drops import Rows

MORE_COLUMNS = COLUMNS[len(Avalanche._fields) :]


def avalanche_csv_parts(
    batches: Iterable[Rows], board: AnyBoard, more: Sequence[str] = ()
) -> Iterator[bytes]:
    """The header, then the rows of each batch as it arrives. A graph has `vertex` for `x,y`."""
    names = None if isinstance(board, Board) else spellings(board.data.names)
    columns = (*Avalanche._fields, *more)
    chosen = [COLUMNS.index(column) for column in columns]
    header = ",".join(columns if names is None else ("vertex", *columns[2:])).encode() + b"\n"
    for batch in batches:
        # The header waits for the first batch, so that a refused request writes nothing.
        yield header + _lines(batch[:, chosen], names)
        header = b""
    yield header


def _lines(batch: Rows, names: list[str] | None) -> bytes:
    if names is None:
        row = b",".join([b"%d"] * batch.shape[1]) + b"\n"
        return row * len(batch) % tuple(batch.ravel().tolist())
    text = io.StringIO()
    rows = ((names[number], *figures) for number, _, *figures in batch.tolist())
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
