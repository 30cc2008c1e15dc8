"""The Puzzle tab. It only joins the parts: each feature has a controller of its own."""

from collections.abc import Callable

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.puzzle.commands import Commands
from gui.puzzle.control.advice import Adviser
from gui.puzzle.control.assembling import Assembler
from gui.puzzle.control.exports import Exports
from gui.puzzle.control.files import PuzzleFiles
from gui.puzzle.control.hand import PlayerHand
from gui.puzzle.control.loading import Loader
from gui.puzzle.control.playing import Player
from gui.puzzle.control.session import Session
from gui.puzzle.control.stage import Stage
from gui.puzzle.panel.side_panel import SidePanel
from gui.puzzle.panel.status import Status
from gui.puzzle.panel.welcome import Welcome
from gui.puzzle.view.board import PuzzleBoard
from gui.shell.tab import Tab
from gui.widgets.layouts import filled, row


class PuzzleTab(Tab):
    gestures = (
        ("Select a piece", "Click, or the arrow keys"),
        ("Pan", "Drag; in a game, with the right button or from an empty place"),
        ("Skip the assembly", "Click, or Space"),
        ("Lay a piece in a game", "Drag it, or click it and then its place"),
        ("Lift and lay a piece by keyboard", "Space or Enter"),
        ("Turn a piece in a game", "Right click"),
    )

    def __init__(self, *, sandpile_picture: Callable[[], QImage]) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.board = board = PuzzleBoard()
        self.stage = Stage(session, board)
        self.loader = Loader(self, session, sandpile_picture)
        self.set_files(PuzzleFiles(session, self.loader, self.notice))
        self.assembler = Assembler(self.jobs, session)
        self.adviser = Adviser(self, session, self.loader)
        self.hand = PlayerHand(session, board)
        self.player = Player(self, session, board, self.stage, self.hand)
        self.exports = Exports(self, session, board)
        self.status_line = Status(self.status_row, session, board)
        self.panel = SidePanel(session, board, self.jobs, self.player, self.adviser)
        self.welcome = Welcome(self.open_action, self.new_action, self.loader.open_example)
        self._lay_out()
        self.commands = Commands(self)
        self.panel.stop_clicked.connect(self.assembler.stop)
        self.assembler.concluded.connect(self._conclude)
        session.edited.connect(self.note_change)
        session.replaced.connect(self._show_puzzle)

    def new(self) -> None:
        self.loader.make_new()

    def copy(self) -> None:
        self.exports.copy_rows()

    def undo(self) -> None:
        self.hand.cancel()
        self.session.undo()

    def redo(self) -> None:
        self.hand.cancel()
        self.session.redo()

    def escape(self) -> None:
        if self.board.held is not None:
            self.hand.cancel()
        elif self.panel.is_finding:
            self.board.setFocus()
        elif self.jobs.busy:
            super().escape()
        elif not self.put_notice_away():
            self.board.select(None)

    def shut_down(self) -> None:
        self.hand.cancel()
        self.board.skip()
        super().shut_down()

    def _lay_out(self) -> None:
        QVBoxLayout(self.board).addWidget(self.welcome)
        body = filled(QWidget(), row(self.board, self.panel, grow=[self.board], spacing=0))
        self.set_body(body, self.board)

    def _show_puzzle(self) -> None:
        if self.isVisible():
            self.board.setFocus()
        self.welcome.setVisible(self.session.puzzle is None)

    def _conclude(self) -> None:
        self.adviser.announce()
        if not self.session.assembly.is_solved:
            self.commands.show_panel()
