"""Opens cascades pickled by version 1.0.0, which name these two classes. Nothing imports it."""

from typing import Any

import numpy as np

from core.sandpile.engine import stepping
from core.sandpile.model import window


class Window:
    def __new__(cls, top: int, bottom: int, left: int, right: int) -> Any:
        return window.Window(slice(top, bottom), slice(left, right))


class Front:
    def __new__(cls, cells: Any, size: int, reach: window.Window) -> Any:
        return stepping.Front(np.sort(cells) if cells.ndim == 1 else cells, size, reach)
