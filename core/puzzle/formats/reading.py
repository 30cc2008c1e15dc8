"""The one way in for pieces, whether opened, dropped, pasted or piped."""

import json
from dataclasses import dataclass

from core.files import decode_text
from core.progress import Progress, no_progress
from core.puzzle.pieces import PieceSet, gather

PUZZLE_FORMATS = ("json", "table", "eternity")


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


def parse_pieces(
    data: bytes | str,
    *,
    format: str | None = None,
    side_order: str | None = None,
    progress: Progress = no_progress,
) -> PuzzleReading:
    """The pieces in a file's content."""
    return PuzzleReading(gather(json.loads(decode_text(data))), "json")


def looks_like_pieces(text_start: str) -> bool:
    """Whether the start of a file is that of a piece list."""
    return "left" in text_start.lower()
