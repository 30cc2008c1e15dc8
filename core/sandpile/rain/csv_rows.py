"""Avalanches as CSV, a row for each drop."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.sandpile.boards.names import spellings
from core.sandpile.engine.measuring import Rows, columns_of
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.rule import Rule
from core.sandpile.piles.avalanche import Avalanche


def more_columns(rule: Rule) -> tuple[str, ...]:
    """Those that can be asked for beside the fields of `Avalanche`."""
    return ("radius", *["waves"] * rule.has_waves, *rule.observables)


def avalanche_csv_parts(
    batches: Iterable[Rows], board: AnyBoard, rule: Rule, more: Sequence[str] = ()
) -> Iterator[bytes]:
    """The header, then the rows of each batch as it arrives. A graph has `vertex` for `x,y`."""
    names = spellings([*map(board.address, range(board.size))]) if board.is_named else None
    place = "vertex" if board.is_named else "x,y"
    header = ",".join([place, *Avalanche._fields[2:], *more]).encode() + b"\n"
    for batch in batches:
        columns = columns_of(batch)
        columns |= {
            name: rule.observables[name].of(columns) for name in more if name not in columns
        }
        chosen = np.stack([columns[name] for name in (*Avalanche._fields, *more)], axis=1)
        # The header waits for the first batch, so that a refused request writes nothing.
        yield header + _lines(chosen, names)
        header = b""
    yield header


def _lines(batch: Counts, names: list[str] | None) -> bytes:
    if names is None:
        row = b",".join([b"%d"] * batch.shape[1]) + b"\n"
        return row * len(batch) % tuple(batch.ravel().tolist())
    text = io.StringIO()
    rows = ((names[number], *figures) for number, _, *figures in batch.tolist())
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
