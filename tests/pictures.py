import numpy as np

from core.base.progress import no_progress
from core.sandpile.films.film import Film, cascade_film
from core.sandpile.films.writing import Shooting, write_film
from core.sandpile.pictures import on_white


def pile_picture(heights, board, *, scale, palette):
    """As an array [y, x, RGB], on white."""
    camera = Shooting(scale=scale, palette=palette).camera(Film(board, None), "a.gif", no_progress)
    return np.asarray(on_white(camera.smooth(heights)))


def write_cascade(cascade, path, shooting):
    return write_film(cascade_film(cascade, no_progress), path, shooting)
