# SHIM: dead once tests/fuzz/pieces.py calls model.checker.faults(pieces.sides, solution.layout).
from typing import Any

from core.puzzle.model import checker


def faults(sides: Any, width: int, height: int, layout: Any, turns: Any, *, rotate: bool) -> Any:
    return checker.faults(sides, layout, rotate=rotate)
