# FORWARD core.sandpile.formats.endless=core.sandpile.engine.endless
from core.sandpile.engine.endless import *  # noqa: F403
