"""From the bytes of any pile file to sand on a board. The content decides, never the name."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from core.base.errors import SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.formats.cells import UNREACHED
from core.sandpile.formats.detection import Cells, from_codes, read_cells
from core.sandpile.formats.document import is_document, read_document
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, heap_of_listing
from core.sandpile.formats.hints import RESULT_MARK
from core.sandpile.formats.npy import NPY_MAGIC, read_npy
from core.sandpile.formats.png import PNG_MAGIC, is_own_png, read_png
from core.sandpile.formats.points import (
    Columns,
    bare_triples,
    may_be_points,
    must_be_points,
    points_header,
    read_points,
)
from core.sandpile.model.any_board import AnyBoard, Mask, checked_board
from core.sandpile.model.board import Board, grid_of, painted_sinks
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile, settled_pile
from core.sandpile.piles.sand import Sand
from core.text.lines import SAMPLE
from core.text.notes import Notes, warn_caller
from core.text.reading import read_text, refuse_foreign, within_memory
from core.text.workbooks import ZIP_MAGIC
from core.text.wrapping import INDEX, with_plain_boxes, without_hanging_label, without_numbering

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
    "graph": "The edges of a graph",
    "unweighted": "Each edge counts once",
}
"""The ways to read text that `format=` can choose, each with a label."""

_GRAPH_FORMATS = ("graph", "unweighted")
_ROW_NUMBER = re.compile(rf"{INDEX}[:)][ \t]++(?=[\dx][\dx \t,;]*+$)", re.MULTILINE)
_FOREIGN = {
    b"%%MatrixMarket": "in the Matrix Market format. Save the pile as CSV or .npy",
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
    alternatives: tuple[str, ...] = ()
    """The formats that take the other side of what the notices report."""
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
    warn_caller(reading.notices)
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
    graph = GraphOptions(sinks, directed, weighted=format != "unweighted")
    flags = _Flags(neighbours, wrap, graph, None if board is None else checked_board(board))
    reading = within_memory(lambda: _parse(data, format, encoding, flags, progress))
    if isinstance(reading, str):
        from core.sandpile.experiment.document import read_result

        return read_result(reading)
    if isinstance(reading, Sand):
        if neighbours is not None or wrap or graph != GraphOptions():
            raise SandsawError(f"A {reading.rule.title} pile keeps the board that it was saved on.")
    elif isinstance(reading.heap.board, Graph):
        if neighbours is not None or wrap:
            raise SandsawError("This is a graph. Neighbours and wrapping are for grids.")
    elif sinks is not None or directed is not None:
        raise SandsawError("This is a grid. Sinks and direction can be chosen only for a graph.")
    return reading


def is_pile_file(first_bytes: bytes) -> bool:
    """Whether the first 64 bytes are those of a document, an array or Sandsaw's own PNG."""
    return is_document(first_bytes) or is_own_png(first_bytes) or first_bytes.startswith(NPY_MAGIC)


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


def _parse(
    data: bytes | str, format: str | None, encoding: str | None, flags: _Flags, progress: Progress
) -> PileReading | Sand | str:
    """Text comes back if it is an experiment's result."""
    refuse_foreign(data, _FOREIGN)
    if isinstance(data, bytes) and data.startswith(PNG_MAGIC):
        return _with_own_board(read_png(data, progress), "png", flags)
    if isinstance(data, bytes) and is_document(data):
        return _with_own_board(read_document(data, progress), "sandpile", flags)
    if isinstance(data, bytes) and data.startswith(NPY_MAGIC):
        notes = Notes()
        return _on_bare_board(from_codes(read_npy(data, progress), "npy", notes), flags, notes)
    is_workbook = isinstance(data, bytes) and data.startswith(ZIP_MAGIC)
    read = partial(_parse_sheet if is_workbook else _parse_text, format, flags, progress)
    return read_text(data, read, encoding=encoding, progress=part_of(progress, 0, 0))


def _parse_sheet(
    format: str | None, flags: _Flags, progress: Progress, text: str, notes: Notes
) -> PileReading | str:
    """Unlike the lines of a text, a lone column holds numbers, unless one starts with a zero."""
    starts = re.findall(r"(?m)^(\d)\d+$", text[:SAMPLE]) if "\t" not in text else []
    if format is None and starts and "0" not in starts:
        format = "table"
        notes.add("Read each number as a cell, not as a row of digits.", "digits")
    return _parse_text(format, flags, progress, text, notes)


