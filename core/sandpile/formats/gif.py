# FORWARD core.sandpile.formats.gif=core.sandpile.pictures.gif
from core.sandpile.pictures.gif import *  # noqa: F403
