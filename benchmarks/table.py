"""A picture game in the real window, off screen, at 1024×700, with the box picture on show.

A frame is a mouse event and one whole repaint, given as in `puzzle_view`. The yardstick is Qt,
drawing a ready-made image of each piece that is in view. Lifting and dropping each run to the end
of the frame that shows them; the drop snaps, and counts the seams.
"""

import statistics
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from benchmarks.puzzle_view import frame, puzzle_tab, run_until, smooth
from benchmarks.report import Row, seconds
from core.base.progress import no_progress
from core.puzzle.formats.document import write_document
from core.puzzle.play.moves import places_of, put
from gui.puzzle.dialogs.new_order import PuzzleOrder
from gui.puzzle.scenes.photo import Photo
from gui.puzzle.tab import PuzzleTab
from gui.widgets.images import to_image

_FRAMES = 90
_GROUP = (20, 10)
_LEFT = Qt.MouseButton.LeftButton


def rows(options: Namespace) -> Iterator[Row]:
    with puzzle_tab() as (tab, folder):
        for size in ((40, 25), (50, 50)):
            loose, grouped = _open_game(tab, folder, size)
            for zoom, scale in (("fitted", 0), ("48 px a piece", 48)):
                for held, piece in (("a piece", loose), ("a group of 200", grouped)):
                    yield from _drag(tab, f"{size[0] * size[1]:,}, {zoom}, {held}", piece, scale)


def _open_game(tab: PuzzleTab, folder: Path, size: tuple[int, int]) -> tuple[int, int]:
    """Gives a loose piece, and one in the middle of the group."""
    noise = np.random.RandomState(0).randint(0, 255, (60 * size[1], 60 * size[0], 3), np.uint8)
    photo = Photo("Noise", to_image(noise), sharp=False)
    document = PuzzleOrder(*size, 1, None, False, photo).document(no_progress)
    assert document.picture is not None
    layout, homes = document.picture.layout, places_of(document.picture.layout)
    group = np.flatnonzero((homes.real < _GROUP[0]) & (homes.imag < _GROUP[1]))
    game = put(document.new_game(size), group, homes[group] + 5.5 + 5.5j, 0 * group)
    path = folder / f"{len(layout)}.jigsaw"
    write_document(replace(document, game=game), path)
    tab.keeper.open_path(path)
    run_until(lambda: tab.is_idle and tab.session.played == game)
    return layout.pieces[-1], layout.rows[_GROUP[1] // 2][_GROUP[0] // 2]


def _drag(tab: PuzzleTab, name: str, piece: int, scale: int) -> Iterator[Row]:
    board = tab.board
    assert board.table is not None
    board.fit()
    if scale:
        board.set_view(scale, board.table.centre(piece))
    board.repaint()
    run_until(lambda: board.is_sharp)
    start, before = board.to_screen(board.table.centre(piece)), tab.session.game
    path = [start + QPointF(1, 0.5) * (6 + min(n, _FRAMES - n)) for n in range(_FRAMES)]

    def mouse(kind: QEvent.Type, pixel: QPointF) -> None:
        keys = Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(kind, pixel, board.mapToGlobal(pixel), _LEFT, _LEFT, keys)
        QApplication.sendEvent(board, event)

    mouse(QEvent.Type.MouseButtonPress, start)
    lift, *frames = (frame(tab, mouse, QEvent.Type.MouseMove, pixel) for pixel in path)
    drop = frame(tab, mouse, QEvent.Type.MouseButtonRelease, path[-1])
    assert tab.session.game != before
    row, ratio = smooth(f"{name}: dragging", frames), statistics.median(frames) / _yardstick(tab)
    yield replace(row, measured=f"{row.measured}; {ratio:.1f}× the yardstick")
    yield Row(f"{name}: lifting, dropping", f"{lift * 1000:.0f} ms, {drop * 1000:.0f} ms")
    kept = time.monotonic()
    tab.undo()
    run_until(lambda: tab.is_idle and time.monotonic() > kept + 2)  # past the recovery file


def _yardstick(tab: PuzzleTab) -> float:
    board = tab.board
    assert board.table is not None
    _, x, y, _ = board.table.stacked.within(board.visible_world(), board.table.look)
    corners = [board.to_screen(QPointF(a, b)).toPoint() for a, b in zip(x, y, strict=True)]
    side, form = round(1.6 * board.scale), QImage.Format.Format_ARGB32_Premultiplied
    screen, stamp = QImage(board.size(), form), QImage(side, side, form)
    stamp.fill(0x80402010)

    def draw() -> None:
        with QPainter(screen) as painter:
            painter.fillRect(screen.rect(), Qt.GlobalColor.darkGreen)
            for corner in corners:
                painter.drawImage(corner, stamp)

    return seconds(draw, 20)
