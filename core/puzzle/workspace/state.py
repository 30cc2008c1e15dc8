"""The values that the Puzzle tab's session holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from core.base.errors import Alternative
from core.puzzle.assembly import HalvesOffer
from core.puzzle.formats.document import Document
from core.puzzle.model import Solution, SolveStatus, Uniqueness
from core.puzzle.play import Game
from core.puzzle.search import SolutionCount
from core.session.keeping import WorkLine

_BYTES_PER_PIECE = 700
_BYTES_PER_MOVED_PIECE = 150


class Mode(Enum):
    SHUFFLED = auto()
    ASSEMBLED = auto()
    PLAY = auto()


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a set came from. Its fixed and re-solved versions share one.

    `text` is kept only if it could be read another way, and `way` holds the options chosen for it.
    """

    work_line: WorkLine = field(default_factory=WorkLine)
    text: bytes | str = b""
    alternatives: tuple[Alternative, ...] = ()
    notices: tuple[str, ...] = ()
    way: Mapping[str, Any] = field(default_factory=dict)
    has_side_order: bool = False
    listed: Sequence[Any] | None = None  # the pieces as they were read


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A set with its options, and no game. If `as_laid`, its rows are only checked."""

    document: Document
    origin: Origin
    as_laid: bool
    edit: str  # what was changed to make it, as a sentence
    halves_offer: HalvesOffer | None

    @property
    def pictured(self) -> bool:
        return self.document.picture is not None

    @property
    def is_worksheet(self) -> bool:
        return bool(self.document.pieces.pairs)

    @property
    def is_plain(self) -> bool:
        """Whether its user thinks of it as pieces with IDs, to be edited and given as rows."""
        return not (self.pictured or self.is_worksheet)

    @property
    def is_edited(self) -> bool:
        listed = self.origin.listed
        return listed is not None and self.document.pieces.pieces is not listed

    def needs_new_reading(self, options: Document) -> bool:
        """Whether these options give a new size, which can tell a side order that was judged."""
        origin = self.origin
        is_judged = origin.has_side_order and not (origin.way.get("side_order") or self.is_edited)
        return is_judged and options.size not in (None, self.document.size)


@dataclass(frozen=True)
class Assembly:
    """What has been worked out about a puzzle so far. It is no part of the undo history."""

    best: Solution | None = None  # of a search under way
    solution: Solution | None = None
    uniqueness: Uniqueness | None = None
    count: SolutionCount | None = None

    @property
    def is_solved(self) -> bool:
        return self.solution is not None and self.solution.outcome is SolveStatus.SOLVED


@dataclass(frozen=True)
class PuzzleState:
    """One undo step."""

    puzzle: Puzzle | None = None
    game: Game | None = None

    def shares_game_with(self, other: "PuzzleState") -> bool:
        if not (self.puzzle and self.game and other.puzzle and other.game):
            return False
        return self.puzzle.origin is other.puzzle.origin

    def bytes_held(self) -> int:
        """A move shares its puzzle with the step before it."""
        if self.puzzle is None:
            return 0
        document = self.puzzle.document
        if self.game is not None and self.game.has_begun:
            return _BYTES_PER_MOVED_PIECE * len(document.pieces)
        pixels = document.picture.pixels[0] * document.picture.pixels[1] if document.picture else 0
        if sheet := document.worksheet:
            return _BYTES_PER_PIECE * len(sheet.cards) + sum(map(len, sheet.pictures.values()))
        return _BYTES_PER_PIECE * len(document.pieces) + 6 * pixels + len(self.puzzle.origin.text)
