"""The chosen piece: where it stands in the file and on the board, its sides and its neighbours."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.words import sentence
from core.puzzle.model.pieces import as_mapping, side_named
from core.puzzle.model.sides import ABSENT, SIDE_NAMES
from core.puzzle.model.wording import name_place, show_side, show_value
from gui.jobs.runner import Job, JobRunner
from gui.puzzle.panel.widgets import narrow
from gui.puzzle.view.board import PuzzleBoard
from gui.puzzle.view.scene import Scene
from gui.widgets.makers import heading, plain_label, plain_tooltip

_TURNS = ("", "a quarter turn", "a half turn", "three quarter turns")
_MOST_KEYS = 3
_ID_WIDTH = 120
_QUICK_PIECES = 10_000


class PieceBox(QWidget):
    def __init__(self, board: PuzzleBoard, jobs: JobRunner) -> None:
        super().__init__()
        self._board, self._jobs = board, jobs
        self._job: Job | None = None
        self.title = heading()
        self.whereabouts = narrow(plain_label(wrap=True, muted=True))
        self.sides = [narrow(plain_label()) for _ in SIDE_NAMES]
        self.neighbours = [plain_label(muted=True) for _ in SIDE_NAMES]
        self._extras = narrow(plain_label(muted=True))
        self._names = [plain_label(name.title(), muted=True) for name in SIDE_NAMES]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.title, 0, 0, 1, 3)
        grid.addWidget(self.whereabouts, 1, 0, 1, 3)
        for row, labels in enumerate(zip(self._names, self.sides, self.neighbours, strict=True), 2):
            labels[1].setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            for column, label in enumerate(labels):
                grid.addWidget(label, row, column)
        grid.addWidget(self._extras, 6, 0, 1, 3)
        board.selection_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene, piece = self._board.scene, self._board.selected
        self._jobs.cancel(self._job)
        for label in (self.title, self._extras, *self._names, *self.sides, *self.neighbours):
            label.setVisible(piece is not None)
        if scene is None or piece is None:
            self.whereabouts.setText("Click a piece to see its sides.")
            self._board.setAccessibleDescription("No piece is selected.")
            return
        self.title.setText(f"Piece {piece + 1:,} of {len(scene.turns):,}")
        self._locate(scene, piece)
        beside = scene.neighbours(piece)
        for number, side in enumerate(scene.lying_sides(piece)):
            text = "border" if side is None else "absent" if side is ABSENT else show_side(side)
            shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _ID_WIDTH)
            self.sides[number].setText(shown)
            self.sides[number].setToolTip(plain_tooltip(text))
            wrong = "✕ " if (piece, number) in scene.marks else ""
            other = f"piece {beside[number] + 1:,}" if number in beside else ""
            self.neighbours[number].setText(wrong + other)
        self._extras.setText(_extra_keys(scene.look.pieces.pieces[piece]))
        self._extras.setVisible(bool(self._extras.text()))
        told = (f"{name} {side.text()}" for name, side in zip(SIDE_NAMES, self.sides, strict=True))
        self._board.setAccessibleDescription(
            f"{self.title.text()}. {self.whereabouts.text()}. {sentence(', '.join(told))}."
        )

    def _locate(self, scene: Scene, piece: int) -> None:
        """The first look for a line scans the whole file, so a large set's line follows later."""

        def tell(line: int | None) -> None:
            self.whereabouts.setText(_whereabouts(scene, piece, line))

        pieces = scene.look.pieces
        if len(pieces) <= _QUICK_PIECES:
            tell(pieces.line_of(piece))
        else:
            tell(None)
            self._job = self._jobs.start("", lambda _: pieces.line_of(piece), tell)


def _whereabouts(scene: Scene, piece: int, line: int | None) -> str:
    place = scene.layout.xy_of(piece) if scene.layout else None
    parts = [f"line {line:,}"] if line else []
    parts.append("not on the board" if place is None else name_place(place))
    if turns := int(scene.turns[piece]):
        parts.append(_TURNS[turns])
    return " · ".join(map(sentence, parts))


def _extra_keys(piece: object) -> str:
    extras = [item for item in as_mapping(piece).items() if side_named(item[0]) is None]
    lines = (f"{show_value(key)}: {show_value(value)}" for key, value in extras[:_MOST_KEYS])
    return "\n".join(lines)
