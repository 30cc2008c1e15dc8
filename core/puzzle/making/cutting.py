"""Cuts a new puzzle: IDs for the seams, then a shuffle that hides the answer."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, chunks, no_progress
from core.puzzle.model.layout import Layout

PlainPiece = dict[str, str | Literal[False]]

_BORDER = 0


@dataclass(frozen=True)
class Cut:
    """A shuffled set, and the board that it was cut from."""

    pieces: tuple[PlainPiece, ...]
    layout: Layout


def cut(
    width: int,
    height: int,
    *,
    seed: int,
    labels: int | None = None,
    rotate: bool = False,
    border: bool = True,
    progress: Progress = no_progress,
) -> Cut:
    """The same arguments always give the same set.

    Each seam has an ID of its own, or else one of `labels` IDs, drawn uniformly. Without `border`
    the rim carries IDs too, as in Tetravex.
    """
    _check_request(width, height, labels)
    # NumPy freezes the stream of RandomState, but not that of its newer generators.
    random = np.random.RandomState(list(str(seed).encode()))
    upright = _upright_sides(width, height, labels, border, random)
    progress(0)
    count = width * height
    places = random.permutation(count)
    turns = random.randint(4, size=count) if rotate else np.zeros(count, int)
    pieces: list[PlainPiece] = []
    for batch in chunks(count, progress):
        lying = upright[places[batch, None], (np.arange(4) + turns[batch, None]) % 4]
        pieces += map(_plain_piece, lying.tolist())
    laid = tuple(np.argsort(places).tolist())
    return Cut(tuple(pieces), Layout(width, height, laid, tuple(turns.tolist())))


def _check_request(width: int, height: int, labels: int | None) -> None:
    if width < 1 or height < 1:
        raise SandsawError(f"A puzzle needs at least one column and one row, not {width}×{height}.")
    if width * height > MAX_PIECES:
        raise SandsawError(f"{width}×{height} is past the limit of {MAX_PIECES:,} pieces.")
    if labels is not None and not 1 <= labels <= MAX_PIECES:
        raise SandsawError(f"The number of labels must be from 1 to {MAX_PIECES:,}, not {labels}.")


def _upright_sides(
    width: int, height: int, labels: int | None, border: bool, random: np.random.RandomState
) -> NDArray[np.int64]:
    """The top, right, bottom and left of each place, as numbers."""
    horizontal = np.ones((height + 1, width), bool)
    vertical = np.ones((height, width + 1), bool)
    if border:
        horizontal[[0, -1]] = vertical[:, [0, -1]] = False
    labelled = np.concatenate([horizontal.ravel(), vertical.ravel()])
    count = int(labelled.sum())
    ids = np.full(labelled.size, _BORDER, np.int64)
    ids[labelled] = 1 + (
        random.permutation(count) if labels is None else random.randint(labels, size=count)
    )
    across = ids[: horizontal.size].reshape(horizontal.shape)
    down = ids[horizontal.size :].reshape(vertical.shape)
    return np.stack([across[:-1], down[:, 1:], across[1:], down[:, :-1]], axis=-1).reshape(-1, 4)


def _plain_piece(numbers: list[int]) -> PlainPiece:
    top, right, bottom, left = numbers
    return {"top": _id(top), "right": _id(right), "bottom": _id(bottom), "left": _id(left)}


def _id(number: int) -> str | Literal[False]:
    return False if number == _BORDER else str(number)
