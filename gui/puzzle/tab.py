"""The Puzzle tab. It joins the controllers, and puts their actions in its menus and toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget, QWidgetAction

from core.puzzle.workspace import Assembler, PuzzleFiles, PuzzleSession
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
    remember_view,
)
from gui.puzzle.painting import thumbnail
from gui.puzzle.panel import CardView, PuzzleStatus, SidePanel, Welcome
from gui.puzzle.scenes import SceneCache, is_photo
from gui.puzzle.view import Desk
from gui.shell import RecentWork, Shelf, Tab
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

    def __init__(self, recent: RecentWork, sandpile_picture: Callable[[], QImage]) -> None:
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
        self.adviser = adviser = Adviser(self, session, notice, keeper.opener, editor)
        self.player = player = Player(self, session, desk, stage, notice, menus.new)
        self.table_style = TableStyle(self, session, desk, scenes)
        self.exports = PuzzleExports(self, session, board, keeper.saver, notice)
        self.solving = SolvingActions(self, session, assembler, adviser)
        self.viewing = ViewingActions(self, session, desk, stage, player.enter)
        clock_actions = player.pause_action, self.table_style.clock_action
        self.status_line = PuzzleStatus(self.status_row, session, board, *clock_actions)
        self.panel = SidePanel(self, session, board, editor, adviser)
        self.card_view = CardView(session, self.maker.edit_pairs, self.exports.print)
        ways = [
            (menus.open, "Open Pieces…", "open"),
            (editor.add_action, "Type Pieces", "add"),
            (menus.new, "New Puzzle…", "new"),
            (self.maker.worksheet, "New Worksheet…", "print"),
        ]
        self.welcome = Welcome(session, recent, ways)
        tip = "Close the puzzle, and show the examples and your recent work"
        self._home = make_action(
            self, "S&tart Page", session.close_puzzle, "Ctrl+W", icon="home", tip=tip
        )
        self._lay_out()
        self._fill_menus()
        self._fill_toolbar()
        self._fill_panel()
        self.maker.cut_ordered.connect(partial(self.exports.export, "cut lines"))
        self.maker.print_ordered.connect(self.exports.export)
        files.photo_opened.connect(self.maker.make_new)
        files.pairs_opened.connect(self.maker.make_worksheet)
        self.panel.stop_clicked.connect(assembler.stop)
        assembler.concluded.connect(self._conclude)
        player.hand.holding_changed.connect(self._enable_undo)
        session.replaced.connect(self._show_puzzle)
        session.changed.connect(self._enable)
        player.pause_action.triggered.connect(self._enable)
        self._enable()

    @property
    def zoomed(self) -> Zoomable:
        return next((board for board in self.desk.boards if board.hasFocus()), self.board)

    def new(self) -> None:
        self.maker.make_new()

    def export(self) -> None:
        self.exports.export()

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
        if (game := self.session.played) is not None:
            remember_view(self.desk, game)
        if (info := self.keeper.info) is not None and info.modified:
            self.session.note_time()
        super().shut_down()

    def _lay_out(self) -> None:
        filled(self.board, column(self.welcome))
        views = self.desk, self.card_view
        self.set_body(filled(QWidget(), row(*views, self.panel, grow=views, spacing=0)), self.board)

    def _show_puzzle(self) -> None:
        self.desk.setVisible(has_board := self.card_view.isHidden())
        if self.isVisible() and not self.panel.is_typed_in:
            (self.board if has_board else self.card_view).setFocus()
        self.welcome.setVisible(self.session.work is None)

    def _conclude(self) -> None:
        self.adviser.announce()
        if not (self.session.assembly.is_solved or self.session.played):
            self.panel.bring_out()

    def _enable(self) -> None:
        menus, puzzle = self.menus, self.session.puzzle
        for action in (menus.save, menus.save_as, menus.export, self._home):
            action.setEnabled(self.session.work is not None)
        for action in (menus.copy, menus.zoom_in, menus.zoom_out, menus.fit):
            action.setEnabled(puzzle is not None)
        self._table_menu.setEnabled(self.session.played is not None)
        self._enable_undo()
        self._row_buttons.setVisible(puzzle is not None and puzzle.is_plain)
        self._arrange()

    def _arrange(self) -> None:
        """Show only what applies. What is merely beside the point still answers to its key."""
        menus, viewing, puzzle = self.menus, self.viewing, self.session.puzzle
        hidden, crowded_out = set(), set()
        if puzzle is not None and not puzzle.is_plain:
            hidden |= {menus.copy, viewing.labels}
        if puzzle is not None and puzzle.pictured:
            hidden |= {viewing.shuffled, viewing.assembled, viewing.replay}
        if puzzle is None:
            crowded_out = {self._gap, menus.full_screen}
        elif self.session.played is not None:
            crowded_out = {menus.new, menus.open, self.exports.print}
            crowded_out |= {viewing.shuffled, viewing.play, viewing.replay}

        def applies(action: QAction) -> bool:
            return action in (menus.undo, menus.redo) or (
                action.isEnabled() and action not in hidden
            )

        for shelf in self._shelves:
            shelf.show(applies)
        for menu in menus.bar:
            menu.menuAction().setVisible(not menu.isEmpty())
        self._tools.show(lambda action: applies(action) and action not in crowded_out)
        table = self.toolbar.widgetForAction(self._table_menu.menuAction())
        if isinstance(table, QToolButton):
            table.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _enable_undo(self) -> None:
        self.menus.undo.setEnabled(self.player.hand.is_holding or self.session.can_undo)
        self.menus.redo.setEnabled(self.session.can_redo)

    def _fill_menus(self) -> None:
        menus, exports, solving, viewing = self.menus, self.exports, self.solving, self.viewing
        player, style, editor = self.player, self.table_style, self.editor
        menus.copy.setText("&Copy Rows as JSON")
        self._table_menu = table = QMenu("Tab&le", self)
        set_icon(table.menuAction(), "picture")
        self._shelves = [
            Shelf(
                menus.file,
                [menus.new, self.maker.worksheet, menus.open, menus.recent_work, self._home],
                [menus.save, menus.save_as, menus.export, exports.print],
            ),
            Shelf(
                menus.edit,
                [menus.undo, menus.redo],
                [menus.copy, exports.copy_diagnosis, menus.paste],
                [editor.add_action, self.maker.edit_pairs, self.panel.find_action],
            ),
            Shelf(
                menus.view,
                [menus.zoom_in, menus.zoom_out, menus.fit, menus.full_screen],
                [viewing.labels, self.panel.action],
            ),
            Shelf(menus.add("&Assemble"), [solving.assemble, solving.check_rows, solving.options]),
            Shelf(
                menus.add("&Play"),
                [player.pause_action, player.restart_action, player.solve_action],
                [*player.tools, table.menuAction()],
            ),
            Shelf(table, [style.box_action, style.ghost_action, style.clock_action], style.grounds),
        ]
        menus.add_keys(
            *(action for shelf in self._shelves for action in shelf.actions if action.shortcuts()),
            *(*viewing.modes, viewing.replay, viewing.skip, solving.previous, solving.next),
            *(editor.duplicate_action, editor.delete_action, style.enlarge_action),
            *(player.turn_back_action, player.take_back_action, player.jump_action),
            *(player.close_up_action, *player.send_actions),
        )

    def _fill_toolbar(self) -> None:
        menus, viewing = self.menus, self.viewing
        self._gap, space = QWidgetAction(self), QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._gap.setDefaultWidget(space)
        files = [self._home, menus.new, menus.open, menus.save, self.exports.print]
        steps, view = [menus.undo, menus.redo], [menus.fit, menus.full_screen, self.panel.action]
        for action in (*files, *steps, *view):
            action.setPriority(QAction.Priority.LowPriority)  # which leaves it without a label
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tools = [viewing.replay, self.solving.options, *self.player.tools]
        tools += [self._table_menu.menuAction(), self._gap]
        self._tools = Shelf(self.toolbar, files, steps, viewing.modes, [*tools, *view])

    def _fill_panel(self) -> None:
        offer, solving = self.panel.offer, self.solving
        offer((self.viewing.play, "Play It", "hand"), (self.exports.print, "Print…", "print"))
        self._row_buttons = offer(
            (self.menus.copy, "Copy Rows", "copy"), (self.exports.rows, "Save Rows…", "export")
        )
        offer((self.maker.edit_pairs, "Edit the Pairs…", "brush"))
        offer(
            (solving.count, "Count Solutions", "search"),
            (solving.previous, "Previous", "step-back"),
            (solving.next, "Next", "step"),
        )
