"""From the bytes of any pile file to sand on a board. The content decides, never the name."""

import warnings
from dataclasses import dataclass, field

from core.base.errors import SandsawError
from core.base.files import FilePath, decode_text, read_file
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.board import Board, Mask, describe, painted_sinks
from core.sandpile.checks import Counts
from core.sandpile.formats.document import is_document, read_document
from core.sandpile.formats.endless import with_room
from core.sandpile.formats.notes import Notes
from core.sandpile.formats.npy import NPY_MAGIC, read_npy
from core.sandpile.formats.png import PNG_MAGIC, is_own_png, read_png
from core.sandpile.formats.points import Columns, points_header, read_points
from core.sandpile.formats.text import from_codes, read_text
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile, settled_pile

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
}
"""The ways to read text that `format=` can choose, each with a label."""

_FOREIGN = {
    b"PK\3\4": "a zip archive, such as .xlsx or .npz. Save the pile as CSV or .npy",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"\xd0\xcf\x11\xe0": "an Office document. Save the pile as CSV",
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

    heap: Heap
    format: str
    """A name in `PILE_FORMATS`, or else "npy", "png" or "sandpile"."""
    notices: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    """The formats that take the other side of what the notices report."""
    _settled: Counts | None = field(default=None, repr=False, compare=False)

    @property
    def gives_board(self) -> bool:
        """Whether the file itself says what the neighbours are and whether the board wraps."""
        return self.format in ("png", "sandpile")

    def settle(self, *, progress: Progress = no_progress) -> Sandpile:
        if self._settled is None:
            return Sandpile(self.heap, progress=progress)
        return settled_pile(self._settled, self.heap.board)


def read_pile(
    path: FilePath,
    *,
    format: str | None = None,
    neighbours: int | None = None,
    wrap: bool = False,
    progress: Progress = no_progress,
) -> Sandpile:
    """The settled pile in a file. Where the reading was a judgement, a warning says so."""
    reading = parse_pile(
        read_file(path),
        format=format,
        neighbours=neighbours,
        wrap=wrap,
        progress=part_of(progress, 0, 0.2),
    )
    for notice in reading.notices:
        warnings.warn(notice, stacklevel=2)
    return reading.settle(progress=part_of(progress, 0.2, 1))


def parse_pile(
    data: bytes | str,
    *,
    format: str | None = None,
    neighbours: int | None = None,
    wrap: bool = False,
    progress: Progress = no_progress,
) -> PileReading:
    """Read the bytes or text of a pile.

    `format` chooses how to read text that could mean two things. `neighbours` and `wrap` put
    the pile on another board than the file's own, which for a bare grid has four neighbours.
    """
    if format is not None and format not in PILE_FORMATS:
        raise SandsawError(f'There is no format "{format}". Choose from {", ".join(PILE_FORMATS)}.')
    try:
        return _parse(data, format, _Flags(neighbours, wrap), progress)
    except MemoryError:
        raise SandsawError("There is not enough memory for a pile of this size.") from None


def is_pile_file(first_bytes: bytes) -> bool:
    """Whether the first 64 bytes are those of a document, an array or Sandsaw's own PNG."""
    return is_document(first_bytes) or is_own_png(first_bytes) or first_bytes.startswith(NPY_MAGIC)


@dataclass(frozen=True)
class _Flags:
    neighbours: int | None
    wrap: bool

    def board(self, heights: Counts, sinks: Mask | None = None) -> Board:
        """The board of a bare grid."""
        height, width = heights.shape
        neighbours = 4 if self.neighbours is None else self.neighbours
        return Board(width, height, neighbours=neighbours, wrap=self.wrap, sinks=sinks)


def _parse(data: bytes | str, format: str | None, flags: _Flags, progress: Progress) -> PileReading:
    notes = Notes()
    start = data[:64] if isinstance(data, bytes) else data[:64].encode(errors="replace")
    for magic, advice in _FOREIGN.items():
        if start.startswith(magic):
            raise SandsawError(f"The file is {advice}.")
    if isinstance(data, bytes) and start.startswith(PNG_MAGIC):
        return _with_own_board(read_png(data, progress), "png", flags)
    if isinstance(data, bytes) and is_document(start):
        return _with_own_board(read_document(data, progress), "sandpile", flags)
    if isinstance(data, bytes) and start.startswith(NPY_MAGIC):
        cells = from_codes(read_npy(data, progress), "npy", notes)
    else:
        text = decode_text(data)
        if format in (None, "points", "decimals", "thousands") and (
            columns := points_header(text, required=format == "points")
        ):
            return _on_endless_table(text, columns, format, flags, progress)
        cells = read_text(text, format, notes, progress)
    heap = Heap(cells.heights, flags.board(cells.heights, cells.sinks))
    if flags.wrap and cells.sinks is None and cells.heights[0, 0]:
        notes.add("The top-left cell is the sink of the torus, so its grains are gone.")
    return PileReading(heap, cells.format, tuple(notes.notices), tuple(notes.alternatives))


def _with_own_board(heap: Heap, format: str, flags: _Flags) -> PileReading:
    own = heap.board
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
    notice = f"The file's board is a {describe(own)}; its sand was put on a {describe(board)}."
    return PileReading(Heap(heap.heights, board), format, (notice,))


def _on_endless_table(
    text: str, columns: Columns, format: str | None, flags: _Flags, progress: Progress
) -> PileReading:
    if flags.wrap:
        raise SandsawError("An x,y,grains list lies on an endless table, which cannot wrap.")
    notes = Notes()
    listed, top = read_points(text, columns, format, notes, part_of(progress, 0, 0.3))
    neighbours = flags.board(listed).neighbours
    heights, settled = with_room(listed, neighbours, top, part_of(progress, 0.3, 1))
    heap = Heap(heights, flags.board(heights))
    return PileReading(heap, "points", tuple(notes.notices), tuple(notes.alternatives), settled)
