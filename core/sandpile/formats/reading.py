"""From the bytes of any pile file to a heap."""

from dataclasses import dataclass

from core.files import decode_text
from core.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.formats.digits import parse_digits
from core.sandpile.heap import Heap

PILE_FORMATS = {"digits": "Digit rows"}


@dataclass(frozen=True)
class PileReading:
    heap: Heap
    format: str
    notices: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    gives_board: bool = False


def parse_pile(
    data: bytes | str, *, format: str | None = None, progress: Progress = no_progress
) -> PileReading:
    heights, sinks = parse_digits(decode_text(data))
    board = Board(heights.shape[1], heights.shape[0], sinks=sinks)
    return PileReading(Heap(heights, board), "digits")
