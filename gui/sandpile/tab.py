"""The Sandpile tab: it joins the controllers, and builds only what the first screen needs."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import (
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from core.base.limits import MAX_GRAINS
from core.sandpile import workspace
from core.sandpile.model import AnyBoard, Graph
from core.sandpile.piles import Sand
from core.sandpile.workspace import Change, Drop, PileFiles, PileSession, Work, opening_pile
from core.session.keeping import THUMBNAIL_SIDE, WorkLine
from gui.sandpile import control, dialogs, experiment, game, view
from gui.sandpile.control.appearance import Appearance, remembered_look
from gui.sandpile.control.blackboard.controls import Blackboard
from gui.sandpile.control.copying import copy_pile
from gui.sandpile.control.draw_sand.mode import SandMode
from gui.sandpile.control.examples import Examples
from gui.sandpile.control.opening import Opening
from gui.sandpile.control.playback_bar import PlaybackBar
from gui.sandpile.control.preview import Preview
from gui.sandpile.control.rule_line import RuleLine
from gui.sandpile.control.stage import Stage
from gui.sandpile.control.status import Status
from gui.sandpile.lab.panel import Lab
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.legend import Legend
from gui.sandpile.view.scene import Scene
from gui.sandpile.view.thumbnails import work_picture
from gui.shell import Tab, fill
from gui.widgets.canvas import Zoomable
from gui.widgets.fields import CountBox
from gui.widgets.images import png_bytes
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action, plain_label

if TYPE_CHECKING:
    from gui.sandpile.control.edit_graph.mode import GraphMode
    from gui.sandpile.dialogs.add_dialog import Operands
    from gui.sandpile.experiment.experiments import Experiments
    from gui.sandpile.game.mode import GameMode
    from gui.sandpile.game.player import ChipMover
    from gui.sandpile.view.slices import SliceBar

_PICTURE_SIDE = 2048
_HOW_TO_DRAW = "Drag, or type digits and x"
_HOW_TO_PLAY = "Click to lend, right-click to borrow"
_RIM = 0.5  # cells of room to watch grains fall off the edge


class SandpileTab(Tab):
    gestures = (
        ("Drop grains", "Click, or Space"),
        ("Pour", "Hold the button, or Space"),
        ("Choose a cell", "Arrow keys; with Shift, ten at a time"),
        ("Next slice, or vertex", "Page Down, Page Up"),
        ("Pan", "Drag"),
        ("Drawing: set a cell, or make it a sink", "A digit, or X"),
        ("Editing a graph: add a vertex", "Click, or V"),
        ("Move it", "Drag, or Shift and the arrow keys"),
        ("Join two", "Drag one onto the other, or Space on each"),
        ("Loop, sink, rename, delete", "L, S, F2, Delete"),
        ("Dollar game: lend; borrow", "Click, Space or L; right-click or B"),
        ("Add a vertex to the set", "Shift and click, or Shift+Space"),
        ("Set its chips", "Type a number, such as -2"),
        ("Set up, choose a set, hint, can it be won", "U, S, H, W"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.session = session = PileSession(opening_pile(), self.jobs, self.clock)
        scene = Scene.of(session.pile)
        self.grid = grid = Grid(scene, remembered_look(), _RIM)
        grid.setObjectName("sandpileGrid")
        grid.setAccessibleName("Sandpile grid")
        self._stage = stage = Stage(session, grid)
        self.playback, self.caption = stage.playback, stage.caption
        self._keep_work()
        self.grains_box = CountBox("Grains per click", 1, 1, MAX_GRAINS)
        self._over_grid, self._under_grid = column(), column(spacing=0)
        self.blackboard = blackboard = Blackboard(stage, self._under_grid, self._drop)
        self.bar = PlaybackBar(session, self.playback, [blackboard.hand, blackboard.steps])
        self.legend = Legend(grid)
        self.readout = Status(stage)
        self.status_row.addWidget(self.readout.widget)
        self.appearance = Appearance(stage, self.menus.view)
        self.preview = Preview(stage, self.grains_box, self.readout)
        self.drawing = SandMode(stage, self._over_grid)
        self.examples = Examples(session, self.menus, self.notice, self._reset_view)
        self._operands: Operands | None = None
        self.slices: SliceBar | None = None
        self.lab = Lab(stage, self.keeper.saver, lambda: self.experiments.ask())
        self._pages = QStackedWidget()
        self._offered: object = None
        self._spent_press: object = object()
        self.add_action = make_action(
            self, "&Add Two Piles…", self._add_piles, "Ctrl+D", icon="add"
        )
        self.rule_line = RuleLine(
            stage, [self.add_action, blackboard.steps, self.lab.identity_action]
        )
        self._fill_menus()
        self._fill_toolbar()
        self._lay_out()
        grid.chosen.connect(self._click)
        self.drawing.changed.connect(self._note_mode)
        grid.laid_out.connect(self._note_board)
        stage.changed.connect(self._offer_what_applies)
        session.advanced.connect(self._offer_undo)
        self.playback.moved.connect(self._offer_undo)
        self._offer_undo()

    @property
    def pile(self) -> Sand:
        """The settled pile. The grid may still be playing its way there."""
        return self.session.pile

    @cached_property
    def playing(self) -> "GameMode":
        playing = game.GameMode(self._stage, self._over_grid)
        self._lab_menu.addAction(playing.action)
        return playing

    @cached_property
    def editing(self) -> "GraphMode":
        editing = control.GraphMode(self._stage, self._over_grid, self.playing.action)
        editing.changed.connect(self._note_mode)
        editing.changed.connect(self.playing.refresh)
        self.menus.edit.addAction(editing.action)
        self._add_labelled(editing.action, before=self._end_of_tools)
        return editing

    @cached_property
    def experiments(self) -> "Experiments":
        experiments = experiment.Experiments(self.session, self.keeper.saver, self.prompts)
        self._pages.addWidget(experiments.page)
        return experiments

    @property
    def zoomed(self) -> Zoomable:
        return self.experiments.page if self.session.result else self.grid

    @property
    def _player(self) -> "ChipMover | None":
        return self.playing.player if self.session.game and not self.grid.tool else None

    def picture(self) -> QImage:
        return work_picture(self.pile, self.grid.look.palette, _PICTURE_SIDE)

    def new(self) -> None:
        dialog = dialogs.NewDialog(self, self.jobs, self.pile, self.grid.look)
        dialog.drawing_ordered.connect(self.start_blank_graph)
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def export(self) -> None:
        def ask(_: Sand) -> None:
            is_paused = not (self.playback.is_playing or self.playback.at_end)
            dialogs.PileExportDialog(self.grid, self.session, self.keeper.saver, is_paused)

        self.experiments.export() if self.session.result else self.session.with_pile(ask)

    def copy(self) -> None:
        text = self.focusWidget()  # read-only text leaves the shortcut to the menu
        if isinstance(text, QPlainTextEdit) and text.textCursor().hasSelection():
            text.copy()
        elif result := self.session.result:
            self.experiments.copy(result)
        else:
            self.session.when_done(partial(copy_pile, self._stage, self.notice))

    def undo(self) -> None:
        self.playback.undo_or_redo(back=True)

    def redo(self) -> None:
        self.playback.undo_or_redo(back=False)

    def escape(self) -> None:
        timeline = self.session.timeline
        if self.progress_strip.isVisible():
            super().escape()
        elif self.session.result:
            if not self.experiments.stop():
                self.prompts.put_notice_away()
        elif self.drawing.is_on:
            self.drawing.finish()
        elif timeline is not None and timeline.kind != "action":
            self.session.end_demonstration()
        elif not (self.lab.stop_rain() or (self._player and self._player.escape())):
            (self.editing.escape if self.grid.tool else self.prompts.put_notice_away)()

    def shut_down(self) -> None:
        self.playback.stop()
        self.lab.stop_rain()
        if self.session.result:
            self.experiments.stop()
        super().shut_down()

    def _keep_work(self) -> None:
        def thumbnail(work: Work) -> bytes:
            return png_bytes(work_picture(work, self.grid.look.palette, THUMBNAIL_SIDE))

        self.set_files(files := PileFiles(self.session, thumbnail))
        files.opened.connect(Opening(self.session, self.keeper, self.notice).open)
        files.resumed.connect(self.notice.dismiss)

    def start_blank_graph(self) -> None:
        self._replace_pile(Change("", lambda *_: workspace.blank_drawing(), WorkLine()))

    def _click(self, cell: int, gesture: object) -> None:
        if self.session.hides_pile or gesture is self._spent_press:
            self._spent_press = gesture  # so that holding it does not pour either
            self.session.end_demonstration()
        elif self._player:
            self._spent_press = gesture
            self._player.click(cell)
        elif not self.blackboard.takes_click(cell):
            self._drop(cell, self.session.shown_board, gesture)

    def _drop(self, cell: int, board: AnyBoard, gesture: object = None) -> None:
        self.session.do(Drop(cell, board, self.grains_box.count, gesture))

    def _replace_pile(self, change: Change) -> None:
        change.on_shown = change.on_shown or self.notice.dismiss
        self.session.do(change)

    def _reset_view(self) -> None:
        self.grains_box.setValue(1)
        for action in (self.appearance.odometer_action, self.blackboard.hand):
            if action.isChecked():
                action.trigger()

    def _add_piles(self) -> None:
        self.lab.stop_rain()  # or the sum would replace the grains that fall meanwhile
        dialog = dialogs.AddDialog(self, self.session, self.grid.look, self._operands)
        dialog.left.connect(partial(setattr, self, "_operands"))
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def _note_mode(self) -> None:
        """The graph's editor takes over from drawing."""
        edits_graph = self.grid.tool is not None
        if edits_graph:
            self.drawing.finish()
        for action in (self.drawing.action, self.drawing.sinks_action):
            action.setEnabled(not edits_graph)
        self.rule_line.setVisible(not (edits_graph or self.drawing.is_on))
        how = _HOW_TO_DRAW if self.drawing.is_on else _HOW_TO_PLAY if self.session.game else None
        self.bar.invite("" if edits_graph else how)

    def _note_board(self) -> None:
        if isinstance(self.grid.scene.board, Graph):
            self.editing.offer()
        if self.slices is None and self.grid.surface.layers > 1:
            self.slices = view.SliceBar(self.grid)
            self._under_grid.insertWidget(0, self.slices)

    def _offer_what_applies(self) -> None:
        scene, is_pile = self.grid.scene, self.session.state is self.session.table
        is_board = self.session.result is None
        is_draft, is_ordinary = self.session.draft is not None, scene.rule.has_group
        if self._offered == (offered := (is_pile, is_board, is_draft, is_ordinary)):
            return
        self._offered = offered
        self._note_mode()
        for action in self._for_piles if self.session.game else ():
            if action.isChecked() and not action.actionGroup():
                action.trigger()  # a view of the pile would hide the game
        for each in (self.add_action, self.menus.copy, self.menus.export):
            each.setEnabled(not is_draft)
        for action in self.blackboard.drop_actions:
            action.setEnabled(not is_draft)
        drawing = self.drawing.action, self.drawing.sinks_action
        for action in (self.add_action, self.blackboard.hand, *drawing):
            action.setVisible(is_pile and is_ordinary)
        # A menu's action is asked for anew, since clearing the menu bar spoils its wrapper.
        for action in (*self._for_piles, self._cascade_menu.menuAction()):
            action.setVisible(is_pile)
        for action in (*self._playback_keys, self.appearance.palette_menu.menuAction()):
            action.setVisible(is_board)
        self.lab.offer(board=is_pile and not is_draft, group=is_ordinary)
        self.readout.widget.setVisible(is_board)
        if not is_board:
            self.experiments.refresh()
        if self._pages.currentIndex() != int(not is_board):
            self._pages.setCurrentIndex(int(not is_board))
            self.setFocusProxy(self.grid if is_board else self.experiments.page)
            self.setFocus()

    def _offer_undo(self) -> None:
        self.menus.undo.setEnabled(self.session.can_undo)
        self.menus.redo.setEnabled(self.session.can_redo)

    def _fill_menus(self) -> None:
        menus, blackboard, lab = self.menus, self.blackboard, self.lab
        at_centre, at_place = blackboard.drop_actions
        fill(menus.edit, [], [at_place, self.add_action, self.drawing.action])
        menus.view.addAction(self.preview.action)
        self._cascade_menu, self._lab_menu = menus.add("&Cascade"), menus.add("&Lab")
        self._cascade_menu.addActions([self.bar.hold, blackboard.hand, blackboard.steps])
        self._lab_menu.addActions([lab.action, lab.identity_action, lab.experiment_action])
        self._playback_keys = *self.bar.controls, *self.bar.speed_controls
        keys = *self._playback_keys, *self.appearance.style_actions
        menus.add_keys(
            at_centre, self.drawing.sinks_action, *keys, lab.burn_action, lab.rain_action
        )
        self._for_piles = [lab.action, self.preview.action, self.appearance.odometer_action]
        self._for_piles += [*blackboard.drop_actions, *self.appearance.style_actions]
        self._for_piles += [self.bar.hold, blackboard.steps]

    def _fill_toolbar(self) -> None:
        bar = self.toolbar
        bar.addActions([self.menus.new, self.menus.open, self.menus.save])
        self._add_labelled(self.examples.action)
        bar.addSeparator()
        bar.addActions([self.menus.undo, self.menus.redo])
        self._for_piles.append(bar.addSeparator())
        self.add_action.setIconText("Add")
        self._add_labelled(self.add_action)
        self._add_labelled(self.drawing.action)
        self._end_of_tools = bar.addSeparator()
        self._for_piles += [self._end_of_tools, bar.addWidget(plain_label(" Grains per click "))]
        self.grains_box.lineEdit().returnPressed.connect(self.grid.setFocus)
        self.grains_box.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{MAX_GRAINS}0000"))
        self._for_piles.append(bar.addWidget(self.grains_box))
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spring)
        self._for_piles.append(bar.addWidget(self.appearance.style_box))
        bar.addAction(self.menus.fit)
        self._for_piles.append(bar.addSeparator())
        self._add_labelled(self.lab.action)

    def _add_labelled(self, action: QAction, before: QAction | None = None) -> None:
        self.toolbar.insertAction(before, action)  # type: ignore[arg-type]
        button = self.toolbar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def _lay_out(self) -> None:
        parts = self.rule_line, self._over_grid, self.grid, self._under_grid
        table = column(*parts, grow=[self.grid], spacing=0)
        top = row(table, self.lab, grow=[table], spacing=0)
        self._pages.addWidget(filled(QWidget(), column(top, self.bar, grow=[top], spacing=0)))
        self.set_body(self._pages, self.grid)
