"""Experiment…: a model, a board, sizes, drops and a seed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from core.base.counts import typed_counts
from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile.boards import NAMED_BOARDS
from core.sandpile.experiment import BOARDS, USUAL_REPLICAS, Design, checked_design
from core.sandpile.rules import RULES
from gui.platform.entries import keep_entries
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import MOST_SEED, MOST_TYPED, CountBox, Remark, choice_box
from gui.widgets.makers import plain_label


class ExperimentDialog(FormDialog):
    ordered = Signal(Design)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Experiment", "Run")
        self.model = choice_box("Model", {rule.title: rule for rule in RULES.values()})
        self.model.setCurrentIndex(1)  # the first whose avalanches obey simple scaling
        self.board = choice_box("Board", {title: name for name, title in BOARDS.items()})
        self.sizes = QLineEdit("16, 32, 64, 128")
        self.sizes.setAccessibleName("Sizes")
        self.drops = CountBox("Drops for each size", 1_000_000, 0, MOST_TYPED)
        self.drops.setGroupSeparatorShown(True)
        self.seed = CountBox("Seed", 0, 0, MOST_SEED)
        self._about, self._unit, self.remark = Remark(lines=2), plain_label(muted=True), Remark(3)
        self._about.setMaximumHeight(self._about.minimumHeight())
        self._form = form = QFormLayout()
        form.addRow("&Model:", self.model)
        form.addRow("", self._about)
        form.addRow("&Board:", self.board)
        form.addRow("Si&zes:", self.sizes)
        form.addRow("", self._unit)
        form.addRow("&Drops a size:", self.drops)
        form.addRow("S&eed:", self.seed)
        self.fill(form, self.remark)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 70)
        names = "model", "board", "sizes", "drops", "seed"
        keep_entries(self, "experiment", {name: getattr(self, name) for name in names})
        for box in (self.model, self.board):
            box.currentIndexChanged.connect(self._refresh)
        self.sizes.textChanged.connect(self._refresh)
        self.drops.valueChanged.connect(self._refresh)
        self.accepted.connect(lambda: self.ordered.emit(self._design()))
        self._refresh()
        self.resize(self.minimumWidth(), self.minimumSizeHint().height())

    def _board_name(self) -> str:
        return "line" if self.model.currentData().longest_line else str(self.board.currentData())

    def _design(self) -> Design:
        sizes, model = typed_counts(self.sizes.text()), self.model.currentData().name
        return checked_design(sizes, self.drops.count, model, self._board_name(), self.seed.count)

    def _refresh(self) -> None:
        named = NAMED_BOARDS.get(self._board_name())
        self._about.inform(self.model.currentData().about)
        self._form.setRowVisible(self.board, not self.model.currentData().longest_line)
        self._unit.setText(f"In {named.counts if named else 'cells across'}. Doubling works well.")
        try:
            sizes = counted(len(self._design().sizes), "size")
        except SandsawError as error:
            self.remark.complain(error)
        else:
            self.remark.inform(
                f"It runs {sizes}, each as {USUAL_REPLICAS} independent replicas, whose spread "
                "gives the errors. You can stop at any time and keep what has been measured."
            )
        self.accept_button.setEnabled(not self.remark.is_error)
