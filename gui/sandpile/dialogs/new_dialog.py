"""New…: the sand to start with, and the board for it."""

import random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.documents.subject import Subject
from core.sandpile.heap import Heap
from core.sandpile.model.board import OUTLINES
from core.sandpile.model.lattices import LATTICES
from core.sandpile.pile import Sandpile
from core.sandpile.workspace.actions import Change
from core.sandpile.workspace.recipes import Recipe
from gui.jobs.latest import LatestJob
from gui.sandpile.view.grid import thumbnail
from gui.sandpile.view.scene import Look, Scene
from gui.shell.tab import Tab
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import MOST_SEED, CountBox, Remark, choice_box
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import plain_label

_STARTS = {
    "empty": ("Empty", "No sand at all."),
    "filled": ("Filled", "The same number of grains on every cell."),
    "random": ("Random", "Each cell gets any stable height."),
    "recurrent": ("Random recurrent", "A pile that endless rain could leave: ripe for avalanches."),
    "identity": ("Identity", "The recurrent pile that changes no other when it is added."),
    "source": ("Single source", "All grains start on one cell of an endless table."),
    "table": ("The sand on the table", "Moves it to this board, from the top left."),
}
_NEIGHBOURS = {f"{degree}: {lattice.name}": degree for degree, lattice in LATTICES.items()}
# The boxes take more than the limits, so that a figure too large is explained, not cut short.
_MOST_TYPED = 10**12


class NewDialog(FormDialog):
    ordered = Signal(Change)

    def __init__(self, tab: Tab, present: Sandpile, look: Look) -> None:
        super().__init__(tab, "New Pile", "Create")
        self._present, board = present, present.board
        self.start = choice_box("Sand", {title: key for key, (title, _) in _STARTS.items()})
        self.per_cell = CountBox("Grains per cell", board.threshold - 1, 0, _MOST_TYPED)
        self.grains = CountBox("Grains", 100_000, 0, _MOST_TYPED)
        self.seed = CountBox("Seed", random.randrange(10_000), 0, MOST_SEED)
        self.columns = CountBox("Width", board.width, 1, _MOST_TYPED)
        self.rows = CountBox("Height", board.height, 1, _MOST_TYPED)
        self.outline = choice_box("Outline", {name.title(): name for name in OUTLINES})
        self.outline.setCurrentIndex(OUTLINES.index(board.outline))
        self.neighbours = choice_box("Neighbours", _NEIGHBOURS)
        self.neighbours.setCurrentIndex(self.neighbours.findData(board.neighbours))
        self.wrap = QCheckBox("&Wrap into a torus")
        self.wrap.setChecked(board.wrap)
        self.remark = Remark(lines=3)
        self._preview = thumbnail(Scene(board, present.heights), look, 270)
        self._preview_note = plain_label(muted=True)
        self._job = LatestJob(tab.jobs, self.remark.complain)
        self._lay_out()
        for box in (self.per_cell, self.grains, self.seed, self.columns, self.rows):
            box.valueChanged.connect(self._refresh)
        for choice in (self.start, self.outline, self.neighbours):
            choice.currentIndexChanged.connect(self._refresh)
        self.wrap.toggled.connect(self._refresh)
        self.finished.connect(lambda: self._job.cancel())
        self.accepted.connect(self._order)
        self._refresh()

    def _lay_out(self) -> None:
        self._size = row(self.columns, plain_label("×"), self.rows, grow=[self.columns, self.rows])
        self._form = form = QFormLayout()
        form.addRow("&Sand:", self.start)
        form.addRow("Size:", self._size)
        form.addRow("&Outline:", self.outline)
        form.addRow("&Neighbours:", self.neighbours)
        form.addRow("", self.wrap)
        form.addRow("&Per cell:", self.per_cell)
        form.addRow("&Grains:", self.grains)
        form.addRow("S&eed:", self.seed)
        left = column(form, self.remark)
        left.insertStretch(1)
        right = column(self._preview, self._preview_note, grow=[self._preview])
        body = row(left, right, grow=[right])
        body.setSpacing(16)
        self.remark.setFixedWidth(self.fontMetrics().horizontalAdvance("x") * 52)
        self.fill(filled(QWidget(), body))

    def _recipe(self) -> Recipe:
        start = self.start.currentData()
        return Recipe(
            start,
            self.columns.count,
            self.rows.count,
            self.neighbours.currentData(),
            self.wrap.isChecked(),
            self.outline.currentData(),
            {"filled": self.per_cell.count, "source": self.grains.count}.get(start, 0),
            self.seed.count,
        )

    def _refresh(self) -> None:
        recipe = self._recipe()
        for field in (self.outline, self.neighbours, self.wrap):
            self._form.setRowVisible(field, recipe.start != "source")
        self._form.setRowVisible(self._size, recipe.start != "source")
        self._form.setRowVisible(self.per_cell, recipe.start == "filled")
        self._form.setRowVisible(self.grains, recipe.start == "source")
        self._form.setRowVisible(self.seed, recipe.start in ("random", "recurrent"))
        try:
            recipe.check()
        except SandsawError as error:
            self._job.cancel()
            self.remark.complain(error)
        else:
            self.remark.inform(_STARTS[recipe.start][1])
            self._show_preview(recipe)
        self.accept_button.setEnabled(not self.remark.is_error)

    def _show_preview(self, recipe: Recipe) -> None:
        small, present = recipe.miniature(), self._present
        note = "Preview" if small == recipe else "A smaller one of its kind"

        def work(progress: Progress) -> Scene:
            sand = small.make(present, progress)
            pile = Sandpile(sand, progress=progress) if isinstance(sand, Heap) else sand
            return Scene(pile.board, pile.heights)

        def show(scene: Scene) -> None:
            self._preview.show_scene(scene)
            self._preview_note.setText(note)

        self._preview_note.setText("Working out a preview…")
        self._job.start(work, show)

    def _order(self) -> None:
        recipe = self._recipe()
        subject = None if recipe.start == "table" else Subject()
        change = Change("Making the pile", recipe.make, subject)
        if recipe.start in ("empty", "filled") or recipe.miniature() == recipe:
            present = self._present
            change.promise = lambda: recipe.make(present, no_progress)
        self.ordered.emit(change)
