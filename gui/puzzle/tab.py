"""The Puzzle tab. It only joins the parts: each feature has a controller of its own."""

from collections.abc import Callable

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from gui.puzzle.commands import Commands
from gui.puzzle.control.advice import Adviser
from gui.puzzle.control.assembling import Assembler
from gui.puzzle.control.editing import Editor
from gui.puzzle.control.exports import Exports
from gui.puzzle.control.files import PuzzleFiles
from gui.puzzle.control.loading import Loader
from gui.puzzle.control.playing import Player
from gui.puzzle.control.session import Session
from gui.puzzle.control.stage import Stage
from gui.puzzle.control.table_style import TableStyle
from gui.puzzle.panel.side_panel import SidePanel
from gui.puzzle.panel.status import Status
from gui.puzzle.panel.welcome import Welcome
from gui.puzzle.view.desk import Desk
from gui.shell.tab import Tab
from gui.widgets.canvas import Zoomable
from gui.widgets.layouts import column, filled, row


class PuzzleTab(Tab):
    gestures = (
        ("Select a piece", "Click, or the arrow keys"),
        ("Pan", "Drag; in a game, with the right or middle button"),
        ("Skip the assembly", "Click, or Space"),
        ("Choose several pieces in a game", "Drag a band, or Ctrl+click"),
        ("Pull a piece out of its group", "Shift+drag, or Shift+Space"),
        ("Go through all the pieces of a game", "Page Down, Page Up"),
        ("Lift and lay by keyboard", "Space or Enter"),
        ("Move what is lifted", "The arrow keys; with Shift, a quarter as far"),
        ("Turn a piece in a game", "Right click"),
    )

    def __init__(self, *, sandpile_picture: Callable[[], QImage]) -> None:
        super().__init__()
        self.session = session = Session(self, lambda: self.tracker.branch())
        self.desk = desk = Desk()
        self.board = board = desk.board
        self.stage = Stage(session, desk)
        self.loader = Loader(self, session, sandpile_picture)
        self.set_files(PuzzleFiles(session, self.loader, self.notice))
        self.assembler = Assembler(self.jobs, session)
        self.editor = Editor(self, session, board)
        self.adviser = Adviser(self, session, self.loader, self.editor)
        self.player = Player(self, session, desk, self.stage)
        self.table_style = TableStyle(self, session, desk)
        self.exports = Exports(self, session, board)
        clock_actions = self.player.pause_action, self.table_style.clock_action
        self.status_line = Status(self.status_row, session, board, *clock_actions)
        self.panel = SidePanel(session, board, self.jobs, self.editor, self.adviser)
        self.welcome = Welcome(self, self.loader)
        self._lay_out()
        self.commands = Commands(self)
        self.panel.stop_clicked.connect(self.assembler.stop)
        self.assembler.concluded.connect(self._conclude)
        session.edited.connect(self.note_change)
        session.replaced.connect(self._show_puzzle)

    @property
    def zoomed(self) -> Zoomable:
        return next((board for board in self.desk.boards if board.hasFocus()), self.board)

    def new(self) -> None:
        self.loader.make_new()

    def copy(self) -> None:
        self.exports.copy_rows()

    def undo(self) -> None:
        if not self.player.hand.put_back():
            self.session.undo()

    def redo(self) -> None:
        if not self.player.hand.put_back():
            self.session.redo()

    def escape(self) -> None:
        if self.player.hand.put_back():
            return
        if self.desk.box.isChecked():
            self.desk.box.setChecked(False)
        elif self.panel.is_typed_in:
            self.panel.piece_box.discard_typing()
            self.board.setFocus()
        elif self.jobs.busy:
            super().escape()
        elif not self.put_notice_away():
            self.player.hand.board.select(None)

    def shut_down(self) -> None:
        self.player.hand.cancel()
        self.board.skip()
        self.welcome.shut_down()
        if self.about is not None and self.about.modified:
            self.session.note_time()
        super().shut_down()

    def _lay_out(self) -> None:
        filled(self.board, column(self.welcome))
        body = filled(QWidget(), row(self.desk, self.panel, grow=[self.desk], spacing=0))
        self.set_body(body, self.board)

    def _show_puzzle(self) -> None:
        if self.isVisible() and not self.panel.is_typed_in:
            self.board.setFocus()
        self.welcome.setVisible(self.session.puzzle is None)

    def _conclude(self) -> None:
        self.adviser.announce()
        if not (self.session.assembly.is_solved or self.session.played):
            self.commands.show_panel()
