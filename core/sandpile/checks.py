# FORWARD core.sandpile.checks=core.sandpile.model.checks
from core.sandpile.model.checks import *  # noqa: F403
