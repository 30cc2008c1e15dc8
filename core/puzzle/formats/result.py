"""What the readers of pieces are told, and what they hand back."""

from dataclasses import dataclass
from typing import NamedTuple

from core.base.errors import Alternative
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import PieceSet


class Given(NamedTuple):
    """What the user has said, and so need not be judged."""

    side_order: str | None = None
    border: str | None = None
    size: Size | None = None
    rotate: bool = False


@dataclass(frozen=True)
class PuzzleReading:
    """The pieces of a file, and the judgements made. `size` is stated by the file, or judged."""

    pieces: PieceSet
    format: str
    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    size: Size | None = None
