import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QTreeWidget, QWidget

from gui.platform.desktop_entry import install_desktop_entry
from gui.platform.storage import remember
from gui.shell.dialogs.crash import CrashDialog, show_report
from gui.shell.dialogs.recent_work import RecentWorkDialog
from gui.widgets.theme import apply_theme, is_dark
from tests import DATA, ROOT

PILE, PIECES = DATA / "piles/digits.txt", DATA / "puzzles/classic-5x5.json"


def press(window, keys):
    QTest.keySequence(window.focusWidget(), QKeySequence(keys))


def wait_for(qtbot, tab):
    qtbot.waitUntil(lambda: tab.is_idle, timeout=30_000)
    return tab


def drop(window, offer, actions=Qt.DropAction.CopyAction, keys=Qt.KeyboardModifier.NoModifier):
    """Through the native window, as a desktop does. Gives the action that the source hears of."""
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(
            QPointF(window.rect().center()), actions, offer, Qt.MouseButton.LeftButton, keys
        )
        QApplication.sendEvent(window.windowHandle(), event)
    return event.dropAction() if event.isAccepted() else None


def test_keys_switch_tabs_and_the_views_can_be_found(window):
    for keys, name in (("Ctrl+2", "puzzleBoard"), ("Ctrl+1", "sandpileGrid")):
        press(window, keys)
        view = window.findChild(QWidget, name)
        assert view.isVisible() and view.accessibleName()


def test_a_file_opens_on_the_tab_that_fits(qtbot, window, choose_file):
    choose_file(PIECES)
    press(window, "Ctrl+O")
    assert wait_for(qtbot, window.puzzle).session.assembly.is_solved
    assert (window.half, window.windowTitle()) == ("puzzle", "classic-5x5.json – Sandsaw")
    choose_file(PILE)
    press(window, "Ctrl+O")
    assert str(wait_for(qtbot, window.sandpile).pile) == "1302\n1210\n3221"
    assert window.half == "sandpile"


def test_four_numbers_to_a_line_go_to_the_tab_in_front(qtbot, window):
    offer = QMimeData()
    offer.setText("0 1 0 0\n0 0 0 1")
    drop(window, offer)
    assert str(wait_for(qtbot, window.sandpile).pile) == "0100\n0001"
    press(window, "Ctrl+2")
    drop(window, offer)
    assert wait_for(qtbot, window.puzzle).session.assembly.is_solved


def test_a_dropped_file_opens_and_becomes_recent(qtbot, window):
    offer = QMimeData()
    offer.setUrls([QUrl.fromLocalFile(PIECES)])
    drop(window, offer)
    wait_for(qtbot, window.puzzle)
    press(window, "Ctrl+1")
    press(window, "Ctrl+Shift+O")
    cards = window.findChild(RecentWorkDialog).list
    qtbot.waitUntil(lambda: [card.caption[:5] for card in cards.cards] == ["Saved"])
    assert cards.cards[0].tip == str(PIECES)


def test_a_recent_file_of_an_older_release_opens_on_its_tab_and_can_be_removed(qtbot, window):
    remember("recent", json.dumps([[str(PIECES), "puzzle"], ["/gone/pile.txt", "sandpile"]]))
    press(window, "Ctrl+Shift+O")
    dialog = window.findChild(RecentWorkDialog)
    dialog.list.setCurrentRow(1)
    dialog.remove_button.click()
    assert [card.title for card in dialog.list.cards] == [PIECES.name]
    QTest.keyClick(dialog.list, Qt.Key.Key_Return)
    assert window.half == "puzzle" and wait_for(qtbot, window.puzzle).session.assembly.is_solved


@pytest.mark.parametrize("half", ["sandpile", "puzzle"])
def test_full_screen_comes_and_goes(qtbot, window, half):
    tab = window.show_half(half)
    for is_full in (True, False):
        press(window, "F11")
        qtbot.waitUntil(window.isActiveWindow)
        assert window.isFullScreen() == tab.menus.full_screen.isChecked() == is_full


