"""Sandsaw's public interface: the names in `__all__`. Every module under `core` is internal.

See docs/reference/python.md. Names load on first use, so a script pays only for what it needs.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.base.errors import SandsawError
    from core.puzzle.assembly.solving import (
        assemble_puzzle,
        diagnose_puzzle,
    )
    from core.puzzle.formats.reading import read_pieces
    from core.puzzle.model.solution import PuzzleError
    from core.sandpile.algebra.equations import laplacian
    from core.sandpile.algebra.group import (
        group_size,
        invariant_factors,
    )
    from core.sandpile.chips.divisor import Divisor, gonality
    from core.sandpile.chips.group import group_generators, recurrents, superstables
    from core.sandpile.experiment.running import experiment
    from core.sandpile.formats.reading import read_pile
    from core.sandpile.formats.writing import write_pile
    from core.sandpile.model.board import Board
    from core.sandpile.model.graph import Graph
    from core.sandpile.piles.cascade import Cascade
    from core.sandpile.piles.pile import Sandpile
    from core.sandpile.rain.stream import avalanches

__all__ = [
    "Board",
    "Cascade",
    "Divisor",
    "Graph",
    "PuzzleError",
    "Sandpile",
    "SandsawError",
    "assemble_puzzle",
    "avalanches",
    "diagnose_puzzle",
    "experiment",
    "gonality",
    "group_generators",
    "group_size",
    "invariant_factors",
    "laplacian",
    "read_pieces",
    "read_pile",
    "recurrents",
    "superstables",
    "write_pile",
]

if not TYPE_CHECKING:  # or type checkers would accept any name
    __getattr__ = lazy_names(__name__)

    def __dir__() -> list[str]:
        return __all__
