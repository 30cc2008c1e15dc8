"""Sandpiles and jigsaw puzzles: the public names of `core`, under the product's name.

>>> from sandsaw import Sandpile
>>> print(Sandpile.identity(3, 3))
212
101
212
"""

from typing import TYPE_CHECKING

import core

if TYPE_CHECKING:
    from core import *  # noqa: F403
else:  # names load on first use
    __all__, __getattr__, __dir__ = core.__all__, core.__getattr__, core.__dir__
