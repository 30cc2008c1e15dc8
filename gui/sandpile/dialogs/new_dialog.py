"""New…: a board, picked by its picture, and the sand to start with."""

import random
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.sandpile.model import AnyBoard
from core.sandpile.piles import Sand, Sandpile, settled
from core.sandpile.rules import RULES
from core.sandpile.workspace import (
    Change,
    Count,
    GridPlan,
    Plan,
    Recipe,
    SamePlan,
    Start,
    starts_under,
)
from core.session import LatestJob, Runner
from core.session.keeping import WorkLine
from gui.platform.entries import keep_entries
from gui.sandpile.dialogs.board_fields import BoardFields
from gui.sandpile.dialogs.board_picker import BY_HAND, GRIDS, BoardPicker, sample
from gui.sandpile.view.grid import thumbnail
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import MOST_SEED, MOST_TYPED, CountBox, Remark, choice_box
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import plain_label

_STARTS = {
    "empty": ("Empty", "No sand at all."),
    "filled": ("Filled", "The same number of grains on every cell."),
    "full": ("Filled", "Every cell is one grain short of toppling."),
    "random": ("Random", "Each cell gets any stable height."),
    "recurrent": ("Random recurrent", "A pile that endless rain could leave: ripe for avalanches."),
    "identity": ("Identity", "The recurrent pile that changes no other when it is added."),
    "tower": ("Tower", "All grains start on the middle cell, and you watch them fall."),
    "table": ("The sand on the table", "Grids meet at the top left, and vertices go by name."),
    "source": (
        "Tower",
        "The single source: it settles on an endless table, cropped to its reach.",
    ),
}
_BY_HAND = "An empty table, on which you add vertices, edges and sinks."
_PREVIEW_SIDE = 220
_TOWER, _SOURCE = 1000, 100_000  # grains that make a good first picture of each


