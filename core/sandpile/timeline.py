# FORWARD core.sandpile.timeline=core.sandpile.workspace.timeline
from core.sandpile.workspace.timeline import *  # noqa: F403
