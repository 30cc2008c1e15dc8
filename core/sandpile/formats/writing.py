"""Saving a pile in the format that a file's extension names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, chunks, no_progress
from core.sandpile.formats.document import document_parts
from core.sandpile.formats.npy import npy_parts
from core.sandpile.formats.png import png_parts, shown_part
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of
from core.sandpile.model.checks import Counts
from core.sandpile.model.digits import cell_characters
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import SQUARE
from core.sandpile.pictures.palettes import (
    DEFAULT_PALETTE,
    palette_notices,
    palette_text,
)
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pictures.svg import svg_parts
from core.sandpile.piles.pile import Sandpile, checked_pile
from core.sandpile.piles.sand import Sand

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
GRAPH_EXTENSIONS = {
    ".sandpile": "Sandsaw pile",
    ".graphml": "GraphML",
    ".csv": "Vertices and grains",
    ".tsv": "Vertices and grains, tab-separated",
    ".txt": "Vertices and grains, as text",
    ".png": "PNG picture",
    ".svg": "SVG picture",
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
    embed: bool = False,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """Save the pile, all or nothing, and return notices of what the format cannot hold.

    `scale` and `palette` are for pictures. `scale` is the width of a cell in pixels; by default
    it makes a picture of about 1,000 pixels a side. A name with no extension gets digit rows,
    or on a graph `vertex,grains`.

    `palette` is a name, or colours from height 0 up, where "clear" leaves a cell out and an item
    such as "sink=navy" colours the sinks.

    A PNG opens as the pile again if it shows all of it. `embed` puts the whole of a graph into
    the file even so: every name, edge and position.

    >>> write_pile(Sandpile("0123"), "pile.png", palette=["clear", "gold", "#d5321f", "navy"])
    ()
    """
    pile, colours = checked_pile(pile), palette_text(palette)
    return write_any_pile(pile, path, scale=scale, palette=colours, embed=embed, progress=progress)


def write_any_pile(
    pile: Sand,
    path: FilePath,
    *,
    scale: int | None = None,
    palette: str = DEFAULT_PALETTE,
    embed: bool = False,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """`write_pile`, under any rule."""
    extension = pile_extension(path, pile.board)
    if extension in (".png", ".svg"):
        return _write_picture(pile, path, scale, palette, embed, progress)
    if extension == ".sandpile":
        parts = document_parts(pile, progress)
    elif isinstance(pile.board, Graph):
        parts = _graph_parts(pile.raw_heights, pile.board, extension, progress)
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


def _write_picture(
    pile: Sand, path: FilePath, scale: int | None, palette: str, embed: bool, progress: Progress
) -> tuple[str, ...]:
    notices, shown = palette_notices(palette, pile.board), pile.as_picture()
    scale = checked_scale(shown.board, scale)
    if pile_extension(path) == ".png":
        carried = pile if embed else shown_part(pile, scale)
        notices += (PICTURE_ALONE,) * (carried is None)
        parts = png_parts(pile, carried, scale, palette, progress)
    else:
        parts = svg_parts(shown.raw_heights, shown.board, scale, palette, progress)
    with atomic_write(path) as stream:
        stream.writelines(parts)
    return notices


def write_sand(heap: Sand, path: FilePath, *, progress: Progress = no_progress) -> None:
    """Save sand that may still be toppling as a document, whatever the extension."""
    with atomic_write(path) as stream:
        stream.writelines(document_parts(heap, progress))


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
        return b"".join(_graph_parts(pile.raw_heights, pile.board, ".csv", no_progress)).decode()[
            :-1
        ]
    return str(pile.board.literal_of(pile.raw_heights))


def rule_notices(pile: Sand) -> tuple[str, ...]:
    """What bare heights fail to say about the rule."""
    if pile.rule.has_group:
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


def _graph_parts(
    heights: Counts, graph: Graph, extension: str, progress: Progress
) -> Iterator[bytes]:
    from core.sandpile.formats.graphs.graphml import graphml_parts
    from core.sandpile.formats.graphs.sand import vertex_grains_text

    if extension == ".graphml":
        yield from graphml_parts(heights, graph, progress)
    else:
        separator = "\t" if extension == ".tsv" else ","
        yield vertex_grains_text(heights, graph, separator, progress).encode()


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
