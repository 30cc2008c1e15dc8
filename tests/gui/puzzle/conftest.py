from functools import partial

import pytest

from tests.gui.puzzle.user import User


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


@pytest.fixture
def qtbot(qtbot):
    """One that waits long enough for a busy machine."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=60_000)
    qtbot.waitSignal = partial(qtbot.waitSignal, timeout=60_000)
    return qtbot
