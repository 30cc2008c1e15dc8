"""An order for a new puzzle, and the two things made from it: a preview and the document."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from core.base.progress import Progress, part_of
from core.puzzle.cutting import Cut, cut
from core.puzzle.formats.document import Document
from core.puzzle.outlines import Cell
from core.puzzle.picture import by_place, picture_cell, uncut
from core.puzzle.pieces import gather
from core.puzzle.printing.board import MOST_PREVIEWED_PIECES, Answer, board_drawing, plain_grid
from gui.puzzle.photo import Photo, cut_picture, used_part
from gui.puzzle.print_painting import drawing_image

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

    @property
    def cell(self) -> Cell:
        if self.photo is None:
            return Cell(turnable=self.rotate)
        pixels = (self.photo.image.width(), self.photo.image.height())
        return picture_cell(pixels, self.width, self.height, rotate=self.rotate)

    def document(self, progress: Progress) -> Document:
        made = self._cut(part_of(progress, 0, 0.6))
        pieces = gather(made.pieces, progress=part_of(progress, 0.6, 0.9))
        name = f"{self.photo.name if self.photo else 'Puzzle'} {self.width}×{self.height}"
        document = Document(pieces, name, self.rotate, (self.width, self.height))
        if self.photo is not None:
            return replace(document, picture=cut_picture(self.photo, made, rotate=self.rotate))
        if self.labels is not None:
            board = uncut(made.width, made.height, made.places, made.turns)
            return replace(document, cut_from=board)
        return document

    def preview(self, room: QSize, progress: Progress) -> QImage:
        board = self.cell.span(self.width, self.height)
        cell = self.cell.scaled(_PREVIEW_MM / max(board.real, board.imag))
        picture = QImage()
        if self.photo is not None:
            part = used_part(self.photo.image.size(), self.width, self.height, rotate=self.rotate)
            picture = self.photo.image.copy(part)
        if self.width * self.height > MOST_PREVIEWED_PIECES:
            drawing = plain_grid(self.width, self.height, cell, picture=bool(self.photo))
        else:
            pixels = min(room.width() / board.real, room.height() / board.imag)
            ids = not self.photo and pixels >= _SMALLEST_WITH_IDS
            answer = self._answer(progress)
            drawing = board_drawing(
                answer, cell, picture=bool(self.photo), ids=ids, progress=progress
            )
        return drawing_image(drawing, picture, room, QColor(_CARDBOARD))

    def _cut(self, progress: Progress) -> Cut:
        size = (self.width, self.height)
        return cut(*size, seed=self.seed, labels=self.labels, rotate=self.rotate, progress=progress)

    def _answer(self, progress: Progress) -> Answer:
        made = self._cut(progress)
        layout, turns = by_place(made.places, made.turns)
        return Answer(gather(made.pieces).sides, self.width, self.height, layout, turns)
