"""The Laplacian and the generators, written to be pasted into a page, a paper or SageMath."""

from collections.abc import Callable, Sequence

import numpy as np

from core.base.errors import SandsawError
from core.base.files import escape_controls
from core.base.words import plural
from core.drawing import TEX_ESCAPES
from core.sandpile import algebra
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.pile import Sandpile

MAX_WRITTEN_CELLS = 1024

Rows = list[list[int]]


def laplacian_text(board: AnyBoard, notation: str) -> str:
    """`notation` is one of `NOTATIONS`."""
    if board.cell_count > MAX_WRITTEN_CELLS:
        limit = f"{MAX_WRITTEN_CELLS:,} {plural(board.noun)}"
        raise SandsawError(f"A Laplacian is written out for boards of up to {limit}.")
    rows = algebra.laplacian(board).toarray().tolist()
    return NOTATIONS[notation]("laplacian", board, _names(board), rows)


def generators_text(board: AnyBoard, generators: Sequence[Sandpile], notation: str) -> str:
    """A row for each, with a column for each cell."""
    rows = [pile.heights[board.live_cells].tolist() for pile in generators]
    return NOTATIONS[notation]("generators", board, [f"g{n + 1}" for n in range(len(rows))], rows)


def _text(_: str, board: AnyBoard, labels: list[str], rows: Rows) -> str:
    table = _table(_names(board), labels, rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)


def _latex(_: str, board: AnyBoard, labels: list[str], rows: Rows) -> str:
    names, labels = (
        [rf"\mbox{{{name.translate(TEX_ESCAPES)}}}" for name in each]
        for each in (_names(board), labels)
    )
    head, *body = (" & ".join(row) + r" \\" for row in _table(names, labels, rows))
    columns = "r" * board.cell_count
    return "\n".join([rf"\begin{{array}}{{r|{columns}}}", head + r" \hline", *body, r"\end{array}"])


def _sage(name: str, board: AnyBoard, _: list[str], rows: Rows) -> str:
    vertices = [board.address(cell) for cell in np.flatnonzero(board.live_cells).tolist()]
    return f"vertices = {vertices}\n{name} = matrix(ZZ, {len(rows)}, {len(vertices)}, {rows})"


def _names(board: AnyBoard) -> list[str]:
    return [escape_controls(board.cell_name(n)) for n in np.flatnonzero(board.live_cells).tolist()]


def _table(names: list[str], labels: list[str], rows: Rows) -> list[list[str]]:
    return [["", *names], *([name, *map(str, row)] for name, row in zip(labels, rows, strict=True))]


NOTATIONS: dict[str, Callable[[str, AnyBoard, list[str], Rows], str]] = {
    "Text": _text,
    "LaTeX": _latex,
    "Sage": _sage,
}
