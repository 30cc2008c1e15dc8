"""The puzzle as work: what is saved and kept of it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from core.base.files import read_file
from core.base.progress import Progress
from core.documents.subject import Snapshot, Subject
from core.puzzle.formats.document import Document, parse_document
from core.puzzle.formats.saving import DOCUMENT_SUFFIX, beyond_pieces, holds_all, write_work
from core.puzzle.play.game import Game
from gui.puzzle.control.loading import Loader, work_of
from gui.puzzle.control.session import Assembly, Puzzle, Session
from gui.puzzle.view.arranging import game_scene, shuffled_scene
from gui.puzzle.view.picture import scene_picture
from gui.shell.work import THUMBNAIL_SIDE, WorkFiles
from gui.widgets.images import png_bytes

PLAIN_FILTERS = ("JSON (*.json)", "JSON Lines (*.jsonl)", "CSV table (*.csv)", "TSV table (*.tsv)")
_DOCUMENT = "Sandsaw puzzle, with its picture and game (*.jigsaw)"


class PuzzleFiles(WorkFiles):
    half, suffix, magic, single_slot = "puzzle", DOCUMENT_SUFFIX, b"PK", "puzzle.jigsaw"
    open_filters = (
        "Pieces, puzzles and photos (*.jigsaw *.json *.jsonl *.js *.csv *.tsv *.txt "
        "*.jpg *.jpeg *.JPG *.png *.webp)",
    )

    def __init__(self, session: Session, loader: Loader) -> None:
        self._session, self._loader = session, loader

    def snapshot(self) -> Snapshot | None:
        puzzle, document = self._session.puzzle, self._session.document
        if puzzle is None or document is None:
            return None
        game = document.game
        moves = game if game is not None and game.has_begun else None
        mark = (document.pieces, document.rotate, document.size, document.time_limit, moves)

        def thumbnail() -> bytes:
            return _thumbnail(puzzle, self._session.assembly_of(puzzle), game)

        return Snapshot(puzzle.origin.subject, mark, lambda: document, thumbnail)

    @property
    def is_changing(self) -> bool:
        return self._loader.is_busy

    def open_file(self, path: Path, subject: Subject, *, reloading: bool) -> None:
        self._loader.open_file(path, subject, keep_options=reloading)

    def open_text(self, text: str) -> None:
        self._loader.open_text(text)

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


def _thumbnail(puzzle: Puzzle, assembly: Assembly, game: Game | None) -> bytes:
    if game is not None:
        scene = game_scene(assembly.look_of(puzzle), game, border_only=False)
    else:
        scene = assembly.scene or shuffled_scene(puzzle.look, None)
    scale = THUMBNAIL_SIDE / max(scene.world.width(), scene.world.height())
    return png_bytes(scene_picture(scene, scale, labels=False))
