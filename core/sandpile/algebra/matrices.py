"""Exact invariants of FLINT integer matrices, in steps short enough to cancel.

FLINT's own `det`, `solve` and `snf` hold the GIL from start to end, and on a torus of a
thousand cells its `snf` takes over a minute.
"""

import random
from collections.abc import Callable
from functools import reduce
from itertools import count, zip_longest
from typing import Any

from core.base.progress import Progress


def determinant(matrix: Any, bound: int, progress: Progress) -> int:
    """The absolute determinant, given that it is at most `bound`."""
    from flint import nmod_mat

    (value,) = _from_remainders(lambda prime: [nmod_mat(matrix, prime).det()], bound, progress)
    return abs(int(value))


def solution_denominator(matrix: Any, column: Any, bound: int, progress: Progress) -> int:
    """The common denominator of x in matrix · x = column. No entry of det · x passes `bound`."""
    from flint import fmpz, nmod_mat

    def cramer(prime: int) -> list[Any]:
        reduced = nmod_mat(matrix, prime)
        det = reduced.det()
        return [det, *(reduced.solve(nmod_mat(column, prime)) * det).entries()] if det else []

    det, *numerators = _from_remainders(cramer, bound, progress)
    return abs(int(det // reduce(fmpz.gcd, numerators, det)))


def smith_factors(matrix: Any, size: int, progress: Progress) -> list[int]:
    """The invariant factors above 1 of a matrix whose absolute determinant is `size`.

    The entries' common divisor is the smallest factor. With it divided out, some combination
    of rows and columns is a unit modulo the determinant, and eliminating that leaves the rest.
    """
    from flint import fmpz

    rows, modulus = matrix.tolist(), fmpz(size)
    factors, factor = [], 1
    dice = random.Random(0)
    while rows and modulus > 1:
        share = 1 - (len(rows) / matrix.nrows()) ** 3
        divisor = _common_divisor(rows, modulus)
        if divisor > 1:
            factor *= int(divisor)
            modulus //= divisor ** len(rows)
            rows = [[entry // divisor for entry in row] for row in rows]
        while rows[0][0].gcd(modulus) != 1:
            progress(share)
            _mix_into_corner(rows, modulus, dice)
        inverse = pow(int(rows[0][0]), -1, int(modulus))
        pivot = [entry * inverse % modulus for entry in rows.pop(0)[1:]]
        for i, (lead, *rest) in enumerate(rows):
            progress(share)
            rows[i] = [
                (entry - lead * top) % modulus for entry, top in zip(rest, pivot, strict=True)
            ]
        factors.append(factor)
    return [factor for factor in factors + [factor] * len(rows) if factor > 1]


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


def _common_divisor(rows: list[list[Any]], divisor: Any) -> Any:
    for row in rows:
        for entry in row:
            divisor = divisor.gcd(entry)
            if divisor == 1:
                return divisor
    return divisor


def _mix_into_corner(rows: list[list[Any]], modulus: Any, dice: random.Random) -> None:
    """Add a random multiple of another row to the first, and the same for columns."""
    other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
    rows[0] = [(a + times * b) % modulus for a, b in zip(rows[0], rows[other], strict=True)]
    other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
    for row in rows:
        row[0] = (row[0] + times * row[other]) % modulus
