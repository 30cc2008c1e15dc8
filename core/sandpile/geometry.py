# FORWARD core.sandpile.geometry=core.sandpile.board
from core.sandpile.board import *  # noqa: F403
