"""Gaussian elimination in a sparse matrix, the shortest row first, in fractions or by a modulus.

On a tree, or a network with narrow cuts, rows stay short to the end. On any other they fill up,
and the rest is left to the dense methods.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import gcd
from typing import Any

from core.base.progress import Progress

Row = dict[int, Any]
"""The entries of a row, by their columns."""
Rows = dict[int, Row]
Columns = dict[int, set[int]]
"""The rows that have an entry in each column."""
Pivot = tuple[int, int, set[int]]
"""A row, a column, and the other rows that have an entry in that column by then."""


def pivots(
    rows: Rows,
    longest: Callable[[int], int],
    choose: Callable[[int, Columns], int | None] = lambda number, _: number,
) -> Iterator[Pivot]:
    """An order that keeps the rows short. Only `choose` may look at the entries' values.

    That gives the column for a row, if any. `longest` says, by the rows left, how many entries
    either the row or its column may have.
    """
    across = {number: set(row) for number, row in rows.items()}
    down = defaultdict(set)
    for number, row in rows.items():
        for column in row:
            down[column].add(number)
    heap = sorted((len(row), number) for number, row in rows.items())
    while heap:
        length, number = heappop(heap)
        if length != len(across.get(number, ())) or (chosen := choose(number, down)) is None:
            continue
        if min(length, len(down[chosen])) > (most := longest(len(across))):
            continue
        columns, others = across.pop(number) - {chosen}, down.pop(chosen) - {number}
        yield number, chosen, others
        for column in columns:
            down[column] |= others
            down[column].remove(number)
        for other in others:
            across[other] |= columns
            across[other].remove(chosen)
            if len(across[other]) <= most:  # or else one long row could be passed on and on
                heappush(heap, (len(across[other]), other))


def eliminate(
    rows: Rows, order: Iterable[Pivot], progress: Progress, divide: Callable[..., Any]
) -> list[tuple[int, Any, Row]]:
    """Take the pivots out of `rows`. Give each one's column, its value and the rest of its row."""
    taken: list[tuple[int, Any, Row]] = []
    for number, column, others in order:
        progress(len(taken) / (len(taken) + len(rows)))
        row = rows.pop(number)
        pivot = row.pop(column)
        for target in map(rows.__getitem__, others):
            times = -divide(target.pop(column), pivot)
            for each, entry in row.items():
                target[each] = target[each] + times * entry if each in target else times * entry
        taken.append((column, pivot, row))
    return taken


def split_off(rows: Rows, modulus: int, longest: int, progress: Progress) -> tuple[list[int], Rows]:
    """The orders of some cyclic factors of the rows' group by a modulus, and the rows of the rest.

    A pivot has to divide its whole row and column, and what it shares with the modulus is an order.
    """

    def reduced(row: Row) -> Row:
        return {column: rest for column, entry in row.items() if (rest := entry % modulus)}

    def choose(number: int, down: Columns) -> int | None:
        row = rows[number] = {column: entry % modulus for column, entry in rows[number].items()}
        common = gcd(modulus, *row.values())
        least = [column for column, entry in row.items() if entry and gcd(entry, modulus) == common]
        column = min(least, key=lambda each: (len(down[each]), each != number), default=None)
        if column is None or (common > 1 and any(rows[n][column] % common for n in down[column])):
            return None
        return column

    def divide(entry: int, pivot: int) -> int:
        common = gcd(pivot, modulus)
        return entry // common * pow(pivot // common, -1, modulus // common) % modulus

    rows = {number: reduced(row) for number, row in rows.items()}
    taken = eliminate(rows, pivots(rows, lambda _: longest, choose), progress, divide)
    rest = {number: reduced(row) for number, row in rows.items()}
    return [gcd(pivot, modulus) for _, pivot, _ in taken], rest


def filled(rows: Iterable[Row], columns: Iterable[int]) -> list[list[Any]]:
    """The same rows as lists, with their zeros."""
    zeros = dict.fromkeys(columns, 0)
    return [list((zeros | row).values()) for row in rows]
