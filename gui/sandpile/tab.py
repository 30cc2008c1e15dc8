"""The Sandpile tab: it joins the controllers, and builds only what the first screen needs."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import (
    QGridLayout,
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from core.base.limits import MAX_GRAINS
from core.documents.subject import built_in
from core.sandpile.model.draft import Draft
from core.sandpile.model.graph import Graph
from core.sandpile.model.rules import BTW
from core.sandpile.random_pile import Pile, rule_of
from core.sandpile.workspace.actions import Change, Drop, Travel
from core.sandpile.workspace.gallery import GALLERY, Example, opening_pile
from core.sandpile.workspace.session import Session
from gui.sandpile.control.appearance import Appearance, remembered_look
from gui.sandpile.control.burning import BurningTree
from gui.sandpile.control.caption import Caption
from gui.sandpile.control.context import Context
from gui.sandpile.control.exports import Exports
from gui.sandpile.control.files import PileFiles, work_picture
from gui.sandpile.control.playback import Playback
from gui.sandpile.control.playback_bar import PlaybackBar
from gui.sandpile.control.preview import Preview
from gui.sandpile.control.sinks import SinkBrush
from gui.sandpile.control.stage import Stage
from gui.sandpile.control.status import Status
from gui.sandpile.lab.panel import Lab
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.legend import Legend
from gui.sandpile.view.scene import Scene
from gui.shell.tab import Tab
from gui.widgets.canvas import Zoomable
from gui.widgets.fields import CountBox
from gui.widgets.icons import set_icon
from gui.widgets.layouts import column
from gui.widgets.makers import make_action, plain_label, plain_menu_text

if TYPE_CHECKING:
    from gui.sandpile.control.editing import Editing
    from gui.sandpile.experiment.experiments import Experiments
    from gui.sandpile.view.slices import SliceBar

_PICTURE_SIDE = 2048
_RIM = 0.5  # cells of room to watch grains fall off the edge


class SandpileTab(Tab):
    gestures = (
        ("Drop grains", "Click, or Space"),
        ("Pour", "Hold the button, or Space"),
        ("Choose a cell", "Arrow keys; with Shift, ten at a time"),
        ("Next slice, or vertex", "Page Down, Page Up"),
        ("Pan", "Drag"),
        ("Editing a graph: add a vertex", "Click, or V"),
        ("Move it", "Drag, or Shift and the arrow keys"),
        ("Join two", "Drag one onto the other, or Space on each"),
        ("Loop, sink, rename, delete", "L, S, F2, Delete"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(opening_pile(), self.jobs)
        scene = Scene(session.pile.board, session.pile.heights)
        self.grid = grid = Grid(scene, remembered_look(), _RIM)
        grid.setObjectName("sandpileGrid")
        grid.setAccessibleName("Sandpile grid")
        self.playback = Playback(session, self)
        stage = Stage(session, self.playback, grid)
        self.caption = Caption(session, grid)
        context = Context(self, session, grid, self.playback, stage, self.caption)
        self.grains_box = CountBox("Grains per click", 1, 1, MAX_GRAINS)
        self.bar = PlaybackBar(session, self.playback)
        self.legend = Legend(grid)
        self.readout = Status(context)
        self.appearance = Appearance(context, self.legend)
        self.preview = Preview(context, self.grains_box, self.readout)
        self.brush = SinkBrush(context)
        self._over_grid, self._under_grid = column(), column(self.bar, spacing=0)
        self._context = context
        self._tree = BurningTree(context)
        self.slices: SliceBar | None = None
        self.lab = Lab(context, self.new, lambda: self.experiments.ask())
        self._pages = QStackedWidget()
        self._offered: object = None
        self._files = PileFiles(context)
        self.set_files(self._files)
        self.exports = Exports(context)
        self.add_action = make_action(
            self, "&Add Two Piles…", self._add_piles, "Ctrl+D", icon="add"
        )
        self._fill_menus()
        self._fill_toolbar()
        self._lay_out()
        grid.chosen.connect(self._drop)
        grid.laid_out.connect(self._note_board)
        stage.changed.connect(self._offer_what_applies)
        session.done.connect(lambda _: self.note_change())
        session.advanced.connect(self._note_advance)
        session.failed.connect(self.notice.complain)
        self._note_advance()

    @property
    def pile(self) -> Pile:
        """The settled pile. The grid may still be playing its way there."""
        return self.session.pile

    @cached_property
    def editing(self) -> "Editing":
        from gui.sandpile.control.editing import Editing

        editing = Editing(self._context, self._over_grid)
        editing.changed.connect(self._note_editing)
        self.edit_menu.addAction(editing.action)
        self._add_labelled(editing.action, before=self._end_of_tools)
        return editing

    @cached_property
    def experiments(self) -> "Experiments":
        from gui.sandpile.experiment.experiments import Experiments

        experiments = Experiments(self._context)
        self._pages.addWidget(experiments.page)
        return experiments

    @property
    def zoomed(self) -> Zoomable:
        return self.experiments.page if self.session.state.result else self.grid

    def picture(self) -> QImage:
        return work_picture(self.pile, self.grid.look.palette, _PICTURE_SIDE)

    def new(self, rule: str | None = None) -> None:
        """The models are on offer only to someone who has opened the lab, or is using one."""
        from gui.sandpile.dialogs.new_dialog import NewDialog

        if rule is None and (self.lab.action.isChecked() or rule_of(self.pile) != BTW):
            rule = rule_of(self.pile)
        dialog = NewDialog(self, self.pile, self.grid.look, rule)
        dialog.drawing_ordered.connect(self.editing.start_blank)
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def copy(self) -> None:
        text = self.focusWidget()  # read-only text leaves the shortcut to the menu
        if isinstance(text, QPlainTextEdit) and text.textCursor().hasSelection():
            text.copy()
        elif result := self.session.state.result:
            self.experiments.copy(result)
        else:
            self._files.copy()

    def undo(self) -> None:
        self.session.do(Travel(back=True))

    def redo(self) -> None:
        self.session.do(Travel(back=False))

    def escape(self) -> None:
        timeline = self.session.timeline
        if self.progress_strip.isVisible():
            super().escape()
        elif self.session.state.result:
            if not self.experiments.stop():
                self.put_notice_away()
        elif self.brush.action.isChecked():
            self.brush.action.trigger()
        elif timeline is not None and timeline.kind != "action":
            self.session.end_demonstration()
        elif not self.lab.stop_rain():
            (self.editing.escape if self.grid.tool else self.put_notice_away)()

    def shut_down(self) -> None:
        self.playback.stop()
        self.lab.stop_rain()
        if self.session.state.result:
            self.experiments.stop()
        super().shut_down()

    def _drop(self, x: int, y: int, gesture: object) -> None:
        self.session.do(Drop(x, y, self.grains_box.count, gesture))

    def _replace_pile(self, change: Change) -> None:
        change.on_shown = change.on_shown or self.notice.dismiss
        self.session.do(change)

    def _show_example(self, example: Example) -> None:
        change = Change(
            example.title, lambda _, progress: example.build(progress), built_in(example.title)
        )
        change.on_shown = partial(self.notice.inform, example.hint)
        self._replace_pile(change)

    def _add_piles(self) -> None:
        from gui.sandpile.dialogs.add_dialog import AddDialog

        dialog = AddDialog(self, self.session, self.grid.look)
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def _note_editing(self) -> None:
        if self.brush.action.isChecked():
            self.brush.action.trigger()
        self.brush.action.setEnabled(not self.editing.is_on)
        self.bar.invite(not self.editing.is_on)

    def _note_board(self) -> None:
        if isinstance(self.grid.scene.board, Graph):
            self.editing.offer()
        if self.slices is None and self.grid.surface.layers > 1:
            from gui.sandpile.view.slices import SliceBar

            self.slices = SliceBar(self.grid)
            self._under_grid.insertWidget(0, self.slices)

    def _offer_what_applies(self) -> None:
        scene, is_pile = self.grid.scene, self.session.state.result is None
        is_draft, is_ordinary = is_pile and isinstance(scene.board, Draft), scene.rule == BTW
        if self._offered == (offered := (is_pile, is_draft, is_ordinary)):
            return
        self._offered = offered
        if self.brush.action.isChecked() and not (is_pile and is_ordinary):
            self.brush.action.trigger()
        for each in (self.add_action, self.copy_action, self.export_menu):
            each.setEnabled(not is_draft)
        for action in (self.add_action, self.brush.action):
            action.setVisible(is_pile and is_ordinary)
        # A menu's action is asked for anew, since clearing the menu bar spoils its wrapper.
        for action in (*self._for_piles, *(menu.menuAction() for menu in self._pile_menus)):
            action.setVisible(is_pile)
        self.lab.offer(board=is_pile and not is_draft, group=is_ordinary)
        self.readout.widget.setVisible(is_pile)
        if not is_pile:
            self.experiments.refresh()
        if self._pages.currentIndex() != int(not is_pile):
            self._pages.setCurrentIndex(int(not is_pile))
            self.setFocusProxy(self.grid if is_pile else self.experiments.page)
            self.setFocus()

    def _note_advance(self) -> None:
        self.undo_action.setEnabled(self.session.can_undo)
        self.redo_action.setEnabled(self.session.can_redo)
        self.note_change()  # what is kept holds the waiting actions too

    def _fill_menus(self) -> None:
        for example in GALLERY:
            show = partial(self._show_example, example)
            action = make_action(self, plain_menu_text(example.title), show, tip=example.hint)
            self.examples_menu.addAction(action)
        self.examples_menu.setToolTipsVisible(True)
        self.edit_menu.addSeparator()
        self.edit_menu.addActions([self.add_action, self.brush.action])
        self.view_menu.addAction(self.preview.action)
        cascade = self.add_menu("&Cascade")
        cascade.addActions(self.bar.controls)
        cascade.addSeparator()
        cascade.addActions([*self.bar.speed_controls, self.bar.hold])
        self._for_piles = [self.lab.action, self.preview.action]
        self._pile_menus = cascade, self.appearance.palette_menu
        self._for_piles += self.appearance.actions
        lab = self.add_menu("&Lab")
        for actions in self.lab.menu_sections:
            lab.addActions(actions)
            lab.addSeparator()

    def _fill_toolbar(self) -> None:
        bar, examples = self.toolbar, self.examples_menu.menuAction()
        set_icon(examples, "examples")
        bar.addActions([self.new_action, self.open_action, self.save_action])
        self._add_labelled(examples).setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        bar.addSeparator()
        bar.addActions([self.undo_action, self.redo_action])
        bar.addSeparator()
        self.add_action.setIconText("Add")
        self._add_labelled(self.add_action)
        bar.addAction(self.brush.action)
        self._end_of_tools = bar.addSeparator()
        self._for_piles += [self._end_of_tools, bar.addWidget(plain_label(" Grains per click "))]
        self.grains_box.lineEdit().returnPressed.connect(self.grid.setFocus)
        self.grains_box.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{MAX_GRAINS}0000"))
        self._for_piles.append(bar.addWidget(self.grains_box))
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spring)
        self._for_piles.append(bar.addWidget(self.appearance.style_box))
        bar.addActions([self.zoom_out_action, self.zoom_in_action, self.fit_action])
        bar.addSeparator()
        self._add_labelled(self.lab.action)

    def _add_labelled(self, action: QAction, before: QAction | None = None) -> QToolButton:
        self.toolbar.insertAction(before, action)  # type: ignore[arg-type]
        button = self.toolbar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return button

    def _lay_out(self) -> None:
        body = QWidget()
        layout = QGridLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self._over_grid, 0, 0, 1, 2)
        layout.addWidget(self.grid, 1, 0)
        layout.addWidget(self.legend, 1, 1)
        layout.addLayout(self._under_grid, 2, 0, 1, 2)
        layout.addWidget(self.lab, 0, 2, 3, 1)
        layout.setRowStretch(1, 1)
        self._pages.addWidget(body)
        self.set_body(self._pages, self.grid)
