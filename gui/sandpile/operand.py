"""One of the two piles in the add dialog, which can be typed, clicked, pasted or opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from core.errors import SandsawError
from core.files import read_file
from core.progress import Progress
from core.sandpile.board import Board
from core.sandpile.formats.digits import format_digits
from core.sandpile.formats.reading import parse_pile
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile
from gui.file_dialogs import ask_open_path
from gui.jobs import JobRunner
from gui.sandpile.fields import Remark, heading, push_button
from gui.sandpile.files import OPEN_FILTERS
from gui.sandpile.grid import Grid
from gui.sandpile.latest_job import LatestJob
from gui.sandpile.scene import Look, Scene
from gui.sandpile.words import board_words, counted

_MOST_TEXT_CELLS = 128 * 128

Made = tuple[Sandpile | Heap, tuple[str, ...]]
"""Sand, and the notices of its reading."""


class PileCard(QWidget):
    """A heap as a grid and as text, with a row for controls and a remark."""

    def __init__(self, name: str, heap: Heap, look: Look) -> None:
        super().__init__()
        self.grid = Grid(Scene(heap.board, heap.heights), look)
        self.grid.setAccessibleName(f"Pile {name}")
        self.grid.setMinimumSize(230, 200)
        self.grid.repeats = False
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(f"Rows of {name}")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFixedHeight(self.text.fontMetrics().lineSpacing() * 5 + 24)
        self.remark = Remark(lines=4)
        self.controls = QHBoxLayout()
        self.controls.addWidget(heading(name), 1)
        self.controls.addStrut(QPushButton("x").sizeHint().height() + 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self.controls)
        column.addWidget(self.grid, 1)
        column.addWidget(self.text)
        column.addWidget(self.remark)

    def display(
        self, heap: Heap, notices: tuple[str, ...] = (), *, keep_text: bool = False
    ) -> None:
        self.grid.show_scene(Scene(heap.board, heap.heights))
        self.grid.setEnabled(True)
        grains = counted(int(heap.heights.sum(dtype=np.int64)), "grain")
        self.remark.inform(" ".join([f"{board_words(heap.board)}, {grains}.", *notices]))
        if not keep_text:
            fits = heap.heights.size <= _MOST_TEXT_CELLS
            self.text.setPlaceholderText("Rows of digits" if fits else "Too large to show as text")
            with QSignalBlocker(self.text):
                self.text.setPlainText(_as_text(heap) if fits else "")


class Operand(PileCard):
    changed = Signal()

    def __init__(
        self,
        name: str,
        heap: Heap,
        look: Look,
        jobs: JobRunner,
        boards: dict[tuple[int, ...], Board],
    ) -> None:
        """Bare rows name no board, so they take the kind that `boards` holds for their shape."""
        super().__init__(name, heap, look)
        self.heap: Heap | None = heap  # None while it is unreadable or being worked out
        self.preset: str | None = None  # what it was filled with, until it is edited
        self._boards = boards
        self._note_board(heap)
        self.job = LatestJob(jobs, self._fail)
        self.menu = QMenu(self)
        use = QPushButton("Use", autoDefault=False)
        use.setAccessibleName(f"Use for {name}")
        use.setMenu(self.menu)
        self.paste_button = push_button("", self._paste, icon="paste", tip=f"Paste {name}")
        self.open_button = push_button("", self._open, icon="open", tip=f"Open a file as {name}")
        for button in (use, self.paste_button, self.open_button):
            self.controls.addWidget(button)
        self.grid.chosen.connect(lambda x, y, _: self._turn_cell(x, y, 1))
        self.grid.right_clicked.connect(lambda x, y: self._turn_cell(x, y, -1))
        self.text.textChanged.connect(self._read_typing)
        self.display(heap)

    def fill(self, preset: str, make: Callable[[Progress], Sandpile | Heap]) -> None:
        self._work_out(lambda progress: (make(progress), ()), preset)

    def _turn_cell(self, x: int, y: int, by: int) -> None:
        if self.heap is not None:
            heights = self.heap.heights.copy()
            heights[y, x] = (int(heights[y, x]) + by) % self.board.neighbours
            self.preset = None
            self._take((Heap(heights, self.board), ()))

    def _read_typing(self) -> None:
        self._read(self.text.toPlainText(), keep_text=True)

    def _paste(self) -> None:
        self._read(QGuiApplication.clipboard().text())

    def _open(self) -> None:
        if path := ask_open_path(self, "Open a Pile", OPEN_FILTERS):
            self._read(path)

    def _read(self, source: Path | str, keep_text: bool = False) -> None:
        boards = dict(self._boards)

        def work(progress: Progress) -> Made:
            data = read_file(source) if isinstance(source, Path) else source
            reading = parse_pile(data, progress=progress)
            like = boards.get(reading.heap.heights.shape)
            if like is not None and not reading.gives_board:
                reading = parse_pile(
                    data, neighbours=like.neighbours, wrap=like.wrap, progress=progress
                )
            return reading.heap, reading.notices

        self._work_out(work, None, keep_text)

    def _work_out(
        self, work: Callable[[Progress], Made], preset: str | None, keep_text: bool = False
    ) -> None:
        self.heap, self.preset = None, preset
        self.job.start(work, partial(self._take, keep_text=keep_text))
        self.remark.wait()
        self.changed.emit()

    def _take(self, made: Made, keep_text: bool = False) -> None:
        sand, notices = made
        self.heap = sand if isinstance(sand, Heap) else Heap(sand.heights, sand.board)
        self._note_board(self.heap)
        self.display(self.heap, notices, keep_text=keep_text)
        self.changed.emit()

    def _note_board(self, heap: Heap) -> None:
        self.board = heap.board  # it outlasts an unreadable edit
        if heap.board.neighbours != 4 or heap.board.wrap:
            self._boards[heap.heights.shape] = heap.board
        else:
            self._boards.pop(heap.heights.shape, None)

    def _fail(self, error: SandsawError) -> None:
        self.remark.complain(error)
        self.grid.setEnabled(False)
        self.changed.emit()


def _as_text(heap: Heap) -> str:
    if heap.heights.max() < 10:
        return format_digits(heap.heights.astype(np.uint8), heap.board.sinks)
    cells = heap.heights.astype(str)
    if heap.board.sinks is not None:
        cells[heap.board.sinks] = "x"
    return "\n".join(" ".join(row) for row in cells.tolist())
