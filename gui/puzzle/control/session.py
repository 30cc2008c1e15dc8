"""What the tab holds: a puzzle, perhaps a game of it, the undo history, and the view chosen."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from core.documents.subject import Subject
from core.puzzle.formats.document import Document
from core.puzzle.formats.result import Alternative
from core.puzzle.model.solution import Outcome, Solution, Uniqueness
from core.puzzle.play.game import Game
from core.puzzle.play.hints import homes_of
from core.puzzle.play.snapping import Homes
from core.puzzle.search.tally import Tally
from core.session import History
from gui.puzzle.view.look import Look, look_of
from gui.puzzle.view.scene import Scene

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

    subject: Subject = field(default_factory=Subject)
    text: bytes | str = b""
    alternatives: tuple[Alternative, ...] = ()
    notices: tuple[str, ...] = ()
    way: Mapping[str, Any] = field(default_factory=dict)
    has_side_order: bool = False


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A set with its options, and no game. If `as_laid`, its rows are only checked."""

    document: Document
    look: Look  # before it is assembled
    origin: Origin
    as_laid: bool
    edit: str  # what was changed to make it, as a sentence


def puzzle_of(document: Document, origin: Origin, as_laid: bool = False, edit: str = "") -> Puzzle:
    """It can be slow, and is safe on any thread."""
    document = replace(document, game=None)
    return Puzzle(document, look_of(document, None), origin, as_laid, edit)


@dataclass(frozen=True)
class Assembly:
    """What has been worked out about a puzzle so far. It is no part of the undo history."""

    best: Solution | None = None  # of a search under way
    solution: Solution | None = None
    scene: Scene | None = None
    uniqueness: Uniqueness | None = None
    tally: Tally | None = None

    @property
    def is_solved(self) -> bool:
        return self.solution is not None and self.solution.outcome is Outcome.SOLVED

    def look_of(self, puzzle: Puzzle) -> Look:
        return self.scene.look if self.scene else puzzle.look


@dataclass(frozen=True)
class Work:
    """One undo step."""

    puzzle: Puzzle | None = None
    game: Game | None = None

    def shares_game_with(self, other: "Work") -> bool:
        if not (self.puzzle and self.game and other.puzzle and other.game):
            return False
        return self.puzzle.origin is other.puzzle.origin


class Session(QObject):
    """Every controller listens to `changed`, and reads what it needs."""

    changed = Signal()
    edited = Signal()  # the change was one of the work itself
    replaced = Signal()  # and it brought another puzzle

    def __init__(self, parent: QObject, branch: Callable[[], Subject]) -> None:
        super().__init__(parent)
        self._branch = branch
        self.mode = Mode.ASSEMBLED
        self.history = History(Work(), _size_of)
        self.seconds = 0.0  # on the game's clock, which Undo does not turn back
        self._shown: Puzzle | None = None
        self._assemblies: WeakKeyDictionary[Puzzle, Assembly] = WeakKeyDictionary()

    @property
    def puzzle(self) -> Puzzle | None:
        return self.history.current.puzzle

    @property
    def assembly(self) -> Assembly:
        return self.assembly_of(self.puzzle) if self.puzzle else Assembly()

    @property
    def size(self) -> tuple[int, int] | None:
        """Of the board, as far as it is known."""
        if (board := self.assembly.solution or self.assembly.best) and board.layout:
            return board.layout.size
        return self.puzzle.document.size if self.puzzle else None

    @property
    def game(self) -> Game | None:
        return self.history.current.game

    @property
    def played(self) -> Game | None:
        """The game, while it is on screen."""
        return self.game if self.mode is Mode.PLAY else None

    @property
    def homes(self) -> Homes:
        if self.puzzle is None or self.game is None:
            return ()
        solution = self.puzzle.document.known_solution or self.assembly.solution
        return homes_of(self.game, solution, pictured=self.puzzle.look.pictured)

    @property
    def answer(self) -> Solution | None:
        """The finished board: the player's own while it is on screen, or else the solver's."""
        if (game := self.played) is not None and game.finished:
            return game.solution()
        return self.assembly.solution if self.assembly.is_solved else None

    @property
    def document(self) -> Document | None:
        """All the work, as it is saved."""
        return replace(self.puzzle.document, game=self.game) if self.puzzle else None

    @property
    def can_undo(self) -> bool:
        """Taking moves back stops at the first, so that one Undo too many keeps the game."""
        if self.played is None or not self.history.can_redo:
            return self.history.can_undo
        now, before, after = self.history.current, copy(self.history), copy(self.history)
        is_first = now.shares_game_with(after.redo()) and not now.shares_game_with(before.undo())
        return self.history.can_undo and not is_first

    def assembly_of(self, puzzle: Puzzle) -> Assembly:
        return self._assemblies.get(puzzle, Assembly())

    def learn(self, puzzle: Puzzle, **found: Any) -> None:
        """Add to a puzzle's assembly, unless another puzzle has replaced it meanwhile."""
        if puzzle is self.puzzle:
            self._assemblies[puzzle] = replace(self.assembly, **found)
            self.changed.emit()

    def begin_with(self, work: Work) -> None:
        self.history = History(work, _size_of)
        self._announce_edit()

    def push(self, work: Work, *, resume_game: bool = True) -> None:
        """A change that ends a game starts a new line of work, so that the game is still kept."""
        old, new = self.puzzle, work.puzzle
        ends_game = self.game is not None and self.game.is_under_way and work.game is None
        if ends_game and old and new and new.origin.subject is old.origin.subject:
            work = Work(replace(new, origin=replace(new.origin, subject=self._branch())))
        self.history.push(work)
        self._announce_edit(resume_game)

    def play(self, game: Game) -> None:
        """Make a move, unless it changes nothing."""
        if game != self.game:
            self.push(Work(self.puzzle, replace(game, seconds=self.seconds)))

    def note_time(self) -> None:
        """Put the time since the last move into the game, within the same undo step."""
        if self.game is not None and self.game.is_under_way:
            self.history.replace(Work(self.puzzle, replace(self.game, seconds=self.seconds)))
            self.edited.emit()

    def undo(self) -> None:
        if self.can_undo:
            self.history.undo()
            self._announce_edit()

    def redo(self) -> None:
        self.history.redo()
        self._announce_edit()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.changed.emit()

    def _announce_edit(self, resume_game: bool = True) -> None:
        self.mode = Mode.PLAY if resume_game and self.game is not None else Mode.ASSEMBLED
        kept = self.seconds if self.puzzle is self._shown else 0
        self.seconds = max(kept, self.game.seconds) if self.game else 0
        if self.puzzle is not self._shown:
            self._shown = self.puzzle
            self.replaced.emit()
        self.changed.emit()
        self.edited.emit()


def _size_of(work: Work) -> int:
    """A move shares its puzzle with the step before it."""
    if work.puzzle is None:
        return 0
    document = work.puzzle.document
    if work.game is not None and work.game.has_begun:
        return _BYTES_PER_MOVED_PIECE * len(document.pieces)
    pixels = document.picture.pixels[0] * document.picture.pixels[1] if document.picture else 0
    return _BYTES_PER_PIECE * len(document.pieces) + 6 * pixels + len(work.puzzle.origin.text)
