"""The small picture of a puzzle or a game, for the list of recent work. Safe on any thread."""

from core.puzzle.formats.document import Document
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

_MOST_OUTLINED = 100  # a thumbnail follows every move, and outlining more would slow the game


def thumbnail(
    scenes: SceneCache, document: Document, solution: Solution | None, game: Game | None
) -> bytes:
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
