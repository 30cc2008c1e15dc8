import numpy as np

from core.base.progress import no_progress
from core.sandpile.films.camera import Camera, framing
from core.sandpile.pictures.raster import on_white


def pile_picture(heights, board, *, scale, palette):
    """As an array [y, x, RGB], on white."""
    image = Camera(board, framing(board, scale, None), palette, no_progress).smooth(heights)
    return np.asarray(on_white(image))
