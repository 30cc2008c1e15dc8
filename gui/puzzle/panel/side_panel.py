"""Puts the panel's sections together, and keeps them up with the session."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from core.puzzle.model import Finding
from core.puzzle.workspace import Mode, PuzzleSession
from gui.puzzle.control import Adviser, PieceEditor
from gui.puzzle.panel.find_box import FindBox
from gui.puzzle.panel.findings import FindingList
from gui.puzzle.panel.piece_box import PieceBox
from gui.puzzle.panel.verdict import Verdict
from gui.puzzle.panel.widgets import PANEL_WIDTH, action_button
from gui.puzzle.scenes import Slot
from gui.puzzle.view import PuzzleBoard
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action, plain_label

_MOUSE = (
    "Drag pieces together, and they snap. Drag a band to choose several. "
    "Shift and a drag pull one piece out of its group."
)
_KEYS = "\n\nKeys: the arrows choose and move, Space lifts and lays, T jumps to the frame and back."


class SidePanel(QWidget):
    stop_clicked = Signal()

    def __init__(
        self,
        parent: QWidget,
        session: PuzzleSession,
        board: PuzzleBoard,
        editor: PieceEditor,
        adviser: Adviser,
    ) -> None:
        super().__init__(parent)
        self._session, self._board = session, board
        self.setFixedWidth(PANEL_WIDTH)
        self.verdict = Verdict()
        self.stop_button = QPushButton("Stop")
        self.findings = FindingList(adviser.remedies)
        self._how_to_play = plain_label(_MOUSE + _KEYS, wrap=True, muted=True)
        self.find_box = FindBox(board, session.runner)
        self.piece_box = PieceBox(board, session.runner, editor)
        self._steps = column()
        self._next_steps = filled(QWidget(), self._steps)
        self._scroller = _scrolling(self.findings, self._how_to_play)
        top = (self.verdict, self.stop_button, self._next_steps, self._scroller)
        self._ids = filled(QWidget(), column(self.find_box, self.piece_box, spacing=10))
        # The editor stands at the foot, so that it holds still while what is above it changes.
        sections = column(*top, self._ids, grow=[self._scroller], spacing=10)
        filled(self, sections, (12, 12, 12, 12))
        self.stop_button.clicked.connect(self.stop_clicked)
        self.findings.picked.connect(self._show_finding)
        session.replaced.connect(self.find_box.forget)
        editor.added.connect(self._start_typing)
        self._is_wanted = {False: True, True: False}  # by whether a game is on show
        act, find_key = partial(make_action, parent), QKeySequence.StandardKey.Find
        self.action = act("Side Pa&nel", self._toggle, "F9", icon="panel", checkable=True)
        self.find_action = act("&Find a Piece", self._start_finding, find_key, icon="search")
        session.changed.connect(self._refresh)
        self._refresh()

    def offer(self, *steps: tuple[QAction, str, str]) -> QWidget:
        """Add a row of buttons for an assembled puzzle, each as its action, caption and icon."""
        buttons = [action_button(*step) for step in steps]
        self._steps.addWidget(line := filled(QWidget(), row(*buttons)))
        for button, (action, _, _) in zip(buttons, steps, strict=True):
            button.setVisible(action.isEnabled())
        return line

    @property
    def is_typed_in(self) -> bool:
        return self.find_box.hasFocus() or self.piece_box.is_typed_in

    def bring_out(self) -> None:
        self.action.setChecked(True)
        self._toggle()

    def _toggle(self) -> None:
        self._is_wanted[self._session.played is not None] = self.action.isChecked()
        self._refresh()

    def _start_finding(self) -> None:
        self.bring_out()
        self.find_box.start()

    def _start_typing(self) -> None:
        self.bring_out()
        self.piece_box.start_typing()

    def _refresh(self) -> None:
        puzzle, game = self._session.puzzle, self._session.played
        self.action.setEnabled(puzzle is not None)
        self.action.setChecked(self._is_wanted[game is not None])
        self.find_action.setEnabled(puzzle is not None and not puzzle.pictured)
        self.setVisible(puzzle is not None and self.action.isChecked())
        if puzzle is None:
            return
        assembly = self._session.assembly
        self.verdict.tell(puzzle, assembly, game)
        self.stop_button.setVisible(not (game or assembly.solution) and assembly.best is not None)
        solution = None if game else assembly.solution
        self.findings.show_diagnosis(solution.diagnosis if solution else None)
        self._how_to_play.setVisible(game is not None and not game.finished)
        self._ids.setVisible(not puzzle.pictured)
        self.piece_box.setVisible(puzzle.is_plain)
        sought = "an ID, or #7 for piece 7" if puzzle.is_plain else "a question or an answer"
        self.find_box.field.setPlaceholderText(f"Find {sought}")
        self._next_steps.setVisible(game is None and assembly.is_solved)

    def _show_finding(self, finding: Finding) -> None:
        self._session.set_mode(Mode.ASSEMBLED)
        board, scene = self._board, self._board.scene
        if scene is None or not finding.spots:
            return
        first = finding.spots[0]
        if first.piece is not None:
            others = [spot.piece for spot in finding.spots[1:100] if spot.piece is not None]
            board.select(first.piece, also=others)
        elif first.place is not None and scene.board is not None:
            number = scene.board.slot_of(*first.place)
            board.select_slot(None if number is None else Slot(True, number))
        board.reveal_selection(readable=True)


def _scrolling(*sections: QWidget) -> QScrollArea:
    stacked = column(*sections)
    stacked.addStretch()
    content = filled(QWidget(), stacked)
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area
