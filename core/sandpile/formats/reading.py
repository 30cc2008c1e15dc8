"""From the bytes of any pile file to sand on a board. The content decides, never the name."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.formats import points
from core.sandpile.formats.cells import SINK, UNREACHED, UNREACHED_NOTICE, CellReader, Grid
from core.sandpile.formats.digit_rows import may_be_digits
from core.sandpile.formats.document import is_document, read_document
from core.sandpile.formats.graphs import reading as graphs
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, heap_of_listing
from core.sandpile.formats.graphs.sand import read_sand
from core.sandpile.formats.grids import read_grid
from core.sandpile.formats.npy import NPY_MAGIC, read_npy
from core.sandpile.formats.png import PNG_MAGIC, is_own_png, read_png
from core.sandpile.model.any_board import AnyBoard, Mask, checked_board
from core.sandpile.model.board import Board, grid_of, painted_sinks
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile, settled_pile
from core.sandpile.piles.sand import Sand
from core.text.notes import Notes, warn_caller
from core.text.source import Source, read_source, refuse_foreign, within_memory
from core.text.wrapping import INDEX, without_numbering

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result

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
"""The ways to read text that `format=` can choose, each with a label."""

_RESULT = r'"format"\s*:\s*"sandsaw-experiment"'
_ROW_NUMBER = re.compile(rf"{INDEX}[:)][ \t]++(?=[\dx][\dx \t,;]*+$)", re.MULTILINE)
_FOREIGN = {
    b"MATLAB 5.0 MAT": "a MAT-file. Save the pile with writematrix",
    **dict.fromkeys(
        (b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"<svg", b"%PDF"),
        "a picture. Of pictures, Sandsaw reads back only its own PNG exports",
    ),
}


@dataclass(frozen=True)
class PileReading:
    """What a file holds. Unstable counts stay as they were written."""

    heap: Sand
    format: str
    """A name in `PILE_FORMATS`, or else "vertices", "npy", "png" or "sandpile"."""
    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    """The options that take the other side of what the notices report."""
    _settled: Counts | None = field(default=None, repr=False, compare=False)
    toppled: bool = False
    """If so, `heap` has settled already: tall points on a huge board would take gigabytes."""

    @property
    def gives_board(self) -> bool:
        """Whether the file itself says what the neighbours are and whether the board wraps."""
        return self.format in ("png", "sandpile") or isinstance(self.heap.board, Graph)

    def settle(self, *, progress: Progress = no_progress) -> Sandpile:
        if self._settled is None:
            return Sandpile(self.heap, progress=progress)
        return settled_pile(self._settled, self.heap.board)


Reading: TypeAlias = "PileReading | Sand | Result"


def read_pile(
    path: FilePath,
    *,
    format: str | None = None,
    encoding: str | None = None,
    neighbours: int | None = None,
    wrap: bool = False,
    sinks: Any = None,
    directed: bool | None = None,
    board: AnyBoard | None = None,
    progress: Progress = no_progress,
) -> Sandpile:
    """The settled pile in a file. Where the reading was a judgement, a warning says so.

    >>> _ = write_pile(Sandpile("123"), "pile.csv")
    >>> read_pile("pile.csv")
    Sandpile('123')
    """
    data, first = read_file(path), part_of(progress, 0, 0.2)
    reading = parse_pile(
        data,
        format=format,
        encoding=encoding,
        neighbours=neighbours,
        wrap=wrap,
        sinks=sinks,
        directed=directed,
        board=board,
        progress=first,
    )
    del data  # settling needs the memory
    warn_caller(reading.notices, reading.alternatives)
    return reading.settle(progress=part_of(progress, 0.2, 1))


def parse_pile(data: bytes | str, **options: Any) -> PileReading:
    """`parse_work`, for a caller that needs sand under the ordinary rule."""
    work = parse_work(data, **options)
    if isinstance(work, Sand):
        raise SandsawError(
            f"This pile follows the {work.rule.title} rule, which has no group. The window opens "
            "it, and `sandsaw avalanches --start` rains on it."
        )
    if not isinstance(work, PileReading):
        raise SandsawError("This is the result of an experiment, not a pile. The window opens it.")
    return work


def parse_work(
    data: bytes | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    neighbours: int | None = None,
    wrap: bool = False,
    sinks: Any = None,
    directed: bool | None = None,
    board: AnyBoard | None = None,
    progress: Progress = no_progress,
) -> Reading:
    """Read the bytes or text of a pile, or of anything else that the Sandpile tab saves.

    `format` chooses how to read text that could mean two things. `neighbours` and `wrap` put
    the pile on another board than the file's own, which for a bare grid has four neighbours.
    `sinks` and `directed` are for a graph, and make bare numbers its edges. `board` is the graph
    for a file that holds only vertices and their grains.
    """
    if format is not None and format not in PILE_FORMATS:
        raise SandsawError(f'There is no format "{format}". Choose from {", ".join(PILE_FORMATS)}.')
    if format is None and (sinks is not None or directed is not None):
        format = "graph"
    graph = GraphOptions(sinks, directed, format)
    flags = _Flags(neighbours, wrap, graph, None if board is None else checked_board(board))
    reading = within_memory(lambda: _parse(data, encoding, flags, progress))
    if isinstance(reading, Sand):
        if neighbours is not None or wrap or graph[:2] != (None, None):
            raise SandsawError(f"A {reading.rule.title} pile keeps the board that it was saved on.")
    elif not isinstance(reading, PileReading):
        return reading
    elif isinstance(reading.heap.board, Graph):
        if neighbours is not None or wrap:
            raise SandsawError("This is a graph. Neighbours and wrapping are for grids.")
    elif sinks is not None or directed is not None:
        raise SandsawError("This is a grid. Sinks and direction can be chosen only for a graph.")
    return reading


def is_pile_file(first_bytes: bytes) -> bool:
    """Whether the first 64 bytes are those of a document, an array or Sandsaw's own PNG."""
    return is_document(first_bytes) or is_own_png(first_bytes) or first_bytes.startswith(NPY_MAGIC)


