# FORWARD core.sandpile.gallery=core.sandpile.workspace.gallery
from core.sandpile.workspace.gallery import *  # noqa: F403
