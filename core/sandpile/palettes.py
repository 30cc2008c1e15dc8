# FORWARD core.sandpile.palettes=core.sandpile.pictures.palettes
from core.sandpile.pictures.palettes import *  # noqa: F403