def is_graph_or_result(source: Source) -> bool:
    """Whether the start of a text shows that it is for the Sandpile tab. Bare numbers do not."""
    is_graph = graphs.graph_reader(source, None) or graphs.is_sand(source, has_graph=False)
    return bool(is_graph or source.has(_RESULT))


class _Flags(NamedTuple):
    neighbours: int | None
    wrap: bool
    graph: GraphOptions
    given_board: AnyBoard | None

    def board(self, heights: Counts, sinks: Mask | None = None) -> Board:
        """The board of a bare grid."""
        height, width = heights.shape
        neighbours = 4 if self.neighbours is None else self.neighbours
        return Board(width, height, neighbours=neighbours, wrap=self.wrap, sinks=sinks)


def _parse(data: bytes | str, encoding: str | None, flags: _Flags, progress: Progress) -> Reading:
    refuse_foreign(data, _FOREIGN)
    if isinstance(data, bytes) and data.startswith(PNG_MAGIC):
        return _with_own_board(read_png(data, progress), "png", flags)
    if isinstance(data, bytes) and is_document(data):
        return _with_own_board(read_document(data, progress), "sandpile", flags)
    if isinstance(data, bytes) and data.startswith(NPY_MAGIC):
        return _on_bare_board(Grid(read_npy(data, progress), "npy"), flags, Notes())
    return read_source(data, partial(_parse_text, flags), encoding, progress)


