"""graph6 and sparse6, through NetworkX."""

import re
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import tracked
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, data_of
from core.sandpile.formats.graphs.networks import explained
from core.sandpile.model.edges import check_size
from core.text.source import Source

MAX_GRAPH6_VERTICES = 10_000  # it has a bit for every pair

_CODE = re.compile(r"\s*+(?>>>(?:graph|sparse)6<<)?+(:?)([?-~]++)[ \t]*+(?:\n|\Z)")
_SET_BITS = np.array([number.bit_count() for number in range(64)], np.uint8)


def is_graph6(source: Source) -> bool:
    """Whether the first line is as long as its own count of vertices asks, or says what it is."""
    if not (found := _CODE.match(source.text)):
        return False
    if not all(map(_CODE.fullmatch, source.head[found.end() :].split())):
        return False  # it is a title, such as Grains
    size, body = _size_and_body(found[2])
    fits = len(body) == -(-size * (size - 1) // 12) > 0
    return fits or bool(found[1] and body) or ">>" in found[0] or found[2].startswith("~")


def read_graph6(source: Source, options: GraphOptions) -> Listing:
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
        check_size(size, int(_SET_BITS[np.frombuffer(body.encode(), np.uint8) - 63].sum()))
    if text[found.end() :].strip():
        notes.add(f"Read the first line as a graph in {kind}, and skipped the rest.")
    elif ">>" not in found[0]:
        notes.add(f"Read the text as a graph in {kind}.")
    read: Any = nx.from_sparse6_bytes if found[1] else nx.from_graph6_bytes
    with explained(kind, nx.NetworkXError):
        graph = read((found[1] + found[2]).encode())
    edges = tracked(graph.edges(), source.progress, graph.number_of_edges())
    return Listing(data_of(((u, v, 1, False) for u, v in edges), graph, options, notes))


def _size_and_body(code: str) -> tuple[int, str]:
    """The number of vertices, which takes one, four or eight characters, and the rest."""
    start, end = (2, 8) if code.startswith("~~") else (1, 4) if code[0] == "~" else (0, 1)
    size = sum((ord(digit) - 63) << 6 * place for place, digit in enumerate(code[start:end][::-1]))
    return size, code[end:]
