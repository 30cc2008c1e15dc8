import pytest

from tests.gui.puzzle.user import User


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)
