"""What a search answers."""

from dataclasses import dataclass
from enum import Enum

HOLE = -1


class Status(Enum):
    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


class Uniqueness(Enum):
    ONLY = "only"
    SEVERAL = "several"
    STOPPED = "stopped"


@dataclass(frozen=True)
class SearchResult:
    """A solution, or else the fullest board that was reached.

    `layout` and `turns` have one entry for each place, row by row: the index of the piece that
    lies there (or HOLE), and its clockwise quarter turns. The board is 0×0 if no size was found.
    `reason` is a sentence that says why an impossible set is impossible.
    """

    status: Status
    width: int
    height: int
    layout: tuple[int, ...]
    turns: tuple[int, ...]
    reason: str = ""

    @property
    def placed(self) -> int:
        return len(self.layout) - self.layout.count(HOLE)
