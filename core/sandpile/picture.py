# FORWARD core.sandpile.picture=core.sandpile.pictures.pixels
from core.sandpile.pictures.pixels import *  # noqa: F403
