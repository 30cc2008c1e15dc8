"""Formats in which each line states something: DIMACS, Pajek, `chipfiring`'s, and neighbours.

NetworkX's Pajek reader is not used, because it takes *Edges that follow *Arcs for more arcs, and
passes over lists of neighbours without a word.
"""

import re
from collections.abc import Iterator

from core.base.errors import SandsawError
from core.sandpile.formats.graphs.listing import DIRECTION, Listing, names_of, vertex_named
from core.sandpile.model.edges import check_size
from core.text import Row, Source, is_cell, quoted, whole_in

DIMACS_START = r"^p[ \t]+[a-z]+[ \t]+(\d{1,18})[ \t]+(\d{1,18})[ \t]*$"
PAJEK_START = r"(?i:^[ \t]*\*vertices[ \t]+(\d{1,18}))"
CHIPFIRING_START = r"^[ \t]*(?:GRAPH_)?VERTICES:"

_NEIGHBOURS = re.compile(r"([^\s:]+) *:([^:]*)")


def read_dimacs(source: Source, listing: Listing) -> None:
    """`e` is an edge and `a` an arc. Some challenges give the two ends alone."""
    size, stated = map(int, re.findall(DIMACS_START, source.head, re.MULTILINE)[0])
    check_size(size, stated)
    listing.nodes(range(1, size + 1), ())
    unread, found = [], 0
    for row in _rows(source):
        kind, *rest = ["e", *row.cells] if row.cells[0].isdigit() else row.cells
        if kind in ("e", "a"):
            _link(listing, row, rest, True if kind == "a" else None)
            found += 1
        elif kind != "p" and not kind.startswith("c"):
            unread.append(row)
    source.notes.skipped(unread, "as no edge")
    if stated not in (found, 2 * found, found / 2):
        source.notes.add(f"The file states {stated:,} edges, but lists {found:,}.")


def read_pajek(source: Source, listing: Listing) -> None:
    check_size(size := int(re.findall(PAJEK_START, source.head, re.MULTILINE)[0]), 0)
    ids, section, tail, unread = range(1, size + 1), "", 0, []
    listing.nodes(ids, about := [dict[str, str]() for _ in ids])
    for row in _rows(source):
        first, *rest = (cell.strip('"') for cell in row.cells)
        if first.startswith("*"):  # a partition or a vector lists the vertices again
            is_again = first.lower() == "*vertices" and section not in ("", "*network")
            section, tail = "*other" if is_again or section == "*other" else first.lower(), 0
        elif section == "*vertices":
            if (number := whole_in(first) or 0) not in ids:
                raise _misfit(row, f"a vertex from 1 to {size:,}")
            values = rest if all(map(is_cell, rest[1:3])) else rest[:1]
            about[number - 1].update(zip(["label", "x", "y"], values, strict=False))
        elif section in ("*edges", "*arcs"):
            _link(listing, row, [first, *rest[:1], *filter(is_cell, rest[1:2])], section == "*arcs")
        elif section in ("*edgeslist", "*arcslist"):
            for end in rest:
                _link(listing, row, [first, end], section == "*arcslist")
        elif section == "*matrix":
            listing.by_neighbours, tail = True, tail + 1
            for head, count in (x for x in enumerate(row.cells, 1) if whole_in(x[1]) != 0):
                listing.edge(tail, head, count)
        else:
            unread.append(row)
    listing.names = names_of(ids, about, "label")
    source.notes.skipped(unread, "as no vertex or edge")


def read_chipfiring(source: Source, listing: Listing) -> None:
    about, unread = dict[object, dict[str, str]](), []
    for row in _rows(source):
        kind, _, rest = row.text.strip().removeprefix("GRAPH_").partition(":")
        cells = [cell.strip() for cell in rest.split(",")]
        if kind == "VERTICES" and not about:
            about = {vertex_named(name): {} for name in cells if name}
            listing.nodes([*about], [*about.values()])
        elif kind == "EDGE" and len(cells) in (2, 3):
            listing.edge(vertex_named(cells[0]), vertex_named(cells[1]), [*cells, 1][2], False)
        elif kind == "DEGREE" and len(cells) == 2 and vertex_named(cells[0]) in about:
            about[vertex_named(cells[0])]["chips"] = cells[1]
        elif kind in ("EDGE", "DEGREE", "VERTICES"):
            raise _misfit(row, "an edge with its count, or a listed vertex with its chips")
        elif not kind.startswith("---"):
            unread.append(row)
    source.notes.skipped(unread, "as no vertex, edge or degree")


def is_neighbours(source: Source) -> bool:
    """Whether lines such as `1: 2 5` name each other, and are not the numbered rows of a pile."""
    rows = [_neighbours(row) for row in source.table.head if _NEIGHBOURS.fullmatch(row.text)]
    ends, starts = {end for row in rows for end in row[1:]}, {x for row in rows for x in row[:1]}
    is_pile = len(set(map(len, rows))) == 1 and all(map(is_cell, ends))
    is_closed = 2 * len(ends & starts) > min(len(ends), len(starts))
    return _has_colons(source) and is_closed and not is_pile


def may_be_neighbours(source: Source) -> bool:
    """Whether each line starts with another vertex, and they are not all as long as edges."""
    rows = [row.cells for row in source.table.head]
    widths, starts = set(map(len, rows)), {row[0] for row in rows}
    is_closed = starts.issuperset(end for row in rows for end in row) and 1 in widths
    is_ragged = len(widths) > 1 and (max(widths) > 3 or is_closed) and len(starts) == len(rows)
    return not source.literal and (_has_colons(source) or (is_ragged and "{" not in source.head))


def read_neighbours(source: Source, listing: Listing) -> None:
    """NetworkX leaves out the colon, and lists an undirected edge from its first end only."""
    rows, titles, is_marked = [], [], _has_colons(source)
    check_size(source.text.count("\n") - source.text.count("\n\n") - 1000, 0)
    for row in source.table.rows(source.progress):
        if not is_marked or (_NEIGHBOURS.fullmatch(row.text) and _neighbours(row)):
            rows.append([*map(vertex_named, _neighbours(row) if is_marked else row.cells)])
        elif rows:
            raise _misfit(row, "a vertex, a colon and its neighbours")
        else:
            titles.append(row)
    source.notes.skipped(titles, "as a title")
    listing.vertices(vertex for vertex, *_ in rows)
    order = {vertex: number for number, vertex in enumerate(listing.names)}
    for number, (vertex, *ends) in enumerate(source.each(rows)):
        for end in ends:
            listing.edge(vertex, end)
            listing.by_neighbours |= is_marked or order.get(end, number) < number
    if not is_marked:
        source.notes.add("Read each line as a vertex and its neighbours.", DIRECTION)


def _has_colons(source: Source) -> bool:
    lines = source.table.sample
    return 2 * sum(bool(_NEIGHBOURS.fullmatch(line)) for line in lines) > len(lines) > 1


def _neighbours(row: Row) -> list[str]:
    return re.findall(r'[^][\s:,;"]+', row.text)


def _rows(source: Source) -> Iterator[Row]:
    return source.table.records(source.progress, " ", comments=False)


def _link(listing: Listing, row: Row, cells: list[str], one_way: bool | None) -> None:
    if len(cells) not in (2, 3):
        raise _misfit(row, "two vertices and perhaps a count")
    about = {"count": cells[2]} if cells[2:] else {}
    listing.link(vertex_named(cells[0]), vertex_named(cells[1]), about, one_way)


def _misfit(row: Row, wanted: str) -> SandsawError:
    return SandsawError(f"Line {row.line}, {quoted(row.text)}, should be {wanted}.")
