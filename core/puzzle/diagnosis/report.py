"""Collects findings, and puts into words only as many as are shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Concatenate, ParamSpec

from core.puzzle.diagnosis.framing import Frame
from core.puzzle.model.findings import MAX_FINDINGS, MAX_SPOTS, Diagnosis, Finding, Fix, Spot
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import SIDE_NAMES, Side, Sides
from core.puzzle.model.solution import Outcome, Solution
from core.puzzle.model.wording import has_side, name_piece, name_size, show_side

_Details = ParamSpec("_Details")


class Report:
    """Its methods take sides as the pieces lie, and name them as the file has them.

    While `other_board` is set, findings are about a puzzle that is not the one shown.
    """

    def __init__(
        self, pieces: PieceSet, turns: Sequence[int] = (), sides: Sequence[Sides] = ()
    ) -> None:
        """Where pieces are turned, `turns` says how, and `sides` how they then lie."""
        self.pieces, self.sides = pieces, sides or pieces.sides
        self.total = 0
        self.marks: set[tuple[int, int]] = set()
        self.other_board: Frame | None = None
        self.findings: list[Finding] = []
        self._turns = turns

    def add(
        self,
        describe: Callable[Concatenate["Report", _Details], Finding],
        *details: _Details.args,
        **options: _Details.kwargs,
    ) -> None:
        self.total += 1
        if self.total > MAX_FINDINGS:
            return
        finding = describe(self, *details, **options)
        if board := self.other_board:
            where = "" if board.ring_sides else f"In the {name_size(board.layout.size)} puzzle: "
            spots = tuple(replace(s, place=None) for s in finding.spots if s.piece is not None)
            finding = replace(finding, message=where + finding.message, spots=spots)
        self.findings.append(finding)

    def solution(self, layout: Layout, outcome: Outcome = Outcome.FAULTY) -> Solution:
        diagnosis = Diagnosis(tuple(self.findings), self.total)
        return Solution(outcome, layout, diagnosis, marks=frozenset(self.marks))

    def own_side(self, piece: int, side: int) -> int:
        return (side - self._turns[piece]) % 4 if self._turns else side

    def name(self, piece: int) -> str:
        return name_piece(self.pieces, piece)

    def has(self, piece: int, side: int) -> str:
        """`piece 12 (line 13) has right "hl1"`."""
        what = has_side(self.own_side(piece, side), self.sides[piece][side])
        return f"{self.name(piece)} has {what}"

    def spot(self, piece: int, side: int | None = None, xy: tuple[int, int] | None = None) -> Spot:
        name = None if side is None else SIDE_NAMES[self.own_side(piece, side)]
        return Spot(piece, self.pieces.line_of(piece), name, xy)

    def spots(self, pieces: Sequence[int], side: int | None = None) -> tuple[Spot, ...]:
        """As many of the pieces as one finding points at."""
        return tuple(self.spot(piece, side) for piece in pieces[:MAX_SPOTS])

    def fix(self, piece: int, side: int, value: Side) -> Fix:
        own = self.own_side(piece, side)
        label = f"Set the {SIDE_NAMES[own]} of piece {piece + 1} to {show_side(value)}"
        return Fix(label, ((piece, own),), value)
