"""Sandsaw's public interface: the names in `__all__`. Every module under `core` is internal.

See docs/python.md. Names load on first use, so that a script pays only for the half it needs.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.base.errors import SandsawError as SandsawError
    from core.puzzle.assembly.solving import (
        assemble_puzzle as assemble_puzzle,
        diagnose_puzzle as diagnose_puzzle,
    )
    from core.puzzle.formats.reading import read_pieces as read_pieces
    from core.puzzle.model.solution import PuzzleError as PuzzleError
    from core.sandpile.algebra.group import (
        group_size as group_size,
        invariant_factors as invariant_factors,
    )
    from core.sandpile.experiment.running import experiment as experiment
    from core.sandpile.formats.reading import read_pile as read_pile
    from core.sandpile.formats.writing import write_pile as write_pile
    from core.sandpile.model.board import Board as Board
    from core.sandpile.model.graph import Graph as Graph
    from core.sandpile.piles.cascade import Cascade as Cascade
    from core.sandpile.piles.pile import Sandpile as Sandpile
    from core.sandpile.rain.stream import avalanches as avalanches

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

if not TYPE_CHECKING:  # or type checkers would accept any name
    __getattr__ = lazy_names(__name__)

    def __dir__() -> list[str]:
        return __all__
