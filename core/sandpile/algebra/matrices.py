"""Exact invariants of FLINT integer matrices, in steps short enough to cancel.

FLINT's own `det`, `solve` and `snf` hold the GIL from start to end, and on a torus of a
thousand cells its `snf` takes over a minute.
"""

import random
from collections.abc import Callable
from functools import reduce
from itertools import count, zip_longest
from math import gcd, prod
from typing import Any

import numpy as np

from core.base.progress import Progress


def determinant(matrix: Any, bound: int, progress: Progress) -> int:
    """The absolute determinant, given that it is at most `bound`."""
    from flint import nmod_mat

    (value,) = _from_remainders(lambda prime: [nmod_mat(matrix, prime).det()], bound, progress)
    return abs(int(value))


def determinant_and_denominator(
    matrix: Any, row: Any, bound: int, progress: Progress
) -> tuple[int, int]:
    """The absolute determinant, and the common denominator of x in x · matrix = row.

    Neither the determinant nor any entry of det · x passes `bound`.
    """
    from flint import fmpz, nmod_mat

    matrix, column = matrix.transpose(), row.transpose()

    def cramer(prime: int) -> list[Any]:
        reduced = nmod_mat(matrix, prime)
        det = reduced.det()
        return [det, *(reduced.solve(nmod_mat(column, prime)) * det).entries()] if det else []

    det, *numerators = _from_remainders(cramer, bound, progress)
    return abs(int(det)), abs(int(det // reduce(fmpz.gcd, numerators, det)))


def smith_factors(matrix: Any, size: int, order: int, progress: Progress) -> list[int]:
    """The invariant factors above 1 of a matrix whose absolute determinant is `size`.

    `order` divides the last factor, and nearly always is a multiple of the others, so they can be
    found modulo it. What they leave of `size` is surely such a multiple, and checks them.
    """
    rest, modulus, last = size // order, 0, order
    while modulus % (needed := gcd(rest, last)) or not modulus:
        modulus = needed
        factors = _factors_modulo(matrix, modulus, progress)
        last = size // prod(factors)
    return [factor for factor in (*factors, last) if factor > 1]


def _factors_modulo(matrix: Any, modulus: Any, progress: Progress) -> list[int]:
    """What each invariant factor but the last has in common with `modulus`.

    The entries' common divisor is the smallest factor. With it divided out, some combination of
    rows and columns is a unit, and eliminating that leaves the rest.
    """
    from flint import fmpz

    modulus = fmpz(modulus)
    rows = np.array(matrix.tolist(), object) % modulus
    if modulus < 2**31:  # products fit a machine word
        rows, modulus = rows.astype(np.int64), int(modulus)
    factors, factor = [], 1
    dice = random.Random(0)
    while len(rows) > 1 and modulus > 1:
        share = 1 - (len(rows) / matrix.nrows()) ** 3
        if (divisor := _common_divisor(rows, int(modulus))) > 1:
            factor *= divisor
            modulus //= divisor
            rows //= divisor
        while gcd(int(rows[0, 0]), int(modulus)) != 1:
            progress(share)
            for lines in rows, rows.T:
                other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
                lines[0] = (lines[0] + times * lines[other]) % modulus
        pivot = rows[0, 1:] * pow(int(rows[0, 0]), -1, int(modulus)) % modulus
        for row in rows[1:]:
            progress(share)
            row[1:] = (row[1:] - pivot * row[0]) % modulus
        rows = rows[1:, 1:]
        factors.append(factor)
    return factors + [factor] * (len(rows) - 1)


def _from_remainders(
    remainders: Callable[[int], list[Any]], bound: int, progress: Progress
) -> list[Any]:
    """Integers up to ±`bound` by the Chinese remainder theorem. A prime may yield nothing."""
    from flint import fmpz

    primes = (odd for odd in count(2**62 - 1, -2) if fmpz(odd).is_prime())
    values: list[Any] = []
    modulus = fmpz(1)
    while modulus <= 2 * bound:
        progress(modulus.bit_length() / (bound.bit_length() + 1))
        prime = next(primes)
        if found := remainders(prime):
            inverse = pow(int(modulus % prime), -1, prime)
            values = [
                value + modulus * ((int(remainder) - value % prime) * inverse % prime)
                for value, remainder in zip_longest(values, found, fillvalue=0)
            ]
            modulus *= prime
    return [value - modulus if value > bound else value for value in values]


def _common_divisor(rows: Any, divisor: int) -> int:
    for entry in rows.flat:
        if (divisor := gcd(divisor, int(entry))) == 1:
            break
    return divisor
