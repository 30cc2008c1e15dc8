"""Saving a pile in the format that a file's extension names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, chunks, no_progress
from core.sandpile.formats import graphs
from core.sandpile.formats.document import document_parts
from core.sandpile.formats.npy import npy_parts
from core.sandpile.formats.pictures import PICTURE_KINDS, write_picture
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of
from core.sandpile.model.digits import cell_characters
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import SQUARE
from core.sandpile.pictures import CellStyle, Format, picture_of
from core.sandpile.pictures.palettes import (
    DEFAULT_PALETTE,
    palette_notices,
    palette_text,
)
from core.sandpile.piles.pile import Sandpile, checked_pile
from core.sandpile.piles.sand import Sand

PILE_EXTENSIONS = {
    ".sandpile": "Sandsaw pile",
    ".txt": "Digit rows",
    ".csv": "Comma-separated values",
    ".tsv": "Tab-separated values",
    ".json": "JSON rows",
    ".npy": "NumPy array",
    **PICTURE_KINDS,
}
GRAPH_EXTENSIONS = {
    ".sandpile": "Sandsaw pile",
    ".graphml": "GraphML",
    ".csv": "Vertices and grains",
    ".tsv": "Vertices and grains, tab-separated",
    ".txt": "Vertices and grains, as text",
    **PICTURE_KINDS,
}
PICTURE_ALONE = (
    "The picture does not show all of the graph, so it does not hold it, and will not open as a "
    "pile."
)

_SEPARATORS = {".txt": b"", ".csv": b",", ".tsv": b"\t"}


def write_pile(
    pile: Sandpile,
    path: FilePath,
    *,
    scale: int | None = None,
    palette: str | Sequence[Any] = DEFAULT_PALETTE,
    cells: CellStyle | None = None,
    paper: str | None = None,
    margin: float | None = None,
    dpi: int | None = None,
    embed: bool = False,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """Save the pile, all or nothing, and return notices of what the format cannot hold.

    A name with no extension gets digit rows, or on a graph `vertex,grains`. The options are for
    pictures: .png, .svg, .pdf, and .tex for TikZ.

    `scale` is the width of a cell in pixels; by default it makes a picture of about 1,000 pixels a
    side. Or else the picture fills a `paper` such as "A2", but for a `margin` in millimetres, and a
    PNG has at least `dpi` pixels to an inch. `cells` show "colour", "dots" or "numbers".

    `palette` is a name, or colours from height 0 up, where "clear" leaves a cell out and an item
    such as "sink=navy" colours the sinks.

    A PNG opens as the pile again if it shows all of it. `embed` puts the whole of a graph into
    the file even so: every name, edge and position.

    >>> write_pile(Sandpile("0123"), "pile.png", palette=["clear", "gold", "#d5321f", "navy"])
    ()
    """
    pile = checked_pile(pile)
    colours = palette_text(palette)
    size = Format(scale, paper, margin, dpi)
    return write_any_pile(pile, path, size, colours, cells, embed=embed, progress=progress)


def write_any_pile(
    pile: Sand,
    path: FilePath,
    size: Format = Format(),  # noqa: B008 - it is immutable
    palette: str = DEFAULT_PALETTE,
    cells: CellStyle | None = None,
    *,
    embed: bool = False,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """`write_pile`, under any rule."""
    extension = pile_extension(path, pile.board)
    if extension in PICTURE_KINDS:
        picture, carried = picture_of(pile.board, pile.rule, palette, cells), None
        notices = palette_notices(palette, pile.board)
        if extension == ".png":
            board = pile.board if embed else picture.shown_board(size.page(picture, ".png").scale)
            if board is not None:
                carried = pile if board is pile.board else pile.on_board(board, pile.raw_heights)
            notices += (PICTURE_ALONE,) * (carried is None)
        return notices + write_picture(picture, pile.raw_heights, path, size, progress, carried)
    if extension == ".sandpile":
        parts = document_parts(pile, progress)
    elif isinstance(pile.board, Graph):
        parts = _graph_parts(pile, pile.board, extension, progress)
    elif extension == ".npy":
        parts = npy_parts(pile.raw_heights, progress)
    elif extension == ".json":
        parts = _json_parts(pile, progress)
    else:
        parts = _text_parts(pile, _SEPARATORS[extension], progress)
    with atomic_write(path) as stream:
        stream.writelines(parts)
    if extension == ".sandpile":
        return ()
    if extension == ".graphml":
        return rule_notices(pile)
    return rule_notices(pile) + board_notices(pile.board, keeps_sinks=extension != ".npy")


def write_sand(sand: Sand, path: FilePath, *, progress: Progress = no_progress) -> None:
    """Save sand that may still be toppling as a document, whatever the extension."""
    with atomic_write(path) as stream:
        stream.writelines(document_parts(sand, progress))


def pile_extensions(board: AnyBoard | None) -> dict[str, str]:
    """Those that suit the board, or any board, each with a label."""
    if board is None:
        return PILE_EXTENSIONS | GRAPH_EXTENSIONS
    return GRAPH_EXTENSIONS if isinstance(board, Graph) else PILE_EXTENSIONS


def pile_extension(path: FilePath, board: AnyBoard | None = None) -> str:
    """The format that `write_pile` would take. Ask before long work whose result is to be saved."""
    extension, known = Path(path).suffix.lower() or ".txt", pile_extensions(board)
    if extension not in known:
        kind = "graph" if isinstance(board, Graph) else "grid"
        pile = f"a pile on a {kind}" if extension in pile_extensions(None) else "a pile"
        raise SandsawError(
            f"Sandsaw cannot save {pile} as {extension}. Choose from {', '.join(known)}."
        )
    return extension


def pile_text(pile: Sand) -> str:
    """Digit rows, or on a graph `vertex,grains`, with no newline at the end."""
    if isinstance(pile.board, Graph):
        return b"".join(_graph_parts(pile, pile.board, ".csv", no_progress)).decode()[:-1]
    return str(pile.board.literal_of(pile.raw_heights))


def rule_notices(pile: Sand) -> tuple[str, ...]:
    """What bare heights fail to say about the rule."""
    if pile.rule.has_group or not pile.rule.topples:
        return ()
    return (
        f"This format holds the {pile.rule.height_noun}s, but not the "
        f"{pile.rule.title} rule and its seed. A .sandpile file holds those.",
    )


def board_notices(board: AnyBoard, *, keeps_sinks: bool = True) -> tuple[str, ...]:
    """What bare heights, such as digit rows, fail to say about the board."""
    if isinstance(board, Graph):
        return ("This format holds no edges. A .sandpile or .graphml file does.",)
    board = grid_of(board)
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


def _graph_parts(sand: Sand, graph: Graph, extension: str, progress: Progress) -> Iterator[bytes]:
    if extension == ".graphml":
        yield from graphs.graphml_parts(sand.raw_heights, graph, progress)
    else:
        separator = "\t" if extension == ".tsv" else ","
        yield graphs.vertex_grains_text(sand, graph, separator, progress).encode()


def _text_parts(pile: Sand, separator: bytes, progress: Progress) -> Iterator[bytes]:
    sinks, step = pile.board.sink_mask, 1 + len(separator)
    height, width = pile.board.shape
    for rows in chunks(height, progress, cells=width):
        cells = cell_characters(pile.raw_heights[rows], None if sinks is None else sinks[rows])
        length = (width - 1) * step + 2
        lines = np.full((len(cells), length), ord(separator or b" "), np.uint8)
        lines[:, :-1:step], lines[:, -1] = cells, ord("\n")
        yield lines.tobytes()


def _json_parts(pile: Sand, progress: Progress) -> Iterator[bytes]:
    opening = b"[["
    for lines in _text_parts(pile, b",", progress):
        yield opening + lines[:-1].replace(b"\n", b"],\n [").replace(b"x", b'"x"')
        opening = b"],\n ["
    yield b"]]\n"
