"""The status bar: the puzzle in brief, a game's progress and clock, and what is pointed at."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QProgressBar, QToolButton

from core.base.words import counted, sentence
from core.puzzle.model import name_place
from core.puzzle.workspace import GameClock, PuzzleSession, clock_text
from gui.puzzle.panel.widgets import narrow
from gui.puzzle.scenes import Slot
from gui.puzzle.view import HOW_TO_TURN, PuzzleBoard
from gui.widgets.icons import set_icon
from gui.widgets.makers import plain_label


class PuzzleStatus:
    def __init__(
        self,
        row: QBoxLayout,
        session: PuzzleSession,
        board: PuzzleBoard,
        pause: QAction,
        clock: QAction,
    ) -> None:
        self._session, self._board = session, board
        self.summary = plain_label()
        self.pointer = narrow(plain_label(muted=True))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Joined seams")
        self.bar.setFixedSize(140, 8)
        self.clock = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clock.setToolTip(pause.toolTip())
        self.clock.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clock.setMaximumHeight(22)
        self.clock.clicked.connect(pause.trigger)
        pause.toggled.connect(lambda paused: set_icon(self.clock, "play" if paused else "pause"))
        set_icon(self.clock, "pause")
        self._shows_clock = clock
        clock.toggled.connect(self._show_time)
        # A pause hides the board.
        game_clock = GameClock(session, lambda: board.isVisible() and board.isActiveWindow())
        game_clock.ticked.connect(self._show_time)
        row.setSpacing(16)
        for part in (self.summary, self.bar, self.clock):
            row.addWidget(part)
        row.addWidget(self.pointer, 1)
        session.changed.connect(self._refresh)
        board.hovered.connect(self._point_at)
        self._refresh()
        self._show_time()

    def _show_time(self) -> None:
        game = self._session.played
        self.clock.setVisible(
            game is not None and not game.finished and self._shows_clock.isChecked()
        )
        self.clock.setText(clock_text(self._session.seconds))

    def _refresh(self) -> None:
        puzzle, game = self._session.puzzle, self._session.played
        parts = [] if puzzle is None else [counted(len(puzzle.document.pieces), "piece")]
        self.bar.setVisible(game is not None)
        if game is not None:
            self.bar.setMaximum(max(game.seams, 1))
            self.bar.setValue(self.bar.maximum() if game.finished else game.joined)
            parts.append(f"{game.joined:,} of {counted(game.seams, 'seam')} joined")
            parts += ["solved!"] * game.finished
        elif (solution := self._session.assembly.solution) is not None:
            size = f"{solution.layout.width:,}×{solution.layout.height:,}"
            parts.append(
                f"assembled, {size}" if self._session.assembly.is_solved else "not assembled"
            )
        self.summary.setText(" · ".join(parts))
        hints = ["The loose inner pieces are hidden."] if game and game.border_only else []
        hints += [HOW_TO_TURN] if game and game.rotate and not game.finished else []
        self.pointer.setText(" ".join(hints))

    def _point_at(self, slot: Slot | None) -> None:
        scene, parts = self._board.scene, []
        if scene is not None and slot is not None:
            if slot.on_board and scene.layout:
                parts.append(name_place(scene.layout.xy(slot.number)))
            if (piece := scene.piece_in(slot)) is not None:
                parts.append(f"piece {piece + 1:,}")
        self.pointer.setText(sentence(": ".join(parts)))