def _parse_text(flags: _Flags, source: Source) -> Reading:
    format, notes, has_graph = (
        flags.graph.format,
        source.notes,
        isinstance(flags.given_board, Graph),
    )
    if source.has(_RESULT):
        from core.sandpile.experiment.document import read_result

        return read_result(source.text)
    if format is None or format in graphs.GRAPH_FORMATS:
        if read := graphs.graph_reader(source, format, has_graph=has_graph):
            heap = heap_of_listing(read(source, flags.graph), flags.graph, notes)
            return PileReading(heap, "graph", notes.notices, notes.alternatives)
        if graphs.is_sand(source, has_graph=has_graph):
            heap = read_sand(source, flags.given_board)
            return PileReading(heap, "vertices", notes.notices, notes.alternatives)
    if (text := without_numbering(source.text, _ROW_NUMBER, notes)) is not source.text:
        source = replace(source, text=text)
    cells = CellReader(format, notes)
    if format == "points" or (
        format in (None, "decimals", "thousands") and points.is_points(source)
    ):
        return _on_endless_table(source, cells, flags)
    triples = points.bare_triples(source.table) if format is None else None
    may_be_points = triples is not None and points.may_be_points(triples)
    try:
        grid = read_grid(source, cells)
    except SandsawError as error:
        others = ["points"] * (may_be_points or (triples is not None and triples.min() < UNREACHED))
        others += ["graph"] * (format is None and graphs.may_be_graph(source, None))
        raise SandsawError(str(error), *(Alternative("format", name) for name in others)) from error
    if format is None and may_be_digits(source):
        notes.add("Read each number as a cell, not as a row of digits.", "digits")
    if may_be_points and grid.codes.shape[1] == 3:
        notes.add("Read the lines as a pile three cells wide, not as x y grains.", "points")
    if format is None and graphs.may_be_graph(source, grid.codes):
        notes.add("Read the lines as a pile, not as a graph.", "graph")
    return _on_bare_board(grid, flags, notes)


def _on_endless_table(source: Source, cells: CellReader, flags: _Flags) -> PileReading:
    if flags.wrap:
        raise SandsawError("An x,y,grains list lies on an endless table, which cannot wrap.")
    listed, ys, xs = points.read_points(source, cells)
    from core.sandpile.engine.endless import spread_out

    neighbours, told = flags.board(listed).neighbours, source.notes
    heights, settled = spread_out(listed, ys, xs, neighbours, part_of(source.progress, 0.3, 1))
    if heights is None:
        heap = Sand(settled, flags.board(settled))
        return PileReading(heap, "points", told.notices, told.alternatives, toppled=True)
    heap = Sand(heights, flags.board(heights))
    return PileReading(heap, "points", told.notices, told.alternatives, settled)


def _on_bare_board(grid: Grid, flags: _Flags, notes: Notes) -> PileReading:
    heights, sinks = grid.codes, None
    if heights.min() < 0:
        if (heights == UNREACHED).any():
            notes.add(UNREACHED_NOTICE)
        sinks = mask if (mask := heights == SINK).any() else None
        np.maximum(heights, 0, out=heights)
    heap = Sand(heights, flags.board(heights, sinks))
    if flags.wrap and sinks is None and heights[0, 0]:
        notes.add("The top-left cell is the sink of the torus, so its grains are gone.")
    return PileReading(heap, grid.format, notes.notices, notes.alternatives)


def _with_own_board(heap: Sand, format: str, flags: _Flags) -> PileReading | Sand:
    if not heap.rule.has_group:
        return heap
    own = heap.board
    if isinstance(own, Graph):
        notes = Notes()
        if flags.graph[:2] != (None, None):
            grains = dict(zip(own.vertices, heap.raw_heights.tolist(), strict=True))
            heap = heap_of_listing(Listing(own.data, grains), flags.graph, notes)
        return PileReading(heap, format, notes.notices, notes.alternatives)
    own = grid_of(own)
    if flags.neighbours in (None, own.neighbours) and own.wrap >= flags.wrap:
        return PileReading(heap, format)
    board = Board(
        own.width,
        own.height,
        neighbours=own.neighbours if flags.neighbours is None else flags.neighbours,
        wrap=own.wrap or flags.wrap,
        outline=own.outline,
        sinks=painted_sinks(own),
    )
    notice = (
        f"The pile's own board is a {own.description}; its sand was put on a {board.description}."
    )
    return PileReading(Sand(heap.raw_heights, board), format, (notice,))
