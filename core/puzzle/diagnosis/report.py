"""A set under examination, and the findings on it, of which only those shown are put in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVarTuple

from core.base.progress import Tracker
from core.puzzle.diagnosis.id_style import IdStyle
from core.puzzle.model.findings import MAX_FINDINGS, MAX_SPOTS, Diagnosis, Finding, Fix, Spot
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import OPPOSITE, SIDE_NAMES, Side, turned
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.model.wording import has_side, name_piece, show_side

_Details = TypeVarTuple("_Details")


class Case:
    """`turns` says how each piece is turned first, and `ids` how the pieces then lie.

    `sides` is the same, rewritten if need be so that those which join are equal.
    """

    def __init__(self, pieces: PieceSet, track: Tracker, turns: Sequence[int] = ()) -> None:
        self.pieces, self.track = pieces, track
        self.turns = tuple(turns) or (0,) * len(pieces)
        self.ids = tuple(map(turned, track(pieces.sides), turns)) if turns else pieces.sides
        self.sides = pieces.joining.facing(self.ids)
        self.style = IdStyle(self.sides)

    def joins(self, piece: int, side: int, other: int) -> bool:
        """Whether `other` joins this side of the piece."""
        return EQUAL.joins(self.sides[piece][side], self.sides[other][OPPOSITE[side]])


class Report:
    """Its methods take sides as the pieces lie, and name them as the file has them.

    While `elsewhere` is not None, findings are about a puzzle that is not the one shown, and their
    messages begin with it.
    """

    def __init__(self, case: Case) -> None:
        self.case, self.pieces = case, case.pieces
        self.total = 0
        self.marks: set[tuple[int, int]] = set()
        self.elsewhere: str | None = None
        self.findings: list[Finding] = []

    def add(self, describe: Callable[["Report", *_Details], Finding], *details: *_Details) -> None:
        self.total += 1
        if self.total > MAX_FINDINGS:
            return
        finding = describe(self, *details)
        if self.elsewhere is not None:
            spots = tuple(replace(s, place=None) for s in finding.spots if s.piece is not None)
            finding = replace(finding, message=self.elsewhere + finding.message, spots=spots)
        self.findings.append(finding)

    def solution(
        self, layout: Layout | None, outcome: SolveStatus = SolveStatus.FAULTY
    ) -> Solution:
        layout = layout or Layout.empty(len(self.pieces))
        diagnosis = Diagnosis(tuple(self.findings), self.total)
        return Solution(outcome, layout, diagnosis, marks=frozenset(self.marks))

    def own_side(self, piece: int, side: int) -> int:
        return (side - self.case.turns[piece]) % 4

    def name(self, piece: int) -> str:
        return name_piece(self.pieces, piece)

    def has(self, piece: int, side: int) -> str:
        """`piece 12 (line 13) has right "hl1"`."""
        what = has_side(self.own_side(piece, side), self.case.ids[piece][side])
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
