"""Collects findings, and puts into words only as many as are shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Concatenate, ParamSpec

from core.puzzle.diagnosis.board import Board, Place
from core.puzzle.diagnosis.findings import MAX_FINDINGS, MAX_SPOTS, Diagnosis, Finding, Fix, Spot
from core.puzzle.diagnosis.wording import has_side, name_piece, show_side
from core.puzzle.pieces import SIDE_NAMES, PieceSet, Side

_Details = ParamSpec("_Details")


class Report:
    """Its methods take sides as the pieces lie, and name them as the file has them.

    While `other_board` is set, findings are about a puzzle that is not the one shown.
    """

    def __init__(self, pieces: PieceSet, turns: Sequence[int] | None = None) -> None:
        self.pieces = pieces
        self.total = 0
        self.marks: set[tuple[int, int]] = set()
        self.other_board: Board | None = None
        self._turns = turns
        self._findings: list[Finding] = []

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
        if self.other_board:
            where = (
                "" if self.other_board.ring_sides else f"In the {self.other_board.size} puzzle: "
            )
            spots = tuple(replace(s, place=None) for s in finding.spots if s.piece is not None)
            finding = replace(finding, message=where + finding.message, spots=spots)
        self._findings.append(finding)

    def diagnosis(self) -> Diagnosis:
        return Diagnosis(tuple(self._findings), self.total)

    def own_side(self, piece: int, side: int) -> int:
        return (side - self._turns[piece]) % 4 if self._turns else side

    def value(self, piece: int, side: int) -> Side:
        return self.pieces.columns[self.own_side(piece, side)][piece]

    def name(self, piece: int) -> str:
        return name_piece(self.pieces, piece)

    def has(self, piece: int, side: int) -> str:
        """`piece 12 (line 13) has right "hl1"`."""
        what = has_side(self.own_side(piece, side), self.value(piece, side))
        return f"{self.name(piece)} has {what}"

    def spot(self, piece: int, side: int | None = None, place: Place | None = None) -> Spot:
        name = None if side is None else SIDE_NAMES[self.own_side(piece, side)]
        return Spot(piece, self.pieces.line_of(piece), name, place)

    def spots(self, pieces: Sequence[int], side: int | None = None) -> tuple[Spot, ...]:
        """As many of the pieces as one finding points at."""
        return tuple(self.spot(piece, side) for piece in pieces[:MAX_SPOTS])

    def fix(self, piece: int, side: int, value: Side) -> Fix:
        own = self.own_side(piece, side)
        label = f"Set the {SIDE_NAMES[own]} of piece {piece + 1} to {show_side(value)}"
        return Fix(label, ((piece, own),), value)
