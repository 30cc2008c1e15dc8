"""Saving a whole puzzle in the format that an extension names, and what each format loses."""

from pathlib import Path

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import listed
from core.puzzle.formats.document import Document, write_document
from core.puzzle.formats.writing import write_pieces, write_rows
from core.puzzle.model.layout import HOLE

DOCUMENT_SUFFIX = ".jigsaw"


def beyond_pieces(document: Document) -> list[str]:
    """What a plain list of pieces would leave out."""
    parts = {
        "the picture": document.picture,
        "the game": document.game,
        "the pairs": document.pieces.pairs,
        "that halves join": document.pieces.halves,
        "the answer": document.cut_from,
        "that pieces may be turned": document.rotate,
        "the size of the board": document.size and None not in document.pieces.columns[0],
    }
    return [name for name, part in parts.items() if part]


def holds_all(document: Document, path: Path) -> bool:
    return path.suffix.lower() == DOCUMENT_SUFFIX or not beyond_pieces(document)


def write_work(
    document: Document, path: Path, *, progress: Progress = no_progress
) -> tuple[str, ...]:
    """Gives notices of what the format cannot hold."""
    if path.suffix.lower() == DOCUMENT_SUFFIX:
        write_document(document, path, progress=progress)
        return ()
    if not document.pieces:
        raise SandsawError(f"These cards are no square pieces. Save them as {DOCUMENT_SUFFIX}.")
    pieces, rows = document.pieces.pieces, document.pieces.rows
    if rows is None:
        notices = write_pieces(pieces, path, progress=progress)
    else:
        laid = [[None if n == HOLE else pieces[n] for n in row] for row in rows]
        notices = write_rows(laid, path, progress=progress)
    if lost := beyond_pieces(document):
        notices += (f"It holds the pieces alone; a .jigsaw file also keeps {listed(lost)}.",)
    return notices
