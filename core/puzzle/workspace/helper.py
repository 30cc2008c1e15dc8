"""The moves that take thought, and so a job: hints, solving the rest, and tidying the table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.puzzle.play import Game, find_goal, hint, solve_rest
from core.puzzle.workspace.session import PuzzleSession
from core.session import LatestJob


class Help(NamedTuple):
    game: Game
    piece: int | None = None  # to be marked in it
    told: str = ""


class Helper:
    """It hands each move to `play`. Any change to the work gives up the move that it is on."""

    def __init__(
        self,
        session: PuzzleSession,
        play: Callable[[Help], object],
        refuse: Callable[[SandsawError], object],
    ) -> None:
        self._session, self._play = session, play
        self._thinking = LatestJob(session.runner, refuse)
        session.done.connect(lambda _: self._thinking.cancel())

    def lay(self, *, all_the_rest: bool = False) -> None:
        """Lay one piece where it belongs, or else all of them."""
        if (puzzle := self._session.puzzle) is None:
            return
        solution, seconds = self._session.assembly.solution, puzzle.document.time_limit

        def work(game: Game, progress: Progress) -> Help:
            goal = find_goal(
                game, solution, only_known=puzzle.pictured, time_limit=seconds, progress=progress
            )
            return Help(solve_rest(game, goal)) if all_the_rest else Help(*hint(game, goal))

        self._think(work)

    def tidy(self, tidy: Callable[[Game, Progress], Game]) -> None:
        self._think(lambda game, progress: Help(tidy(game, progress)))

    def _think(self, work: Callable[[Game, Progress], Help]) -> None:
        if (game := self._session.played) is not None and not self._thinking.is_running:
            self._thinking.start(partial(work, game), self._hand_over, "Thinking")

    def _hand_over(self, found: Help) -> None:
        if self._session.played is not None:
            self._play(found)
