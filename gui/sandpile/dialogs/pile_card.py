"""One of the three piles in the add dialog, as a picture and as text."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QFontDatabase
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QWidget

from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile import formats
from core.sandpile.piles import Sand
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.fields import Remark
from gui.widgets.layouts import column, filled
from gui.widgets.makers import heading

_MOST_TEXT_CELLS = 128 * 128


class _Rows(QPlainTextEdit):
    """As in a one-line field, what is typed after Tab replaces the text."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()


class PileCard(QWidget):
    def __init__(self, name: str, sand: Sand, look: Look, control: QWidget | None = None) -> None:
        """A card that is given a `control` only shows a result: its text cannot be edited."""
        super().__init__()
        self.grid = Grid(Scene.of(sand), look)
        self.grid.setAccessibleName(f"Pile {name}")
        self.grid.setMinimumSize(230, 200)
        self.grid.repeats = False
        self.text = _Rows(tabChangesFocus=True, readOnly=control is not None)
        self.text.setAccessibleName(f"Rows of {name}")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFixedHeight(self.text.fontMetrics().lineSpacing() * 5 + 24)
        self.remark = Remark(lines=4)
        self.controls = QHBoxLayout()
        self.controls.addWidget(heading(name), 1)
        if control is not None:
            self.controls.addWidget(control)
        self.controls.addStrut(QPushButton("x").sizeHint().height() + 2)
        filled(self, column(self.controls, self.grid, self.text, self.remark, grow=[self.grid]))

    def display(
        self, sand: Sand, notices: tuple[str, ...] = (), *, keep_text: bool = False
    ) -> None:
        self.grid.show_scene(Scene.of(sand))
        self.grid.setEnabled(True)
        grains = counted(sand.grains, "grain")
        self.remark.inform(" ".join([f"{sand.board.label}, {grains}.", *notices]))
        if not keep_text:
            fits = sand.raw_heights.size <= _MOST_TEXT_CELLS
            form = "vertex,grains" if sand.board.is_named else "Rows of digits"
            self.text.setPlaceholderText(form if fits else "Too large to show as text")
            with QSignalBlocker(self.text):
                self.text.setPlainText(_as_text(sand) if fits else "")

    def blank(self, why: SandsawError | str) -> None:
        self.grid.setEnabled(False)
        self.text.clear()
        self.text.setPlaceholderText("")
        if isinstance(why, str):
            self.remark.inform(why)
        else:
            self.remark.complain(why)


def _as_text(sand: Sand) -> str:
    if sand.board.is_named or sand.raw_heights.max() < 10:
        return formats.pile_text(sand)
    cells = sand.raw_heights.astype(str)
    if sand.board.sink_mask is not None:
        cells[sand.board.sink_mask] = "x"
    return "\n".join(" ".join(line) for line in cells.tolist())
