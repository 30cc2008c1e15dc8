"""Phrases that several parts of the tab share."""

from core.sandpile.board import Board


def board_words(board: Board) -> str:
    """Such as "5×5", or "5×5 disc, 8 neighbours"."""
    shape = "" if board.outline == "rectangle" else f" {board.outline}"
    shape += " torus" * board.wrap
    kind = {4: "", 6: ", hexagons", 8: ", 8 neighbours"}[board.neighbours]
    return f"{board.width}×{board.height}{shape}{kind}"
