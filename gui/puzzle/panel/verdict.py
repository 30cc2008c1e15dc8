"""The top of the panel: how the puzzle or the game stands, in a word and a sentence."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.base.words import counted
from core.puzzle.model import Solution, SolveStatus, Uniqueness
from core.puzzle.play import Game
from core.puzzle.workspace import Assembly, Puzzle
from gui.widgets.icons import icon
from gui.widgets.layouts import column, filled
from gui.widgets.makers import heading, plain_label
from gui.widgets.theme import colours

_OTHERS = {answer: answer.value for answer in Uniqueness} | {
    None: "Looking for another solution…",
    Uniqueness.STOPPED: "The search for another solution was stopped.",  # by the user, perhaps
}


class Words(NamedTuple):
    icon: str
    headline: str
    detail: str


class Verdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._icon = "search"
        self.headline = heading(size=1.3)
        self.headline.setIndent(30)
        self.headline.setMinimumHeight(24)
        self.detail = plain_label(wrap=True, muted=True)
        filled(self, column(self.headline, self.detail, spacing=4))

    def tell(self, puzzle: Puzzle, assembly: Assembly, game: Game | None) -> None:
        self._icon, headline, detail = (
            _of_puzzle(puzzle, assembly)
            if game is None
            else _of_game(game, assembly, puzzle.pictured)
        )
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tones = {"check": colours().success, "warning": colours().danger}
        with QPainter(self) as painter:
            mark = icon(self._icon, tones.get(self._icon, colours().accent))
            mark.paint(painter, QRect(0, self.headline.height() // 2 - 12, 24, 24))


def _of_puzzle(puzzle: Puzzle, assembly: Assembly) -> Words:
    solution, count = assembly.solution, len(puzzle.document.pieces)
    if solution is None:
        if assembly.best is None:
            return Words("search", "Assembling…", f"{counted(count, 'piece')}.")
        return Words("search", "Searching…", f"Best board so far: {_placed(assembly.best)}")
    if solution.outcome is SolveStatus.SOLVED:
        others = _OTHERS[assembly.uniqueness]
        if (found := assembly.count) is not None and (found.total > 1 or not found.complete):
            total = found.in_words(",")
            others = f"Solution {found.boards.index(solution.layout) + 1:,} of {total}."
            others += f" The first {len(found.boards):,} can be shown." * (
                len(found.boards) < found.total
            )
        width, height = solution.layout.size
        size = f"{counted(width, 'column')} × {counted(height, 'row')}"
        headline = "The rows are right" if puzzle.as_laid else "Assembled"
        return Words("check", headline, f"{size}, {counted(count, 'piece')}.\n{others}")
    best = f"Best board: {_placed(solution)}"
    if solution.outcome is SolveStatus.STOPPED:
        return Words("stop", "Search stopped", best)
    if solution.diagnosis.offer is not None:
        return Words("options", "Needs other options", f"{counted(count, 'piece')}.")
    if solution.outcome is SolveStatus.IMPOSSIBLE:
        detail = best if solution.layout.placed else "Counting shows it."
        return Words("warning", "Proved impossible", detail)
    if [finding.is_part for finding in solution.diagnosis.findings] == [True]:
        return Words("warning", "Not a whole puzzle", f"{counted(count, 'piece')} of a larger one.")
    problems = counted(solution.diagnosis.total, "problem")
    detail = "The rows are shown as they stand." if puzzle.as_laid else _placed(solution)
    return Words("warning", problems, detail)


def _of_game(game: Game, assembly: Assembly, pictured: bool) -> Words:
    if game.finished:
        return Words("check", "Solved!", "Every piece is in place, and every seam is joined.")
    detail = f"{counted(len(game.pieces), 'piece')} in {counted(game.groups.max() + 1, 'group')}."
    if not pictured and (wrong := len({piece for piece, _ in game.clashes})):
        detail += f" {wrong:,} {'does' if wrong == 1 else 'do'} not fit."
    if assembly.solution and assembly.solution.is_unsolvable:
        return Words("warning", "Your turn", f"{detail}\nThis set has faults: see Assembled.")
    return Words("hand", "Your turn", detail)


def _placed(solution: Solution) -> str:
    """By the places of the board, since every piece may be placed while one is missing."""
    layout, count = solution.layout, len(solution.layout.turns)
    if not layout:
        return f"{counted(count, 'piece')}, and no board to lay them on."
    left_over = f", {counted(count - layout.placed, 'piece')} left over" * (layout.placed < count)
    return f"{layout.placed:,} of {counted(len(layout), 'place')} filled{left_over}."
