"""A document's board and its number of solutions, for the command and the window alike."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from core.base.progress import Progress, no_progress
from core.puzzle import search
from core.puzzle.assembly.solving import solve
from core.puzzle.diagnosis import check_rows
from core.puzzle.formats.document import Document
from core.puzzle.model.findings import Offer
from core.puzzle.model.halves import likely_halves
from core.puzzle.model.solution import OnBest, Solution
from core.puzzle.model.wording import show_value


class HalvesOffer(NamedTuple):
    rule: str
    notice: str


def halves_on_offer(document: Document) -> HalvesOffer | None:
    """For a set that is joined by equal IDs, although they look like halves."""
    pieces = document.pieces
    if pieces.halves or pieces.pairs or document.known_solution:
        return None
    if (found := likely_halves([*chain(*pieces.first_sides)])) is None:
        return None
    rule, one, other = found
    example = f"{show_value(one)} and {show_value(other)}"
    return HalvesOffer(rule, f"Only equal IDs join, but these look like halves, as {example}.")


def with_options(document: Document, offer: Offer) -> Document:
    return replace(
        document.with_halves(offer.halves or document.pieces.halves),
        size=offer.size or document.size,
        rotate=offer.rotate or document.rotate,
    )


def solve_document(
    document: Document,
    *,
    check: bool = False,
    progress: Progress = no_progress,
    on_best: OnBest | None = None,
) -> Solution:
    """With `check`, its rows as they stand; else the board that it was cut from; else `solve`."""
    if check:
        return check_rows(document.pieces, progress=progress)
    halves = halves_on_offer(document)
    return document.known_solution or solve(
        document.pieces,
        rotate=document.rotate,
        size=document.size,
        time_limit=document.time_limit,
        progress=progress,
        on_best=on_best,
        likely_halves=halves.rule if halves else "",
    )


def count_document_solutions(
    document: Document, solution: Solution, progress: Progress, most: float = float("inf")
) -> "search.SolutionCount":
    rotate, seconds = document.rotate, document.time_limit
    return search.count_solutions(
        document.pieces, solution, rotate=rotate, most=most, time_limit=seconds, progress=progress
    )
