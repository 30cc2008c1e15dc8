"""Phrases that several parts of the tab share."""

from core.sandpile.model.board import Board
from core.sandpile.model.lattices import SQUARE


def board_words(board: Board) -> str:
    """Such as "5×5", or "5×5 disc, 8 neighbours"."""
    shape = "" if board.outline == "rectangle" else f" {board.outline}"
    shape += " torus" * board.wrap
    cells = board.lattice.name if board.lattice.hexagonal else f"{board.neighbours} neighbours"
    kind = "" if board.lattice == SQUARE else f", {cells}"
    return f"{board.width}×{board.height}{shape}{kind}"
