"""Formats in which each line states something: DIMACS, Pajek, `chipfiring`'s, and neighbours.

NetworkX's Pajek reader is not used, because it takes *Edges that follow *Arcs for more arcs, and
passes over lists of neighbours without a word.
"""

import re
from collections.abc import Iterator
from typing import Any

from core.base.errors import SandsawError
from core.sandpile.formats.graphs import listing, networks
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, vertex_named
from core.sandpile.formats.graphs.networks import Link, Network
from core.sandpile.model.edges import check_size
from core.text.lines import quoted
from core.text.numbers import is_cell, whole_in
from core.text.source import Source
from core.text.tables import Row

DIMACS_START = r"^p[ \t]+[a-z]+[ \t]+(\d{1,18})[ \t]+(\d{1,18})[ \t]*$"
PAJEK_START = r"(?i:^[ \t]*\*vertices[ \t]+(\d{1,18}))"
CHIPFIRING_START = r"^(?:GRAPH_)?VERTICES:"

_NEIGHBOURS = re.compile(r"([^\s:]+) ?:([^:]*)")


def read_dimacs(source: Source, options: GraphOptions) -> Listing:
    """`e` is an edge and `a` an arc. Some challenges give the two ends alone."""
    stated = source.has(DIMACS_START)
    assert stated
    ids, unread, found = _numbers(stated[1], stated[2]), [], []

    def links() -> Iterator[Link]:
        for row in _rows(source):
            kind, *rest = ["e", *row.cells] if row.cells[0].isdigit() else row.cells
            if kind in ("e", "a") and len(rest) in (2, 3):
                found.append(kind)
                yield _link(rest, True if kind == "a" else None)
            elif kind in ("e", "a"):
                raise _misfit(row, "two vertices and perhaps a count")
            elif kind != "p" and not kind.startswith("c"):
                unread.append((row.line, row.text))

    read = networks.listing_of(Network(ids, ids, [{}] * len(ids), links()), source, options)
    source.notes.skipped(unread, "as no edge")
    if int(stated[2]) not in (len(found), 2 * len(found), len(found) / 2):
        source.notes.add(f"The file states {int(stated[2]):,} edges, but lists {len(found):,}.")
    return read


def read_pajek(source: Source, options: GraphOptions) -> Listing:
    stated = source.has(PAJEK_START)
    assert stated
    ids, section, unread = _numbers(stated[1], "0"), "", []
    about: list[dict[str, Any]] = [{} for _ in ids]
    links, tail = list[Link](), 0
    for row in _rows(source):
        first, *rest = (cell.strip('"') for cell in row.cells)
        if first.startswith("*"):  # a partition or a vector lists the vertices again
            is_again = first.lower() == "*vertices" and section not in ("", "*network")
            section, tail = "*other" if is_again or section == "*other" else first.lower(), 0
        elif section == "*vertices":
            if (number := whole_in(first) or 0) not in ids:
                raise _misfit(row, f"a vertex from 1 to {len(ids):,}")
            about[number - 1] = dict(
                zip(
                    ["label", "x", "y"],
                    rest if all(map(is_cell, rest[1:3])) else rest[:1],
                    strict=False,
                )
            )
        elif section in ("*edges", "*arcs"):
            if not rest:
                raise _misfit(row, "two vertices and perhaps a count")
            links.append(_link([first, rest[0], *filter(is_cell, rest[1:2])], section == "*arcs"))
        elif section in ("*edgeslist", "*arcslist"):
            links += [_link([first, end], section == "*arcslist") for end in rest]
        elif section == "*matrix":
            counts = enumerate([first, *rest], 1)
            tail += 1
            links += [(tail, end, {"count": n}, None) for end, n in counts if whole_in(n) != 0]
        else:
            unread.append((row.line, row.text))
    source.notes.skipped(unread, "as no vertex or edge")
    network = Network(ids, networks.names_of(ids, about, "label"), about, links)
    return networks.listing_of(network, source, options)


