import gc

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from gui.app import collect_garbage_on_this_thread
from gui.window import MainWindow
from tests.gui.dialogs import Answers


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings and recent work of this test alone."""
    monkeypatch.setenv("SANDSAW_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def garbage_as_in_the_app(qapp):
    collect_garbage_on_this_thread(owner := QObject())
    yield
    del owner
    gc.enable()


@pytest.fixture
def open_window(qtbot):
    """Starts the app's window; call it again after closing one to test a restart."""

    def start():
        window = MainWindow()
        qtbot.addWidget(window, before_close_func=MainWindow.shut_down)
        window.resize(1024, 700)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield start
    QApplication.clipboard().clear()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture(autouse=True)
def answers(qapp):
    answers = Answers()
    yield answers
    answers.stop()
    assert (answers.unexpected, answers.buttons) == ([], [])


@pytest.fixture
def choose_file(answers):
    """Has the given path typed into the file dialogs."""
    return answers.choose
