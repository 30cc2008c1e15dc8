"""The status bar: the puzzle in a few words, and what lies under the pointer."""

from PySide6.QtWidgets import QBoxLayout

from core.base.words import counted, sentence
from core.puzzle.model.wording import name_place
from gui.puzzle.control.session import Session
from gui.puzzle.view.board import PuzzleBoard
from gui.puzzle.view.scene import Slot
from gui.widgets.makers import plain_label


class Status:
    def __init__(self, row: QBoxLayout, session: Session, board: PuzzleBoard) -> None:
        self._session, self._board = session, board
        self.summary = plain_label()
        self.pointer = plain_label(muted=True)
        row.setSpacing(24)
        row.addWidget(self.summary)
        row.addWidget(self.pointer, 1)
        session.changed.connect(self._refresh)
        board.hovered.connect(self._point_at)

    def _refresh(self) -> None:
        puzzle, game = self._session.puzzle, self._session.played
        parts = [] if puzzle is None else [counted(len(puzzle.document.pieces), "piece")]
        if game is not None:
            parts.append(f"{game.joined:,} of {counted(game.seams, 'seam')} joined")
            parts += ["solved!"] * game.finished
        elif (solution := self._session.assembly.solution) is not None:
            size = f"{solution.layout.width:,}×{solution.layout.height:,}"
            parts.append(
                f"assembled, {size}" if self._session.assembly.is_solved else "not assembled"
            )
        self.summary.setText(" · ".join(parts))
        self.pointer.clear()

    def _point_at(self, slot: Slot | None) -> None:
        scene, parts = self._board.scene, []
        if scene is not None and slot is not None:
            if slot.on_board and scene.layout:
                parts.append(name_place(scene.layout.xy(slot.number)))
            if (piece := scene.piece_in(slot)) is not None:
                parts.append(f"piece {piece + 1:,}")
        self.pointer.setText(sentence(": ".join(parts)))
