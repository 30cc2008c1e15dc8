"""Adjacency and Laplacian matrices: in any form that a pile's rows take, or in Matrix Market's."""

import io
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_DEGREE
from core.sandpile.boards.data import SINK
from core.sandpile.formats.cells import EMPTY, WRONG, CellReader, CellRows, narrowed
from core.sandpile.formats.graphs.listing import Listing, vertex_named
from core.sandpile.formats.grids import read_grid
from core.sandpile.model.checks import Counts
from core.sandpile.model.edges import check_size, shown
from core.text import R_LABEL, TextSource, bare, explained, is_cell, whole_in

MATRIX_MARKET_START = r"(?i:\A\s*%%?MatrixMarket)"

_LONG_ROW = re.compile(r"\d\.?(?:(?:\s*+[,;&|]\s*+[-−+.\de]++){3}|(?:\s++[-−+.\de]++){3}|\d{30})")
_NO_EDGE = set("-–—.·⋅")
_SMALL = 2**12  # characters, which are quick to read just to see what they hold


class _Entries(CellReader):
    """A code cannot be negative, so it is twice the entry's size, and one more for a minus."""

    holds_grains = False

    def code(self, cell: str) -> int:
        value = 0 if bare(cell) in _NO_EDGE else whole_in(cell, MAX_DEGREE)
        return (WRONG if bare(cell) else EMPTY) if value is None else 2 * abs(value) + (value < 0)

    def plain_row(self, text: str, separator: str) -> Counts | None:
        codes = None if "-" in text else super().plain_row(text, separator)
        return None if codes is None or codes.min() < 0 else narrowed(2 * codes.astype(np.int64))


def is_matrix(source: TextSource) -> bool:
    """Whether rows and columns have the same names, or it is a small Laplacian, as no pile is."""
    rows = [row.cells for row in source.table.head[:9]]
    for top, (header, first) in enumerate(pairwise(rows[:-1])):
        names = [row[0] for row in rows[top + 1 : top + 4]]
        if names in (header[:3], header[1:4]) and not any(map(is_cell, names)):
            return len(first) > 1 and all(is_cell(x) or x in _NO_EDGE for x in first[1:9] if x)
    matrix = _small_matrix(source) if source.has(r"[-−]\d") else np.zeros((0, 0), int)
    return len(matrix) > 2 and _is_laplacian(matrix) and not matrix.sum(1).any()


def may_be_matrix(source: TextSource) -> bool:
    """Of what was opened as a graph: whether its rows are too long for edges, or are no edges."""
    if len(matrix := _small_matrix(source)):
        has_no_count = len(matrix) > 2 and (matrix.max() == 1 or not matrix[:, 2].all())
        return len(matrix) > 3 or has_no_count or not matrix.trace() or _is_laplacian(matrix)
    if (found := source.literal) is None:
        return any(map(_LONG_ROW.search, source.table.sample[-2:]))
    return type(found.value) is list and bool(_LONG_ROW.search(source.head[found.start :][:300]))


def looks_like_matrix(codes: Counts) -> bool:
    """Of a pile: whether it is square, with a Laplacian's signs or few loops, and no lone cell."""
    if not 2 < len(codes) == codes.shape[1] <= _SMALL or not (codes.any(0) | codes.any(1)).all():
        return False
    if codes.min() < 0:
        return _is_laplacian(codes)
    is_mutual = (codes == codes.T).all()
    if len(codes) == 3:
        return bool(is_mutual and not codes.trace())
    return bool(not codes.trace() or (is_mutual and codes.max() == 1 and not codes.all()))