def read_chipfiring(source: Source, options: GraphOptions) -> Listing:
    about: dict[Any, dict[str, str]] = {}
    links, unread = [], []
    for row in _rows(source):
        kind, _, rest = row.text.strip().removeprefix("GRAPH_").partition(":")
        cells = [cell.strip() for cell in rest.split(",")]
        if kind == "VERTICES":
            about |= {vertex_named(name): {} for name in cells if name}
        elif kind == "EDGE" and len(cells) in (2, 3):
            links.append(_link(cells, False))
        elif kind == "DEGREE" and len(cells) == 2 and vertex_named(cells[0]) in about:
            about[vertex_named(cells[0])]["chips"] = cells[1]
        elif kind in ("EDGE", "DEGREE"):
            raise _misfit(row, "an edge with its count, or a listed vertex with its chips")
        elif not kind.startswith("---"):
            unread.append((row.line, row.text))
    source.notes.skipped(unread, "as no vertex, edge or degree")
    return networks.listing_of(
        Network([*about], [*about], [*about.values()], links), source, options
    )


def is_neighbours(source: Source) -> bool:
    """Whether lines such as `1: 2 5` name each other, and are not the numbered rows of a pile."""
    rows = _head_of_neighbours(source)
    ends, starts = {end for row in rows for end in row[1:]}, {row[0] for row in rows}
    is_pile = len(set(map(len, rows))) == 1 and all(map(is_cell, ends))
    return (
        has_colons(source) and not is_pile and 2 * len(ends & starts) > min(len(ends), len(starts))
    )


def has_colons(source: Source) -> bool:
    return (
        2 * sum(bool(_NEIGHBOURS.fullmatch(line)) for line in source.table.sample)
        > len(source.table.sample)
        > 1
    )


def may_be_neighbours(source: Source) -> bool:
    """Whether each line starts with another vertex, and they are not all as long as edges."""
    rows = _head_of_neighbours(source)
    widths, starts = set(map(len, rows)), {row[0] for row in rows}
    is_closed = starts.issuperset(end for row in rows for end in row) and 1 in widths
    is_ragged = len(widths) > 1 and (max(widths) > 3 or is_closed)
    return has_colons(source) or (is_ragged and len(starts) == len(rows) and "{" not in source.head)


def read_neighbours(source: Source, options: GraphOptions) -> Listing:
    """NetworkX leaves out the colon, and lists an undirected edge from its first end only."""
    rows, titles, is_marked = list[list[Any]](), [], has_colons(source)
    check_size(source.text.count("\n") - source.text.count("\n\n") - 1000, 0)
    for row in source.table.rows(source.progress):
        if is_marked and not _NEIGHBOURS.fullmatch(row.text):
            if rows:
                raise _misfit(row, "a vertex, a colon and its neighbours")
            titles.append((row.line, row.text))
        else:
            rows.append([*map(vertex_named, _neighbours(row, is_marked))])
    source.notes.skipped(titles, "as a title")
    order = {row[0]: number for number, row in enumerate(rows)}
    edges = ((row[0], end, 1) for row in rows for end in row[1:])
    if not is_marked:
        source.notes.add("Read each line as a vertex and its neighbours.", listing.DIRECTION)
        if all(order.get(end, n) >= n for n, row in enumerate(rows) for end in row[1:]):
            return Listing(
                listing.data_of(((*x, None) for x in edges), order, options, source.notes)
            )
    return Listing(listing.neighbours_data(edges, order, options, source.notes))


def _head_of_neighbours(source: Source) -> list[list[str]]:
    is_marked = has_colons(source)
    return [cells for row in source.table.head if (cells := _neighbours(row, is_marked))]


def _neighbours(row: Row, is_marked: bool) -> list[str]:
    return re.findall(r'[^\s:,;"]+', row.text) if is_marked else row.cells


def _rows(source: Source) -> Iterator[Row]:
    return source.table.records(source.progress, " ", comments=False)


def _numbers(vertices: str, edges: str) -> range:
    check_size(int(vertices), int(edges))
    return range(1, int(vertices) + 1)


def _link(cells: list[str], is_one_way: bool | None) -> Link:
    data = {"count": cells[2]} if len(cells) > 2 else {}
    return vertex_named(cells[0]), vertex_named(cells[1]), data, is_one_way


def _misfit(row: Row, wanted: str) -> SandsawError:
    return SandsawError(f"Line {row.line}, {quoted(row.text)}, should be {wanted}.")
