"""Takes the work out: the clipboard, exports and printing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.progress import Progress, part_of
from core.puzzle.formats import rows_text, write_pieces, write_rows
from core.puzzle.model import solved_rows
from core.puzzle.workspace import PLAIN_FORMATS, PuzzleSession
from core.session.keeping import Notice, Saver
from core.text import Notes
from gui.puzzle import dialogs
from gui.puzzle.painting import scene_picture
from gui.puzzle.scenes import PuzzleScene
from gui.puzzle.view import PuzzleBoard
from gui.shell import dialogs as shell
from gui.widgets.images import fitted, png_bytes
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
        self.rows = act("Save &Rows…", partial(self.export, "rows"))
        self.print = act("&Print…", self.export, "Ctrl+P", icon="print")
        self.copy_diagnosis = act("Copy the &Diagnosis", self._copy_diagnosis)
        session.changed.connect(self._enable)
        self._enable()

    def export(self, first: Literal["cut lines", "rows"] | None = None) -> None:
        if (puzzle := self._session.work) is None:
            return
        jobs = self._session.runner
        solution = self._session.assembly.solution
        pieces = puzzle.document.pieces
        dialog = dialogs.PuzzleExportDialog(
            self._parent, jobs, self._saver, self._notice, puzzle.document, solution
        )
        subjects = {"sheets": dialog.sheets, "cut lines": dialog.cut_lines, "board": dialog.board}
        if scene := self._board.scene:
            labels = self._board.labels
            view = shell.Output(
                partial(_write_png, scene, labels),
                partial(_view, scene, labels),
                "On a clear ground.",
            )
            subjects["view"] = shell.Exportable(
                "The table as it is shown", {".png": "PNG picture"}, lambda _: view
            )

        def data(title: str, write: "shell.Write", ending: str) -> "shell.Exportable":
            output = shell.Output(write, values=20 * len(pieces))
            return shell.Exportable(title, PLAIN_FORMATS, lambda _: output, ending=ending)

        if self.rows.isEnabled() and (rows := self._row_maker()):
            subjects["rows"] = data("The assembled rows", partial(_write_rows, rows), "-rows")
        if pieces:
            subjects["pieces"] = data(
                "The shuffled pieces",
                lambda path, tell: write_pieces(pieces.pieces, path, progress=tell),
                "-pieces",
            )
        dialog.offer([*subjects.values()], subjects.get(first or "sheets"))

    def copy_rows(self) -> None:
        if rows := self._row_maker():
            notes = Notes()
            done = partial(self._copy, "Copied the rows as JSON.", notes=notes)
            self._session.runner.start("Copying", lambda _: rows_text(rows(notes), notes), done)

    def _enable(self) -> None:
        solution = self._session.assembly.solution
        self.print.setEnabled(self._session.work is not None)
        puzzle = self._session.puzzle
        self.rows.setEnabled(
            self._session.answer is not None and not (puzzle and puzzle.is_worksheet)
        )
        self.copy_diagnosis.setEnabled(solution is not None and solution.diagnosis.total > 0)

    def _copy_diagnosis(self) -> None:
        if solution := self._session.assembly.solution:
            self._copy("Copied the diagnosis.", str(solution.diagnosis))

    def _copy(self, notice: str, text: str, notes: Notes | None = None) -> None:
        QGuiApplication.clipboard().setText(text)
        self._notice.inform(" ".join([notice, *(notes.notices if notes else ())]))

    def _row_maker(self) -> _RowMaker | None:
        puzzle, answer = self._session.puzzle, self._session.answer
        if puzzle is not None and answer is not None:
            return partial(solved_rows, puzzle.document.pieces, answer)
        self._notice.complain("The puzzle is not assembled, so it has no rows to give.")
        return None


def _write_rows(rows: _RowMaker, path: Path, progress: Progress) -> tuple[str, ...]:
    notices = write_rows(rows(notes := Notes()), path, progress=progress)
    return notes.notices + notices


def _view(scene: PuzzleScene, labels: bool, room: QSize, progress: Progress) -> QImage:
    return fitted(_picture(scene, labels, progress), room)


def _picture(scene: PuzzleScene, labels: bool, progress: Progress) -> QImage:
    longest = max(scene.world.width(), scene.world.height())
    scale = min(max(_PNG_SCALE * longest, _PNG_SIDES[0]), _PNG_SIDES[1]) / longest
    return scene_picture(scene, scale, labels=labels, margin=24, progress=progress)


def _write_png(scene: PuzzleScene, labels: bool, path: Path, progress: Progress) -> None:
    if path.suffix.lower() != ".png":
        raise SandsawError(f"The board is written as PNG, so {path.name} must end in .png.")
    data = png_bytes(_picture(scene, labels, part_of(progress, 0, 0.8)))
    progress(1)
    with atomic_write(path) as stream:
        stream.write(data)
