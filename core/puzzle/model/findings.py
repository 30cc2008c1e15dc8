"""What is wrong with a set of pieces, and what can be done about it, as data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from core.puzzle.model.layout import Size
from core.puzzle.model.sides import Side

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


class Remedy(StrEnum):
    """A change of options that may help. Its value is the command's flag for it, if any."""

    ALLOW_TURNING = "--rotate"
    GIVE_SIZE = "--size"
    SEARCH_LONGER = "--time-limit"
    REVIEW_OPTIONS = ""


_REMEDIES = {
    Fault.TURNED: Remedy.ALLOW_TURNING,
    Fault.NO_BORDER: Remedy.GIVE_SIZE,
    Fault.WRONG_SIZE: Remedy.GIVE_SIZE,
    Fault.OUT_OF_TIME: Remedy.SEARCH_LONGER,
    Fault.NO_SOLUTION: Remedy.REVIEW_OPTIONS,
    Fault.COUNTS: Remedy.REVIEW_OPTIONS,
}


class Offer(NamedTuple):
    """Options under which the pieces fit. Those that need no change are empty."""

    halves: str = ""
    size: Size | None = None
    rotate: bool = False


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

    For one missing piece, `needs` is the top, right, bottom and left that it must have. Where
    `message` names the flag of the remedy, `flagless` is the same message for the window.
    """

    kind: Fault
    message: str
    spots: tuple[Spot, ...] = ()
    fixes: tuple[Fix, ...] = ()
    needs: tuple[Side, ...] | None = None
    flagless: str = field(default="", repr=False)
    is_part: bool = field(default=False, repr=False)  # so much is missing that it tells what fits
    offer: Offer | None = field(default=None, repr=False)

    @staticmethod
    def with_flag(kind: Fault, before: str, after: str, spots: tuple[Spot, ...] = ()) -> "Finding":
        """A finding whose message has the flag of its remedy between `before` and `after`."""
        return Finding(kind, f"{before} ({_REMEDIES[kind]}){after}", spots, flagless=before + after)

    @property
    def remedy(self) -> Remedy | None:
        return _REMEDIES.get(self.kind)

    @property
    def text(self) -> str:
        """The message for a reader who has a button for the remedy, not a command line."""
        return self.flagless or self.message


@dataclass(frozen=True)
class Diagnosis:
    """The first findings, and how many there are in all. `str()` gives one to a line."""

    findings: tuple[Finding, ...] = ()
    total: int = 0

    @property
    def offer(self) -> Offer | None:
        """Set if the options are at fault, and not the pieces."""
        return self.findings[0].offer if self.findings else None

    def __str__(self) -> str:
        lines = [finding.message for finding in self.findings]
        if self.total > len(lines):
            lines.append(f"… and {self.total - len(lines):,} more: {self.total:,} problems in all.")
        return "\n".join(lines)
