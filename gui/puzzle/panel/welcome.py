"""The start page, which the empty tab shows: the ways to begin, the examples, and recent work."""

import math
from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QImage, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.puzzle.formats import Document
from core.puzzle.making import cut
from core.puzzle.model import HOLE, RIGHT, Layout, Solution, SolveStatus, gather
from core.puzzle.workspace import EXAMPLES, ExampleSet, PuzzleSession
from gui.puzzle.painting import scene_picture, tiling_picture
from gui.puzzle.scenes import assembled_scene, look_of
from gui.shell import RecentList, RecentWork
from gui.widgets.card_list import CARD_PICTURE, Card, CardList
from gui.widgets.fields import push_button
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import heading, plain_label

_LEAD = "Open, drop or paste a list of pieces. Or make a puzzle of a photo, or of questions."
# A card shows a small stand-in, so that the tab opens without solving every example.
_SKETCH_SIZES = {"5x5": (5, 5), "50x50": (9, 9)}
_SKETCH_HOLE = 5


class Welcome(QWidget):
    """Each of the `ways` to begin is an action, with the caption and the icon of its button."""

    def __init__(
        self, session: PuzzleSession, recent: RecentWork, ways: Sequence[tuple[QAction, str, str]]
    ) -> None:
        super().__init__()
        self._recent = recent
        buttons = [push_button(text, action.trigger, icon=icon) for action, text, icon in ways]
        for button in buttons:
            button.setMinimumHeight(36)
        self.examples = CardList("Examples", buttons=True)
        self.examples.show_cards([Card(e.title, e.blurb, partial(_sketch, e)) for e in EXAMPLES])
        self.examples.picked.connect(lambda number: session.open_example(EXAMPLES[number]))
        room = self.examples.size_for(len(EXAMPLES), 1)
        self.examples.setFixedHeight(room.height())
        self.recent = RecentList(recent, buttons=True)
        self.recent.picked.connect(lambda number: recent.chosen.emit(self.recent.listed[number]))
        self.recent.refreshed.connect(self._show_recent)
        self._recent_part = filled(QWidget(), column(heading("Recent work"), self.recent))
        top = heading("Put a puzzle together", 2), plain_label(_LEAD, muted=True)
        for label in top:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = column(*top, row(*buttons), heading("Examples"), self.examples, spacing=10)
        parts.insertStretch(0, 1)
        parts.addWidget(self._recent_part, 100)
        parts.addStretch(2)
        page = filled(QWidget(), parts, (0, 16, 0, 0))
        page.setMaximumWidth(room.width())
        # It never sets the window's least size.
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        filled(self, row(page))

    def showEvent(self, event: QShowEvent) -> None:
        self.recent.refresh()
        self._recent.keep_now()

    def hideEvent(self, event: QHideEvent) -> None:
        self.recent.stop()

    def _show_recent(self) -> None:
        self._recent_part.setVisible(self.recent.count() > 0)


@cache
def _sketch(example: ExampleSet) -> QImage:
    if example.layout:
        return tiling_picture(example.layout, 18, 2 * CARD_PICTURE.height())
    width, height = example.size or _SKETCH_SIZES.get(example.file, (4, 3))
    labels = 5 if example.size else None
    made = cut(width, height, seed=3, labels=labels, border=example.size is None)
    pieces, laid = [made.pieces[piece] for piece in made.layout.pieces], [*range(width * height)]
    marks: frozenset[tuple[int, int]] = frozenset()
    if example.file == "broken":
        del pieces[_SKETCH_HOLE]
        laid = [*laid[:_SKETCH_HOLE], HOLE, *laid[_SKETCH_HOLE:-1]]
        marks = frozenset({(2, RIGHT)})
    layout = Layout(width, height, tuple(laid), (0,) * len(pieces))
    solution = Solution(SolveStatus.FAULTY if marks else SolveStatus.SOLVED, layout, marks=marks)
    look = look_of(Document(gather(pieces), rotate=example.rotate), layout)
    scene = assembled_scene(look, solution)
    scale = 2 * CARD_PICTURE.height() / scene.world.height()  # sharp on a dense screen too
    return scene_picture(scene, math.floor(scale), labels=False)
