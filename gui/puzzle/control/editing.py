"""Edits to the set on show. Each is one undo step, after which the set is assembled again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.base.errors import SandsawError
from core.puzzle.model import editing
from core.puzzle.model.findings import Finding, Fix
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.wording import show_side
from gui.puzzle.control.session import Mode, Session, Work, puzzle_of
from gui.puzzle.view.board import PuzzleBoard
from gui.shell.tab import Tab
from gui.widgets.makers import make_action


class Editor:
    def __init__(self, tab: Tab, session: Session, board: PuzzleBoard) -> None:
        self._session, self._board, self._notice = session, board, tab.notice
        self._newest: PieceSet | None = None  # a set whose last piece is to be chosen
        act = partial(make_action, tab)
        self.add_action = act("&Add a Piece", self._add, "Ins", icon="add")
        self.duplicate_action = act("D&uplicate the Piece", self._duplicate, "Ctrl+D", icon="copy")
        self.delete_action = act("De&lete the Piece", self._delete, "Ctrl+Del", icon="close")
        session.changed.connect(self._refresh)
        board.selection_changed.connect(self._enable)
        self._enable()

    @property
    def can_edit(self) -> bool:
        """A picture needs every piece as it was cut, and the board may still show an older set."""
        puzzle, scene = self._session.puzzle, self._board.scene
        return (
            puzzle is not None
            and scene is not None
            and len(scene.turns) == len(puzzle.document.pieces)
            and puzzle.document.picture is None
            and self._session.mode is not Mode.PLAY
        )

    def apply(self, fix: Fix) -> None:
        self._edit(f"Fixed: {fix.label}.", partial(editing.apply_fix, fix=fix))

    def set_side(self, piece: int, side: int, typed: str) -> None:
        """`side` is as the file has it."""
        if (puzzle := self._session.puzzle) is not None and self.can_edit:
            pieces = puzzle.document.pieces
            if (value := editing.typed_side(pieces, typed)) != pieces.columns[side][piece]:
                told = f"Set the {SIDE_NAMES[side]} of piece {piece + 1:,} to {show_side(value)}."
                self._edit(told, partial(editing.apply_fix, fix=Fix("", ((piece, side),), value)))

    def add_missing(self, finding: Finding) -> None:
        place = finding.spots[0].place if finding.spots else None
        add = partial(editing.with_new, sides=finding.needs or (), xy=place)
        self._edit("Added the missing piece.", add)

    def _add(self) -> None:
        told = "Added a piece with four borders. Type its sides in the panel."
        self._edit(told, partial(editing.with_new, sides=(None,) * 4))

    def _duplicate(self) -> None:
        if (piece := self._board.selected) is not None:
            self._edit(f"Duplicated piece {piece + 1:,}.", partial(editing.with_copy, piece=piece))

    def _delete(self) -> None:
        if (piece := self._board.selected) is not None:
            self._edit(f"Deleted piece {piece + 1:,}.", partial(editing.without, piece=piece))

    def _edit(self, told: str, change: Callable[[PieceSet], PieceSet]) -> None:
        if (puzzle := self._session.puzzle) is None:
            return
        try:
            pieces = change(puzzle.document.pieces)
        except SandsawError as error:
            self._notice.complain(str(error))
            return
        self._newest = pieces if len(pieces) > len(puzzle.document.pieces) else None
        document = replace(puzzle.document, pieces=pieces, cut_from=None)
        as_laid = puzzle.as_laid and pieces.rows is not None
        self._session.push(Work(puzzle_of(document, puzzle.origin, as_laid, told)))

    def _refresh(self) -> None:
        scene = self._board.scene
        if scene is not None and scene.look.pieces is self._newest:
            self._newest = None
            self._board.select(len(scene.turns) - 1)
            self._board.reveal_selection()
        self._enable()

    def _enable(self) -> None:
        self.add_action.setEnabled(self.can_edit)
        for action in (self.duplicate_action, self.delete_action):
            action.setEnabled(self.can_edit and self._board.selected is not None)
