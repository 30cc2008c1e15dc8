# FORWARD core.sandpile.statistics=core.sandpile.rain.statistics
from core.sandpile.rain.statistics import *  # noqa: F403
