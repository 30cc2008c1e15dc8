"""The Puzzle tab. It joins the controllers, and puts their actions in its menus and toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from core.puzzle.workspace import EXAMPLES, Assembler, PuzzleFiles, PuzzleSession
from gui.puzzle.control import (
    Adviser,
    PieceEditor,
    Player,
    PuzzleExports,
    PuzzleMaker,
    PuzzleStage,
    SolvingActions,
    TableStyle,
    ViewingActions,
)
from gui.puzzle.painting import thumbnail
from gui.puzzle.panel import PuzzleStatus, SidePanel, Welcome
from gui.puzzle.scenes import SceneCache, is_photo
from gui.puzzle.view import Desk
from gui.shell import Tab, fill
from gui.widgets.canvas import Zoomable
from gui.widgets.icons import set_icon
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action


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
        scenes, menus, notice = SceneCache(), self.menus, self.notice
        self.session = session = PuzzleSession(self.jobs, self.clock, scenes.prepare)
        files = PuzzleFiles(session, partial(thumbnail, scenes), is_photo)
        self.set_files(files)
        keeper = self.keeper
        self.desk = desk = Desk()
        self.board = board = desk.board
        self.stage = stage = PuzzleStage(session, desk, scenes)
        assembler = Assembler(session)
        self.maker = PuzzleMaker(self, session, sandpile_picture)
        self.editor = editor = PieceEditor(self, session, board)
        after_edit = [("Undo", self.undo), ("Save…", self.save)]
        self.adviser = adviser = Adviser(self, session, notice, keeper.opener, editor, after_edit)
        self.player = player = Player(self, session, desk, stage, notice, menus.new)
        self.table_style = TableStyle(self, session, desk, scenes)
        self.exports = PuzzleExports(self, session, board, keeper.saver, notice)
        self.solving = SolvingActions(self, session, assembler, adviser)
        self.viewing = ViewingActions(self, session, desk, stage, player.enter)
        clock_actions = player.pause_action, self.table_style.clock_action
        self.status_line = PuzzleStatus(self.status_row, session, board, *clock_actions)
        self.panel = SidePanel(self, session, board, editor, adviser)
        self.welcome = Welcome(session, keeper, menus, self.maker.worksheet)
        tip = "Close the puzzle, and show the examples and your games"
        self._home = make_action(
            self, "&Close Puzzle", session.close_puzzle, "Ctrl+W", icon="home", tip=tip
        )
        self._lay_out()
        self._fill_menus()
        self._fill_toolbar(self._fill_play_menu())
        self._fill_panel()
        files.photo_opened.connect(self.maker.make_new)
        files.pairs_opened.connect(self.maker.make_worksheet)
        self.panel.stop_clicked.connect(assembler.stop)
        assembler.concluded.connect(self._conclude)
        player.hand.holding_changed.connect(self._enable_undo)
        session.replaced.connect(self._show_puzzle)
        session.changed.connect(self._enable)
        self._enable()

    @property
    def zoomed(self) -> Zoomable:
        return next((board for board in self.desk.boards if board.hasFocus()), self.board)

    def new(self) -> None:
        self.maker.make_new()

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
        elif not self.prompts.put_notice_away():
            self.player.hand.board.select(None)

    def shut_down(self) -> None:
        self.player.hand.cancel()
        self.board.skip()
        self.welcome.shut_down()
        if (about := self.keeper.about) is not None and about.modified:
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
            self.panel.bring_out()

    def _enable(self) -> None:
        menus, is_playing = self.menus, self.session.played is not None
        for action in (
            *(menus.save, menus.save_as, menus.copy, menus.export.menuAction()),
            *(menus.zoom_in, menus.zoom_out, menus.fit, self._home),
        ):
            action.setEnabled(self.session.puzzle is not None)
        self._enable_undo()
        self._assembly_tools.setVisible(not is_playing)
        self._game_tools.setVisible(is_playing)

    def _enable_undo(self) -> None:
        self.menus.undo.setEnabled(self.player.hand.is_holding or self.session.can_undo)
        self.menus.redo.setEnabled(self.session.can_redo)

    def _fill_menus(self) -> None:
        menus, exports, solving, viewing = self.menus, self.exports, self.solving, self.viewing
        menus.copy.setText("&Copy Rows as JSON")
        for example in EXAMPLES:
            load = partial(self.session.open_example, example)
            menus.examples.addAction(make_action(self, example.title, load))
        menus.export.addActions([exports.rows, exports.pieces, exports.picture])
        menus.file.insertAction(menus.open, self.maker.worksheet)
        menus.file.addActions([exports.print, self._home])
        fill(
            menus.edit,
            [exports.copy_diagnosis],
            [self.editor.add_action, self.editor.duplicate_action, self.editor.delete_action],
            [self.maker.edit_pairs],
            [self.panel.find_action],
        )
        fill(
            menus.view,
            [viewing.shuffled, viewing.assembled],
            [viewing.replay, viewing.skip],
            [viewing.labels, self.panel.action],
        )
        fill(
            menus.add("&Assemble"),
            [solving.assemble, solving.check_rows],
            [solving.count, solving.previous, solving.next],
            [solving.turning, solving.options],
        )

    def _fill_play_menu(self) -> QMenu:
        """Gives the submenu for the table, which the toolbar shows too."""
        player, style = self.player, self.table_style
        send = QMenu("Send the C&hosen Pieces To", self)
        send.addActions([*player.send_actions[1:], player.send_actions[0]])
        table = QMenu("Ta&ble", self)
        fill(
            table,
            [style.box_action, style.enlarge_action, style.ghost_action],
            [style.ground_menu.menuAction(), style.clock_action],
        )
        fill(
            self.menus.add("&Play"),
            [self.viewing.play, player.pause_action, player.restart_action],
            [player.turn_action, player.turn_back_action, player.take_back_action],
            [player.jump_action, player.close_up_action],
            [player.border_action, player.spread_action, player.holder_action, send.menuAction()],
            [table.menuAction()],
            [player.hint_action, player.solve_action],
        )
        return table

    def _fill_toolbar(self, table_menu: QMenu) -> None:
        """A game has tools of its own, in the place of those of the assembly."""
        bar, menus, player, viewing = self.toolbar, self.menus, self.player, self.viewing
        files = [self._home, menus.new, menus.open, menus.save, self.exports.print]
        fill(bar, files, [menus.undo, menus.redo], viewing.modes, [])
        self._assembly_tools = _add_tools(bar, [viewing.replay, viewing.skip, self.solving.options])
        table = QToolButton()
        table.setToolTip("The table: picture, ghost, ground and clock")
        table.setAccessibleName("Table")
        table.setMenu(table_menu)
        table.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        set_icon(table, "picture")
        tidying = [player.border_action, player.spread_action, player.holder_action]
        self._game_tools = _add_tools(
            bar, [player.hint_action, player.turn_action, *tidying], table
        )
        for action in viewing.modes:
            if isinstance(button := bar.widgetForAction(action), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        fill(bar, [menus.zoom_out, menus.zoom_in, menus.fit], [self.panel.action])

    def _fill_panel(self) -> None:
        self.panel.offer(
            (self.viewing.play, "Play It", "hand"),
            (self.exports.print, "Print…", "print"),
            (self.menus.copy, "Copy Rows", "copy"),
            (self.exports.rows, "Save Rows…", "export"),
        )
        self.panel.offer_when_enabled((self.maker.edit_pairs, "Edit the Pairs…", "brush"))
        self.panel.offer_when_enabled(
            (self.solving.count, "Count Solutions", "search"),
            (self.solving.previous, "Previous", "step-back"),
            (self.solving.next, "Next", "step"),
        )


def _add_tools(bar: QToolBar, actions: list[QAction], *more: QToolButton) -> QAction:
    """Buttons that come and go together. Hiding their own actions would take them off the menus."""
    buttons = [QToolButton() for _ in actions]
    for button, action in zip(buttons, actions, strict=True):
        button.setDefaultAction(action)
    for button in (*buttons, *more):
        button.setIconSize(bar.iconSize())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return bar.addWidget(filled(QWidget(), row(*buttons, *more, spacing=2)))
