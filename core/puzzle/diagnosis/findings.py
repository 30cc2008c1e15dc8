"""What is wrong with a set of pieces, as data."""

from dataclasses import dataclass
from enum import StrEnum

from core.puzzle.pieces import Side

MAX_FINDINGS = 50
MAX_SPOTS = 100  # pieces that one finding points at


class Fault(StrEnum):
    """The kinds of finding."""

    MISSING = "missing piece"
    MISSING_CORNER = "missing corner"
    DUPLICATE = "duplicate"
    STRAY = "stray piece"
    ABSENT_SIDE = "absent side"
    TYPO = "probable typo"
    SEVERAL_PUZZLES = "several puzzles"
    RING = "ring"
    TURNED = "turned pieces"
    NO_BORDER = "no border"
    WRONG_SIZE = "wrong size"
    WRONG_SEAM = "wrong seam"
    COUNTS = "counts do not add up"
    NO_SOLUTION = "no solution"
    OUT_OF_TIME = "out of time"


@dataclass(frozen=True)
class Spot:
    """Something that a finding points at. What does not apply is None.

    `piece` counts from 0 in the order given, and is None for a hole. `line` counts from 1.
    `side` is "top", "right", "bottom" or "left". `place` is (x, y) on the board, from 0, and is
    None for a leftover.
    """

    piece: int | None = None
    line: int | None = None
    side: str | None = None
    place: tuple[int, int] | None = None


@dataclass(frozen=True)
class Fix:
    """Sets each (piece, side number) of `targets` to `value`, where None is a border."""

    label: str
    targets: tuple[tuple[int, int], ...]
    value: Side


@dataclass(frozen=True)
class Finding:
    """One fault. The likeliest culprit is the first spot, and the likeliest fix the first fix.

    For one missing piece, `needs` is the top, right, bottom and left that it must have.
    """

    kind: Fault
    message: str
    spots: tuple[Spot, ...] = ()
    fixes: tuple[Fix, ...] = ()
    needs: tuple[Side, ...] | None = None


@dataclass(frozen=True)
class Diagnosis:
    """The first findings, and how many there are in all. `str()` gives one to a line."""

    findings: tuple[Finding, ...] = ()
    total: int = 0

    def __str__(self) -> str:
        lines = [finding.message for finding in self.findings]
        if self.total > len(lines):
            lines.append(f"… and {self.total - len(lines):,} more: {self.total:,} problems in all.")
        return "\n".join(lines)
