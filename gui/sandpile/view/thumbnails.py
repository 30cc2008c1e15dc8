"""Small pictures of the tab's work."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from core.sandpile import pictures
from core.sandpile.piles import Sand
from core.sandpile.workspace import Work
from gui.widgets.images import fitted, to_image


def work_picture(work: Work, palette: str, side: int) -> QImage:
    """About `side` pixels across. Safe on any thread."""
    if not isinstance(work, Sand):
        from gui.sandpile.view.result_picture import result_picture

        return result_picture(work, side)
    whole = pictures.picture_of(work.board, work.rule, palette)
    image = to_image(np.asarray(pictures.on_white(whole.small_image(work.raw_heights, side))))
    return image if whole.is_flat else fitted(image, QSize(side, side))
