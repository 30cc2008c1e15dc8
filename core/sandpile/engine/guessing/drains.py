"""Poisson's equation on a four-neighbour rectangle or torus with a few sinks, solved directly.

The board is solved without them, and each then drains just so much sand that it never topples.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Axis, Domain
from core.sandpile.engine.folding.passes import Array, build, fill
from core.sandpile.engine.guessing import sine
from core.sandpile.model.board import Board
from core.sandpile.model.lattices import SQUARE

_MOST_SINKS = 12  # each takes a solve, and multigrid is as quick as about this many


def serves(board: Board) -> bool:
    sinks = 0 if board.sinks is None else int(np.count_nonzero(board.sinks))
    return board.lattice == SQUARE and sinks <= _MOST_SINKS


def solve(loss: Array, board: Board, progress: Progress) -> Array:
    """The real field that is 0 on the sinks, and whose Laplacian is the float array `loss`."""
    live = board.live_cells
    sinks = np.flatnonzero(~live)
    plain: Callable[[Array], Array]
    if board.wrap:  # without its first sink it would have no solution
        plain, sinks = partial(_on_torus, sink=sinks[0], progress=progress), sinks[1:]
    else:
        grid = Domain(Axis(board.height), Axis(board.width), SQUARE.degree)
        plain = partial(sine.solve, grid=grid, progress=progress)
    effects, drained = np.empty((len(sinks), len(sinks))), loss.copy()
    for effect, sink in zip(effects, sinks, strict=True):
        grain = np.zeros(board.shape)
        grain.flat[sink] = 1
        effect[:] = plain(grain).flat[sinks]
    if len(sinks):
        drained.flat[sinks] -= np.linalg.solve(effects, plain(loss.copy()).flat[sinks])
    return np.asarray(plain(drained) * live)


def _on_torus(loss: Array, sink: int, progress: Progress) -> Array:
    """By Fourier's transform, with one `sink` that takes all the sand. It overwrites `loss`."""
    height, width = loss.shape
    loss.flat[sink] -= loss.sum()
    down, across = (4 * np.sin(np.pi * np.arange(n) / n) ** 2 for n in loss.shape)

    def solved(columns: slice) -> Array:
        rates = across[columns, None] + down
        return np.fft.ifft(np.fft.fft(waves.T[columns]) / np.where(rates, rates, 1))

    waves = build((height, width // 2 + 1), complex, lambda rows: np.fft.rfft(loss[rows]), progress)
    fill(waves.T, solved, progress)
    field = fill(loss, lambda rows: np.fft.irfft(waves[rows], width), progress)
    return np.asarray(field - field.flat[sink])
