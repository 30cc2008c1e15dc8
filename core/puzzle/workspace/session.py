"""The Puzzle tab's session: a puzzle, perhaps a game of it, and the view that was chosen."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.puzzle.assembly import halves_on_offer
from core.puzzle.formats.document import Document
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.model import SIDE_NAMES, PieceSet, Solution, gather
from core.puzzle.play import Game, Homes, homes_of
from core.puzzle.workspace.examples import ExampleSet
from core.puzzle.workspace.state import Assembly, Mode, Origin, Puzzle, PuzzleState
from core.session import Clock, Event, History, LatestJob, Runner, Session, UndoRedo
from core.session.keeping import WorkInfo, WorkLine, built_in

_Loaded = TypeVar("_Loaded")

_EDITS_LEFT = "This reading is without your edits, which Undo or Recent Work brings back."
_NO_SIZE = "A game needs the size of its board, which you can give in Assemble ▸ Options."


@dataclass(eq=False)
class _Show:
    state: PuzzleState
    resumes_game: bool


class PuzzleSession(Session[PuzzleState, _Show]):
    """Moves never wait. A new puzzle is made in a job, and only then replaces what is shown.

    `prepare` lets a view do its slow work on a document, or on its solution, in that same job.
    """

    def __init__(
        self,
        runner: Runner,
        clock: Clock,
        prepare: Callable[[Document, Solution | None], object] = lambda *_: None,
    ) -> None:
        super().__init__(History(PuzzleState(), PuzzleState.bytes_held), runner, clock)
        self.prepare = prepare
        self.replaced: Event[[]] = Event()  # another puzzle is on show
        self.changed: Event[[]] = Event()  # anything has, so each controller reads what it needs
        self.mode = Mode.ASSEMBLED
        self.seconds = 0.0  # on the game's clock, which Undo does not turn back
        self.has_moved = False  # since this puzzle came on show; the clock waits for that
        self._shown: Puzzle | None = None
        self._assemblies: WeakKeyDictionary[Puzzle, Assembly] = WeakKeyDictionary()
        self._loading = LatestJob(runner)

    @property
    def work(self) -> Puzzle | None:
        return self.state.puzzle

    @property
    def puzzle(self) -> Puzzle | None:
        """The work, if it has pieces to solve and play. Only a worksheet may have none."""
        return self.work if self.work and self.work.document.pieces else None

    @property
    def game(self) -> Game | None:
        return self.state.game

    @property
    def played(self) -> Game | None:
        """The game, while it is on screen."""
        return self.game if self.mode is Mode.PLAY else None

    @property
    def document(self) -> Document | None:
        """All the work, as it is saved."""
        return replace(self.work.document, game=self.game) if self.work else None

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
    def homes(self) -> Homes:
        if self.puzzle is None or self.game is None:
            return ()
        solution = self.puzzle.document.known_solution or self.assembly.solution
        return homes_of(self.game, solution, pictured=self.puzzle.pictured)

    @property
    def answer(self) -> Solution | None:
        """The finished board: the player's own while it is on screen, or else the solver's."""
        if (game := self.played) is not None and game.finished:
            return game.solution()
        return self.assembly.solution if self.assembly.is_solved else None

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not self._loading.is_running

    @property
    def can_edit(self) -> bool:
        """A picture needs every piece as it was cut, and a worksheet is edited as its pairs."""
        return self.puzzle is not None and self.puzzle.is_plain and self.mode is not Mode.PLAY

    @property
    def can_undo(self) -> bool:
        """Taking moves back stops at the first, so that one Undo too many keeps the game."""
        if self.played is None or not self.history.can_redo:
            return self.history.can_undo
        now, before, after = self.state, copy(self.history), copy(self.history)
        is_first = now.shares_game_with(after.redo()) and not now.shares_game_with(before.undo())
        return self.history.can_undo and not is_first

    def assembly_of(self, puzzle: Puzzle) -> Assembly:
        return self._assemblies.get(puzzle, Assembly())

    def learn(self, puzzle: Puzzle, **found: Any) -> None:
        """Add to a puzzle's assembly, unless another puzzle has replaced it meanwhile."""
        if puzzle is self.puzzle:
            self._assemblies[puzzle] = replace(self.assembly, **found)
            self.changed.emit()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.changed.emit()

    def state_of(
        self, document: Document, origin: Origin, as_laid: bool = False, edit: str = ""
    ) -> PuzzleState:
        """It can be slow, and is safe on any thread."""
        bare = replace(document, game=None)
        self.prepare(bare, None)
        puzzle = Puzzle(bare, origin, as_laid, edit, halves_on_offer(bare))
        return PuzzleState(puzzle, document.game)

    def state_of_text(
        self,
        text: bytes | str,
        work_line: WorkLine,
        way: Mapping[str, Any],
        options: Document | None,
        progress: Progress,
    ) -> PuzzleState:
        """Read pieces in the `way` chosen, to be solved with the options of `options`."""
        size, rotate = (options.size, options.rotate) if options else (None, False)
        reading = parse_pieces(text, size=size, rotate=rotate, progress=progress, **way)
        document = Document(reading.pieces, work_line.info.title, rotate, size or reading.size)
        if options is not None:
            pieces = replace(document.pieces, halves=options.pieces.halves)
            document = replace(document, pieces=pieces, time_limit=options.time_limit)
        has_order = reading.format == "eternity"
        is_open = has_order or reading.alternatives or way.get("border")
        kept = text if is_open or not reading.pieces.bordered else b""
        told = reading.alternatives, reading.notices
        origin = Origin(work_line, kept, *told, way, has_order, reading.pieces.pieces)
        return self.state_of(document, origin)

    def read_again(self, work_line: WorkLine, way: Mapping[str, Any], options: Document) -> None:
        """Take another reading of the text on show. Edits stay behind, as work of their own."""
        if (puzzle := self.puzzle) is None:
            return
        if puzzle.is_edited and work_line is puzzle.origin.work_line:
            work_line = work_line.branch()

        def read(progress: Progress) -> PuzzleState:
            state = self.state_of_text(puzzle.origin.text, work_line, way, options, progress)
            if not (puzzle.is_edited and (new := state.puzzle)):
                return state
            origin = replace(new.origin, notices=(_EDITS_LEFT, *new.origin.notices))
            return PuzzleState(replace(new, origin=origin))

        self.load("Reading", read, self.show)

    def begin_with(self, state: PuzzleState) -> None:
        """Make `state` the start of the undo history."""
        self.history = History(state, PuzzleState.bytes_held)
        self._announce(_Show(state, resumes_game=True))

    def show(self, state: PuzzleState, *, resume_game: bool = True) -> None:
        self.do(_Show(state, resume_game))

    def load(
        self,
        label: str,
        work: Callable[[Progress], _Loaded],
        then: Callable[[_Loaded], object],
        on_error: Callable[[SandsawError], object] | None = None,
    ) -> None:
        """The next load gives this one up, and so does any other change of puzzle."""
        self._loading.start(work, then, label, on_error)

    def open_example(self, example: ExampleSet) -> None:
        def read(progress: Progress) -> PuzzleState:
            return self.state_of(example.document(progress), Origin(built_in(example.title)))

        self.load("Reading", read, self.show)

    def start_set(self, told: str) -> PieceSet:
        """Show a new set of one piece, all border, for its sides to be typed in."""
        document = Document(gather([dict.fromkeys(SIDE_NAMES, False)]), "Typed pieces")
        self.show(self.state_of(document, Origin(WorkLine(WorkInfo(document.name))), edit=told))
        return document.pieces

    def play_new(self, cut: Callable[[Progress], Document]) -> None:
        """Start a game of the puzzle that `cut` makes."""

        def make(progress: Progress) -> PuzzleState:
            document = cut(progress)
            assert document.size is not None
            document = replace(document, game=document.new_game(document.size))
            return self.state_of(document, Origin(WorkLine(WorkInfo(document.name))))

        self.load("Cutting", make, self.show)

    def solve_again(self, options: Document | None = None, *, as_laid: bool = False) -> None:
        """Solve the same pieces, by default as before. A game is kept unless its board changes."""
        if (puzzle := self.puzzle) is None:
            return
        old, new = puzzle.document, options or puzzle.document
        same_board = (old.rotate, old.size, old.pieces) == (new.rotate, new.size, new.pieces)

        def show(state: PuzzleState) -> None:
            # The game is taken only now, since the player may have moved in the meantime.
            self.show(replace(state, game=self.game if same_board else None), resume_game=False)

        self.load("", lambda _: self.state_of(new, puzzle.origin, as_laid), show)

    def edit(self, told: str, change: Callable[[PieceSet], PieceSet]) -> None:
        """Change the set as one undo step. `told` says how, as a sentence."""
        if (puzzle := self.puzzle) is None:
            return
        try:
            pieces = change(puzzle.document.pieces)
        except SandsawError as error:
            self.failed.emit(error)
            return
        document = replace(puzzle.document, pieces=pieces, cut_from=None, worksheet=None)
        as_laid = puzzle.as_laid and pieces.rows is not None
        self.show(self.state_of(document, puzzle.origin, as_laid, told))

    def close_puzzle(self) -> None:
        self.show(PuzzleState())

    def new_game(self) -> Game:
        """A game of the puzzle on show, on the board of the last game if there was one."""
        size = self.game.size if self.game else self.size
        if self.puzzle is None or size is None:
            raise SandsawError(_NO_SIZE)
        return self.puzzle.document.new_game(size)

    def start_game(self, game: Game) -> None:
        self.seconds = 0
        self.play(game)

    def play(self, game: Game) -> None:
        """Make a move, unless it changes nothing."""
        if game != self.game:
            self.has_moved, game = True, replace(game, seconds=self.seconds)
            self.show(PuzzleState(self.puzzle, game.following(self.game or game)))

    def toggle_border_only(self) -> None:
        """It is no move, and so no undo step."""
        if (game := self.played) is not None:
            game = replace(game, border_only=not game.border_only)
            self.history.replace(PuzzleState(self.puzzle, game))
            self.changed.emit()

    def note_time(self) -> None:
        """Put the time since the last move into the game, within the same undo step."""
        if self.game is not None and self.game.is_under_way:
            self.history.replace(PuzzleState(self.puzzle, replace(self.game, seconds=self.seconds)))
            self.advanced.emit()

    def _start(self, action: _Show) -> None:
        """A change that ends a game starts a new line of work, so that the game is still kept."""
        state, old, new = action.state, self.puzzle, action.state.puzzle
        ends_game = self.game is not None and self.game.is_under_way and state.game is None
        if ends_game and old and new and new.origin.work_line is old.origin.work_line:
            origin = replace(new.origin, work_line=old.origin.work_line.branch())
            state = PuzzleState(replace(new, origin=origin))
        self._finish(action, state)

    def _undo_or_redo(self, action: UndoRedo) -> None:
        if self.can_undo or not action.back:
            super()._undo_or_redo(action)

    def _announce(self, action: _Show | UndoRedo) -> None:
        resumes_game = isinstance(action, UndoRedo) or action.resumes_game
        self.mode = Mode.PLAY if resumes_game and self.game is not None else Mode.ASSEMBLED
        kept = self.seconds if self.work is self._shown else 0
        self.seconds = max(kept, self.game.seconds) if self.game else 0
        if self.work is not self._shown:
            self._shown, self.has_moved = self.work, False
            self._loading.cancel()
            self.replaced.emit()
        self.changed.emit()
        super()._announce(action)
