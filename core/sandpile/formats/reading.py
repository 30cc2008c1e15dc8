"""From the bytes of any pile file to sand on a board. The content decides, never the name."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.base.files import FilePath, read_file
from core.base.progress import Progress, no_progress, part_of
from core.sandpile import engine, experiment
from core.sandpile.formats import points
from core.sandpile.formats.cells import SINK, UNREACHED, UNREACHED_NOTICE, CellReader, CellRows
from core.sandpile.formats.digit_rows import may_be_digits
from core.sandpile.formats.document import is_document, read_document
from core.sandpile.formats.graphs import reading as graphs
from core.sandpile.formats.graphs.listing import PILE_NEEDED, Listing, sand_on
from core.sandpile.formats.graphs.sand import is_sand, read_sand
from core.sandpile.formats.grids import read_grid
from core.sandpile.formats.npy import NPY_MAGIC, read_npy
from core.sandpile.formats.options import PILE_FORMATS, PileOptions
from core.sandpile.formats.png import PNG_MAGIC, is_own_png, read_png
from core.sandpile.model.any_board import AnyBoard, Mask, checked_board
from core.sandpile.model.board import Board, painted_sinks
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile, settled_pile
from core.sandpile.piles.sand import Sand
from core.text import Notes, TextSource, read_source, warn_caller
from core.text.source import refuse_foreign, within_memory
from core.text.wrapping import INDEX, without_numbering

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result

_RESULT = r'"format"\s*:\s*"sandsaw-experiment"'
_ROW_NUMBER = re.compile(rf"{INDEX}[:)][ \t]++(?=[\dx][\dx \t,;]*+$)", re.MULTILINE)
_PICTURE = "a picture. Of pictures, Sandsaw reads back only its own PNG exports"
_FOREIGN = dict.fromkeys((b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"<svg", b"%PDF"), _PICTURE)
_FOREIGN[b"MATLAB 5.0 MAT"] = "a MAT-file. Save the pile with writematrix"


@dataclass(frozen=True)
class PileReading:
    """What a file holds. Unstable counts stay as they were written."""

    sand: Sand
    format: str  # a name in `PILE_FORMATS`, or else "vertices", "npy", "png" or "sandpile"
    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    _settled: Counts | None = field(default=None, repr=False, compare=False)
    toppled: bool = False  # already, since tall points on a huge board would take gigabytes

    @property
    def gives_board(self) -> bool:
        """Whether the file itself says what the neighbours are and whether the board wraps."""
        return self.format in ("png", "sandpile") or isinstance(self.sand.board, Graph)

    def settle(self, *, progress: Progress = no_progress) -> Sandpile:
        if self._settled is None:
            return Sandpile(self.sand, progress=progress)
        return settled_pile(self._settled, self.sand.board)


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
    options = PileOptions(format, encoding, neighbours, wrap, sinks, directed, board)
    reading = parse_pile(read_file(path), progress=part_of(progress, 0, 0.2), **options._asdict())
    warn_caller(reading.notices, reading.alternatives)
    return reading.settle(progress=part_of(progress, 0.2, 1))


def parse_pile(data: bytes | str, **options: Any) -> PileReading:
    """`parse_work`, for a caller that needs sand under the ordinary rule."""
    work = parse_work(data, **options)
    if isinstance(work, Sand):
        raise SandsawError(f"This pile follows the {work.rule.title} rule, which has no group.")
    if not isinstance(work, PileReading):
        raise SandsawError("This is the result of an experiment, not a pile. The window opens it.")
    return work


def parse_work(data: bytes | str, *, progress: Progress = no_progress, **chosen: Any) -> Reading:
    """Read a pile, or anything else that the Sandpile tab saves, with these `PileOptions`."""
    options = PileOptions(**chosen)
    if (format := options.format) not in (None, *PILE_FORMATS):
        raise SandsawError(f'There is no format "{format}". Choose from {", ".join(PILE_FORMATS)}.')
    if format is None and options.shapes_graph:
        options = options._replace(format="graph")
    if options.board is not None and options.game is False:
        checked_board(options.board)
    reading = _parse(data, options, progress)
    if isinstance(reading, Sand) and (options.shapes_grid or options.shapes_graph):
        raise SandsawError(f"A {reading.rule.title} pile keeps the board that it was saved on.")
    if isinstance(reading, PileReading):
        if isinstance(reading.sand.board, Graph) and options.shapes_grid:
            raise SandsawError("This is a graph. Neighbours and wrapping are for grids.")
        if isinstance(reading.sand.board, Board) and options.shapes_graph:
            raise SandsawError("This is a grid. Sinks and direction are for graphs.")
    return reading


def is_pile_file(first_bytes: bytes) -> bool:
    """Whether the first 64 bytes are those of a document, an array or Sandsaw's own PNG."""
    return is_document(first_bytes) or is_own_png(first_bytes) or first_bytes.startswith(NPY_MAGIC)


def is_graph_or_result(source: TextSource) -> bool:
    """Whether the start of a text shows that it is for the Sandpile tab. Bare numbers do not."""
    return bool(graphs.graph_reader(source, None) or is_sand(source) or source.has(_RESULT))


