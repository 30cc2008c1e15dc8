"""Remake the pictures in docs/images from the real window. Run it with the Python in .venv."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QWidget

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from core.puzzle.workspace import EXAMPLES  # noqa: E402
from core.sandpile.experiment.design import checked_design  # noqa: E402
from core.sandpile.workspace.gallery import GALLERY  # noqa: E402
from gui.app import create_application  # noqa: E402
from gui.puzzle.dialogs.new_dialog import NewPuzzleDialog  # noqa: E402
from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog  # noqa: E402
from gui.sandpile.dialogs.add_dialog import AddDialog  # noqa: E402
from gui.sandpile.dialogs.gallery_dialog import GalleryDialog  # noqa: E402
from gui.sandpile.dialogs.new_dialog import NewDialog  # noqa: E402
from gui.widgets.theme import apply_theme  # noqa: E402
from gui.window import MainWindow  # noqa: E402


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SANDSAW_HOME"] = home
        create_application()
        apply_theme("light")
        window = MainWindow()
        window.resize(1100, 720)
        window.show()
        scenes = _identity, _diagnosis, _game, _rain, _group, _tiling, _boards, _adding
        for scene in (*scenes, _worksheet, _gallery, _steps, _experiment):
            _save(shown := scene(window), scene.__name__.lstrip("_"))
            if shown is not window:
                shown.close()
        window.close()


def _identity(window: MainWindow) -> QWidget:
    _show_example(window, "The identity")
    _wait(lambda: window.sandpile.is_idle)
    window.sandpile.notice.dismiss()
    return window


def _diagnosis(window: MainWindow) -> QWidget:
    window.show_half("puzzle")
    window.puzzle.session.open_example(next(each for each in EXAMPLES if each.file == "broken"))
    _wait(lambda: window.puzzle.is_idle and not window.puzzle.board.is_moving)
    return window


def _game(window: MainWindow) -> QWidget:
    tab = window.puzzle
    tab.new()
    (dialog,) = tab.findChildren(NewPuzzleDialog)
    dialog.seed.setValue(1)
    dialog.pictures.choose("Identity")
    dialog.count.setCurrentText("100")
    _wait(lambda: tab.is_idle)
    dialog.accept()
    for _ in range(41):
        _wait(lambda: tab.is_idle)
        tab.player.hint_action.trigger()
    _wait(lambda: tab.is_idle and not tab.board.is_moving)
    return window


def _rain(window: MainWindow) -> QWidget:
    apply_theme("dark")
    tab = window.sandpile
    _show_example(window, "On the edge of collapse")
    _wait(lambda: tab.is_idle)
    tab.lab.rain_action.trigger()
    page = tab.lab.rain
    assert page is not None
    page.rate.setCurrentIndex(page.rate.count() - 1)
    rainfall = page.rainfall
    _wait(lambda: rainfall.statistics is not None and rainfall.statistics.recorded > 300_000)
    tab.lab.rain_action.trigger()
    tab.notice.dismiss()
    return window


def _group(window: MainWindow) -> QWidget:
    apply_theme("light")
    tab = window.sandpile
    _show_example(window, "The Petersen graph")
    tab.lab.setCurrentIndex(0)
    tab.lab.burn_action.trigger()
    _wait(lambda: tab.is_idle and tab.grid.shows_tree)
    tab.notice.dismiss()
    return window


def _tiling(window: MainWindow) -> QWidget:
    tab = window.sandpile
    tab.lab.action.trigger()
    _show_example(window, "A Penrose identity")
    _wait(lambda: tab.is_idle)
    tab.notice.dismiss()
    return window


def _boards(window: MainWindow) -> QWidget:
    window.sandpile.new()
    (dialog,) = window.sandpile.findChildren(NewDialog)
    dialog.boards.choose("ammann-beenker")
    dialog.start.setCurrentText("Identity")
    dialog.resize(dialog.sizeHint())  # it may have shrunk to fit the screen
    _wait(lambda: window.sandpile.is_idle)
    return dialog


def _adding(window: MainWindow) -> QWidget:
    tab = window.sandpile
    tab.keeper.open_text("130\n121\n322")
    _wait(lambda: tab.is_idle)
    tab.add_action.trigger()
    (dialog,) = tab.findChildren(AddDialog)
    dialog.second.text.setPlainText("302\n230\n001")
    return dialog


def _worksheet(window: MainWindow) -> QWidget:
    window.show_half("puzzle")
    tab = window.puzzle
    tab.session.open_example(next(each for each in EXAMPLES if each.layout))
    _wait(lambda: tab.is_idle)
    tab.maker.edit_pairs.trigger()
    _wait(lambda: bool(tab.findChildren(WorksheetDialog)) and tab.is_idle)
    return tab.findChildren(WorksheetDialog)[0]


def _gallery(window: MainWindow) -> QWidget:
    window.show_half("sandpile")
    window.sandpile.examples.action.trigger()
    (dialog,) = window.sandpile.findChildren(GalleryDialog)
    dialog.resize(dialog.sizeHint())
    return dialog


def _steps(window: MainWindow) -> QWidget:
    tab = window.sandpile
    tab.keeper.open_text("432\n351\n323")
    tab.blackboard.steps.trigger()
    _wait(lambda: tab.is_idle)
    tab.playback.seek(1)
    return window


def _experiment(window: MainWindow) -> QWidget:
    window.sandpile.experiments.start(checked_design([16, 32, 64, 128], 10**6, "manna"))
    _wait(lambda: window.sandpile.is_idle)
    return window


def _show_example(window: MainWindow, title: str) -> None:
    window.show_half("sandpile")
    window.sandpile.examples.show(next(each for each in GALLERY if each.title == title))


def _choose(menu: QMenu, title: str) -> None:
    (action,) = [action for action in menu.actions() if action.text() == title]
    action.trigger()


def _wait(until: Callable[[], bool]) -> None:
    while not until():
        time.sleep(0.005)
        QApplication.processEvents()


def _save(widget: QWidget, name: str) -> None:
    settled = time.monotonic() + 2  # for the panels' background work
    _wait(lambda: time.monotonic() > settled)
    path = ROOT / "docs" / "images" / f"{name}.png"
    if not widget.grab().save(str(path)):
        sys.exit(f"Cannot write {path}")


if __name__ == "__main__":
    main()
