import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.window import MainWindow


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings and recovery files of this test alone."""
    monkeypatch.setenv("SANDSAW_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def open_window(qtbot):
    """Starts the app's window; call it again after closing one to test a restart."""

    def start():
        window = MainWindow()
        qtbot.addWidget(window)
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


@pytest.fixture
def choose_file(monkeypatch):
    """Makes file dialogs answer with the given path."""

    def choose(path):
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])
        return path

    return choose
