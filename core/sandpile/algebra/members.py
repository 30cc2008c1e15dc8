"""The members of a board's group as heights: all of them, or some that generate it."""

import random
from collections.abc import Iterator
from math import gcd
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.algebra.equations import laplacian, recurrent_of
from core.sandpile.algebra.group import check_cells, group_size, invariant_factors
from core.sandpile.algebra.recurrence import lit
from core.sandpile.boards.data import Numbers
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts

MAX_LISTED_PILES, MAX_LISTED_CELLS = 200_000, 128
MAX_GENERATOR_CELLS = 2500

_BATCH_CELLS = 2**16


def recurrent_batches(board: AnyBoard, progress: Progress) -> Iterator[Numbers]:
    """Every recurrent pile once, as rows of the heights of the live cells.

    More sand keeps a pile recurrent, so all are found by lowering the full one, cell after cell.
    """
    topplings, live = laplacian(board).T, board.live_cells
    thresholds = board.links.thresholds[live.reshape(-1)].astype(np.int64)
    fed = lit(np.zeros(board.shape, np.int64), board)[live]

    def lowered(piles: Numbers, cell: int) -> Numbers:
        """Those that still pass the burning test, which is made on all at once."""
        piles = piles[piles[:, cell] > 0]
        piles[:, cell] -= 1
        heights = piles + fed
        while (times := heights // thresholds).any():
            progress(0)
            heights -= (topplings @ times.T).T
        return np.asarray(piles[(heights == piles).all(axis=1)])

    waiting = [(thresholds[None] - 1, 0)]
    yield waiting[0][0]
    while waiting:
        piles, cell = waiting.pop()
        found = [piles]
        while len(piles := lowered(piles, cell)):
            yield piles
            found.append(piles)
        if cell + 1 < len(fed):
            piles, most = np.concatenate(found), _BATCH_CELLS // len(fed) + 1
            waiting += [(piles[n : n + most], cell + 1) for n in range(0, len(piles), most)]


def whole_group(board: AnyBoard, progress: Progress) -> tuple[Numbers, list[int]]:
    """The rows of `recurrent_batches` by falling grains, and the order of each."""
    from flint import fmpz_mat

    check_cells(board, MAX_LISTED_CELLS, "A group is listed")
    if (size := group_size(board, progress=part_of(progress, 0, 0))) > MAX_LISTED_PILES:
        raise SandsawError(f"A group is listed only if it has up to {MAX_LISTED_PILES:,} piles.")
    found: list[Numbers] = []
    for batch in recurrent_batches(board, lambda _: progress(len(found) / size)):
        found.extend(batch)
    rows = np.array(found)
    rows = rows[np.lexsort([*-rows.T[::-1], -rows.sum(axis=1)])]
    # The order of a pile is the common denominator of pile · Δ⁻¹.
    inverse, exponent = fmpz_mat(laplacian(board).toarray().tolist()).inv().numer_denom()
    numerators = rows @ (np.array(inverse.tolist(), object) % exponent).astype(np.int64)
    return rows, (int(exponent) // np.gcd.reduce(numerators, 1, initial=int(exponent))).tolist()


def generator_heights(board: AnyBoard, progress: Progress) -> list[Counts]:
    """A recurrent pile for each invariant factor. The group is the product of their multiples."""
    check_cells(board, MAX_GENERATOR_CELLS, "Generators are found")
    exponent = max(invariant_factors(board, progress=part_of(progress, 0, 0.2)), default=1)
    rows = _smith_basis(laplacian(board).toarray(), exponent, part_of(progress, 0.2, 0.5))
    counts, piles = np.zeros(board.shape, object), []
    for done, row in enumerate(rows):
        counts[board.live_cells] = row % exponent
        stage = part_of(part_of(progress, 0.5, 1), done / len(rows), (done + 1) / len(rows))
        piles.append(recurrent_of(counts, board, stage))
    return piles


def _smith_basis(matrix: Numbers, exponent: int, progress: Progress) -> list[Any]:
    """Bring the relations to Smith's form, modulo the group's exponent, and follow the basis.

    `rows` are the relations that are left, divided by all that they have had in common.
    """
    rows, basis = matrix.astype(object), np.identity(len(matrix), object)
    modulus, found, dice = exponent, [], random.Random(0)
    while len(rows) and modulus > 1:
        progress(1 - len(rows) / len(matrix))
        places = ((y, x) for y, row in enumerate(rows) for x in np.flatnonzero(row).tolist())
        if pivot := next((at for at in places if gcd(rows[at], modulus) == 1), None):
            for lines, at in (rows, pivot[0]), (rows.T, pivot[1]), (basis, pivot[1]):
                lines[[0, at]] = lines[[at, 0]]
            used = np.flatnonzero(rows[0])
            first = rows[0, used] * pow(rows[0, 0], -1, modulus) % modulus
            if modulus < exponent:
                found.append(first @ basis[used])
            for row in np.flatnonzero(rows[1:, 0]) + 1:
                rows[row, used] = (rows[row, used] - rows[row, 0] * first) % modulus
            rows, basis = rows[1:, 1:], basis[1:]
        elif (common := gcd(modulus, *rows.flat)) > 1:
            rows, modulus = rows // common, modulus // common
        else:  # no entry is a unit, but some combination of them is
            (y, x), times = dice.choices(range(1, len(rows)), k=2), dice.getrandbits(30)
            rows[0] = (rows[0] + dice.getrandbits(30) * rows[y]) % modulus
            rows[:, 0] = (rows[:, 0] + times * rows[:, x]) % modulus
            basis[x] = (basis[x] - times * basis[0]) % exponent
    return [*found, *basis] if exponent > 1 else []
