"""Digit rows: one character per cell, and `x` for a sink."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, no_progress
from core.sandpile.model.checks import Counts
from core.text.lines import Line, grid_lines, no_rows, quoted, ragged, too_many

_SINK = 10
_CELLS = b"0123456789xX"
_DECODE = bytes.maketrans(_CELLS, bytes([*range(10), _SINK, _SINK]))
_NOT_A_CELL = re.compile(r"[^0-9xX]")

Sinks = NDArray[np.bool_] | None


def parse_digits(text: str) -> tuple[NDArray[np.uint8], Sinks]:
    """The heights of digit rows, and their sinks if they have any. A slash also ends a row."""
    lines = grid_lines(re.sub(r"\r\n?|/", "\n", text))
    return read_digit_lines(lines, "Line", no_progress)


def read_digit_lines(
    lines: Sequence[Line], unit: str, progress: Progress, padding: str | None = None
) -> tuple[NDArray[np.uint8], Sinks]:
    """`unit` is what messages call a line; `padding` is stripped from its ends, as space is."""
    if not lines:
        raise no_rows()
    if len(lines) > MAX_SIDE:
        raise too_many("rows")
    cells = bytearray()
    width = len(_row(lines[0], unit, padding))
    for done, line in enumerate(lines):
        row = _row(line, unit, padding)
        if len(row) != width:
            raise ragged(f"{unit} {line.number}", len(row), f"{unit} {lines[0].number}", width)
        cells += row
        progress(done / len(lines))
    heights = np.frombuffer(cells, np.uint8).reshape(len(lines), width)
    if _SINK not in cells:
        return heights, None
    sinks = heights == _SINK
    heights[sinks] = 0
    return heights, sinks


def format_digits(heights: Counts, sinks: Sinks) -> str:
    """Heights of at most 9 as rows, with no newline after the last."""
    rows = np.full((heights.shape[0], heights.shape[1] + 1), ord("\n"), np.uint8)
    rows[:, :-1] = cell_characters(heights, sinks)
    return str(rows.reshape(-1)[:-1].data, "ascii")


def cell_characters(heights: Counts, sinks: Sinks) -> NDArray[np.uint8]:
    """The ASCII code of each cell."""
    characters = heights.astype(np.uint8)
    characters += ord("0")
    if sinks is not None:
        characters[sinks] = ord("x")
    return characters


def _row(line: Line, unit: str, padding: str | None) -> bytes:
    text = line.text.strip().strip(padding)
    row = text[: MAX_SIDE + 1].encode("ascii", "replace")
    if row.translate(None, _CELLS) and (wrong := _NOT_A_CELL.search(text)):
        raise SandsawError(
            f"{unit} {line.number}, column {wrong.start() + 1} holds {quoted(wrong[0])}, "
            "not a digit."
        )
    if len(row) > MAX_SIDE:
        raise too_many("columns")
    return row.translate(_DECODE)
