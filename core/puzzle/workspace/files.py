"""The puzzle as work: how it is opened, and what is saved and kept of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.base.words import counted
from core.puzzle.formats.document import Document, is_jigsaw_file, parse_document, read_standing
from core.puzzle.formats.pairs import PairList, looks_like_pairs, parse_pairs
from core.puzzle.formats.saving import DOCUMENT_SUFFIX, beyond_pieces, holds_all, write_work
from core.puzzle.model import Solution
from core.puzzle.play import Game
from core.puzzle.workspace.session import PuzzleSession
from core.puzzle.workspace.state import Origin, PuzzleState
from core.session import Event
from core.session.keeping import Snapshot, WorkFiles, WorkInfo, WorkLine

PLAIN_FORMATS = {".json": "JSON", ".jsonl": "JSON Lines", ".csv": "CSV table", ".tsv": "TSV table"}
_PLAIN = [f"{label} (*{suffix})" for suffix, label in PLAIN_FORMATS.items()]
_DOCUMENT = "Sandsaw puzzle, with its picture and game (*.jigsaw)"


def standing_text(document: Path) -> str:
    """How far its game has come, if one is under way."""
    game = read_standing(document)
    return f"{counted(game.pieces, 'piece')} · {math.floor(100 * game.done)}%" if game else ""


class PuzzleFiles(WorkFiles):
    """`thumbnail` paints a PNG, and `is_photo` knows the kinds of picture that can be cut."""

    session: PuzzleSession
    half, suffix = "puzzle", DOCUMENT_SUFFIX
    open_filters = (
        "Pieces, pairs, puzzles and photos (*.jigsaw *.json *.jsonl *.js *.csv *.tsv *.txt "
        "*.xlsx *.ods *.jpg *.jpeg *.JPG *.png *.webp)",
    )

    def __init__(
        self,
        session: PuzzleSession,
        thumbnail: Callable[[Document, Solution | None, Game | None], bytes],
        is_photo: Callable[[Path], bool],
    ) -> None:
        self.session, self._thumbnail, self._is_photo = session, thumbnail, is_photo
        # Neither is a puzzle yet: the user is asked how to make one of it.
        self.photo_opened: Event[[Path]] = Event()
        self.pairs_opened: Event[[PairList]] = Event()

    def snapshot(self) -> Snapshot | None:
        puzzle, document = self.session.work, self.session.document
        if puzzle is None or document is None:
            return None
        game = document.game
        moves = (game, game.seconds) if game is not None and game.has_begun else None
        mark = (
            document.pieces,
            document.rotate,
            document.size,
            document.time_limit,
            moves,
            document.title,
        )

        def thumbnail() -> bytes:
            solution = self.session.assembly_of(puzzle).solution
            return self._thumbnail(puzzle.document, solution, game)

        return Snapshot(puzzle.origin.work_line, mark, lambda: document, thumbnail)

    def is_document(self, start: bytes) -> bool:
        return is_jigsaw_file(start)

    def open_file(self, path: Path, work_line: WorkLine, *, reloading: bool) -> None:
        # A plain set has no options of its own, so a new version of it keeps the old ones.
        options = self.session.document if reloading else None

        def read(progress: Progress) -> PuzzleState | PairList:
            data = read_file(path)
            if not is_jigsaw_file(data[:64]):
                return self._pieces_or_pairs(data, work_line, options, progress)
            document = parse_document(data, progress=progress)
            return self.session.state_of(replace(document, name=path.name), Origin(work_line))

        def refuse(error: SandsawError) -> None:
            if path.is_file() and self._is_photo(path):
                self.photo_opened.emit(path)
            else:
                name = "" if str(path) in str(error) else f"{path.name}: "
                self.session.failed.emit(SandsawError(f"{name}{error}", *error.alternatives))

        self.session.load("Reading", read, partial(self._show, path.stem), refuse)

    def open_text(self, text: str) -> None:
        read = partial(self._pieces_or_pairs, text, WorkLine(WorkInfo("Pasted pieces")), None)
        self.session.load("Reading", read, partial(self._show, ""))

    def resume(self, work_line: WorkLine, load: Callable[[Progress], Document]) -> None:
        def read(progress: Progress) -> PuzzleState:
            return self.session.state_of(load(progress), Origin(work_line))

        self.session.load("Reading", read, self.session.show)

    def begin_with(self, work_line: WorkLine, work: Document) -> None:
        self.session.begin_with(self.session.state_of(work, Origin(work_line)))

    def read(self, path: Path, progress: Progress) -> Document:
        return parse_document(read_file(path), progress=progress)

    def write(self, work: Document, path: Path, progress: Progress) -> Sequence[str]:
        return write_work(work, path, progress=progress)

    def holds(self, work: Document, path: Path) -> bool:
        return holds_all(work, path)

    def save_filters(self, work: Document) -> Sequence[str]:
        if not work.pieces:
            return [_DOCUMENT]
        return [_DOCUMENT, *_PLAIN] if beyond_pieces(work) else [*_PLAIN, _DOCUMENT]

    def title_of(self, work: Document) -> str:
        return work.name

    def _pieces_or_pairs(
        self, text: bytes | str, work_line: WorkLine, options: Document | None, progress: Progress
    ) -> PuzzleState | PairList:
        """What is no set of pieces may be a teacher's list."""
        try:
            return self.session.state_of_text(text, work_line, work_line.reading, options, progress)
        except SandsawError:
            encoding = work_line.reading.get("encoding")
            if options is not None or not looks_like_pairs(text, encoding):
                raise
        return parse_pairs(text, encoding=encoding, progress=progress)

    def _show(self, name: str, read: PuzzleState | PairList) -> None:
        if isinstance(read, PairList):
            self.pairs_opened.emit(read._replace(title=read.title or name))
        else:
            self.session.show(read)
