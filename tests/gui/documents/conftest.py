import errno
import os

import pytest

from tests.gui.documents.users import PileUser, PuzzleUser


@pytest.fixture(params=[PileUser, PuzzleUser], ids=["sandpile", "puzzle"])
def start(request, qtbot, open_window):
    """Opens a window with a user at one tab. Each test runs for both tabs."""
    return lambda: request.param(qtbot, open_window())


@pytest.fixture
def user(start):
    return start()


@pytest.fixture
def file(user, tmp_path):
    """A document, open and not yet changed."""
    path = user.make_file(tmp_path / f"g{user.suffix}")
    user.open(path)
    return path


@pytest.fixture
def disk(monkeypatch):
    """Set `disk.full` to make every write fail."""

    class Disk:
        full = False

    def fsync(descriptor):
        if Disk.full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    return Disk
