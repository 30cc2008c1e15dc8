"""The tab's own actions: where they stand in the menus and the toolbar, and when they can act."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from core.puzzle.model.solution import Uniqueness
from gui.puzzle.control.examples import EXAMPLES
from gui.puzzle.control.session import Mode
from gui.widgets.icons import set_icon
from gui.widgets.layouts import filled, row
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.puzzle.tab import PuzzleTab


class Commands:
    def __init__(self, tab: "PuzzleTab") -> None:
        self._tab = tab
        self._make_view_actions()
        self._make_work_actions()
        self._fill_menus()
        self._fill_toolbar()
        tab.panel.offer(
            (self.modes[Mode.PLAY], "Play It", "hand"),
            (self.print, "Print…", "print"),
            (tab.copy_action, "Copy Rows", "copy"),
            (self.export_rows, "Save Rows…", "export"),
        )
        tab.panel.offer_when_enabled((self.edit_pairs, "Edit the Pairs…", "brush"))
        tab.panel.offer_when_enabled(
            (self.count, "Count Solutions", "search"),
            (self.previous, "Previous", "step-back"),
            (self.next, "Next", "step"),
        )
        self._pictured = False
        self._has_panel = {False: True, True: False}  # by whether a game is on show
        tab.session.replaced.connect(self._reset_labels)
        tab.session.changed.connect(self._refresh)
        tab.player.hand.holding_changed.connect(self._enable_undo)
        tab.board.moving_changed.connect(lambda: self.skip.setEnabled(tab.board.is_moving))
        self._refresh()

    def _make_view_actions(self) -> None:
        tab, group = self._tab, QActionGroup(self._tab)
        mode, act = partial(make_action, group, checkable=True), partial(make_action, tab)
        shuffled = partial(tab.session.set_mode, Mode.SHUFFLED)
        assembled = partial(tab.session.set_mode, Mode.ASSEMBLED)
        self.modes = {
            Mode.SHUFFLED: mode(
                "&Shuffled", shuffled, "F5", icon="shuffle", tip="In the order given"
            ),
            Mode.ASSEMBLED: mode("&Assembled", assembled, "F6", icon="piece"),
            Mode.PLAY: mode("&Play", tab.player.enter, "F7", icon="hand", tip="Solve it by hand"),
        }
        self.replay = act("&Replay the Assembly", tab.stage.replay, "Ctrl+R", icon="replay")
        self.skip = act("S&kip to the End", tab.board.skip, "End", icon="skip")
        self.skip.setEnabled(False)
        self.labels = act("Side I&Ds", self._toggle_labels, "Ctrl+I", checkable=True)
        self.labels.setChecked(True)
        self.panel = act("Side Pa&nel", self._toggle_panel, "F9", icon="panel", checkable=True)
        self.find = act("&Find a Piece", self._find, QKeySequence.StandardKey.Find, icon="search")

    def _make_work_actions(self) -> None:
        exports, adviser = self._tab.exports, self._tab.adviser
        act = partial(make_action, self._tab)
        close = self._tab.loader.close_puzzle
        tip = "Close the puzzle, and show the examples and your games"
        self.home = act("&Close Puzzle", close, "Ctrl+W", icon="home", tip=tip)
        self.export_rows = act("Assembled &Rows…", exports.export_rows)
        self.export_pieces = act("&Shuffled Pieces…", exports.export_pieces)
        self.export_picture = act("&Board as PNG…", exports.export_picture)
        self.print = act("&Print or Export for Cutting…", exports.print_out, "Ctrl+P", icon="print")
        self.copy_diagnosis = act("Copy the &Diagnosis", exports.copy_diagnosis)
        self.assemble = act("Assemble A&gain", self._tab.loader.solve_again)
        loader, assembler = self._tab.loader, self._tab.assembler
        self.worksheet = act("New Worksheet from &Pairs…", loader.make_worksheet, "Ctrl+Shift+N")
        self.edit_pairs = act("Edit the P&airs…", loader.edit_worksheet, "Ctrl+E")
        self.count = act("Cou&nt the Solutions", assembler.count)
        self.next = act("Ne&xt Solution", partial(assembler.step, 1), "]")
        self.previous = act("&Previous Solution", partial(assembler.step, -1), "[")
        self.check_rows = act("&Check Rows as They Stand", adviser.check_rows)
        self.turning = act("Pieces May Be &Turned", adviser.toggle_turning, checkable=True)
        self.options = act("&Options…", adviser.ask_options, icon="options", tip="Assembly options")

    def _fill_menus(self) -> None:
        tab = self._tab
        tab.copy_action.setText("&Copy Rows as JSON")
        for example in EXAMPLES:
            load = partial(tab.loader.open_example, example)
            tab.examples_menu.addAction(make_action(tab, example.title, load))
        tab.export_menu.addActions([self.export_rows, self.export_pieces, self.export_picture])
        tab.file_menu.insertAction(tab.open_action, self.worksheet)
        tab.file_menu.addActions([self.print, self.home])
        edits = [tab.editor.add_action, tab.editor.duplicate_action, tab.editor.delete_action]
        _fill(tab.edit_menu, [self.copy_diagnosis], edits, [self.edit_pairs], [self.find])
        orders = [self.modes[Mode.SHUFFLED], self.modes[Mode.ASSEMBLED]]
        _fill(tab.view_menu, orders, [self.replay, self.skip], [self.labels, self.panel])
        _fill(
            tab.add_menu("&Assemble"),
            [self.assemble, self.check_rows],
            [self.count, self.previous, self.next],
            [self.turning, self.options],
        )
        self._fill_play_menu(tab.add_menu("&Play"))

    def _fill_play_menu(self, menu: QMenu) -> None:
        tab, player, style = self._tab, self._tab.player, self._tab.table_style
        send = QMenu("Send the C&hosen Pieces To", tab)
        send.addActions([*player.send_actions[1:], player.send_actions[0]])
        self._table_menu = QMenu("Ta&ble", tab)
        _fill(
            self._table_menu,
            [style.box_action, style.enlarge_action, style.ghost_action],
            [style.ground_menu.menuAction(), style.clock_action],
        )
        _fill(
            menu,
            [self.modes[Mode.PLAY], player.pause_action, player.restart_action],
            [player.turn_action, player.turn_back_action, player.take_back_action],
            [player.jump_action, player.close_up_action],
            [player.border_action, player.spread_action, player.holder_action, send.menuAction()],
            [self._table_menu.menuAction()],
            [player.hint_action, player.solve_action],
        )

    def _fill_toolbar(self) -> None:
        """A game has tools of its own, in the place of those of the assembly."""
        tab, bar, player = self._tab, self._tab.toolbar, self._tab.player
        bar.addActions([self.home, tab.new_action, tab.open_action])
        modes, history = list(self.modes.values()), [tab.undo_action, tab.redo_action]
        _fill(bar, [tab.save_action, self.print], history, modes, [])
        self._assembly_tools = _add_tools(bar, [self.replay, self.skip, self.options])
        table = QToolButton()
        table.setToolTip("The table: picture, ghost, ground and clock")
        table.setAccessibleName("Table")
        table.setMenu(self._table_menu)
        table.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        set_icon(table, "picture")
        tidying = [player.border_action, player.spread_action, player.holder_action]
        self._game_tools = _add_tools(
            bar, [player.hint_action, player.turn_action, *tidying], table
        )
        for action in modes:
            if isinstance(button := bar.widgetForAction(action), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        _fill(bar, [tab.zoom_out_action, tab.zoom_in_action, tab.fit_action], [self.panel])

    def _reset_labels(self) -> None:
        """Hide the IDs when a puzzle with a picture comes, and show them when it goes."""
        puzzle = self._tab.session.puzzle
        if puzzle is not None and puzzle.look.pictured != self._pictured:
            self._pictured = puzzle.look.pictured
            self.labels.setChecked(not self._pictured)
            self._toggle_labels()

    def _toggle_labels(self) -> None:
        self._tab.board.show_labels(self.labels.isChecked())
        self._tab.desk.restyle()

    def _toggle_panel(self) -> None:
        self._has_panel[self._tab.session.played is not None] = self.panel.isChecked()
        self._refresh()

    def _find(self) -> None:
        self.show_panel()
        self._tab.panel.start_finding()

    def show_panel(self) -> None:
        self.panel.setChecked(True)
        self._toggle_panel()

    def _enable_undo(self) -> None:
        tab = self._tab
        tab.undo_action.setEnabled(tab.player.hand.is_holding or tab.session.can_undo)
        tab.redo_action.setEnabled(tab.session.history.can_redo)

    def _refresh(self) -> None:
        tab, session, puzzle = self._tab, self._tab.session, self._tab.session.puzzle
        solution = session.assembly.solution
        for action in (
            *(tab.save_action, tab.save_as_action, tab.copy_action, tab.export_menu.menuAction()),
            *(tab.zoom_in_action, tab.zoom_out_action, tab.fit_action, *self.modes.values()),
            *(self.print, self.home, self.labels, self.panel, self.options, self.assemble),
        ):
            action.setEnabled(puzzle is not None)
        self._enable_undo()
        for mode, action in self.modes.items():
            action.setChecked(puzzle is not None and mode is session.mode)
        self.replay.setEnabled(solution is not None and bool(solution.layout))
        self.export_rows.setEnabled(session.answer is not None)
        self.copy_diagnosis.setEnabled(solution is not None and solution.diagnosis.total > 0)
        self.check_rows.setEnabled(puzzle is not None and puzzle.document.pieces.rows is not None)
        self.turning.setEnabled(puzzle is not None and puzzle.document.picture is None)
        self.turning.setChecked(puzzle is not None and puzzle.document.rotate)
        game, assembly = session.played, session.assembly
        self.edit_pairs.setEnabled(puzzle is not None and bool(puzzle.document.pieces.pairs))
        may_have_more = assembly.is_solved and assembly.uniqueness is not Uniqueness.ONLY
        self.count.setEnabled(may_have_more and assembly.tally is None and game is None)
        for action in (self.next, self.previous):
            action.setEnabled(game is None and bool(assembly.tally and assembly.tally.boards[1:]))
        self.find.setEnabled(puzzle is not None and not (game and puzzle.look.pictured))
        self._assembly_tools.setVisible(game is None)
        self._game_tools.setVisible(game is not None)
        self.panel.setChecked(self._has_panel[game is not None])
        tab.panel.setVisible(puzzle is not None and self.panel.isChecked())


def _fill(target: QMenu | QToolBar, *groups: list[QAction]) -> None:
    for number, group in enumerate(groups):
        if number:
            target.addSeparator()
        target.addActions(group)


def _add_tools(bar: QToolBar, actions: list[QAction], *more: QToolButton) -> QAction:
    """Buttons that come and go together. Hiding their own actions would take them off the menus."""
    buttons = [QToolButton() for _ in actions]
    for button, action in zip(buttons, actions, strict=True):
        button.setDefaultAction(action)
    for button in (*buttons, *more):
        button.setIconSize(bar.iconSize())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return bar.addWidget(filled(QWidget(), row(*buttons, *more, spacing=2)))
