"""Adjacency and Laplacian matrices: in any form that a pile's rows take, or in Matrix Market's."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_DEGREE
from core.base.progress import tracked
from core.sandpile.boards.data import SINK, Vertex
from core.sandpile.formats.cells import EMPTY, WRONG, CellReader, Grid, narrowed
from core.sandpile.formats.graphs import listing, networks
from core.sandpile.formats.graphs.listing import GraphOptions, Listing
from core.sandpile.formats.grids import read_grid
from core.sandpile.model.checks import Counts
from core.sandpile.model.edges import check_size, shown
from core.text.numbers import bare, is_cell, whole_in
from core.text.source import Source
from core.text.tables import R_LABEL

MATRIX_MARKET_START = r"(?i:\A\s*%%?MatrixMarket)"

_LONG_ROW = re.compile(r"\d\.?(?:(?:\s*+[,;&|]\s*+[-−+.\de]++){3}|(?:\s++[-−+.\de]++){3}|\d{30})")
_SMALL = 2**12  # characters, which are quick to read just to see what they hold


class _Entries(CellReader):
    """A code cannot be negative, so it is twice the entry's size, and one more for a minus."""

    def __missing__(self, cell: str) -> int:
        value = whole_in(cell, MAX_DEGREE)
        code = (WRONG if bare(cell) else EMPTY) if value is None else 2 * abs(value) + (value < 0)
        return self.setdefault(cell, code) if len(self) < 2**16 else code

    def plain_row(self, text: str, separator: str) -> Counts | None:
        codes = None if "-" in text else super().plain_row(text, separator)
        if codes is None or codes.min() < 0:
            return None
        return narrowed(2 * codes.astype(np.int64))


def is_matrix(source: Source) -> bool:
    """Whether rows and columns have the same names, or it is a small Laplacian, as no pile is."""
    rows = [row.cells for row in source.table.head[:9]]
    for top, (header, first) in enumerate(pairwise(rows[:-1])):
        names = [row[0] for row in rows[top + 1 : top + 4]]
        if header[1 - len(first) :][:3] == names and not any(map(is_cell, names)):
            return len(first) > 2 and all(map(is_cell, first[1:9]))
    matrix = _small_matrix(source) if source.has(r"[-−]\d") else None
    return (
        matrix is not None and len(matrix) > 2 and _is_laplacian(matrix) and not matrix.sum(1).any()
    )


def may_be_matrix(source: Source) -> bool:
    """Of what was opened as a graph: whether its rows are too long for edges, or are no edges."""
    if (matrix := _small_matrix(source)) is not None:
        return len(matrix) > 3 or not matrix.diagonal().any() or _is_laplacian(matrix)
    if source.literal and isinstance(source.literal.value, dict):
        return False
    lines = (
        [source.head[source.literal.start :][:300]] if source.literal else source.table.sample[-2:]
    )
    return any(map(_LONG_ROW.search, lines))


def may_be_adjacency(codes: Counts) -> bool:
    is_square = 2 < len(codes) == codes.shape[1] and not codes.diagonal().any()
    return bool(is_square and codes.max() == 1 and codes.any(1).all() and (codes == codes.T).all())


def read_matrix(source: Source, options: GraphOptions) -> Listing:
    codes, _, rows, columns = _grid(source)
    _check_square(*codes.shape)
    rows, columns = (
        [bare(x) for x in each if not R_LABEL.fullmatch(x)] for each in (rows, columns)
    )
    if rows != columns and sorted(rows) == sorted(columns):
        codes = codes[:, [*map({name: n for n, name in enumerate(columns)}.__getitem__, rows)]]
    check_size(0, int(np.count_nonzero(codes)) // 2)
    names = [*map(listing.vertex_named, rows or columns)] or range(len(codes))
    networks.check_distinct(names)
    tails, heads = np.nonzero(codes)
    return _listing(names, tails, heads, _entries(codes[tails, heads]), source, options)


def read_matrix_market(source: Source, options: GraphOptions) -> Listing:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    data = f"%%{source.text.lstrip().lstrip('%')}\n".encode(errors="replace")
    with networks.explained("Matrix Market file", RuntimeError):
        height, width, entries, _, field, _ = mminfo(io.BytesIO(data))
        _check_square(height, width)
        check_size(height, entries)
        if field == "complex":
            raise SandsawError(
                "The entries are complex, but an edge repeats a whole number of times."
            )
        matrix = coo_array(mmread(io.BytesIO(data)))
    tails, heads = matrix.coords
    return _listing(range(1, height + 1), tails, heads, matrix.data.astype(float), source, options)


def _grid(source: Source) -> Grid:
    grid = read_grid(source, _Entries(None, source.notes))
    return grid._replace(codes=2 * grid.codes) if grid.format == "digits" else grid


def _entries(codes: Counts) -> Counts:
    return codes.astype(np.int64) // 2 * np.where(codes % 2, -1, 1)


def _small_matrix(source: Source) -> Counts | None:
    with suppress(SandsawError):
        codes = _grid(Source(source.text)).codes if len(source.text) < _SMALL else None
        if codes is not None and len(codes) == codes.shape[1] > 1 and codes.min() >= 0:
            return _entries(codes)
    return None


def _is_laplacian(matrix: Counts) -> bool:
    """With either sign."""
    signs = np.sign(matrix) * np.where(np.eye(len(matrix)), 1, -1)
    return bool(matrix.min() < 0 < matrix.max() and signs.min() * signs.max() >= 0)


def _check_square(height: int, width: int) -> None:
    if height != width:
        raise SandsawError(
            f"There are {height:,} rows of {width:,} numbers. A graph's matrix is square, "
            "and an edge is two vertices and perhaps a count."
        )


def _listing(
    names: Sequence[Vertex],
    tails: Any,
    heads: Any,
    entries: Any,
    source: Source,
    options: GraphOptions,
) -> Listing:
    """Row u, column v counts the edges from u to v; a Laplacian has its negative there."""
    is_own, sinks = tails == heads, list[tuple[Vertex, Vertex, object]]()
    if (entries[is_own] < 0).any() and (entries[~is_own] >= 0).all():
        entries = -entries  # as physicists write it
    is_laplacian = (entries[~is_own] < 0).any() and (entries[~is_own] <= 0).all() and is_own.any()
    if is_laplacian:
        lost = np.bincount(tails, entries, len(names))
        if lost.min() < 0 and options.format != "unweighted":
            raise SandsawError(
                f"The row of {shown(names[int(lost.argmin())])} sums to {lost.min():g}, but in a "
                "Laplacian the diagonal is at least the number of edges that leave."
            )
        sinks = [(names[n], SINK, lost[n].item()) for n in np.flatnonzero(lost > 1e-9).tolist()]
        tails, heads, entries = tails[~is_own], heads[~is_own], -entries[~is_own]
    kind = "a reduced Laplacian" if sinks else "a Laplacian" if is_laplacian else "an adjacency"
    source.notes.add(f"Read the numbers as {kind} matrix.", *["table"] * (options.format is None))
    listed = tracked(
        zip(tails.tolist(), heads.tolist(), entries.tolist(), strict=True),
        source.progress,
        len(tails),
    )
    edges = [(names[tail], names[head], count) for tail, head, count in listed if count]
    edges += sinks + [(SINK, name, count) for name, _, count in sinks]
    data = listing.neighbours_data(edges, names, options, source.notes)
    return Listing(data._replace(sinks=(data.names.index(SINK),) if sinks else ()))
