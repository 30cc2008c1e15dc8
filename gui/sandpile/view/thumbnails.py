"""Small pictures of the tab's work."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.actions import Work
from gui.widgets.images import to_image

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def work_picture(work: Work, palette: str, side: int) -> QImage:
    """About `side` pixels across. Safe on any thread."""
    from core.sandpile.pictures.pixels import small_picture

    if not isinstance(work, Sand):
        from gui.sandpile.view.result_picture import result_picture

        return result_picture(work, side)
    sand = work.as_picture()
    pixels = small_picture(sand.raw_heights, sand.board, side, palette)
    opacity = pixels[..., 3:].astype(np.uint16)
    picture = to_image(
        (255 - (255 - pixels[..., :3]) * opacity // 255).astype(np.uint8)
    )  # on white
    return (
        picture.scaled(side, side, _KEEP_SHAPE, _SMOOTH)
        if isinstance(sand.board, Graph)
        else picture
    )
