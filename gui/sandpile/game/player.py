"""Turns clicks and keys into moves, and tells over the board how the game stands."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter

from core.base.words import counted
from core.sandpile import chips
from core.sandpile.boards import Vertex
from core.sandpile.workspace import Explanation, game_edit
from core.session import LatestJob
from gui.sandpile.control.stage import Stage
from gui.sandpile.game.bar import GameBar
from gui.sandpile.view.graphs.dots import DotSurface
from gui.sandpile.view.graphs.marks import Marks

_COUNT = re.compile(r"-?\d{0,18}")
_SLOWEST_PACE, _LONGEST_PROOF = 0.6, 25  # steps a second; seconds


class ChipMover(QObject):
    """The view's cursor is the vertex that keys and buttons act on, unless a set is chosen."""

    def __init__(self, stage: Stage, done: Callable[[], object]) -> None:
        super().__init__(stage)
        self._stage, self._session, self._grid = stage, stage.session, stage.grid
        self.bar = GameBar(self, stage.session.runner, done)
        self.chosen: set[Vertex] = set()
        self._job = LatestJob(stage.session.runner, stage.session.failed.emit)
        self._game: chips.DollarGame | None = None
        self._proof: Explanation | None = None
        self._typed, self._typing = "", object()  # a count, and the gesture that types it
        self._grid.installEventFilter(self)
        self._grid.overlays.insert(0, self._paint)
        self._grid.right_clicked.connect(partial(self.click, is_right=True))
        self._grid.pointed.connect(self._end_typing)

    def refresh(self) -> None:
        before, self._game, was_on = self._game, self._session.game, not self.bar.isHidden()
        if self._game is not before:
            self._job.cancel()  # its answer would be about another position
            self.bar.show_game(self._game)
        if not (before and self._game and before.board is self._game.board):
            self.chosen = set()
            self.bar.set_up.setChecked(False)
            self.bar.choose.setChecked(False)
        if self._game and self._grid.tool:
            self._session.end_demonstration()
        elif self._game or was_on:
            self._stage.caption.hint = self._words(self._game) if self._game else ""
        self.bar.setVisible(bool(self._game and not self._grid.tool))
        self._grid.update()

    def escape(self) -> bool:
        """Let go of the set, or else end setting up. Whether there was anything to end."""
        was_busy = bool(self.chosen) or self.bar.choose.isChecked() or self.bar.set_up.isChecked()
        self._game = None
        self.refresh()
        return was_busy

    def click(self, cell: int, is_right: bool = False) -> None:
        if self._game is None:
            return
        vertex, step = self._game.board.address(cell), -1 if is_right else 1
        has_shift = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self._grid.cursor_cell = cell
        self._end_typing()
        if self._session.timeline:
            self._session.end_demonstration()
        elif self.bar.set_up.isChecked():
            self._do(lambda game: game.with_chips(vertex, step, is_more=True))
        elif (has_shift or self.bar.choose.isChecked()) and not is_right:
            self.chosen ^= {vertex}
        else:
            self.chosen = self.chosen if vertex in self.chosen else set()
            self.lend(step)
        self.refresh()

    def lend(self, times: int) -> None:
        if self._game and (cell := self._grid.move_cursor(0, 0)) is not None:
            vertices = [*self.chosen] or [self._game.board.address(cell)]
            self.bar.set_up.setChecked(False)
            self._do(lambda game: game.lent(vertices, times))

    def hint(self) -> None:
        if (game := self._game) is None:
            return

        def show(move: chips.Move | None) -> None:
            words = "There is no debt." if game.divisor.is_effective else "No moves can win this."
            if move is not None:
                self._grid.put_cursor(cell := game.board.number(move.vertices[0]))
                words = f"Let {game.board.cell_name(cell)} borrow."
            self.escape()
            self._stage.caption.flash(words)

        self._session.end_demonstration()
        self._job.start(partial(chips.hint, game.divisor), show, "Finding a hint")

    def prove(self) -> None:
        def show(proof: Explanation) -> None:
            self._proof = proof
            self._session.demonstrate(proof.cascade, "film")
            if self._session.timeline:
                self._session.timeline.pace = max(len(proof.words) / _LONGEST_PROOF, _SLOWEST_PACE)

        if self._game:
            self._job.start(partial(Explanation, self._game), show, "Lighting the fire")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Digits and a minus sign set the chips of the vertex that is pointed at."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, grid = event.text().replace("−", "-"), self._grid
        if not (self._game and key and _COUNT.fullmatch(key)) or grid.tool:
            self._end_typing()
            return False
        cell = grid.move_cursor(0, 0) if grid.pointed_cell is None else grid.pointed_cell
        self._typed = self._typed + key if _COUNT.fullmatch(self._typed + key) else key
        if cell is not None:
            vertex = self._game.board.address(cell)
            count = -1 if self._typed == "-" else int(self._typed)
            self._do(lambda game: game.with_chips(vertex, count), self._typing)
        return True

    def _end_typing(self) -> None:
        self._typed, self._typing = "", object()

    def _do(
        self, change: Callable[[chips.DollarGame], chips.DollarGame], gesture: object = None
    ) -> None:
        self._session.do(game_edit(change, gesture))

    def _step_of_proof(self) -> tuple[str, tuple[Vertex, ...]]:
        timeline, proof = self._session.timeline, self._proof
        if timeline and proof and timeline.cascade is proof.cascade:
            return proof.words[timeline.step], proof.burning[timeline.step]
        return "", ()

    def _words(self, game: chips.DollarGame) -> str:
        if words := self._step_of_proof()[0]:
            return words
        if self.bar.set_up.isChecked():
            return "Click adds a chip and right-click takes one, or type a number. Esc starts play."
        if game.divisor.is_effective:
            return f"Won in {counted(game.moves, 'move')}!" if game.moves else "Nobody is in debt."
        if self.chosen or self.bar.choose.isChecked():
            return f"The set has {counted(len(self.chosen), 'vertex')}. Lend or Borrow moves all."
        return ""

    def _paint(self, painter: QPainter) -> None:
        surface = self._grid.surface
        if self._game and isinstance(surface, DotSurface) and not self._grid.tool:
            marks, (words, burning) = Marks(painter, self._grid, surface), self._step_of_proof()
            if words:
                marks.fire([*map(surface.graph.number, burning)])
            for vertex in () if words else self.chosen:
                marks.tick(surface.graph.number(vertex))