@within_memory
def _parse(data: bytes | str, options: PileOptions, progress: Progress) -> Reading:
    refuse_foreign(data, _FOREIGN)
    if isinstance(data, bytes) and data.startswith(PNG_MAGIC):
        return _with_own_board(read_png(data, progress), "png", options)
    if isinstance(data, bytes) and is_document(data):
        return _with_own_board(read_document(data, progress), "sandpile", options)
    if isinstance(data, bytes) and data.startswith(NPY_MAGIC):
        return _on_bare_board(CellRows(read_npy(data, progress), "npy"), options, Notes())
    return read_source(data, partial(_parse_text, options), options.encoding, progress)


def _parse_text(options: PileOptions, source: TextSource) -> Reading:
    format, notes, has_graph = options.format, source.notes, isinstance(options.board, Graph)
    if source.has(_RESULT):
        return experiment.read_result(source.text)
    if format in graphs.GRAPH_FORMATS:
        if read := graphs.graph_reader(source, format, has_graph=has_graph):
            read(source, listing := Listing(source, options))
            sand = sand_on(listing.data(), listing.grains, listing.options, notes)
            return PileReading(sand, "graph", *notes.told)
        if is_sand(source, has_graph=has_graph):
            return PileReading(read_sand(source, options), "vertices", *notes.told)
    if (text := without_numbering(source.text, _ROW_NUMBER, notes)) is not source.text:
        source = replace(source, text=text)
    cells, is_open = CellReader(format, notes), format in (None, "decimals", "thousands")
    if format == "points" or (is_open and points.is_points(source)):
        return _on_endless_table(source, cells, options)
    try:
        grid = read_grid(source, cells)
    except SandsawError as error:
        others = ["points"] * points.may_be_points(source)
        others += ["graph"] * graphs.may_be_graph(source, None)
        ways = (Alternative("format", name) for name in others if format is None)
        raise SandsawError(error, *ways) from error
    if format is None and may_be_digits(source):
        notes.add("Read each number as a cell, not as a row of digits.", "digits")
    if format is None and grid.codes.shape[1] == 3 and points.may_be_points(source):
        notes.add("Read the lines as a pile three cells wide, not as x y grains.", "points")
    if format is None and graphs.may_be_graph(source, grid):
        notes.add("Read the lines as a pile, not as a graph.", "graph")
    return _on_bare_board(grid, options, notes)


def _bare_sand(heights: Counts, options: PileOptions, sinks: Mask | None = None) -> Sand:
    kind: Any = {"neighbours": 4 if options.neighbours is None else options.neighbours}
    return Sand(heights, Board(*heights.shape[::-1], wrap=options.wrap, sinks=sinks, **kind))


def _on_endless_table(source: TextSource, cells: CellReader, options: PileOptions) -> PileReading:
    if options.wrap:
        raise SandsawError("An x,y,grains list lies on an endless table, which cannot wrap.")
    listed, ys, xs = points.read_points(source, cells)
    neighbours = Board(1, 1, neighbours=options.neighbours or 4).neighbours
    heights, settled = engine.spread_out(
        listed, ys, xs, neighbours, part_of(source.progress, 0.3, 1)
    )
    if heights is None:
        return PileReading(_bare_sand(settled, options), "points", *source.notes.told, toppled=True)
    return PileReading(_bare_sand(heights, options), "points", *source.notes.told, settled)


def _on_bare_board(grid: CellRows, options: PileOptions, notes: Notes) -> PileReading:
    heights, sinks = grid.codes, None
    if heights.min() < 0:
        if (heights == UNREACHED).any():
            notes.add(UNREACHED_NOTICE)
        sinks = mask if (mask := heights == SINK).any() else None
        np.maximum(heights, 0, out=heights)
    if options.wrap and sinks is None and heights[0, 0]:
        notes.add("The top-left cell is the sink of the torus, so its grains are gone.")
    return PileReading(_bare_sand(heights, options, sinks), grid.format, *notes.told)


def _with_own_board(sand: Sand, format: str, options: PileOptions) -> PileReading | Sand:
    own, notes = sand.board, Notes()
    if not sand.rule.topples:
        if options.game is False:
            raise SandsawError(PILE_NEEDED)
    elif not sand.rule.has_group:
        return sand
    elif isinstance(own, Graph) and options.shapes_graph:
        grains = dict(zip(own.vertices, sand.raw_heights.tolist(), strict=True))
        sand = sand_on(own.data, grains, options, notes)
    elif isinstance(own, Board) and options.shapes_grid:
        kind: Any = {"neighbours": options.neighbours or own.neighbours, "outline": own.outline}
        wrap = own.wrap or options.wrap
        board = Board(own.width, own.height, wrap=wrap, sinks=painted_sinks(own), **kind)
        if board != own:
            notes.add(f"The sand of this {own.description} was put on a {board.description}.")
            sand = Sand(sand.raw_heights, board)
    return PileReading(sand, format, *notes.told)
