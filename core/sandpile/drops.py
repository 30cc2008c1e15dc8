# FORWARD core.sandpile.drops=core.sandpile.rain.drops
from core.sandpile.rain.drops import *  # noqa: F403
