"""One of the two piles in the add dialog, which can be typed, clicked, pasted or opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.sandpile.formats.reading import PILE_FORMATS, parse_pile
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board, has_default_links
from core.sandpile.pile import Sandpile, heap_of
from gui.jobs.latest import LatestJob
from gui.jobs.runner import JobRunner
from gui.platform.file_dialogs import ask_open_path
from gui.sandpile.dialogs.pile_card import PileCard
from gui.sandpile.dialogs.sources import OPEN_FILTERS
from gui.sandpile.view.scene import Look
from gui.widgets.fields import push_button
from gui.widgets.makers import make_action


class _Made(NamedTuple):
    """Sand, the notices of its reading, and how to take each other reading."""

    sand: Sandpile | Heap
    notices: tuple[str, ...] = ()
    others: tuple[tuple[str, Callable[[], None]], ...] = ()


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
        self.readings = QMenu(self)
        self._read_as = QPushButton("Read As", autoDefault=False)
        self._read_as.setMenu(self.readings)
        for button in (self._read_as, use, self.paste_button, self.open_button):
            self.controls.addWidget(button)
        self._read_as.hide()
        self.grid.chosen.connect(lambda x, y, _: self._turn_cell(x, y, 1))
        self.grid.right_clicked.connect(lambda x, y: self._turn_cell(x, y, -1))
        self.text.textChanged.connect(lambda: self._read(self.text.toPlainText(), keep_text=True))
        self.display(heap)

    def fill(self, preset: str, make: Callable[[Progress], Sandpile | Heap]) -> None:
        self._work_out(lambda progress: _Made(make(progress)), preset)

    def _turn_cell(self, x: int, y: int, by: int) -> None:
        if self.heap is not None:
            heights = self.heap.heights.copy()
            heights[y, x] = (int(heights[y, x]) + by) % self.board.threshold
            self.preset = None
            self._take(_Made(Heap(heights, self.board)))

    def _paste(self) -> None:
        self._read(QGuiApplication.clipboard().text())

    def _open(self) -> None:
        if path := ask_open_path(self, "Open a Pile", OPEN_FILTERS):
            self._read(path)

    def _read(self, source: Path | str, keep_text: bool = False, format: str | None = None) -> None:
        boards = dict(self._boards)

        def work(progress: Progress) -> _Made:
            if isinstance(source, str) and not source.strip():
                raise SandsawError("There are no rows yet. Type digits, one row to a line.")
            data = read_file(source) if isinstance(source, Path) else source
            parse = partial(parse_pile, data, format=format, progress=progress)
            reading = parse()
            like = boards.get(reading.heap.heights.shape)
            if like is not None and not reading.gives_board:
                reading = parse(neighbours=like.neighbours, wrap=like.wrap)
            again = partial(self._read, source, keep_text)
            others = ((PILE_FORMATS[name], partial(again, name)) for name in reading.alternatives)
            return _Made(reading.heap, reading.notices, tuple(others))

        self._work_out(work, None, keep_text)

    def _work_out(
        self, work: Callable[[Progress], _Made], preset: str | None, keep_text: bool = False
    ) -> None:
        self.heap, self.preset = None, preset
        self.job.start(work, partial(self._take, keep_text=keep_text))
        self.remark.wait()
        self.changed.emit()

    def _take(self, made: _Made, keep_text: bool = False) -> None:
        sand, notices, others = made
        self.readings.clear()
        self.readings.addActions([make_action(self.readings, *other) for other in others])
        self._read_as.setVisible(bool(others))
        self.heap = heap_of(sand, None)
        self._note_board(self.heap)
        self.display(self.heap, notices, keep_text=keep_text)
        self.changed.emit()

    def _note_board(self, heap: Heap) -> None:
        self.board = heap.board  # it outlasts an unreadable edit
        if not has_default_links(heap.board):
            self._boards[heap.heights.shape] = heap.board
        else:
            self._boards.pop(heap.heights.shape, None)

    def _fail(self, error: SandsawError) -> None:
        self.remark.complain(error)
        self.grid.setEnabled(False)
        self._read_as.hide()
        self.changed.emit()