class NewDialog(FormDialog):
    ordered = Signal(Change)
    drawing_ordered = Signal()

    def __init__(self, parent: QWidget, jobs: Runner, present: Sand, look: Look) -> None:
        super().__init__(parent, "New Pile", "Create")
        self._present = present
        self.boards = BoardPicker(Sandpile(present.raw_heights, board=present.board), look, jobs)
        self.start = choice_box("Sand", {})
        self._form = QFormLayout()
        self.model = choice_box("Model", {each.title: each for each in RULES.values()})
        self.model.setCurrentText(present.rule.title)
        self._form.addRow("&Model:", self.model)
        self.board_fields = BoardFields(self._form, present.board)
        self.length = CountBox("Length", 32, 1, MOST_TYPED)
        self.per_cell = CountBox("Grains per cell", 3, 0, MOST_TYPED)
        self.full = QCheckBox("One short of to&ppling")
        self.grains = CountBox("Grains", _TOWER, 0, MOST_TYPED)
        self.endless = QCheckBox("On an en&dless table")
        self.background = CountBox("Background", 0, 0, MOST_TYPED)
        self.seed = CountBox("Seed", random.randrange(10_000), 0, MOST_SEED)
        self._grain_boxes = {"filled": self.per_cell, "tower": self.grains, "source": self.grains}
        self.remark = Remark(lines=3)
        self.preview = thumbnail(Scene.of(Sandpile("0")), look, _PREVIEW_SIDE)
        self._preview_note = plain_label(muted=True)
        self._job = LatestJob(jobs, self._fail)
        self._lay_out()
        own = {"board": self.boards, "sand": self.start, "seed": self.seed, "length": self.length}
        own |= {"filled": self.per_cell, "tower": self.grains, "background": self.background}
        own["full"] = self.full  # but not `endless`, which would put the size out of use
        self._offer_starts(starts_under(present.rule))
        keep_entries(self, "new-pile", own | self.board_fields.by_name)
        self._suit_grains(False)  # the tick is not remembered, since it disables the size
        self.endless.toggled.connect(self._suit_grains)
        for tick in (self.full, self.endless):
            tick.toggled.connect(self._refresh)
        for box in (self.seed, self.length, self.background, self.per_cell, self.grains):
            box.valueChanged.connect(self._refresh)
        for choice in (self.model, self.start):
            choice.currentIndexChanged.connect(self._refresh)
        self.boards.currentRowChanged.connect(self._refresh)
        self.board_fields.changed.connect(self._refresh)
        self.boards.itemDoubleClicked.connect(lambda _: self.accept_button.click())
        self.finished.connect(self._stop_work)
        self.accepted.connect(self._order)
        self._refresh()
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize()))

    def _lay_out(self) -> None:
        form = self._form
        form.addRow("&Length:", self.length)
        form.addRow("&Sand:", self.start)
        form.addRow("Per &cell:", self.per_cell)
        form.addRow("", self.full)
        form.addRow("&Grains:", self.grains)
        form.addRow("", self.endless)
        form.addRow("&Background:", self.background)
        form.addRow("S&eed:", self.seed)
        right = column(form, self.remark, self.preview, self._preview_note, grow=[self.preview])
        side = filled(QWidget(), right)
        side.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 46)
        self.fill(row(self.boards, side, grow=[side], spacing=16))
        self.boards.setFocus()

    def _recipe(self) -> Recipe:
        start = self._start
        grains = self._grain_boxes[start].count if start in self._grain_boxes else 0
        rule = self.model.currentData()
        if rule.longest_line:
            plan: Plan = GridPlan(self.length.count, 1)
        elif start == "source":
            plan = GridPlan(1, 1, GRIDS[self._kind])
        else:
            plan = self.board_fields.plan(self._kind)
        return Recipe(start, plan, grains, self.seed.count, rule, self.background.count)

    @property
    def _kind(self) -> str:
        return "line" if self.model.currentData().longest_line else self.boards.kind

    @property
    def _start(self) -> Start:
        start: Start = self.start.currentData()
        if self._offers(self.full) and self.full.isChecked():
            return "full"
        return "source" if self._offers(self.endless) and self.endless.isChecked() else start

    def _offers(self, tick: QCheckBox) -> bool:
        """Only grids make an endless table."""
        start, kind = self.start.currentData(), self._kind
        is_offered = start == "filled" if tick is self.full else start == "tower" and kind in GRIDS
        return is_offered and self.model.currentData().has_group and kind != BY_HAND

    def _suit_grains(self, is_endless: bool) -> None:
        if self.grains.count in (_TOWER, _SOURCE):
            self.grains.setValue(_SOURCE if is_endless else _TOWER)

    def _refresh(self) -> None:
        self._job.cancel()
        self.board_fields.count.clear()
        rule, show = self.model.currentData(), self._form.setRowVisible
        self.boards.setEnabled(not rule.longest_line)
        self.boards.offer_drawing(rule.has_group)
        self._offer_starts(starts_under(rule))
        start = None if self._kind == BY_HAND else self._start
        has_fields = start is not None and not rule.longest_line
        self.board_fields.show_for(self._kind if has_fields else None, is_endless=start == "source")
        show(self.length, bool(rule.longest_line))
        show(self.start, start is not None)
        show(self.per_cell, start in ("filled", "full"))
        show(self.grains, start in ("tower", "source"))
        show(self.background, start == "source")
        show(self.seed, start in ("random", "recurrent") or not rule.has_group)
        for tick in (self.full, self.endless):
            show(tick, self._offers(tick))
        self.per_cell.setEnabled(start == "filled")
        self.accept_button.setText("Draw" if start is None else "Create")
        if start is None:
            self.remark.inform(_BY_HAND)
            self._show(sample(BY_HAND), "")
        else:
            self._check()
        self.accept_button.setEnabled(not self.remark.is_error)

    def _offer_starts(self, starts: Sequence[str]) -> None:
        titles = {key: _STARTS[key][0] for key in starts}
        if not self.model.currentData().has_group:
            titles["recurrent"] = "Steady state"
        if list(titles.values()) == list(map(self.start.itemText, range(self.start.count()))):
            return
        chosen = self.start.currentData()
        with QSignalBlocker(self.start):
            self.start.clear()
            for key, title in titles.items():
                self.start.addItem(title, key)
            nearest = chosen if chosen in titles or chosen is None else "recurrent"
            self.start.setCurrentIndex(max(self.start.findData(nearest), 0))

    def _fail(self, error: SandsawError) -> None:
        self.remark.complain(error)
        self.preview.setEnabled(False)
        self._preview_note.clear()
        self.accept_button.setEnabled(False)

    def _check(self) -> None:
        try:
            (recipe := self._recipe()).check()
        except SandsawError as error:
            self._fail(error)
            return
        self.remark.inform(_STARTS[recipe.start][1] if recipe.rule.has_group else recipe.rule.about)
        if (small := recipe.miniature()) is None:
            self._show(self._present, "The board, with the sand that it has now")
            self.board_fields.show_count(recipe.plan.count(), self._present.board)
            return

        def fill(board: AnyBoard) -> None:
            """The count need not wait for the sand."""
            count = Count(board.cell_count) if small.plan == recipe.plan else recipe.plan.count()
            is_masked = isinstance(recipe.plan, GridPlan) and recipe.plan.mask is not None
            if is_masked and not count.is_exact:  # the preview tells what share the mask leaves
                count = Count(board.cell_count * count.cells // board.size, False)
            self.board_fields.show_count(count, board)
            self._work_out(replace(small, plan=SamePlan(board)), note)

        note = "Preview" if small == recipe else "A smaller one of its kind"
        self._preview_note.setText("Working out a preview…")
        if recipe.start == "source":
            self._work_out(small, note)
        else:
            self._job.start(small.plan.build, fill)

    def _work_out(self, small: Recipe, note: str) -> None:
        def work(progress: Progress) -> Sand:
            return settled(small.make(self._present, progress), progress)

        self._job.start(work, lambda pile: self._show(pile, note))

    def _show(self, pile: Sand, note: str) -> None:
        self.preview.show_scene(Scene.of(pile))
        self.preview.setEnabled(True)
        self._preview_note.setText(note)

    def _stop_work(self) -> None:
        self._job.cancel()
        self.boards.job.cancel()

    def _order(self) -> None:
        if self._kind == BY_HAND:
            self.drawing_ordered.emit()
            return
        recipe, present = self._recipe(), self._present
        work_line = None if recipe.start == "table" else WorkLine()
        change = Change("Making the pile", recipe.make, work_line)
        if recipe.is_quick:
            change.promise = lambda: recipe.make(present, no_progress)
        self.ordered.emit(change)
