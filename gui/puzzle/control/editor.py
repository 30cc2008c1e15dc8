"""Edits to the set on show. Each is one undo step, after which the set is assembled again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.puzzle.model import SIDE_NAMES, Finding, Fix, PieceSet, edits, show_side
from core.puzzle.workspace import PuzzleSession
from core.session import Event
from gui.puzzle.view import PuzzleBoard
from gui.widgets.makers import make_action


class PieceEditor:
    def __init__(self, parent: QWidget, session: PuzzleSession, board: PuzzleBoard) -> None:
        self._session, self._board = session, board
        self._newest: PieceSet | None = None  # a set whose last piece is to be chosen
        self.added: Event[[]] = Event()  # a blank piece is chosen, and waits for its sides
        self._is_blank = False
        act = partial(make_action, parent)
        self.add_action = act("&Add a Piece", self._add, "Ins", icon="add")
        self.duplicate_action = act("D&uplicate the Piece", self._duplicate, "Ctrl+D", icon="copy")
        self.delete_action = act("De&lete the Piece", self._delete, "Ctrl+Del", icon="close")
        session.changed.connect(self._refresh)
        board.selection_changed.connect(self._enable)
        self._enable()

    @property
    def can_edit(self) -> bool:
        return self._session.can_edit

    def apply(self, fix: Fix) -> None:
        self._edit(f"Fixed: {fix.label}.", partial(edits.apply_fix, fix=fix))

    def set_side(self, piece: int, side: int, typed: str) -> None:
        """`side` is as the file has it."""
        if (puzzle := self._session.puzzle) is not None and self.can_edit:
            pieces = puzzle.document.pieces
            if (value := edits.typed_side(pieces, typed)) != pieces.columns[side][piece]:
                told = f"Set the {SIDE_NAMES[side]} of piece {piece + 1:,} to {show_side(value)}."
                self._edit(told, partial(edits.apply_fix, fix=Fix("", ((piece, side),), value)))

    def add_missing(self, finding: Finding) -> None:
        place = finding.spots[0].place if finding.spots else None
        add = partial(edits.with_new, sides=finding.needs or (), xy=place)
        self._edit("Added the missing piece.", add)

    def _add(self) -> None:
        self._board.setFocus()  # which takes the side that is being typed
        told = "Added a piece, whose sides you can type in the panel."
        if self._session.work is None:
            self._newest = self._session.start_set(told)
        else:
            self._edit(told, partial(edits.with_new, sides=(None,) * 4))
        self._is_blank = True

    def _duplicate(self) -> None:
        if (piece := self._board.selected) is not None:
            self._edit(f"Duplicated piece {piece + 1:,}.", partial(edits.with_copy, piece=piece))

    def _delete(self) -> None:
        if (piece := self._board.selected) is not None:
            self._edit(f"Deleted piece {piece + 1:,}.", partial(edits.without, piece=piece))

    def _edit(self, told: str, change: Callable[[PieceSet], PieceSet]) -> None:
        def changed(old: PieceSet) -> PieceSet:
            new = change(old)
            self._newest, self._is_blank = new if len(new) > len(old) else None, False
            return new

        self._session.edit(told, changed)

    def _refresh(self) -> None:
        scene = self._board.scene
        if scene is not None and scene.look.pieces is self._newest:
            self._newest = None
            self._board.select(len(scene.turns) - 1)
            self._board.reveal_selection()
            if self._is_blank:
                self.added.emit()
        self._enable()

    def _enable(self) -> None:
        self.add_action.setEnabled(self.can_edit or self._session.work is None)
        for action in (self.duplicate_action, self.delete_action):
            action.setEnabled(self.can_edit and self._board.selected is not None)
