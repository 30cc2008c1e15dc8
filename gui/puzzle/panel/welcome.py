"""What the empty tab shows: an invitation, Open, New, games in progress, and the examples."""

import math
from collections.abc import Callable
from functools import cache, partial
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QAction, QImage, QKeyEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QWidget

from core.base.progress import Progress, tracked
from core.base.words import counted
from core.puzzle.formats.document import Document, read_standing
from core.puzzle.formats.games import Standing
from core.puzzle.making import cut
from core.puzzle.model import HOLE, RIGHT, Layout, Outcome, Solution, gather
from core.puzzle.workspace import EXAMPLES, ExampleSet, PuzzleSession
from core.session import LatestJob
from core.session.keeping import Entry, Keeper, WorkStore
from gui.jobs import ThreadRunner
from gui.puzzle.painting import scene_picture
from gui.puzzle.scenes import assembled_scene, look_of, resized
from gui.shell import Menus
from gui.widgets.fields import push_button
from gui.widgets.layouts import Part, column, filled, row
from gui.widgets.makers import heading, plain_label, plain_menu_text
from gui.widgets.theme import colours

_CARD = QSize(156, 156)
_SKETCH = QSize(132, 84)
_MOST_GAMES = 6
# A card shows a small stand-in, so that the tab opens without solving six puzzles.
_SKETCH_SIZES = {"5x5": (5, 5), "50x50": (9, 9), "one-row": (8, 1), "tetravex": (4, 4)}
_SKETCH_HOLE = 5

_Game = tuple[Entry, Standing]


class Welcome(QWidget):
    def __init__(
        self, session: PuzzleSession, keeper: Keeper, menus: Menus, worksheet: QAction
    ) -> None:
        super().__init__()
        self._keeper = keeper
        self._jobs = ThreadRunner(self)  # looking at the games is not work that the tab waits for
        self._looking = LatestJob(self._jobs, lambda _: None)
        title = heading("Put a puzzle together", 2)
        lead = "Open, drop or paste a list of pieces. Or make a puzzle of a photo, or of questions."
        buttons = [
            push_button("Open Pieces…", menus.open.trigger, icon="open"),
            push_button("New Puzzle…", menus.new.trigger, icon="new"),
            push_button("New Worksheet…", worksheet.trigger, icon="steps"),
        ]
        for button in buttons:
            button.setMinimumSize(150, 36)
        self.cards = [
            _Card(
                each.title, each.blurb, partial(_sketch, each), partial(session.open_example, each)
            )
            for each in EXAMPLES
        ]
        self.games: list[_Card] = []
        self._entries: list[Entry] = []
        self._games_title, self._games_row = heading("Go on with a game"), row(spacing=8)
        self._games_title.hide()
        page = column(spacing=10)
        page.addStretch(2)
        parts: list[Part] = [title, plain_label(lead, muted=True), row(*buttons, spacing=8)]
        parts += [self._games_title, self._games_row, heading("Examples")]
        for part in [*parts, row(*self.cards, spacing=8)]:
            page.addLayout(line := row(part))
            line.insertStretch(0)
            line.addStretch()
        page.insertSpacing(4, 14)
        page.addStretch(3)
        # It scrolls, so that it never sets the window's least size.
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(filled(QWidget(), page))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        filled(self, column(area))
        keeper.autosave.kept.connect(self._look_for_games)

    def shut_down(self) -> None:
        self._jobs.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._look_for_games()
        self._keeper.autosave.keep_now()

    def _look_for_games(self) -> None:
        if self.isVisible():
            self._looking.start(partial(_games_in, self._keeper.tracker.store), self._show_games)

    def _show_games(self, games: list[_Game]) -> None:
        if [entry for entry, _ in games] == self._entries:
            return
        for card in self.games:
            card.hide()
            card.deleteLater()
        self._entries = [entry for entry, _ in games]
        self.games = [
            _Card(
                entry.about.name,
                f"{counted(standing.pieces, 'piece')} · {math.floor(100 * standing.done)}%",
                partial(_thumbnail, QImage(str(entry.thumbnail))),
                partial(self._keeper.opener.resume, entry),
            )
            for entry, standing in games
        ]
        for card in self.games:
            self._games_row.addWidget(card)
        self._games_title.setVisible(bool(games))


def _games_in(store: WorkStore, progress: Progress) -> list[_Game]:
    entries = [entry for entry in store.entries() if not entry.superseded]
    found = (
        (entry, read_standing(entry.file)) for entry in tracked(entries, progress, len(entries))
    )
    return list(islice(((entry, standing) for entry, standing in found if standing), _MOST_GAMES))


def _thumbnail(image: QImage, ratio: float) -> QImage:
    if image.isNull():
        return image
    return resized(image, image.size().scaled(_SKETCH * ratio, Qt.AspectRatioMode.KeepAspectRatio))


class _Card(QAbstractButton):
    """`sketch` gives its picture for so many device pixels to a pixel."""

    def __init__(
        self, title: str, blurb: str, sketch: Callable[[float], QImage], run: Callable[[], object]
    ) -> None:
        super().__init__()
        self._title, self._blurb, self._sketch = title, blurb, sketch
        self.released.connect(run)
        self.setText(plain_menu_text(title))
        self.setAccessibleDescription(blurb)
        self.setFixedSize(_CARD)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self.underMouse() or self.hasFocus()
        sketch = self._sketch(self.devicePixelRatioF())
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        place = QRectF(QPointF(), QSizeF(sketch.size()) / self.devicePixelRatioF())
        place.moveCenter(QRectF(0, 14, self.width(), _SKETCH.height()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours().accent, 2) if lit else QPen(colours().line, 1))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(frame, 9, 9)
            painter.drawImage(place.toRect(), sketch)
            centred = Qt.AlignmentFlag.AlignCenter
            painter.setPen(colours().muted)
            painter.drawText(QRectF(0, 126, self.width(), 20), centred, self._blurb)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(colours().ink)
            elide = painter.fontMetrics().elidedText
            title = elide(self._title, Qt.TextElideMode.ElideMiddle, _SKETCH.width())
            painter.drawText(QRectF(0, 107, self.width(), 20), centred, title)


@cache
def _sketch(example: ExampleSet, ratio: float) -> QImage:
    width, height = _SKETCH_SIZES.get(example.file, (4, 3))
    labels = 5 if example.size else None
    made = cut(width, height, seed=3, labels=labels, border=example.size is None)
    pieces, laid = [made.pieces[piece] for piece in made.layout.pieces], [*range(width * height)]
    marks: frozenset[tuple[int, int]] = frozenset()
    if example.file == "broken":
        del pieces[_SKETCH_HOLE]
        laid = [*laid[:_SKETCH_HOLE], HOLE, *laid[_SKETCH_HOLE:-1]]
        marks = frozenset({(2, RIGHT)})
    layout = Layout(width, height, tuple(laid), (0,) * len(pieces))
    solution = Solution(Outcome.FAULTY if marks else Outcome.SOLVED, layout, marks=marks)
    look = look_of(Document(gather(pieces), rotate=example.rotate), layout)
    scene = assembled_scene(look, solution)
    scale = min(_SKETCH.width() / scene.world.width(), _SKETCH.height() / scene.world.height())
    return scene_picture(scene, math.floor(scale * ratio), labels=False)
