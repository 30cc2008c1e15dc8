# FORWARD core.sandpile.theory=core.sandpile.rain.theory
from core.sandpile.rain.theory import *  # noqa: F403
