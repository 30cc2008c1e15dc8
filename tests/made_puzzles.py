"""Documents for tests, made without Qt."""

import io

import numpy as np
from PIL import Image

from core.drawing import Text
from core.puzzle.formats.document import Document
from core.puzzle.making.cutting import cut
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import gather
from core.puzzle.printing.board import SolvedSet
from core.puzzle.printing.booklet import Booklet


def png(pixels):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "png")
    return stream.getvalue()


def ramp(width, height):
    """A picture whose red tells how far across a point is, and whose green how far down."""
    down, across = np.mgrid[:height, :width]
    return np.dstack([across * 255 // width, down * 255 // height, 0 * down]).astype(np.uint8)


def booklet_of(document, answer, paper, millimetres, **shown):
    return Booklet(document, answer, paper, document.cell.scaled(millimetres), **shown)


def made(width, height, *, pixels=None, rotate=False, **options):
    """A document and its answer."""
    puzzle = cut(width, height, seed=7, rotate=rotate, **options)
    picture = pixels and Picture(png(ramp(*pixels)), pixels, puzzle.layout)
    pieces = gather(puzzle.pieces)
    answer = SolvedSet(pieces.sides, puzzle.layout)
    return Document(pieces, "Ramp", rotate, (width, height), picture=picture), answer


def _group(sheet, name):
    return next(group.items for group in sheet.items if group.name == name)


def cuts_on(sheet):
    return [path.curves[0] for path in _group(sheet, "cuts") if path.style.name == "cut"]


def texts_on(sheet):
    return [item for item in _group(sheet, "ids") if isinstance(item, Text)]
