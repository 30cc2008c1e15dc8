"""Exact invariants of FLINT integer matrices, in steps short enough to cancel.

FLINT's own `det` and `snf` hold the GIL from start to end, and on a torus of a thousand cells
its `snf` takes over a minute.
"""

import random
from itertools import count
from typing import Any

from core.progress import Progress


def determinant(matrix: Any, bound: int, progress: Progress) -> int:
    """The absolute determinant, which is at most `bound`, from its remainders by primes."""
    from flint import fmpz, nmod_mat

    primes = (odd for odd in count(2**62 - 1, -2) if fmpz(odd).is_prime())
    value, modulus = 0, 1
    while modulus <= 2 * bound:
        progress(modulus.bit_length() / (bound.bit_length() + 1))
        prime = next(primes)
        remainder = int(nmod_mat(matrix, prime).det())
        value += modulus * ((remainder - value) * pow(modulus, -1, prime) % prime)
        modulus *= prime
    return min(value, modulus - value)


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
            _stir(rows, modulus, dice)
        inverse = pow(int(rows[0][0]), -1, int(modulus))
        pivot = [entry * inverse % modulus for entry in rows.pop(0)[1:]]
        for i, (lead, *rest) in enumerate(rows):
            progress(share)
            rows[i] = [
                (entry - lead * top) % modulus for entry, top in zip(rest, pivot, strict=True)
            ]
        factors.append(factor)
    return [factor for factor in factors + [factor] * len(rows) if factor > 1]


def _common_divisor(rows: list[list[Any]], divisor: Any) -> Any:
    for row in rows:
        for entry in row:
            divisor = divisor.gcd(entry)
            if divisor == 1:
                return divisor
    return divisor


def _stir(rows: list[list[Any]], modulus: Any, dice: random.Random) -> None:
    """Add a random multiple of another row to the first, and the same for columns."""
    other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
    rows[0] = [(a + times * b) % modulus for a, b in zip(rows[0], rows[other], strict=True)]
    other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
    for row in rows:
        row[0] = (row[0] + times * row[other]) % modulus
