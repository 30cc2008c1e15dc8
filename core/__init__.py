"""Sandsaw's public interface: the names in `__all__`. Every module under `core` is internal.

See docs/python.md. Names load on first use, so that a script pays only for the half it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.base.errors import SandsawError
    from core.puzzle.assembly.solving import assemble_puzzle, diagnose_puzzle
    from core.puzzle.formats.reading import read_pieces
    from core.puzzle.model.solution import PuzzleError
    from core.sandpile.algebra.group import group_size, invariant_factors
    from core.sandpile.cascade import Cascade
    from core.sandpile.experiment.running import experiment
    from core.sandpile.formats.reading import read_pile
    from core.sandpile.formats.writing import write_pile
    from core.sandpile.model.board import Board
    from core.sandpile.model.graph import Graph
    from core.sandpile.pile import Sandpile
    from core.sandpile.rain.stream import avalanches

__all__ = [
    "Board",
    "Cascade",
    "Graph",
    "PuzzleError",
    "Sandpile",
    "SandsawError",
    "assemble_puzzle",
    "avalanches",
    "diagnose_puzzle",
    "experiment",
    "group_size",
    "invariant_factors",
    "read_pieces",
    "read_pile",
    "write_pile",
]

_MODULES = {
    "Board": "sandpile.model.board",
    "Cascade": "sandpile.cascade",
    "Graph": "sandpile.model.graph",
    "PuzzleError": "puzzle.model.solution",
    "Sandpile": "sandpile.pile",
    "SandsawError": "base.errors",
    "assemble_puzzle": "puzzle.assembly.solving",
    "avalanches": "sandpile.rain.stream",
    "diagnose_puzzle": "puzzle.assembly.solving",
    "experiment": "sandpile.experiment.running",
    "group_size": "sandpile.algebra.group",
    "invariant_factors": "sandpile.algebra.group",
    "read_pieces": "puzzle.formats.reading",
    "read_pile": "sandpile.formats.reading",
    "write_pile": "sandpile.formats.writing",
}

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"Sandsaw has no public name {name!r}")
        return getattr(import_module(f"core.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
