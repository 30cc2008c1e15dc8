"""Checks on the numbers and grids that callers hand in."""

import math
import numbers
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.base.words import counted

Counts = NDArray[np.integer[Any]]


def whole_number(value: object, what: str, *, least: int = 0, most: int | None = None) -> int:
    """`value` as an int. `3.0` passes; `True`, `2.5` and `"3"` do not."""
    number = _as_int(value)
    if number is None:
        raise SandsawError(f"{what} must be a whole number, not {reprlib.repr(value)}.")
    if number < least:
        raise SandsawError(f"{what} must be at least {least:,}, not {_shown(number)}.")
    if most is not None and number > most:
        raise SandsawError(f"{what} is {_shown(number)}, past the limit of {most:,}.")
    return number


def checked_size(width: object, height: object) -> tuple[int, int]:
    return (
        whole_number(width, "The width", least=1, most=MAX_SIDE),
        whole_number(height, "The height", least=1, most=MAX_SIDE),
    )


def checked_grains(grains: object) -> int:
    return whole_number(grains, "The number of grains", most=MAX_GRAINS)


def checked_place(x: object, y: object, width: int, height: int) -> tuple[int, int]:
    column, row = _as_int(x), _as_int(y)
    if column is None or row is None:
        raise SandsawError(f"A place is two whole numbers, not {reprlib.repr((x, y))}.")
    if not (0 <= column < width and 0 <= row < height):
        raise SandsawError(
            f"({_shown(column)}, {_shown(row)}) is off the {width}×{height} board: "
            f"x runs from 0 to {width - 1} and y from 0 to {height - 1}."
        )
    return column, row


def checked_counts(rows: object) -> Counts:
    """Rows or an array of grain counts as an integer array, which may be the caller's own."""
    if not hasattr(rows, "__array__"):
        return _counts_of_rows(rows)
    counts = np.asarray(rows)
    if counts.ndim != 2:
        raise SandsawError(f"A pile has rows and columns, but this array has shape {counts.shape}.")
    checked_size(counts.shape[1], counts.shape[0])
    if counts.dtype.kind not in "iuf":
        return _counts_of_rows(counts)
    if counts.dtype.kind == "f":
        _refuse_first(counts, ~np.isfinite(counts) | (counts != np.floor(counts)))
    if counts.min() < 0 or int(counts.max()) > MAX_GRAINS:
        _refuse_first(counts, (counts < 0) | (counts > np.float64(MAX_GRAINS)))
    return counts.astype(np.int64) if counts.dtype.kind == "f" else counts


def checked_row(row: Any, names: Sequence[object]) -> Counts:
    """A count for each of a graph's vertices, in their order."""
    if not _is_row(row) or (len(row) and _is_row(row[0])):
        raise SandsawError(
            "A pile on a graph is {vertex: grains}, or a count for each of its vertices, "
            f"not {reprlib.repr(row)}."
        )
    if len(row) != len(names):
        given = counted(len(row), "count")
        raise SandsawError(f"There are {given}, but {len(names):,} vertices hold sand.")
    is_whole = isinstance(row, np.ndarray) and row.dtype.kind in "iu"
    if is_whole and row.min(initial=0) >= 0 and int(row.max(initial=0)) <= MAX_GRAINS:
        return np.asarray(row)
    return np.array([checked_count(*each) for each in zip(row, names, strict=True)], np.int64)


def checked_count(value: object, where: object) -> int:
    if type(value) is int and 0 <= value <= MAX_GRAINS:
        return value
    plain = value.item() if isinstance(value, np.generic) else value
    return whole_number(plain, f"The count at {reprlib.repr(where)}", most=MAX_GRAINS)


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that nobody can make writable again, because its memory is a `bytes`."""
    return np.ndarray(array.shape, array.dtype, array.tobytes())


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view


def _counts_of_rows(rows: Any) -> Counts:
    if not _is_row(rows):
        raise SandsawError(f"A pile is made from rows of grain counts, not {reprlib.repr(rows)}.")
    if len(rows) == 0:
        raise SandsawError("A pile needs at least one row.")
    whole_number(len(rows), "The height", most=MAX_SIDE)
    for line, row in enumerate(rows, 1):
        if not _is_row(row):
            raise SandsawError(f"Row {line} must be a list of counts, not {reprlib.repr(row)}.")
        if len(row) != len(rows[0]):
            cells = counted(len(row), "cell")
            raise SandsawError(f"Row {line} has {cells}, but row 1 has {len(rows[0]):,}.")
    width, height = checked_size(len(rows[0]), len(rows))
    counts = np.empty((height, width), np.int64)
    for y, row in enumerate(rows):
        if set(map(type, row)) == {int} and min(row) >= 0 and max(row) <= MAX_GRAINS:
            counts[y] = row
        else:
            counts[y] = [checked_count(value, (x, y)) for x, value in enumerate(row)]
    return counts


def _is_row(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _refuse_first(counts: NDArray[Any], wrong: NDArray[np.bool_]) -> None:
    y, x = divmod(int(wrong.argmax()), counts.shape[1])
    checked_count(counts[y, x], (x, y))


def _as_int(value: Any) -> int | None:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return None
    number: Any = value
    if isinstance(value, numbers.Integral) or (math.isfinite(number) and number == int(number)):
        return int(number)
    return None


def _shown(number: int) -> str:
    # Python refuses to print integers of thousands of digits.
    return f"{number:,}" if abs(number) < 10**30 else "a number of over 30 digits"
