"""Takes the work out: saving, the clipboard, and exports."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication, QImageWriter

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.progress import Progress, part_of
from core.base.words import listed
from core.puzzle.formats.document import Document, write_document
from core.puzzle.formats.writing import rows_text, write_pieces, write_rows
from core.puzzle.search.results import HOLE
from core.puzzle.solution import solved_rows
from gui.platform.file_dialogs import ask_save_path
from gui.puzzle.session import Session
from gui.puzzle.view.board import PuzzleBoard
from gui.puzzle.view.picture import scene_picture
from gui.puzzle.view.scene import Scene
from gui.shell.tab import Tab

_DOCUMENT = "Sandsaw puzzle, with its picture and game (*.jigsaw)"
_PLAIN = ("JSON (*.json)", "JSON Lines (*.jsonl)", "CSV table (*.csv)", "TSV table (*.tsv)")
_PNG_SIDES = (1600, 4000)  # the least and the most, in pixels
_PNG_SCALE = 120


class Saver:
    def __init__(self, tab: Tab, session: Session, board: PuzzleBoard) -> None:
        self._tab, self._session, self._board = tab, session, board

    def save(self) -> None:
        """Write again only a file that Sandsaw wrote, and only if it can hold the work."""
        puzzle, document = self._session.puzzle, self._session.document
        path = puzzle and puzzle.origin.save_path
        if document and path and (names_document(path) or not (document.picture or document.game)):
            self._save_to(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        if (document := self._session.document) is not None:
            filters = [_DOCUMENT, *_PLAIN] if _beyond_pieces(document) else [*_PLAIN, _DOCUMENT]
            if path := self._ask("Save Puzzle", "", filters):
                self._save_to(path)

    def export_pieces(self) -> None:
        if (puzzle := self._session.puzzle) and (path := self._ask("Export Pieces", "-pieces")):
            pieces = puzzle.document.pieces.pieces
            self._write(path, lambda progress: write_pieces(pieces, path, progress=progress))

    def export_rows(self) -> None:
        if (rows := self._row_maker()) and (path := self._ask("Export Rows", "-rows")):
            self._write(path, lambda progress: write_rows(rows(), path, progress=progress))

    def export_picture(self) -> None:
        scene, labels = self._board.scene, self._board.labels
        if scene and (path := self._ask("Export Board", "", ["PNG picture (*.png)"])):
            self._write(path, partial(_write_png, scene, labels, path))

    def copy_rows(self) -> None:
        if rows := self._row_maker():
            done = partial(self._copy, "Copied the rows as JSON.")
            self._tab.jobs.start("Copying", lambda _: rows_text(rows()), done)

    def copy_diagnosis(self) -> None:
        if (puzzle := self._session.puzzle) and puzzle.solution:
            self._copy("Copied the diagnosis.", str(puzzle.solution.diagnosis))

    def print_out(self) -> None:
        from gui.puzzle.print_dialog import PrintDialog

        if (puzzle := self._session.puzzle) is not None:
            PrintDialog(self._tab, puzzle.document, puzzle.solution).open()

    def _copy(self, notice: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._tab.notice.inform(notice)

    def _row_maker(self) -> Callable[[], list[list[Any]]] | None:
        puzzle, answer = self._session.puzzle, self._session.answer
        if puzzle is not None and answer is not None:
            return partial(solved_rows, puzzle.document.pieces, answer)
        self._tab.notice.complain("The puzzle is not assembled, so it has no rows to give.")
        return None

    def _ask(self, title: str, ending: str, filters: Sequence[str] = _PLAIN) -> Path | None:
        document = self._session.document
        stem = Path(document.name if document else "").stem.replace(".", "-") or "puzzle"
        return ask_save_path(self._tab, title, stem + ending, filters)

    def _save_to(self, path: Path) -> None:
        puzzle, document = self._session.puzzle, self._session.document
        if puzzle is None or document is None:
            return

        def adopt() -> None:
            puzzle.origin.save_path = path
            self._tab.file_used.emit(path)
            self._session.changed.emit()

        self._write(path, partial(_write_work, document, path), adopt)

    def _write(
        self,
        path: Path,
        write: Callable[[Progress], Sequence[str]],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def done(notices: Sequence[str]) -> None:
            then()
            self._tab.notice.inform(" ".join([f"Saved {path.name}.", *notices]))

        self._tab.jobs.start("Saving", write, done, must_finish=True)


def names_document(path: Path) -> bool:
    return path.suffix.lower() == ".jigsaw"


def _beyond_pieces(document: Document) -> list[str]:
    """What a plain list of pieces would leave out."""
    parts = {
        "the picture": document.picture,
        "the game": document.game,
        "the answer": document.cut_from,
        "that pieces may be turned": document.rotate,
        "the size of the board": document.size and None not in document.pieces.columns[0],
    }
    return [name for name, part in parts.items() if part]


def _write_work(document: Document, path: Path, progress: Progress) -> Sequence[str]:
    if names_document(path):
        write_document(document, path, progress=progress)
        return ()
    pieces, rows = document.pieces.pieces, document.pieces.rows
    if rows is None:
        notices = write_pieces(pieces, path, progress=progress)
    else:
        laid = [[None if n == HOLE else pieces[n] for n in row] for row in rows]
        notices = write_rows(laid, path, progress=progress)
    if lost := _beyond_pieces(document):
        notices += (f"It holds the pieces alone; a .jigsaw file also keeps {listed(lost)}.",)
    return notices


def _write_png(scene: Scene, labels: bool, path: Path, progress: Progress) -> Sequence[str]:
    if path.suffix.lower() != ".png":
        raise SandsawError(f"The board is written as PNG, so {path.name} must end in .png.")
    longest = max(scene.world.width(), scene.world.height())
    scale = min(max(_PNG_SCALE * longest, _PNG_SIDES[0]), _PNG_SIDES[1]) / longest
    image = scene_picture(
        scene, scale, labels=labels, margin=24, progress=part_of(progress, 0, 0.8)
    )
    buffer = QBuffer()
    if not (writer := QImageWriter(buffer, b"png")).write(image):
        raise SandsawError(f"The picture cannot be made: {writer.errorString()}.")
    progress(1)
    with atomic_write(path) as stream:
        stream.write(buffer.data().data())
    return ()
