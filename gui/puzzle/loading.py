"""Brings puzzles in: from files, text, examples and New Puzzle, or as a change to the last one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage, QImageReader

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.puzzle.diagnosis.findings import Fix
from core.puzzle.diagnosis.fixing import apply_fix
from core.puzzle.formats.document import Document, is_jigsaw_file, parse_document
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.formats.result import Alternative
from gui.jobs import Job
from gui.puzzle.examples import Example
from gui.puzzle.saving import names_document
from gui.puzzle.session import Origin, Puzzle, Session, Work
from gui.shell.tab import Tab


class Loader:
    """Each change is checked whole in the background, and only then replaces what is shown."""

    def __init__(self, tab: Tab, session: Session, sandpile_picture: Callable[[], QImage]) -> None:
        self._tab, self._session, self._sandpile_picture = tab, session, sandpile_picture
        self._job: Job | None = None
        session.replaced.connect(self._abandon)

    def open_path(self, path: Path) -> None:
        def arrive(work: Work) -> None:
            self._session.push(work)
            self._tab.file_used.emit(path)

        def refuse(error: SandsawError) -> None:
            if path.is_file() and not QImageReader.imageFormat(str(path)).isEmpty():
                self.make_new(path)
            else:
                named = str(path) in str(error)
                self._tab.notice.complain(str(error) if named else f"{path.name}: {error}")

        self._start("Reading", partial(_read_work, path), arrive, refuse)

    def open_text(self, text: str) -> None:
        self._start("Reading", partial(_parsed, text, "Pasted pieces", None))

    def open_example(self, example: Example) -> None:
        def read(progress: Progress) -> Work:
            pieces = parse_pieces(example.read(), progress=progress).pieces
            return Work(Puzzle(Document(pieces, example.title, example.rotate, example.size)))

        self._start("Reading", read)

    def make_new(self, photo: Path | None = None) -> None:
        from gui.puzzle.new_dialog import NewPuzzleDialog

        dialog = NewPuzzleDialog(self._tab, self._sandpile_picture)
        dialog.ordered.connect(
            lambda cut: self._start("Cutting", lambda progress: Work(Puzzle(cut(progress))))
        )
        dialog.open()
        if photo is not None:
            dialog.use_picture(photo)

    def read_as(self, reading: Alternative, options: Document) -> None:
        """Take the other reading of the same text, and solve it with the options of `options`."""
        if (puzzle := self._session.puzzle) is None:
            return

        def read(progress: Progress) -> Work:
            new = _parsed(puzzle.origin.text, options.name, reading, progress).puzzle
            assert new is not None
            return Work(Puzzle(replace(options, pieces=new.document.pieces), new.origin))

        self._start("Reading", read)

    def solve_with(self, options: Document, *, as_laid: bool = False) -> None:
        """Solve the same pieces again. A game is kept unless its board has changed."""
        if (puzzle := self._session.puzzle) is not None:
            old = puzzle.document
            same_board = (old.rotate, old.size) == (options.rotate, options.size)
            game = self._session.game if same_board else None
            arrive = partial(self._session.push, resume_game=False)
            self._start("", lambda _: Work(Puzzle(options, puzzle.origin, as_laid), game), arrive)

    def mend(self, fix: Fix) -> None:
        if (puzzle := self._session.puzzle) is None:
            return

        def mended(_: Progress) -> Work:
            pieces = apply_fix(puzzle.document.pieces, fix)
            document = replace(puzzle.document, pieces=pieces, cut_from=None)
            return Work(Puzzle(document, puzzle.origin, puzzle.as_laid, fix.label))

        self._start("Fixing", mended)

    def _start(
        self,
        label: str,
        work: Callable[[Progress], Work],
        arrive: Callable[[Work], object] | None = None,
        refuse: Callable[[SandsawError], object] | None = None,
    ) -> None:
        self._abandon()
        self._job = self._tab.jobs.start(label, work, arrive or self._session.push, on_error=refuse)

    def _abandon(self) -> None:
        self._tab.jobs.cancel(self._job)


def _read_work(path: Path, progress: Progress) -> Work:
    data = read_file(path)
    if not is_jigsaw_file(data[:64]):
        return _parsed(data, path.name, None, progress)
    document = parse_document(data, progress=progress)
    origin = Origin(save_path=path if names_document(path) else None)
    return Work(Puzzle(replace(document, name=path.name), origin), document.game)


def _parsed(text: bytes | str, name: str, way: Alternative | None, progress: Progress) -> Work:
    format, side_order = (way.format, way.side_order) if way else (None, None)
    reading = parse_pieces(text, format=format, side_order=side_order, progress=progress)
    origin = Origin(text if reading.alternatives else b"", reading.alternatives, reading.notices)
    return Work(Puzzle(Document(reading.pieces, name, size=reading.size), origin))
