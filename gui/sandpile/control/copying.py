"""Puts the pile on the clipboard."""

from PySide6.QtGui import QGuiApplication

from core.sandpile import formats
from core.sandpile.model import Board
from core.session.keeping import Notice
from gui.sandpile.control.stage import Stage


def copy_pile(stage: Stage, notice: Notice) -> None:
    pile = stage.session.game or stage.session.pile
    QGuiApplication.clipboard().setText(formats.pile_text(pile))
    what = f"the {pile.rule.pile_noun}"
    if not stage.playback.at_end:
        what = f"{'the settled pile' if pile.rule.topples else what}, not this step,"
    is_grid = isinstance(pile.board, Board)
    form = "digit rows" if is_grid else f"vertices and {pile.rule.grain_noun}s"
    stage.caption.flash(f"Copied {what} as {form}")
    if notices := formats.rule_notices(pile) + formats.board_notices(pile.board) * is_grid:
        notice.inform(" ".join(notices))
