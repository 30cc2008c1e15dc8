"""Exact invariants of a reduced Laplacian, in steps short enough to cancel.

FLINT's own `det`, `solve` and `snf` hold the GIL from start to end, and on a torus of a
thousand cells its `snf` takes over a minute.
"""

import random
from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import count, zip_longest
from math import gcd, prod
from typing import Any

import numpy as np

from core.base.progress import Progress, chunks, part_of
from core.sandpile.algebra.elimination import Rows, filled, split_off
from core.sandpile.algebra.relations import PILE, Reduced

_SHORT_ROW = 4


def size_and_order(found: Reduced, grains: int, progress: Progress) -> tuple[int, int]:
    """det Δ, and the common denominator of Δ⁻¹ · pile, for a pile of so many `grains`."""
    from flint import fmpq, fmpz, nmod_mat

    scale = fmpq(found.scale)

    def cramer(prime: int) -> list[Any]:
        """The determinant, and its product with each unknown. A prime may yield nothing."""
        if not scale.q % prime:
            return []
        matrix = nmod_mat(found.matrix, prime)
        det = matrix.det() * scale.p / scale.q
        if not (grains and found.matrix.nrows()):
            return [det]
        return [det, *(matrix.solve(nmod_mat(found.pile, prime)) * det).entries()] if det else []

    det, *numerators = _from_remainders(cramer, found.bound * (1 + grains), progress)
    if grains and found.taken:
        known = dict(zip(found.cells, numerators, strict=True)) | {PILE: -det}
        for cell, pivot, row in reversed(found.taken):
            progress(1)
            known[cell] = (-sum((row[n] * known[n] for n in row), fmpq()) / pivot).p
        numerators = list(known.values())
    return abs(int(det)), abs(int(det // reduce(fmpz.gcd, numerators, det)))


def smith_factors(found: Reduced, size: int, order: int, progress: Progress) -> list[int]:
    """The invariant factors above 1 of a group of this `size`.

    `order` divides the last factor, and nearly always is a multiple of the others, so they can be
    found modulo it. What they leave of `size` is surely such a multiple, and checks them.
    """
    rest, modulus, last = size // order, 0, order
    while modulus % (needed := gcd(rest, last)) or not modulus:
        modulus = needed
        if found.equations is None:
            factors = _factors_modulo(found.matrix.tolist(), modulus, progress)[:-1]
        else:
            factors = _chain(_cyclic_orders(found.equations, modulus, progress), progress)[:-1]
        last = size // prod(factors)
    return [factor for factor in (*factors, last) if factor > 1]


def _cyclic_orders(rows: Rows, modulus: int, progress: Progress) -> list[int]:
    """Those of some cyclic groups whose product is that of the sparse `rows`, by the modulus.

    After a first round it takes one small prime at a time, so that most entries can be pivots.
    """
    from flint import fmpz

    orders, shared = split_off(rows, modulus, _SHORT_ROW, part_of(progress, 0, 0))
    powers = [int(prime**times) for prime, times in fmpz(modulus).factor_smooth(16, 0)]
    for done, power in enumerate(powers):
        share = part_of(progress, done / len(powers), done / len(powers))
        rows, longest, is_stuck = shared, _SHORT_ROW, False
        while any(rows.values()) and not is_stuck:
            more, rows = split_off(rows, power, longest, share)
            orders += more
            most = _SHORT_ROW + len(rows) // 64  # past which the dense method is quicker
            longest, is_stuck = min(2 * longest, most), longest >= most and not more
        used, columns = [row for row in rows.values() if row], set[int]().union(*rows.values())
        side = max(len(used), len(columns))
        square = filled(
            used + [{}] * (side - len(used)), [*columns, *range(len(columns) - side, 0)]
        )
        orders += _factors_modulo(square, power, share) + [power] * (len(rows) - side)
    return orders


def _chain(orders: list[int], progress: Progress) -> list[int]:
    """The same product of cyclic groups, with each order dividing the next."""
    chain = np.zeros(0, object)
    for order, copies in Counter(order for order in orders if order > 1).items():
        progress(1)
        below, above = np.r_[[1] * copies, chain], np.r_[chain, [0] * copies]
        chain = np.lcm(below, np.gcd(above, order))
        chain = chain[chain > 1]
    return list(chain)


def _factors_modulo(matrix: list[list[Any]], modulus: Any, progress: Progress) -> list[int]:
    """What each invariant factor has in common with `modulus`.

    The entries' common divisor is the smallest factor. With it divided out, some combination of
    rows and columns is a unit, and eliminating that leaves the rest.
    """
    from flint import fmpz

    modulus = fmpz(modulus)
    rows = np.array(matrix, object) % modulus
    if modulus < 2**52:  # within a float's digits, as `_product` needs
        rows, modulus = rows.astype(np.int64), int(modulus)
    cost = 16 if rows.dtype != object else 64 + modulus.bit_length()  # of an entry, in array cells
    factors, factor = [], 1
    dice = random.Random(0)
    while len(rows) and modulus > 1:
        share = 1 - (len(rows) / len(matrix)) ** 3
        if (divisor := _common_divisor(rows, int(modulus))) > 1:
            factor *= divisor
            modulus //= divisor
            rows //= divisor
        while gcd(int(rows[0, 0]), int(modulus)) != 1:
            progress(share)
            for lines in rows, rows.T:
                other, times = dice.randrange(1, len(rows)), dice.getrandbits(30)
                lines[0] = (lines[0] + _product(lines[other], times, modulus)) % modulus
        pivot = _product(rows[0, 1:], pow(int(rows[0, 0]), -1, int(modulus)), modulus) % modulus
        for block in chunks(len(rows) - 1, part_of(progress, share, share), cells=len(rows) * cost):
            part = rows[1:][block]
            part[:, 1:] = (part[:, 1:] - _product(part[:, :1], pivot, modulus)) % modulus
        rows = rows[1:, 1:]
        factors.append(factor)
    return factors + [factor] * len(rows)


def _product(first: Any, second: Any, modulus: Any) -> Any:
    """Congruent to their product. If that wraps round, a rough quotient brings it back in range."""
    if first.dtype == object or modulus < 2**31:
        return first * second
    return first * second - (first * (second / modulus)).astype(np.int64) * modulus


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
