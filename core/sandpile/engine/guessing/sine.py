"""Poisson's equation on the plain four-neighbour rectangle, solved directly.

A sine transform along the rows leaves one tridiagonal system down each column.
"""

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Axis, Domain
from core.sandpile.engine.folding.passes import Array, fill
from core.sandpile.engine.folding.symmetry import unfold_rows
from core.sandpile.model.lattices import SQUARE


def serves(grid: Domain) -> bool:
    """A torus always has a sink, so it is never served."""
    return grid.neighbours == SQUARE.degree and grid.sinks is None


def solve(loss: Array, grid: Domain, progress: Progress) -> Array:
    """The real field whose Laplacian is the float array `loss`, which it overwrites."""
    # The loop down the columns runs in Python, so it takes the shorter side.
    turned = grid.shape[0] > grid.shape[1]
    field, y, x = (loss.T, grid.x, grid.y) if turned else (loss, grid.y, grid.x)
    # A mirrored row holds only the waves that are mirrored too.
    modes = slice(1, x.length + 1, 2 if x.folded else 1)
    fill(field, lambda rows: _to_waves(field[rows], x, modes), progress)
    angles = np.pi * np.arange(x.length + 1)[modes] / (x.length + 1)
    _solve_columns(field, 4 - 2 * np.cos(angles), y, progress)
    fill(field, lambda rows: _from_waves(field[rows], x, modes), progress)
    return loss


def _to_waves(block: Array, x: Axis, modes: slice) -> Array:
    padded = np.zeros((len(block), 2 * x.length + 2))
    padded[:, 1 : x.length + 1] = unfold_rows(block, x)
    return np.fft.rfft(padded).imag[:, modes]


def _from_waves(block: Array, x: Axis, modes: slice) -> Array:
    spectrum = np.zeros((len(block), x.length + 2), np.complex128)
    spectrum.imag[:, modes] = 2 * block
    return np.fft.irfft(spectrum)[:, 1 : x.stored + 1]


def _solve_columns(field: Array, diagonal: Array, y: Axis, progress: Progress) -> None:
    """Gaussian elimination of `diagonal·u[y] − u[y−1] − u[y+1] = field[y]`, in place."""
    last = len(field) - 1
    inverses = np.empty(field.shape)
    inverse = above = np.zeros_like(diagonal)
    for row in range(last + 1):
        if row == last and y.folded:
            # The row below the last is the row above it again, or else the last itself.
            inverse, above = (2 * inverse, 2 * above) if y.length % 2 else (inverse + 1, above)
        inverse = inverses[row] = 1 / (diagonal - inverse)
        above = field[row] = (field[row] + above) * inverse
        progress(0.0)
    for row in reversed(range(last)):
        field[row] += inverses[row] * field[row + 1]
        progress(0.0)