def _parse_text(
    format: str | None, flags: _Flags, progress: Progress, text: str, notes: Notes
) -> PileReading | str:
    from core.sandpile.formats.graphs import reading as graphs

    if re.search(RESULT_MARK, text[:SAMPLE]):
        return text
    heap = None
    if format in (None, *_GRAPH_FORMATS):
        heap = graphs.read_if_plain(text, flags.graph, flags.given_board, notes, progress)
    text = with_plain_boxes(text, "|")  # no cell of a pile holds a box character
    if heap is None and format in _GRAPH_FORMATS:
        heap = graphs.read_graph(text, flags.graph, notes, progress)
    if heap is None:
        try:
            return _parse_grid(format, flags, progress, text, replace(notes))
        except SandsawError as refusal:
            if format is not None:
                raise
            heap = graphs.read_refused(text, refusal, flags.graph, notes, progress)
    kind = "vertices" if heap.board is flags.given_board else "graph"
    return PileReading(heap, kind, notes.notices, notes.alternatives)


def _parse_grid(
    format: str | None, flags: _Flags, progress: Progress, text: str, notes: Notes
) -> PileReading:
    from core.sandpile.formats.graphs.reading import doubt_pile

    text = without_hanging_label(without_numbering(text, _ROW_NUMBER, notes), notes)
    allows_points = format in (None, "points", "decimals", "thousands")
    columns = points_header(text, required=format == "points") if allows_points else None
    triples = bare_triples(text) if format is None and columns is None else None
    if triples is not None and must_be_points(triples):
        columns = points_header(text, required=True)
        others = ["table"] * bool(triples.min() == UNREACHED)
        notes.add("Read the lines as points, x y grains, since some places are negative.", *others)
    if columns is not None:
        return _on_endless_table(text, columns, format, flags, notes, progress)
    try:
        cells = read_cells(text, format, notes, progress)
    except SandsawError as error:
        if triples is None or not (may_be_points(triples) or triples.min() < UNREACHED):
            raise
        raise SandsawError(
            f"{error} If the lines are x y grains, choose the format points."
        ) from None
    if triples is not None and cells[0].shape[1] == 3 and may_be_points(triples):
        notes.add("Read the lines as a pile three cells wide, not as x y grains.", "points")
    if format is None:
        doubt_pile(text, cells[0], notes)
    return _on_bare_board(cells, flags, notes)


def _on_endless_table(
    text: str, columns: Columns, format: str | None, flags: _Flags, notes: Notes, progress: Progress
) -> PileReading:
    if flags.wrap:
        raise SandsawError("An x,y,grains list lies on an endless table, which cannot wrap.")
    listed, ys, xs = read_points(text, columns, format, notes, part_of(progress, 0, 0.3))
    from core.sandpile.engine.endless import spread_out

    neighbours = flags.board(listed).neighbours
    heights, settled = spread_out(listed, ys, xs, neighbours, part_of(progress, 0.3, 1))
    if heights is None:
        heap = Sand(settled, flags.board(settled))
        return PileReading(heap, "points", notes.notices, notes.alternatives, toppled=True)
    heap = Sand(heights, flags.board(heights))
    return PileReading(heap, "points", notes.notices, notes.alternatives, settled)


def _on_bare_board(cells: Cells, flags: _Flags, notes: Notes) -> PileReading:
    heights, sinks, format = cells
    heap = Sand(heights, flags.board(heights, sinks))
    if flags.wrap and sinks is None and heights[0, 0]:
        notes.add("The top-left cell is the sink of the torus, so its grains are gone.")
    return PileReading(heap, format, notes.notices, notes.alternatives)


def _with_own_board(heap: Sand, format: str, flags: _Flags) -> PileReading | Sand:
    if not heap.rule.has_group:
        return heap
    own = heap.board
    if isinstance(own, Graph):
        notes = Notes()
        if flags.graph != GraphOptions():
            grains = dict(zip(own.vertices, heap.raw_heights.tolist(), strict=True))
            heap = heap_of_listing(Listing(own.data, grains), flags.graph, notes)
        return PileReading(heap, format, notes.notices)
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
