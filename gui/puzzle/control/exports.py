"""Takes the work out: the clipboard, exports and printing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.progress import Progress, part_of
from core.puzzle.formats.writing import rows_text, write_pieces, write_rows
from core.puzzle.model import solved_rows
from core.puzzle.workspace import PLAIN_FILTERS, PuzzleSession
from core.session.keeping import Notice, Saver
from core.text.notes import Notes
from gui.platform.file_dialogs import ask_save_path
from gui.puzzle import dialogs
from gui.puzzle.painting import scene_picture
from gui.puzzle.scenes import PuzzleScene
from gui.puzzle.view import PuzzleBoard
from gui.widgets.images import png_bytes
from gui.widgets.makers import make_action

_PNG_SIDES = (1600, 4000)  # the least and the most, in pixels
_PNG_SCALE = 120

_RowMaker = Callable[[Notes], list[list[Any]]]


class PuzzleExports:
    def __init__(
        self,
        parent: QWidget,
        session: PuzzleSession,
        board: PuzzleBoard,
        saver: Saver,
        notice: Notice,
    ) -> None:
        self._parent, self._session, self._board = parent, session, board
        self._saver, self._notice = saver, notice
        act = partial(make_action, parent)
        self.rows = act("Assembled &Rows…", self._export_rows)
        self.pieces = act("&Shuffled Pieces…", self._export_pieces)
        self.picture = act("&Board as PNG…", self._export_picture)
        self.print = act("&Print or Export for Cutting…", self._print, "Ctrl+P", icon="print")
        self.copy_diagnosis = act("Copy the &Diagnosis", self._copy_diagnosis)
        session.changed.connect(self._enable)
        self._enable()

    def copy_rows(self) -> None:
        if rows := self._row_maker():
            notes = Notes()
            done = partial(self._copy, "Copied the rows as JSON.", notes=notes)
            self._session.runner.start("Copying", lambda _: rows_text(rows(notes), notes), done)

    def _enable(self) -> None:
        solution = self._session.assembly.solution
        self.print.setEnabled(self._session.puzzle is not None)
        self.rows.setEnabled(self._session.answer is not None)
        self.copy_diagnosis.setEnabled(solution is not None and solution.diagnosis.total > 0)

    def _export_pieces(self) -> None:
        if (puzzle := self._session.puzzle) and (path := self._ask("Export Pieces", "-pieces")):
            pieces = puzzle.document.pieces.pieces
            self._saver.export(path, lambda progress: write_pieces(pieces, path, progress=progress))

    def _export_rows(self) -> None:
        if (rows := self._row_maker()) and (path := self._ask("Export Rows", "-rows")):
            self._saver.export(path, partial(_write_rows, rows, path))

    def _export_picture(self) -> None:
        scene, labels = self._board.scene, self._board.labels
        if scene and (path := self._ask("Export Board", "", ["PNG picture (*.png)"])):
            self._saver.export(path, partial(_write_png, scene, labels, path))

    def _copy_diagnosis(self) -> None:
        if solution := self._session.assembly.solution:
            self._copy("Copied the diagnosis.", str(solution.diagnosis))

    def _print(self) -> None:
        if (puzzle := self._session.puzzle) is not None:
            jobs, solution = self._session.runner, self._session.assembly.solution
            dialogs.PrintDialog(
                self._parent, jobs, self._saver, self._notice, puzzle.document, solution
            ).open()

    def _copy(self, notice: str, text: str, notes: Notes | None = None) -> None:
        QGuiApplication.clipboard().setText(text)
        self._notice.inform(" ".join([notice, *(notes.notices if notes else ())]))

    def _row_maker(self) -> _RowMaker | None:
        puzzle, answer = self._session.puzzle, self._session.answer
        if puzzle is not None and answer is not None:
            return partial(solved_rows, puzzle.document.pieces, answer)
        self._notice.complain("The puzzle is not assembled, so it has no rows to give.")
        return None

    def _ask(self, title: str, ending: str, filters: Sequence[str] = PLAIN_FILTERS) -> Path | None:
        return ask_save_path(self._parent, title, self._saver.suggested_name() + ending, filters)


def _write_rows(rows: _RowMaker, path: Path, progress: Progress) -> tuple[str, ...]:
    notices = write_rows(rows(notes := Notes()), path, progress=progress)
    return notes.notices + notices


def _write_png(scene: PuzzleScene, labels: bool, path: Path, progress: Progress) -> None:
    if path.suffix.lower() != ".png":
        raise SandsawError(f"The board is written as PNG, so {path.name} must end in .png.")
    longest = max(scene.world.width(), scene.world.height())
    scale = min(max(_PNG_SCALE * longest, _PNG_SIDES[0]), _PNG_SIDES[1]) / longest
    image = scene_picture(
        scene, scale, labels=labels, margin=24, progress=part_of(progress, 0, 0.8)
    )
    data = png_bytes(image)
    progress(1)
    with atomic_write(path) as stream:
        stream.write(data)
