"""An order for a new puzzle, and the two things made from it: a preview and the document."""

from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from core.base.progress import Progress
from core.puzzle.formats.document import Document
from core.puzzle.making.cutting import cut
from core.puzzle.making.new_puzzle import new_document
from core.puzzle.model.outlines import Cell
from core.puzzle.model.picture import cell_for
from core.puzzle.model.pieces import gather
from core.puzzle.printing.board import MOST_PREVIEWED_PIECES, Answer, board_drawing, plain_grid
from gui.puzzle.dialogs.print_painting import drawing_image
from gui.puzzle.view.photo import Photo, encoded, used_part

_SMALLEST_WITH_IDS = 70  # pixels
_PREVIEW_MM = 400
_CARDBOARD = "#f3e9d2"


@dataclass(frozen=True)
class Order:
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
        if self.width * self.height > MOST_PREVIEWED_PIECES:
            drawing = plain_grid(self.width, self.height, cell, picture=bool(self.photo))
        else:
            pixels = min(room.width() / board.real, room.height() / board.imag)
            ids = not self.photo and pixels >= _SMALLEST_WITH_IDS
            made = cut(
                self.width,
                self.height,
                seed=self.seed,
                labels=self.labels,
                rotate=self.rotate,
                border=self.border,
            )
            answer = Answer(gather(made.pieces).sides, made.layout)
            drawing = board_drawing(
                answer, cell, picture=bool(self.photo), ids=ids, progress=progress
            )
        return drawing_image(drawing, self._picture(), room, QColor(_CARDBOARD))

    def _picture(self) -> QImage:
        if self.photo is None:
            return QImage()
        return used_part(self.photo.image, self.width, self.height, rotate=self.rotate)
