"""The small picture of a puzzle or a game, for the list of recent work. Safe on any thread."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from core.drawing import Group, Path, Sheet, Style, polygon
from core.puzzle.cards import CardLayout, bounds
from core.puzzle.formats import Document
from core.puzzle.model import Solution
from core.puzzle.play import Game
from core.session.keeping import THUMBNAIL_SIDE
from gui.puzzle.painting.picture import scene_picture
from gui.puzzle.scenes import (
    PictureLook,
    SceneCache,
    fitted_size,
    resized,
    shuffled_scene,
    table_scene,
)
from gui.widgets.images import png_bytes
from gui.widgets.sheets import sheet_picture

_MOST_OUTLINED = 100  # a thumbnail follows every move, and outlining more would slow the game
_CARD = Style("card", "#f5cd5b", "#1e2126", 0.03, 0.2)


def thumbnail(
    scenes: SceneCache, document: Document, solution: Solution | None, game: Game | None
) -> bytes:
    if not document.pieces and (sheet := document.worksheet):
        return png_bytes(tiling_picture(sheet.layout, len(sheet.pairs), THUMBNAIL_SIDE))
    look = scenes.look(document, solution)
    if game is None:
        scene = scenes.assembled(document, solution) if solution else shuffled_scene(look, None)
    elif isinstance(look, PictureLook):
        image = look.image(THUMBNAIL_SIDE)
        return png_bytes(resized(image, fitted_size(image.size(), THUMBNAIL_SIDE)))
    else:
        scene = table_scene(look, game)
    scale = THUMBNAIL_SIDE / max(scene.world.width(), scene.world.height())
    dots = len(document.pieces) > _MOST_OUTLINED
    labels = bool(document.pieces.pairs)  # without its words, a worksheet is blank
    return png_bytes(scene_picture(scene, scale, labels=labels, dots=dots))


def tiling_picture(layout: CardLayout, pairs: int, side: int) -> QImage:
    """The blank cards that so many pairs take, in a square of `side` pixels."""
    polygons = [layout.polygon(pose) for pose in layout.tiling(pairs).poses]
    corner, size = bounds([corner for each in polygons for corner in each])
    square = 1.15 * max(size.real, size.imag) * (1 + 1j)
    cards = Group([Path([*map(polygon, polygons)], _CARD)], origin=(square - size) / 2 - corner)
    return sheet_picture(Sheet(square, [cards]), QSize(side, side))
