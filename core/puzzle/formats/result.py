"""What the readers of pieces hand back."""

from dataclasses import dataclass

from core.puzzle.model.pieces import PieceSet


@dataclass(frozen=True)
class Alternative:
    """Another way to read the same text: pass `format` and `side_order` to `parse_pieces`."""

    label: str
    format: str
    side_order: str | None = None


@dataclass(frozen=True)
class PuzzleReading:
    """The pieces of a file, the judgements made in reading it, and the size if it states one."""

    pieces: PieceSet
    format: str
    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    size: tuple[int, int] | None = None
