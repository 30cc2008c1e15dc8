"""Small grids under the board: a cascade's steps, or what other orders of toppling came to."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCursor, QGuiApplication
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from core.base.progress import Progress
from core.base.words import counted
from core.sandpile.model import Board
from core.sandpile.piles import Cascade, Outcome, in_random_order, restarted
from core.sandpile.workspace import Steps, Timeline, steps_of
from core.session import LatestJob
from gui.sandpile.control.stage import Stage
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.fields import push_button
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import heading, plain_label, plain_tooltip

_CELL, _LEAST_SIDE, _MOST_SIDE = 17, 110, 200  # pixels
_MOST_SHUFFLED = 5000  # topplings
_POINT = "Point at a cell for its sum. Click a grid to go to that step."


class StepsPanel(QWidget):
    def __init__(self, stage: Stage, wants_steps: QAction) -> None:
        super().__init__()
        self._stage, self._session, self._wants_steps = stage, stage.session, wants_steps
        self._shown: tuple[object, ...] = ()
        self._steps: Steps | None = None
        self._job = LatestJob(stage.session.runner, lambda error: self._show("Steps", str(error)))
        self.grids: list[Grid] = []
        self.title, self.words = heading(), plain_label(wrap=True)
        self.text_button = push_button("Copy as Text", self._copy_text)
        self.picture_button = push_button("Copy as Picture", self._copy_picture)
        self._area = QScrollArea()
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        head = row(self.title, self.words, self.text_button, self.picture_button, grow=[self.words])
        filled(self, column(head, self._area, spacing=4), (10, 6, 10, 0))
        stage.changed.connect(self.refresh)

    def refresh(self) -> None:
        timeline, look = self._session.timeline, self._stage.grid.look
        timeline = timeline if timeline and timeline.kind != "film" else None
        compares = bool(timeline and timeline.hand and timeline.cascade.finished)
        shown = timeline, compares, self._wants_steps.isChecked(), look.palette
        if shown == self._shown:
            return
        self._shown = shown
        self._job.cancel()
        self.setVisible(self._wants_steps.isChecked() or compares)
        if timeline is not None and compares and not self._wants_steps.isChecked():
            self._compare(timeline)
        elif timeline is None:
            self._show("Steps", "Start a cascade, and its steps are listed here.")
        elif self._wants_steps.isChecked():
            self._job.start(partial(steps_of, timeline.cascade), partial(self._list, timeline))

    def _list(self, timeline: Timeline, steps: Steps) -> None:
        cards = [
            (
                f"Step {number}" if number else "Start",
                Scene(steps.board, heights, rule=timeline.rule),
            )
            for number, heights in enumerate(steps.heights)
        ]
        self._show("Steps", _POINT, cards, steps)
        for number, grid in enumerate(self.grids):
            grid.pointed.connect(partial(self._tell_sum, steps, number, grid))
            if not timeline.hand:
                grid.chosen.connect(lambda *_, step=number: self._stage.playback.seek(step))

    def _tell_sum(self, steps: Steps, number: int, grid: Grid) -> None:
        if (cell := grid.pointed_cell) is None or steps.board.is_sink(cell):
            self.words.setText(_POINT)
            return
        total = steps.sum_at(number, cell)
        self.words.setText(f"Step {number}, {steps.board.cell_name(cell)}: {total}")
        if grid.underMouse():
            QToolTip.showText(QCursor.pos(), plain_tooltip(total), grid)

    def _compare(self, timeline: Timeline) -> None:
        hand, board = timeline.cascade, timeline.cascade.board
        ends = {"Your order": (hand.heights, hand.odometer)}
        topplings = hand.topplings

        def work(progress: Progress) -> None:
            others: dict[str, Cascade | Outcome] = {
                "All at once": restarted(hand).outcome(progress=progress)
            }
            if topplings <= _MOST_SHUFFLED:
                others["A random order"] = in_random_order(hand)
            for name, end in others.items():
                ends[name] = (end.pile if isinstance(end, Outcome) else end).heights, end.odometer

        def show(_: None) -> None:
            yours, *others = ends.values()
            agree = all(np.array_equal(yours, other) for other in others)
            words = f"The same pile, and the same {counted(topplings, 'toppling')}, cell for cell."
            cards = [(f"{name}:\npile", Scene(board, end[0])) for name, end in ends.items()]
            cards += [
                (f"{name}:\ntopplings", Scene(board, end[0], end[1])) for name, end in ends.items()
            ]
            self._show(
                "Any order",
                words if agree else "The orders differ: that is a fault in Sandsaw.",
                cards,
            )

        self._job.start(work, show)

    def _show(
        self,
        title: str,
        words: str,
        cards: Sequence[tuple[str, Scene]] = (),
        steps: Steps | None = None,
    ) -> None:
        self.title.setText(title)
        self.words.setText(words)
        self._steps, self.grids, strip = steps, [], row(spacing=8)
        for caption, scene in cards:
            self.grids.append(grid := self._small_grid(caption, scene))
            label = plain_label(caption, muted=True)
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            strip.addLayout(card := column(grid, label, spacing=2))
            card.setAlignment(grid, Qt.AlignmentFlag.AlignHCenter)
        self._area.setWidget(sheet := filled(QWidget(), strip, (4, 4, 4, 2)))
        self._area.setFixedHeight(
            sheet.height() + self._area.horizontalScrollBar().sizeHint().height()
        )
        for widget in (self._area, self.picture_button):
            widget.setVisible(bool(cards))
        self.text_button.setVisible(steps is not None)

    def _small_grid(self, name: str, scene: Scene) -> Grid:
        grid = Grid(scene, Look(self._stage.grid.look.palette, "numbers"))
        grid.setAccessibleName(name)
        grid.margin, grid.repeats, grid.is_still = 3, False, True
        cells = grid.world.height() if isinstance(scene.board, Board) else _MOST_SIDE
        height = min(max(round(_CELL * cells), _LEAST_SIDE), _MOST_SIDE)
        shape = grid.world.width() / grid.world.height()
        grid.setFixedSize(
            round(min(height * shape, 2 * _MOST_SIDE)) + 6,
            round(min(height, 2 * _MOST_SIDE / shape)) + 6,
        )
        return grid

    def _copy_text(self) -> None:
        if self._steps is not None:
            QGuiApplication.clipboard().setText(self._steps.text())
            self._stage.caption.flash("Copied the steps as text")

    def _copy_picture(self) -> None:
        if sheet := self._area.widget():
            QGuiApplication.clipboard().setPixmap(sheet.grab())
            self._stage.caption.flash("Copied the picture")
