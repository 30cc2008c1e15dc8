"""Saving a pile in the format that a file's extension names."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, chunks, no_progress
from core.sandpile.formats.document import document_parts
from core.sandpile.formats.npy import npy_parts
from core.sandpile.formats.png import png_parts
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board
from core.sandpile.model.digits import cell_characters
from core.sandpile.model.lattices import SQUARE
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palette_named
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pictures.svg import svg_parts
from core.sandpile.pile import Sandpile, checked_pile

PILE_EXTENSIONS = {
    ".sandpile": "Sandsaw pile",
    ".txt": "Digit rows",
    ".csv": "Comma-separated values",
    ".tsv": "Tab-separated values",
    ".json": "JSON rows",
    ".npy": "NumPy array",
    ".png": "PNG picture",
    ".svg": "SVG picture",
}

_SEPARATORS = {".txt": b"", ".csv": b",", ".tsv": b"\t"}


def write_pile(
    pile: Sandpile,
    path: FilePath,
    *,
    scale: int | None = None,
    palette: str = DEFAULT_PALETTE,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """Save the pile, all or nothing, and return notices of what the format cannot hold.

    `scale` and `palette` are for pictures. `scale` is the width of a cell in pixels; by default
    it makes a picture of about 1,000 pixels a side. A name with no extension gets digit rows.
    """
    pile, extension = checked_pile(pile), pile_extension(path)
    if extension in (".png", ".svg"):
        palette_named(palette)
        draw = png_parts if extension == ".png" else svg_parts
        parts = draw(pile.heights, pile.board, checked_scale(pile.board, scale), palette, progress)
    elif extension == ".sandpile":
        parts = document_parts(pile.heights, pile.board, progress)
    elif extension == ".npy":
        parts = npy_parts(pile.heights, progress)
    elif extension == ".json":
        parts = _json_parts(pile, progress)
    else:
        parts = _text_parts(pile, _SEPARATORS[extension], progress)
    with atomic_write(path) as stream:
        stream.writelines(parts)
    if extension in (".sandpile", ".png", ".svg"):
        return ()
    return board_notices(pile.board, keeps_sinks=extension != ".npy")


def write_heap(heap: Heap, path: FilePath, *, progress: Progress = no_progress) -> None:
    """Save sand that may still be toppling as a document, whatever the extension."""
    with atomic_write(path) as stream:
        stream.writelines(document_parts(heap.heights, heap.board, progress))


def pile_extension(path: FilePath) -> str:
    """The format that `write_pile` would take. Ask before long work whose result is to be saved."""
    extension = Path(path).suffix.lower() or ".txt"
    if extension not in PILE_EXTENSIONS:
        raise SandsawError(
            f"Sandsaw cannot save a pile as {extension}. Choose from {', '.join(PILE_EXTENSIONS)}."
        )
    return extension


def board_notices(board: Board, *, keeps_sinks: bool = True) -> tuple[str, ...]:
    """What a bare grid of cells, such as digit rows, fails to say about the board."""
    lost = [f"has {board.neighbours} neighbours"] * (board.lattice != SQUARE)
    lost += ["wraps"] * board.wrap
    if board.sinks is not None and not keeps_sinks:
        lost.append("has sinks, which were written as 0")
    if not lost:
        return ()
    return (
        f"This format cannot record that the board {' and '.join(lost)}. "
        "A .sandpile or .png file holds the whole board.",
    )


def _text_parts(pile: Sandpile, separator: bytes, progress: Progress) -> Iterator[bytes]:
    sinks, step = pile.board.sinks, 1 + len(separator)
    for rows in chunks(pile.height, progress, cells=pile.width):
        cells = cell_characters(pile.heights[rows], None if sinks is None else sinks[rows])
        length = (pile.width - 1) * step + 2
        lines = np.full((len(cells), length), ord(separator or b" "), np.uint8)
        lines[:, :-1:step], lines[:, -1] = cells, ord("\n")
        yield lines.tobytes()


def _json_parts(pile: Sandpile, progress: Progress) -> Iterator[bytes]:
    opening = b"[["
    for lines in _text_parts(pile, b",", progress):
        yield opening + lines[:-1].replace(b"\n", b"],\n [").replace(b"x", b'"x"')
        opening = b"],\n ["
    yield b"]]\n"