def test_a_drop_never_tells_its_source_to_delete_the_original(qtbot, window):
    offer, copy, move = QMimeData(), Qt.DropAction.CopyAction, Qt.DropAction.MoveAction
    offer.setUrls([QUrl.fromLocalFile(PILE)])
    assert drop(window, offer, move) is None
    assert drop(window, offer, copy | move, Qt.KeyboardModifier.ShiftModifier) == copy
    assert str(wait_for(qtbot, window.sandpile).pile) == "1302\n1210\n3221"


def test_a_link_and_surplus_files_are_explained(qtbot, window):
    offer = QMimeData()
    offer.setUrls([QUrl("https://example.org/pieces.json")])
    drop(window, offer)
    assert "That is a link" in window.sandpile.notice.text()
    offer.setUrls([QUrl.fromLocalFile(PILE), QUrl.fromLocalFile(PIECES)])
    drop(window, offer)
    assert "first of 2 files" in window.statusBar().currentMessage()


def test_only_quit_and_about_leave_their_menus_on_macos(window):
    menus, leaving = [*window.sandpile.menus.bar, *window.puzzle.menus.bar], set()
    for menu in [*menus, window.menuBar().actions()[-1].menu()]:
        items = [each for each in menu.actions() if not (each.isSeparator() or each.menu())]
        leaving |= {each.text() for each in items if each.menuRole() != QAction.MenuRole.NoRole}
    assert leaving == {"&Quit", "&About Sandsaw"}


def test_an_empty_clipboard_gets_a_notice(window):
    press(window, "Ctrl+V")
    assert "no text" in window.sandpile.notice.text()


def test_both_tabs_fit_a_small_screen(qtbot, window):
    window.sandpile.lab.action.trigger()
    window.open_path(DATA / "puzzles/broken-typo.json")
    wait_for(qtbot, window.puzzle)
    needed = window.minimumSizeHint()
    assert needed.width() <= 1024 and needed.height() <= 660


def test_no_shortcut_means_two_things(window):
    for tab in (window.sandpile, window.puzzle):
        menus, actions = list(tab.menus.bar), set(tab.actions())
        for menu in menus:
            actions.update(menu.actions())
            menus += [action.menu() for action in menu.actions() if action.menu()]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        assert len(keys) == len(set(keys)) > 10


def test_a_change_of_theme_redraws_the_icons(qtbot, window):
    light = window.sandpile.menus.open.icon().cacheKey()
    apply_theme("dark")
    try:
        assert is_dark()
        qtbot.waitUntil(lambda: window.sandpile.menus.open.icon().cacheKey() != light)
    finally:
        apply_theme("system")
    assert not is_dark()


def test_help_lists_the_shortcuts_of_both_tabs(window):
    press(window, "F1")
    tables = window.findChild(QDialog).findChildren(QTreeWidget)
    assert [len(table.findItems("Undo", Qt.MatchFlag.MatchExactly)) for table in tables] == [1, 1]


def test_a_fault_shows_one_report_that_can_be_copied(qtbot, window):
    for _ in range(2):
        show_report(KeyError("<b>oops</b>"))
    (dialog,) = window.findChildren(CrashDialog)
    qtbot.mouseClick(dialog.copy_button, Qt.MouseButton.LeftButton)
    report = dialog.findChild(QPlainTextEdit).toPlainText()
    assert "KeyError: '<b>oops</b>'" in report
    assert QApplication.clipboard().text() == report


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry_starts_this_installation(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    entry = install_desktop_entry().read_text()
    assert f'Exec="{sys.executable}" "{ROOT.resolve() / "main.py"}" %f' in entry
    assert (tmp_path / "icons/hicolor/scalable/apps/sandsaw.svg").exists()


def test_the_first_screen_loads_no_heavy_library():
    script = (
        "import sys; from gui.app import create_application; from gui.window import MainWindow;"
        "app = create_application(); window = MainWindow(); window.show(); window.puzzle;"
        "app.processEvents(); window.close();"
        "print(*{'numba', 'scipy', 'flint', 'pyqtgraph'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b""
