"""Tries other options on a set that does not fit, since a default may be all that is wrong."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from core.base.progress import Progress
from core.base.words import listed
from core.puzzle import search
from core.puzzle.model.counting import Census, rectangles
from core.puzzle.model.findings import Fault, Finding, Offer
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.pins import layout_of_pins, pins_of
from core.puzzle.model.solution import Solution, SolveStatus, unsolved
from core.puzzle.model.wording import name_size

_TRIAL_SECONDS = 2.0


class Options(NamedTuple):
    """What a caller asked for, once it has been checked."""

    rotate: bool
    size: Size | None
    time_limit: float | None


def with_offer(
    failure: Solution, pieces: PieceSet, options: Options, halves: str, progress: Progress
) -> Solution:
    """`failure`, or in its place the least change that helps. `halves` is a rule worth trying."""
    first = failure.diagnosis.findings[0]
    lacks_size = first.kind is Fault.NO_BORDER and not first.fixes
    if not (halves or lacks_size or failure.outcome is SolveStatus.IMPOSSIBLE):
        return failure  # its findings point at the faults
    rotate, size, time_limit = options
    seconds = _TRIAL_SECONDS if time_limit is None else min(time_limit, _TRIAL_SECONDS)
    for offer, census, board in _trials(pieces, halves, size, rotate, progress):
        pinned = layout_of_pins(pins_of(pieces), board)
        trial = search.fill_board(census, [pinned], rotate or offer.rotate, seconds, progress)
        if trial.outcome is not SolveStatus.IMPOSSIBLE:
            finding = _finding(first, offer, is_sure=trial.outcome is SolveStatus.SOLVED)
            return unsolved(failure.layout, finding, failure.outcome)
    return failure


def _trials(
    pieces: PieceSet, halves: str, size: Size | None, rotate: bool, progress: Progress
) -> Iterator[tuple[Offer, Census, Size]]:
    """The changes that the counts allow. Halves come first, since equal ones may fit by chance."""
    for rule in dict.fromkeys([halves, ""]):
        joining = replace(pieces, halves=rule).joining if rule else pieces.joining
        census = Census(pieces.sides, progress, joining)
        for turns in dict.fromkeys([rotate, True]) if not any(census.absent) else ():
            for board in _boards(census, size, turns):
                is_new = board != size and not (census.bordered and size is None)
                offer = Offer(rule, board if is_new else None, turns and not rotate)
                if any(offer) and not census.obstacle(board, turns):
                    yield offer, census, board


def _boards(census: Census, size: Size | None, rotate: bool) -> list[Size]:
    """With no border to show it, the squarest board: almost any set would make a single row."""
    if census.bordered:
        return sorted(census.sizes(rotate), key=lambda board: board != size)
    width, height = size or rectangles(census.count)[-1]
    return list(dict.fromkeys([(width, height), (height, width)])) if size or height > 1 else []


def _finding(first: Finding, offer: Offer, *, is_sure: bool) -> Finding:
    changes = {}
    if offer.halves:
        changes["halves join"] = f"--halves {shlex.quote(offer.halves)}"
    if offer.size:
        changes[f"the board is {name_size(offer.size)}"] = "--size {}x{}".format(*offer.size)
    if offer.rotate:
        changes["turning is allowed"] = "--rotate"
    advice = f"The pieces {'fit' if is_sure else 'may fit'} if {listed(list(changes))}"
    if first.kind is not Fault.NO_BORDER:  # it would blame the pieces
        first = Finding(Fault.NO_SOLUTION, "The present options allow no board.")
    message = f"{first.message} {advice} ({' '.join(changes.values())})."
    return replace(first, message=message, flagless=f"{first.text} {advice}.", offer=offer)
