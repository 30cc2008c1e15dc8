"""What the user can say about how a pile or a graph is to be read."""

from typing import Any, NamedTuple

from core.sandpile.model.any_board import AnyBoard

PILE_FORMATS = {
    "digits": "Each digit is a cell",
    "table": "Each number is a cell",
    "lists": "Lists in brackets",
    "points": "A list of x, y and grains",
    "header": "The first row is a header",
    "index": "The first column is an index",
    "header-and-index": "The first row and column are labels",
    "no-header": "The first row and column are data",
    "semicolon-rows": "Semicolons end rows",
    "decimals": "1,000 and 1.000 mean one",
    "thousands": "1,000 and 1.000 mean a thousand",
    "graph": "It is a graph",
    "unweighted": "Each edge counts once",
    "edges": "Each line is another edge",
    "matrix": "The matrix of a graph",
}
"""The ways to read text that could mean two things, each with a label."""


class PileOptions(NamedTuple):
    """`neighbours` and `wrap` put a grid on another board than its own, or than the plain one.

    `sinks`, which is a vertex or several, and `directed` make bare numbers a graph. `board` is the
    graph for a file that holds only vertices and their grains. `game` says whether the sand on a
    graph is read as a dollar game; with None it is if a pile could not hold it.
    """

    format: str | None = None
    encoding: str | None = None
    neighbours: int | None = None
    wrap: bool = False
    sinks: Any = None
    directed: bool | None = None
    board: AnyBoard | None = None
    game: bool | None = False

    @property
    def shapes_grid(self) -> bool:
        return self.neighbours is not None or self.wrap

    @property
    def shapes_graph(self) -> bool:
        return self.sinks is not None or self.directed is not None
