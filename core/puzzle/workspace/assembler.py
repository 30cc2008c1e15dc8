"""Works out the solution of the current puzzle, whether it is the only one, and how many."""

from collections import deque
from dataclasses import replace
from functools import partial

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.puzzle.assembly import count_document_solutions, solve_document
from core.puzzle.model import Fault, Finding, Layout, Solution, SolveStatus, Uniqueness, unsolved
from core.puzzle.workspace.session import PuzzleSession
from core.puzzle.workspace.state import Mode, Puzzle
from core.session import Event, Job

_BEST_BOARD_SECONDS = 0.4
_CANCELLED = "The search was stopped before it found a solution."


class Assembler:
    def __init__(self, session: PuzzleSession) -> None:
        self.concluded: Event[[]] = Event()
        self._jobs, self._session = session.runner, session
        self._job: Job | None = None
        self._reports: deque[Layout] = deque()  # the search's latest board, once it has one
        # Polled, so that a quick search shows no boards and a busy one cannot flood the window.
        self._timer = session.clock.timer(self._show_best)
        session.replaced.connect(self._restart)

    def stop(self) -> None:
        self._jobs.cancel(self._job)

    def count(self) -> None:
        puzzle, solution = self._session.puzzle, self._session.assembly.solution
        if puzzle is None or solution is None:
            return
        self.stop()
        self._job = self._jobs.start(
            "Counting the solutions",
            partial(count_document_solutions, puzzle.document, solution),
            lambda count: self._session.learn(puzzle, count=count, uniqueness=count.uniqueness),
        )

    def step(self, by: int) -> None:
        """Show another of the solutions that were counted."""
        puzzle, assembly = self._session.puzzle, self._session.assembly
        if puzzle is not None and assembly.count is not None and assembly.solution is not None:
            boards = assembly.count.boards
            board = boards[(boards.index(assembly.solution.layout) + by) % len(boards)]
            self._session.set_mode(Mode.ASSEMBLED)
            self._session.learn(puzzle, solution=replace(assembly.solution, layout=board))

    def _restart(self) -> None:
        self._timer.stop()
        self.stop()
        if (puzzle := self._session.puzzle) is None:
            return
        if self._session.assembly.solution is not None:
            self._ask_uniqueness(puzzle)
            return
        self._reports = deque(maxlen=1)
        self._timer.start(_BEST_BOARD_SECONDS)
        self._job = self._jobs.start(
            "Assembling",
            partial(self._solve, puzzle, self._reports),
            partial(self._conclude, puzzle),
            on_error=partial(self._refuse, puzzle),
            on_cancel=partial(self._give_up, puzzle),
        )

    def _solve(self, puzzle: Puzzle, reports: deque[Layout], progress: Progress) -> Solution:
        solution = solve_document(
            puzzle.document, check=puzzle.as_laid, progress=progress, on_best=reports.append
        )
        self._session.prepare(puzzle.document, solution)
        return solution

    def _show_best(self) -> None:
        if self._reports and (puzzle := self._session.puzzle) is not None:
            self._session.learn(puzzle, best=Solution(SolveStatus.STOPPED, self._reports.pop()))

    def _give_up(self, puzzle: Puzzle) -> None:
        if puzzle is self._session.puzzle:
            so_far = self._session.assembly.best
            shown = so_far.layout if so_far else Layout.empty(len(puzzle.document.pieces))
            best = self._reports[-1] if self._reports else shown
            finding = Finding(Fault.OUT_OF_TIME, _CANCELLED)
            self._conclude(puzzle, unsolved(best, finding, SolveStatus.STOPPED))

    def _refuse(self, puzzle: Puzzle, error: SandsawError) -> None:
        no_board = Layout.empty(len(puzzle.document.pieces))
        self._conclude(puzzle, unsolved(no_board, Finding(Fault.NO_SOLUTION, str(error))))

    def _conclude(self, puzzle: Puzzle, solution: Solution) -> None:
        self._timer.stop()
        only = Uniqueness.ONLY if solution.known_unique else None
        self._session.learn(puzzle, solution=solution, uniqueness=only)
        self._ask_uniqueness(puzzle)
        self.concluded.emit()

    def _ask_uniqueness(self, puzzle: Puzzle) -> None:
        document, assembly = puzzle.document, self._session.assembly
        if (solution := assembly.solution) is None or not assembly.is_solved or assembly.uniqueness:
            return

        def ask(progress: Progress) -> Uniqueness:
            return count_document_solutions(document, solution, progress, most=2).uniqueness

        def note(answer: Uniqueness) -> None:
            self._session.learn(puzzle, uniqueness=answer)

        def give_up(_: SandsawError | None = None) -> None:
            note(Uniqueness.STOPPED)

        label = "Looking for another solution"
        self._job = self._jobs.start(label, ask, note, on_cancel=give_up, on_error=give_up)
