"""The puzzle as work: how it is opened, and what is saved and kept of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImageReader

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress
from core.documents.about import About
from core.documents.subject import Snapshot, Subject
from core.puzzle.formats.document import Document, is_jigsaw_file, parse_document
from core.puzzle.formats.pairs import PairList, looks_like_pairs, parse_pairs
from core.puzzle.formats.saving import DOCUMENT_SUFFIX, beyond_pieces, holds_all, write_work
from gui.puzzle.control.loading import Loader, parsed_work, work_of
from gui.puzzle.control.session import Session, Work
from gui.puzzle.view.arranging import shuffled_scene
from gui.puzzle.view.look import PictureLook
from gui.puzzle.view.photo import fitted_size, resized
from gui.puzzle.view.picture import scene_picture
from gui.puzzle.view.table import table_scene
from gui.shell.work import THUMBNAIL_SIDE, WorkFiles
from gui.widgets.images import png_bytes
from gui.widgets.notice import NoticeBar

PLAIN_FILTERS = ("JSON (*.json)", "JSON Lines (*.jsonl)", "CSV table (*.csv)", "TSV table (*.tsv)")
_MOST_OUTLINED = 100  # a thumbnail follows every move, and outlining more would slow the game
_DOCUMENT = "Sandsaw puzzle, with its picture and game (*.jigsaw)"


class PuzzleFiles(WorkFiles):
    half, suffix, single_slot = "puzzle", DOCUMENT_SUFFIX, "puzzle.jigsaw"
    open_filters = (
        "Pieces, pairs, puzzles and photos (*.jigsaw *.json *.jsonl *.js *.csv *.tsv *.txt "
        "*.xlsx *.ods *.jpg *.jpeg *.JPG *.png *.webp)",
    )

    def __init__(self, session: Session, loader: Loader, notice: NoticeBar) -> None:
        self._session, self._loader, self._notice = session, loader, notice

    def snapshot(self) -> Snapshot | None:
        puzzle, document = self._session.puzzle, self._session.document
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
            assembly = self._session.assembly_of(puzzle)
            if game is None:
                scene = assembly.scene or shuffled_scene(puzzle.look, None)
            elif isinstance(puzzle.look, PictureLook):
                image = puzzle.look.image(THUMBNAIL_SIDE)
                return png_bytes(resized(image, fitted_size(image.size(), THUMBNAIL_SIDE)))
            else:
                scene = table_scene(assembly.look_of(puzzle), game)
            scale = THUMBNAIL_SIDE / max(scene.world.width(), scene.world.height())
            dots = len(document.pieces) > _MOST_OUTLINED
            return png_bytes(scene_picture(scene, scale, labels=False, dots=dots))

        return Snapshot(puzzle.origin.subject, mark, lambda: document, thumbnail)

    @property
    def is_changing(self) -> bool:
        return self._loader.is_busy

    def is_document(self, start: bytes) -> bool:
        return is_jigsaw_file(start)

    def open_file(self, path: Path, subject: Subject, *, reloading: bool) -> None:
        # A plain set has no options of its own, so a new version of it keeps the old ones.
        options = self._session.document if reloading else None

        def read(progress: Progress) -> Work | PairList:
            data = read_file(path)
            if not is_jigsaw_file(data[:64]):
                return _pieces_or_pairs(data, subject, options, progress)
            document = parse_document(data, progress=progress)
            return work_of(replace(document, name=path.name), subject)

        def refuse(error: SandsawError) -> None:
            if path.is_file() and not QImageReader.imageFormat(str(path)).isEmpty():
                self._loader.make_new(path)
            else:
                named = str(path) in str(error)
                self._notice.complain(str(error) if named else f"{path.name}: {error}")

        self._loader.start("Reading", read, partial(self._show, path.stem), refuse)

    def open_text(self, text: str) -> None:
        subject = Subject(About("Pasted pieces"))
        self._loader.start(
            "Reading", partial(_pieces_or_pairs, text, subject, None), partial(self._show, "")
        )

    def _show(self, name: str, read: Work | PairList) -> None:
        if isinstance(read, PairList):
            self._loader.make_worksheet(read._replace(title=read.title or name))
        else:
            self._session.push(read)

    def resume(self, subject: Subject, load: Callable[[Progress], Document]) -> None:
        self._loader.start("Reading", lambda progress: work_of(load(progress), subject))

    def begin_with(self, subject: Subject, work: Document) -> None:
        self._session.begin_with(work_of(work, subject))

    def read(self, path: Path, progress: Progress) -> Document:
        return parse_document(read_file(path), progress=progress)

    def write(self, work: Document, path: Path, progress: Progress) -> Sequence[str]:
        return write_work(work, path, progress=progress)

    def holds(self, work: Document, path: Path) -> bool:
        return holds_all(work, path)

    def save_filters(self, work: Document) -> Sequence[str]:
        return [_DOCUMENT, *PLAIN_FILTERS] if beyond_pieces(work) else [*PLAIN_FILTERS, _DOCUMENT]

    def title_of(self, work: Document) -> str:
        return work.name


def _pieces_or_pairs(
    text: bytes | str, subject: Subject, options: Document | None, progress: Progress
) -> Work | PairList:
    """What is no set of pieces may be a teacher's list."""
    try:
        return parsed_work(text, subject, subject.reading, options, progress)
    except SandsawError:
        encoding = subject.reading.get("encoding")
        if options is not None or not looks_like_pairs(text, encoding):
            raise
    return parse_pairs(text, encoding=encoding, progress=progress)
