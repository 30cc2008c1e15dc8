"""The Sandpile tab: it puts the parts together, and builds only what the first screen needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QSizePolicy, QToolButton, QWidget

from core.base.limits import MAX_GRAINS
from core.documents.subject import built_in
from core.sandpile.actions import Change, Drop, Travel
from core.sandpile.gallery import GALLERY, Example, opening_pile
from core.sandpile.pile import Sandpile
from core.sandpile.table import Table
from gui.sandpile.caption import Caption
from gui.sandpile.exports import Exports
from gui.sandpile.files import PileFiles, sand_picture
from gui.sandpile.lab.panel import Lab
from gui.sandpile.looks import Looks, remembered_look
from gui.sandpile.parts import Parts
from gui.sandpile.playback import Playback
from gui.sandpile.playback_bar import PlaybackBar
from gui.sandpile.preview import Preview
from gui.sandpile.sinks import SinkBrush
from gui.sandpile.stage import Stage
from gui.sandpile.status import Status
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.legend import Legend
from gui.sandpile.view.scene import Scene
from gui.shell.tab import Tab
from gui.widgets.fields import CountBox
from gui.widgets.icons import set_icon
from gui.widgets.makers import make_action, plain_label, plain_menu_text

_PICTURE_SIDE = 2048
_RIM = 0.5  # cells of room to watch grains fall off the edge


class SandpileTab(Tab):
    gestures = (
        ("Drop grains", "Click, or Space"),
        ("Pour", "Hold the button, or Space"),
        ("Choose a cell", "Arrow keys; with Shift, ten at a time"),
        ("Pan", "Drag"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.table = table = Table(opening_pile(), self.jobs)
        self.grid = grid = Grid(
            Scene(table.pile.board, table.pile.heights), remembered_look(), _RIM
        )
        grid.setObjectName("sandpileGrid")
        grid.setAccessibleName("Sandpile grid")
        self.playback = Playback(table, self)
        stage = Stage(table, self.playback, grid)
        self.caption = Caption(table, grid)
        self._parts = parts = Parts(self, table, grid, self.playback, stage, self.caption)
        self.grains_box = CountBox("Grains per click", 1, 1, MAX_GRAINS)
        self.bar = PlaybackBar(table, self.playback)
        self.legend = Legend(grid)
        self.readout = Status(self.status_row, table, grid, stage)
        self.looks = Looks(parts, self.legend)
        self.preview = Preview(parts, self.grains_box, self.readout)
        self.brush = SinkBrush(parts)
        self.lab = Lab(parts)
        self._files = PileFiles(parts)
        self.set_files(self._files)
        self.exports = Exports(parts)
        self.add_action = make_action(
            self, "&Add Two Piles…", self._add_piles, "Ctrl+D", icon="add"
        )
        self._fill_menus()
        self._fill_toolbar()
        self._lay_out()
        grid.chosen.connect(self._drop)
        table.done.connect(lambda _: self.note_change())
        table.stirred.connect(self._note_stir)
        table.failed.connect(self.notice.complain)
        self._note_stir()

    @property
    def pile(self) -> Sandpile:
        """The settled pile. The grid may still be playing its way there."""
        return self.table.pile

    def picture(self) -> QImage:
        return sand_picture(self.pile, self.grid.look.palette, _PICTURE_SIDE)

    def new(self) -> None:
        from gui.sandpile.dialogs.new_dialog import NewDialog

        dialog = NewDialog(self, self.pile, self.grid.look)
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def copy(self) -> None:
        text = self.focusWidget()  # read-only text leaves the shortcut to the menu
        if isinstance(text, QPlainTextEdit) and text.textCursor().hasSelection():
            text.copy()
        else:
            self._files.copy()

    def undo(self) -> None:
        self.table.do(Travel(back=True))

    def redo(self) -> None:
        self.table.do(Travel(back=False))

    def escape(self) -> None:
        timeline = self.table.timeline
        if self.progress_strip.isVisible():
            super().escape()
        elif self.brush.action.isChecked():
            self.brush.action.trigger()
        elif timeline is not None and timeline.kind != "table":
            self.table.end_demonstration()
        elif self.lab.rain is not None and self.lab.rain.rainfall.is_running:
            self.lab.rain.rainfall.stop()
        else:
            self.put_notice_away()

    def shut_down(self) -> None:
        self.playback.stop()
        if self.lab.rain is not None:
            self.lab.rain.rainfall.stop()
        super().shut_down()

    def _drop(self, x: int, y: int, gesture: object) -> None:
        self.table.do(Drop(x, y, self.grains_box.count, gesture))

    def _replace_pile(self, change: Change) -> None:
        change.on_shown = change.on_shown or self.notice.dismiss
        self.table.do(change)

    def _show_example(self, example: Example) -> None:
        change = Change(
            example.title, lambda _, progress: example.build(progress), built_in(example.title)
        )
        change.on_shown = partial(self.notice.inform, example.hint)
        self._replace_pile(change)

    def _add_piles(self) -> None:
        from gui.sandpile.dialogs.add_dialog import AddDialog

        dialog = AddDialog(self, self.table, self.grid.look)
        dialog.ordered.connect(self._replace_pile)
        dialog.open()

    def _note_stir(self) -> None:
        self.undo_action.setEnabled(self.table.can_undo)
        self.redo_action.setEnabled(self.table.can_redo)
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
        lab = self.add_menu("&Lab")
        for actions in (
            [self.lab.action],
            self.lab.group_actions,
            [self.lab.burn_action, self.lab.rain_action],
        ):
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
        bar.addSeparator()
        bar.addWidget(plain_label(" Grains per click "))
        self.grains_box.lineEdit().returnPressed.connect(self.grid.setFocus)
        self.grains_box.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{MAX_GRAINS}0000"))
        bar.addWidget(self.grains_box)
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spring)
        bar.addWidget(self.looks.style_box)
        bar.addActions([self.zoom_out_action, self.zoom_in_action, self.fit_action])
        bar.addSeparator()
        self._add_labelled(self.lab.action)

    def _add_labelled(self, action: QAction) -> QToolButton:
        self.toolbar.addAction(action)
        button = self.toolbar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return button

    def _lay_out(self) -> None:
        body = QWidget()
        layout = QGridLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.grid, 0, 0)
        layout.addWidget(self.legend, 0, 1)
        layout.addWidget(self.bar, 1, 0, 1, 2)
        layout.addWidget(self.lab, 0, 2, 2, 1)
        layout.setRowStretch(0, 1)
        self.set_body(body, self.grid)