def read_matrix(source: TextSource, listing: Listing) -> None:
    codes, _, *labels = _grid(source)
    _check_square(len(codes), codes.shape[1], int(np.count_nonzero(codes)) // 2)
    rows, columns = ([bare(x) for x in each if not R_LABEL.fullmatch(x)] for each in labels)
    if rows != columns and sorted(rows) == sorted(columns):
        codes = codes[:, [*map({name: n for n, name in enumerate(columns)}.__getitem__, rows)]]
    listing.vertices([*map(vertex_named, rows or columns)] or range(len(codes)))
    tails, heads = np.nonzero(codes)
    _list_entries(tails, heads, _entries(codes[tails, heads]), source, listing)


def read_matrix_market(source: TextSource, listing: Listing) -> None:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    data = f"%%{source.text.lstrip().lstrip('%')}\n".encode(errors="replace")
    with explained("Matrix Market file", RuntimeError):
        height, width, entries, _, field, _ = mminfo(io.BytesIO(data))
        _check_square(height, width, entries)
        if field == "complex":
            raise SandsawError("The entries are complex, but an edge's count is a whole number.")
        matrix = coo_array(mmread(io.BytesIO(data)))
    listing.vertices(range(1, height + 1))
    _list_entries(matrix.row, matrix.col, matrix.data.astype(float), source, listing)


def _grid(source: TextSource) -> CellRows:
    grid = read_grid(source, _Entries(None, source.notes))
    return grid._replace(codes=2 * grid.codes) if grid.format == "digits" else grid


def _entries(codes: Counts) -> Counts:
    return codes.astype(np.int64) // 2 * np.where(codes % 2, -1, 1)


def _small_matrix(source: TextSource) -> Counts:
    """With no rows, unless the text is short and is a square of whole numbers."""
    with suppress(SandsawError):
        codes = _grid(TextSource(source.text if len(source.text) < _SMALL else "")).codes
        if len(codes) == codes.shape[1] > 1 and codes.min() >= 0:
            return _entries(codes)
    return np.zeros((0, 0), int)


def _is_laplacian(matrix: Counts) -> bool:
    """With either sign."""
    signs = np.sign(matrix) * np.where(np.eye(len(matrix)), 1, -1)
    return bool(matrix.min() < 0 < matrix.max() and signs.min() * signs.max() >= 0)


def _check_square(height: int, width: int, edges: int) -> None:
    if height != width:
        raise SandsawError(
            f"There are {height:,} rows of {width:,} numbers. A graph's matrix is square, "
            "and an edge is two vertices and perhaps a count."
        )
    check_size(height, edges)


def _list_entries(
    tails: Any, heads: Any, entries: Any, source: TextSource, listing: Listing
) -> None:
    """Row u, column v counts the edges from u to v; a Laplacian has its negative there."""
    names, is_own, kind = listing.names, tails == heads, "an adjacency"
    if (entries[is_own] < 0).any() and (entries[~is_own] >= 0).all():
        entries = -entries  # as physicists write it
    if (entries[~is_own] < 0).any() and (entries[~is_own] <= 0).all() and is_own.any():
        lost, kind = np.bincount(tails, entries, len(names)), "a Laplacian"
        if lost.min() < 0 and listing.options.format != "unweighted":
            raise SandsawError(
                f"The row of {shown(names[int(lost.argmin())])} sums to {lost.min():g}, but in a "
                "Laplacian the diagonal is at least the number of edges that leave."
            )
        for row in np.flatnonzero(lost > 1e-9).tolist():
            listing.edge(names[row], SINK, lost[row].item())
            kind = "a reduced Laplacian"
        listing.about = [{"sink": name == SINK} for name in names]
        tails, heads, entries = tails[~is_own], heads[~is_own], -entries[~is_own]
    listing.by_neighbours, format = True, listing.options.format
    others = ["edges"] * (len(names) < 4 and format == "graph" and kind == "an adjacency")
    source.notes.add(f"Read the numbers as {kind} matrix.", *others, *["table"] * (format is None))
    for tail, head, count in source.each(zip(tails, heads, entries.tolist(), strict=True)):
        if count:
            listing.edge(names[tail], names[head], count)
