"""An order for a new puzzle, and the two things made from it: a preview and the document."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from core.base.progress import Progress
from core.puzzle.formats import Document
from core.puzzle.making import cut, new_document
from core.puzzle.model import Cell, Picture, cell_for, gather
from core.puzzle.printing import MOST_PREVIEWED_PIECES, Cutout, SolvedSet, plain_grid
from gui.puzzle.scenes import Photo, encoded, used_part
from gui.widgets.images import fitted
from gui.widgets.sheets import sheet_picture

_SMALLEST_WITH_IDS = 70  # pixels
_PREVIEW_MM = 700
_CARDBOARD = "#f3e9d2"


@dataclass(frozen=True)
class PuzzleOrder:
    """Its methods are safe on any thread."""

    width: int
    height: int
    seed: int
    labels: int | None
    rotate: bool
    photo: Photo | None
    border: bool = True

    @property
    def cell(self) -> Cell:
        pixels = (self.photo.image.width(), self.photo.image.height()) if self.photo else None
        return cell_for(pixels, (self.width, self.height), rotate=self.rotate)

    def document(self, progress: Progress) -> Document:
        return new_document(
            (self.width, self.height),
            seed=self.seed,
            labels=self.labels,
            rotate=self.rotate,
            border=self.border,
            title=self.photo.name if self.photo else "Puzzle",
            image=encoded(self._picture(), sharp=self.photo.sharp) if self.photo else None,
            progress=progress,
        )

    def preview(self, room: QSize, progress: Progress) -> QImage:
        board = self.cell.span(self.width, self.height)
        cell = self.cell.scaled(_PREVIEW_MM / max(board.real, board.imag))
        image = None
        if self.photo:
            small = fitted(self._picture(), room)
            image = encoded(small, sharp=self.photo.sharp)
        if self.width * self.height > MOST_PREVIEWED_PIECES:
            sheet = plain_grid(self.width, self.height, cell, image[0] if image else None)
        else:
            sheet = self._board(cell, room, image).page(0, progress)
        return sheet_picture(sheet._replace(background=_CARDBOARD), room)

    def _board(
        self, cell: Cell, room: QSize, image: tuple[bytes, tuple[int, int]] | None
    ) -> Cutout:
        size = self.width, self.height
        made = cut(
            *size, seed=self.seed, labels=self.labels, rotate=self.rotate, border=self.border
        )
        picture = Picture(*image, made.layout) if image else None
        document = Document(gather(made.pieces), rotate=self.rotate, picture=picture)
        pixels = min(room.width() / self.width, room.height() / self.height)
        ids = not self.photo and pixels >= _SMALLEST_WITH_IDS
        answer = SolvedSet(document.pieces.sides, made.layout)
        cell = replace(cell, tabs=document.cell.tabs)
        return Cutout(document, answer, cell, bool(self.photo), ids, for_laser=False)

    def _picture(self) -> QImage:
        if self.photo is None:
            return QImage()
        return used_part(self.photo.image, self.width, self.height, rotate=self.rotate)
