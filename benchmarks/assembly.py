"""Assembly and diagnosis of classic sets, from 50×50 to 1000×1000.

Each set comes from `cut` and goes through JSON, so that its IDs are distinct string objects, as
they are after reading a file. The baseline is `json.loads` of the set plus a walk over two
dictionaries that checks nothing. Diagnosis is `diagnose_puzzle` on the same set with one piece
removed, one repeated and one ID mistyped. Times are the best of 3 to 40 runs, taken in turns.
Memory is the `tracemalloc` peak of a separate run, without the pieces.

A million shuffled pieces miss the processor's caches, which slows the baseline as well. So time
counts as linear if its ratio to the baseline at most doubles from the smallest size to the
largest, and memory if the bytes per piece do.
"""

import argparse
import json
import tracemalloc
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from benchmarks.report import Row, seconds
from core.puzzle.assembly.solving import assemble_puzzle, diagnose_puzzle
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.making.cutting import cut

_SIDES = (50, 200, 500, 1000)

Piece = dict[str, Any]


def bare_walk(pieces: list[Piece]) -> list[list[Piece]]:
    by_left = {piece["left"]: piece for piece in pieces}
    by_top = {piece["top"]: piece for piece in pieces}
    first = next(piece for piece in pieces if piece["top"] is False and piece["left"] is False)
    laid = []
    while True:
        row = [first]
        while row[-1]["right"] is not False:
            row.append(by_left[row[-1]["right"]])
        laid.append(row)
        if first["bottom"] is False:
            return laid
        first = by_top[first["bottom"]]


def rows(options: argparse.Namespace) -> Iterator[Row]:
    costs = []
    for side in _SIDES:
        costs.append((yield from _measure(side)))
    for name, first in costs[0].items():
        growth = costs[-1][name] / first
        job = f"{name}, {_SIDES[-1]}² over {_SIDES[0]}²"
        yield Row(job, f"{growth:.2f}×", "≤ 2×", growth <= 2)


def _measure(side: int) -> Generator[Row, None, dict[str, float]]:
    """Yields the rows for one size, and returns the costs that must not grow with it."""
    text = json.dumps(cut(side, side, seed=side).pieces)
    pieces, count = json.loads(text), side * side
    damaged = _damaged(pieces)
    jobs: dict[str, Callable[[], object]] = {
        "baseline": lambda: bare_walk(json.loads(text)),
        "read JSON": lambda: parse_pieces(text),
        "assemble": lambda: assemble_puzzle(pieces),
        "diagnose": lambda: _expect_three_findings(damaged),
    }
    repeats = max(3, min(40, 200_000 // count))
    turns = [{name: seconds(job, 1) for name, job in jobs.items()} for _ in range(repeats)]
    best = {name: min(turn[name] for turn in turns) for name in jobs}
    for name in ("baseline", "read JSON"):
        yield Row(f"{name} {side}²", f"{best[name] * 1e3:,.1f} ms")
    costs: dict[str, float] = {}
    for name in ("assemble", "diagnose"):
        ratio, size = best[name] / best["baseline"], _peak_bytes(jobs[name]) / count
        costs |= {f"{name}: time over baseline": ratio, f"{name}: bytes a piece": size}
        measured = f"{best[name] * 1e3:,.1f} ms, {ratio:.2f}× baseline, {size:.0f} B a piece"
        row = Row(f"{name} {side}²", measured)
        yield replace(row, target="≤ 1.5×", met=ratio <= 1.5) if name == "assemble" else row
    return costs


def _damaged(pieces: list[Piece]) -> list[Piece]:
    inner = (n for n, piece in enumerate(pieces) if False not in piece.values())
    lost, mistyped, repeated = islice(inner, 3)
    damaged = list(pieces)
    damaged[lost] = dict(pieces[repeated])
    damaged[mistyped] = pieces[mistyped] | {"right": "mistyped"}
    return damaged


def _expect_three_findings(pieces: list[Piece]) -> None:
    if (diagnosis := diagnose_puzzle(pieces)).total != 3:
        raise AssertionError(f"Three faults gave this diagnosis:\n{diagnosis}")


def _peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
