"""The chosen piece: where it stands in the file and on the board, its sides and its neighbours."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

from core.base.words import sentence
from core.puzzle.model import (
    SIDE_NAMES,
    as_mapping,
    name_place,
    show_side,
    show_value,
    side_as_typed,
    side_named,
)
from core.session import Job, Runner
from gui.puzzle.control import PieceEditor
from gui.puzzle.panel.widgets import narrow
from gui.puzzle.scenes import PuzzleScene, TableScene
from gui.puzzle.view import PuzzleBoard
from gui.widgets.layouts import row
from gui.widgets.makers import heading, plain_label

_TURNS = ("", "a quarter turn", "a half turn", "three quarter turns")
_MOST_KEYS = 3
_QUICK_PIECES = 10_000
_TIP = "Type an ID and press Enter. Nothing, or the word border, makes it a border."


class PieceBox(QWidget):
    def __init__(self, board: PuzzleBoard, jobs: Runner, editor: PieceEditor) -> None:
        super().__init__()
        self._board, self._jobs, self._editor = board, jobs, editor
        self._job: Job | None = None
        self._shown: tuple[int, int] | None = None  # the piece in the fields, and its turns
        self.title = heading()
        self.whereabouts = narrow(plain_label(wrap=True, muted=True))
        self.sides = [self._field(number) for number in range(4)]
        self.neighbours = [plain_label(muted=True) for _ in SIDE_NAMES]
        self._extras = narrow(plain_label(muted=True))
        self._names = [plain_label(name.title(), muted=True) for name in SIDE_NAMES]
        self._buttons = [QToolButton() for _ in range(3)]
        actions = editor.add_action, editor.duplicate_action, editor.delete_action
        for button, action in zip(self._buttons, actions, strict=True):
            button.setDefaultAction(action)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, self.fontMetrics().horizontalAdvance("✕ piece 1,000"))
        grid.addLayout(row(self.title, *self._buttons, grow=[self.title], spacing=0), 0, 0, 1, 3)
        grid.addWidget(self.whereabouts, 1, 0, 1, 3)
        for y, parts in enumerate(zip(self._names, self.sides, self.neighbours, strict=True), 2):
            for x, part in enumerate(parts):
                grid.addWidget(part, y, x)
        grid.addWidget(self._extras, 6, 0, 1, 3)
        board.selection_changed.connect(self._refresh)
        self._refresh()

    def _field(self, number: int) -> QLineEdit:
        field = narrow(QLineEdit(placeholderText="absent", maxLength=2**24))
        field.setToolTip(_TIP)
        field.setAccessibleName(f"{SIDE_NAMES[number].title()} side")
        field.editingFinished.connect(partial(self._commit, number))
        return field

    @property
    def is_typed_in(self) -> bool:
        return any(field.hasFocus() for field in self.sides)

    def start_typing(self) -> None:
        self.sides[0].setFocus()
        self.sides[0].selectAll()

    def discard_typing(self) -> None:
        for field in self.sides:
            field.setModified(False)
        self._refresh()

    def _commit(self, number: int) -> None:
        if (field := self.sides[number]).isModified() and self._shown is not None:
            field.setModified(False)
            piece, turns = self._shown
            self._editor.set_side(piece, (number - turns) % 4, field.text())

    def _refresh(self) -> None:
        scene, piece = self._board.scene, self._board.selected
        self._jobs.cancel(self._job)
        for part in (self._extras, *self._names, *self.sides, *self.neighbours):
            part.setVisible(piece is not None)
        for button in self._buttons:
            button.setVisible(self._editor.can_edit)
        if scene is None or piece is None:
            self._shown = None
            self.title.setText("Pieces")
            self.whereabouts.setText("Click a piece to see its sides.")
            self._board.setAccessibleDescription("No piece is selected.")
            return
        before, turns = self._shown, int(scene.turns[piece])
        # An edit can turn the piece on the board, and the fields must not turn under the typist.
        if not (before and before[0] == piece and self.is_typed_in):
            self._shown = piece, turns
        assert self._shown is not None
        self.title.setText(f"Piece {piece + 1:,} of {len(scene.turns):,}")
        self._locate(scene, piece)
        beside, lying = scene.neighbours(piece), scene.lying_sides(piece)
        for first, (field, neighbour) in enumerate(zip(self.sides, self.neighbours, strict=True)):
            number = (first + turns - self._shown[1]) % 4
            field.setReadOnly(not self._editor.can_edit)
            if not field.isModified() or before != self._shown:  # or typing would be lost
                _fill(field, side_as_typed(lying[number]))
            wrong = "✕ " if (piece, number) in scene.marks else ""
            other = f"piece {beside[number] + 1:,}" if number in beside else ""
            neighbour.setText(wrong + other)
        self._extras.setText(_extra_keys(scene.look.pieces.pieces[piece]))
        self._extras.setVisible(bool(self._extras.text()))
        told = (f"{name} {show_side(side)}" for name, side in zip(SIDE_NAMES, lying, strict=True))
        sides = "" if scene.is_table and scene.look.pictured else f" {sentence(', '.join(told))}."
        self._board.setAccessibleDescription(
            f"{self.title.text()}. {self.whereabouts.text()}.{sides}"
        )

    def _locate(self, scene: PuzzleScene, piece: int) -> None:
        """The first look for a line scans the whole file, so a large set's line follows later."""

        def tell(line: int | None) -> None:
            self.whereabouts.setText(_whereabouts(scene, piece, line))

        pieces = scene.look.pieces
        if len(pieces) <= _QUICK_PIECES:
            tell(pieces.line_of(piece))
        else:
            tell(None)
            self._job = self._jobs.start("", lambda _: pieces.line_of(piece), tell)


def _fill(field: QLineEdit, text: str) -> None:
    if text != field.text():
        field.setText(text)
        field.setCursorPosition(0)


def _whereabouts(scene: PuzzleScene, piece: int, line: int | None) -> str:
    layout = scene.game.layout if isinstance(scene, TableScene) else scene.layout
    place = layout.xy_of(piece) if layout else None
    parts = [f"line {line:,}"] if line else []
    parts.append("not on the board" if place is None else name_place(place))
    if turns := int(scene.turns[piece]):
        parts.append(_TURNS[turns])
    return " · ".join(map(sentence, parts))


def _extra_keys(piece: object) -> str:
    extras = [item for item in as_mapping(piece).items() if side_named(item[0]) is None]
    lines = (f"{show_value(key)}: {show_value(value)}" for key, value in extras[:_MOST_KEYS])
    return "\n".join(lines)
