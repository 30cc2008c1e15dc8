"""graph6 and sparse6, through NetworkX."""

import re
from typing import Any

from core.base.errors import SandsawError
from core.sandpile.formats.graphs.listing import Listing
from core.sandpile.model.edges import check_size
from core.text import TextSource, explained

MAX_GRAPH6_VERTICES = 10_000  # it has a bit for every pair

_CODE = re.compile(r"\s*+(?>>>(?:graph|sparse)6<<)?+(:?)([?-~]++)[ \t]*+(?:\n|\Z)")


def is_graph6(source: TextSource) -> bool:
    """Whether the first line is as long as its own count of vertices asks, or says what it is."""
    found = _CODE.match(source.text)  # which a title such as Grains does too, but not its rows
    if not found or not all(map(_CODE.fullmatch, source.head[found.end() :].split())):
        return False
    size, body = _size_and_body(found[2])
    fits = len(body) == -(-size * (size - 1) // 12) > 0
    return fits or bool(found[1] and body) or ">>" in found[0] or found[2].startswith("~")


def read_graph6(source: TextSource, listing: Listing) -> None:
    """Or sparse6, its sibling, which starts with a colon."""
    import networkx as nx

    text, notes, found = source.text, source.notes, _CODE.match(source.text)
    assert found
    (size, body), kind = _size_and_body(found[2]), "sparse6" if found[1] else "graph6"
    if found[1]:
        check_size(size, 3 * len(body) // (size.bit_length() + 1))
    elif size > MAX_GRAPH6_VERTICES:
        raise SandsawError(
            f"This graph6 has {size:,} vertices, past the limit of {MAX_GRAPH6_VERTICES:,} for "
            "that format. Save it as sparse6 or as an edge list."
        )
    else:
        check_size(size, sum(body.count(chr(63 + n)) * n.bit_count() for n in range(64)))
    if text[found.end() :].strip():
        notes.add(f"Read the first line as a graph in {kind}, and skipped the rest.")
    elif ">>" not in found[0]:
        notes.add(f"Read the text as a graph in {kind}.")
    read: Any = nx.from_sparse6_bytes if found[1] else nx.from_graph6_bytes
    with explained(kind, nx.NetworkXError):
        graph = read((found[1] + found[2]).encode())
    listing.vertices(graph)
    for tail, head in source.each(graph.edges()):
        listing.edge(tail, head, 1, False)


def _size_and_body(code: str) -> tuple[int, str]:
    """The number of vertices, which takes one, four or eight characters, and the rest."""
    start, end = (2, 8) if code.startswith("~~") else (1, 4) if code[0] == "~" else (0, 1)
    size = sum((ord(digit) - 63) << 6 * place for place, digit in enumerate(code[start:end][::-1]))
    return size, code[end:]
