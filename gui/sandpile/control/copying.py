"""Puts the pile on the clipboard."""

from PySide6.QtGui import QGuiApplication

from core.sandpile import formats
from core.sandpile.model.board import Board
from core.sandpile.piles.sand import Sand
from core.session.keeping import Notice
from gui.sandpile.control.stage import Stage


def copy_pile(stage: Stage, notice: Notice, pile: Sand) -> None:
    QGuiApplication.clipboard().setText(formats.pile_text(pile))
    what = "the pile" if stage.playback.at_end else "the settled pile, not this step,"
    is_grid = isinstance(pile.board, Board)
    form = "digit rows" if is_grid else "vertices and grains"
    stage.caption.flash(f"Copied {what} as {form}")
    if notices := formats.rule_notices(pile) + formats.board_notices(pile.board) * is_grid:
        notice.inform(" ".join(notices))
