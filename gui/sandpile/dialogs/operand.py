"""One of the two piles in the add dialog, which can be typed, clicked, pasted or opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.sandpile.formats import PILE_FORMATS, PileOptions, parse_pile
from core.sandpile.formats.graphs import read_sand
from core.sandpile.model import AnyBoard, Board, checked_board, grid_of
from core.sandpile.piles import Sand
from core.sandpile.workspace import OPEN_FILTERS, lay_out
from core.session import LatestJob, Runner
from core.text import TextSource
from gui.platform.file_dialogs import ask_open_path
from gui.sandpile.dialogs.pile_card import PileCard
from gui.sandpile.view.scene import Look
from gui.widgets.fields import push_button
from gui.widgets.makers import make_action


class _Made(NamedTuple):
    """Sand, the notices of its reading, and how to take each other reading."""

    sand: Sand
    notices: tuple[str, ...] = ()
    others: tuple[tuple[str, Callable[[], None]], ...] = ()


class Operand(PileCard):
    changed = Signal()

    def __init__(
        self, name: str, sand: Sand, look: Look, jobs: Runner, boards: dict[tuple[int, ...], Board]
    ) -> None:
        """Bare rows name no board, so they take the kind that `boards` holds for their shape."""
        super().__init__(name, sand, look)
        self.sand: Sand | None = sand  # None while it is unreadable or being worked out
        self.preset: str | None = None  # what it was filled with, until it is edited
        self.is_coming = False
        self.partner = self  # whose graph also serves for a list of vertices and grains
        self._boards = boards
        self._note_board(sand)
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
        self.grid.chosen.connect(lambda cell, _: self._turn_cell(cell, 1))
        self.grid.right_clicked.connect(lambda cell: self._turn_cell(cell, -1))
        self.text.textChanged.connect(self._read_typed)
        self.display(sand)

    def fill(self, preset: str, make: Callable[[Progress], Sand]) -> None:
        self._work_out(lambda progress: _Made(make(progress)), preset)

    def wait_for(self, preset: str | None) -> None:
        """There is no pile here until the next one is filled in."""
        self.job.cancel()
        self.sand, self.preset, self.is_coming = None, preset, True
        self.remark.wait()
        self.changed.emit()

    def _turn_cell(self, cell: int, by: int) -> None:
        if self.sand is not None and not self.board.is_sink(cell):
            heights = self.sand.raw_heights.copy()
            threshold = np.broadcast_to(self.board.threshold, heights.shape).flat[cell]
            heights.flat[cell] = (int(heights.flat[cell]) + by) % int(threshold)
            self.preset = None
            self._take(_Made(Sand(heights, self.board)))

    def _paste(self) -> None:
        self._read(QGuiApplication.clipboard().text())

    def _open(self) -> None:
        if path := ask_open_path(self, "Open a Pile", OPEN_FILTERS):
            self._read(path)

    def _read_typed(self) -> None:
        text, board = self.text.toPlainText(), self.board
        if not board.is_named:
            self._read(text, keep_text=True)
            return

        def work(progress: Progress) -> _Made:
            """Only as sand on this graph: half a line must not turn it into a grid."""
            source = TextSource(text, report=progress)
            return _Made(read_sand(source, PileOptions(board=board)), source.notes.notices)

        self._work_out(work, None, keep_text=True)

    def _read(self, source: Path | str, keep_text: bool = False, format: str | None = None) -> None:
        boards = dict(self._boards)
        graph = next((b for b in (self.board, self.partner.board) if b.is_named), None)

        def work(progress: Progress) -> _Made:
            if isinstance(source, str) and not source.strip():
                raise SandsawError("There are no rows yet. Type digits, one row to a line.")
            data = read_file(source) if isinstance(source, Path) else source
            parse = partial(parse_pile, data, format=format, board=graph, progress=progress)
            reading = parse()
            like = boards.get(reading.sand.raw_heights.shape)
            if like is not None and not reading.gives_board:
                reading = parse(neighbours=like.neighbours, wrap=like.wrap)
            lay_out(checked_board(reading.sand.board))  # which refuses an unfinished drawing
            again = partial(self._read, source, keep_text)
            names = (str(way.value) for way in reading.alternatives if way.option == "format")
            others = ((PILE_FORMATS[name], partial(again, name)) for name in names)
            return _Made(reading.sand, reading.notices, tuple(others))

        self._work_out(work, None, keep_text)

    def _work_out(
        self, work: Callable[[Progress], _Made], preset: str | None, keep_text: bool = False
    ) -> None:
        self.wait_for(preset)
        self.job.start(work, partial(self._take, keep_text=keep_text))

    def _take(self, made: _Made, keep_text: bool = False) -> None:
        sand, notices, others = made
        self.readings.clear()
        self.readings.addActions([make_action(self.readings, *other) for other in others])
        self._read_as.setVisible(bool(others))
        self.sand, self.is_coming = sand, False
        self._note_board(sand)
        self.display(sand, notices, keep_text=keep_text)
        self.changed.emit()

    def _note_board(self, sand: Sand) -> None:
        self.board: AnyBoard = sand.board  # it outlasts an unreadable edit
        if sand.board.is_named or sand.board.is_plain:
            self._boards.pop(sand.board.shape, None)
        else:
            self._boards[sand.board.shape] = grid_of(sand.board)

    def _fail(self, error: SandsawError) -> None:
        self.is_coming = False
        self.remark.complain(str(error))
        self.grid.setEnabled(False)
        self._read_as.hide()
        self.changed.emit()
