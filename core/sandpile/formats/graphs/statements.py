"""Formats in which each line states something: DIMACS, Pajek, `chipfiring`'s, and neighbours.

NetworkX's Pajek reader is not used, because it takes *Edges that follow *Arcs for more arcs, and
passes over lists of neighbours without a word.
"""

import re
from collections.abc import Iterator

from core.base.errors import SandsawError
from core.sandpile.formats.graphs.listing import DIRECTION, Listing, names_of, vertex_named
from core.sandpile.model.edges import check_size
from core.text import Row, TextSource, is_cell, quoted, whole_in

_PROBLEM = r"^[ \t]*p[ \t]+(?:[a-z]+[ \t]+)?(\d{1,18})[ \t]+(\d{1,18})[ \t]*$"
DIMACS_START = rf"{_PROBLEM}(?=\s*+(?:[cean]\b|\d|\Z))|\A(?>c\b.*\n|\n)*+(?:e \d+ \d+\n){{2}}e \d"
PAJEK_START = r"(?i:^[ \t]*\*vertices[ \t]+(\d{1,18})[ \t]*(\d{0,18}))"
CHIPFIRING_START = r"^[ \t]*(?:GRAPH_)?VERTICES:"

_NEIGHBOURS = re.compile(r"[^\s:]+ *(?::|->|→)[^:>]*")


def read_dimacs(source: TextSource, listing: Listing) -> None:
    """`e` is an edge and `a` an arc. Some challenges give the two ends alone."""
    if stated := source.has(_PROBLEM):
        check_size(int(stated[1]), int(stated[2]))
        listing.nodes(range(1, int(stated[1]) + 1), ())
    unread, found = [], 0
    for row in _rows(source):
        kind, *rest = ["e", *row.cells] if row.cells[0].isdigit() else row.cells
        if kind in ("e", "a"):
            _link(listing, row, rest, True if kind == "a" else None)
            found += 1
        elif kind != "p" and not kind.startswith("c"):
            unread.append(row)
    source.notes.skipped(unread, "as no edge")
    if stated and int(stated[2]) not in (found, 2 * found, found / 2):
        source.notes.add(f"The file states {int(stated[2]):,} edges, but lists {found:,}.")


def read_pajek(source: TextSource, listing: Listing) -> None:
    # A network of two modes also says how many vertices the first has.
    size, mode = (int(n or 0) for n in re.findall(PAJEK_START, source.head, re.MULTILINE)[0])
    check_size(size, 0)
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
            listing.by_neighbours, tail = not mode, tail + 1
            for head, count in (x for x in enumerate(row.cells, mode + 1) if whole_in(x[1]) != 0):
                listing.edge(tail, head, count)
        else:
            unread.append(row)
    listing.names = names_of(ids, about, "label")
    source.notes.skipped(unread, "as no vertex or edge")


def read_chipfiring(source: TextSource, listing: Listing) -> None:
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


def is_neighbours(source: TextSource) -> bool:
    """Whether lines such as `1: 2 5` name each other, and are not the numbered rows of a pile."""
    rows = [_neighbours(row) for row in source.table.head if _NEIGHBOURS.fullmatch(row.text)]
    ends, starts = {end for row in rows for end in row[1:]}, {x for row in rows for x in row[:1]}
    is_pile = len(set(map(len, rows))) == 1 and all(map(is_cell, ends))
    is_closed = 2 * len(ends & starts) > min(len(ends), len(starts))
    return _has_marks(source) and is_closed and not is_pile


def may_be_neighbours(source: TextSource) -> bool:
    """Whether each line starts with another vertex, and they are not all as long as edges."""
    rows = [row.cells for row in source.table.head]
    widths, near = set(map(len, rows)), {row[0]: row[1:] for row in rows}
    ends = [(row[0], end) for row in rows for end in row[1:]]
    if len(widths) > 1:
        fits = max(widths) > 3 or (1 in widths and all(end in near for _, end in ends))
    else:  # every vertex has the same degree, and every edge must come from both ends
        is_long = max(widths, default=0) > 2 + all(is_cell(end) for _, end in ends)
        fits = is_long and all(a != b and a in near.get(b, ()) for a, b in ends)
    is_bare = fits and len(near) == len(rows) and "" not in near and "{" not in source.head
    return not source.literal and (is_bare or _has_marks(source))


def read_neighbours(source: TextSource, listing: Listing) -> None:
    """NetworkX leaves out the colon, and lists an undirected edge from its first end only."""
    rows, titles, is_marked = [], [], _has_marks(source)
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


def _has_marks(source: TextSource) -> bool:
    lines = source.table.sample
    is_listed = source.has(r":|(?:->|→) *\w+(?:, *\w| +\w+ +\w| +[^\W\d])")  # `a -> b 2` is an edge
    return bool(is_listed) and 2 * len([*filter(_NEIGHBOURS.fullmatch, lines)]) > len(lines) > 1


def _neighbours(row: Row) -> list[str]:
    return re.findall(r'[^][\s:,;"→]+', row.text.replace("->", " "))


def _rows(source: TextSource) -> Iterator[Row]:
    return source.table.records(source.progress, " ", comments=False)


def _link(listing: Listing, row: Row, cells: list[str], one_way: bool | None) -> None:
    if len(cells) not in (2, 3):
        raise _misfit(row, "two vertices and perhaps a count")
    about = {"count": cells[2]} if cells[2:] else {}
    listing.link(vertex_named(cells[0]), vertex_named(cells[1]), about, one_way)


def _misfit(row: Row, wanted: str) -> SandsawError:
    return SandsawError(f"Line {row.line}, {quoted(row.text)}, should be {wanted}.")
