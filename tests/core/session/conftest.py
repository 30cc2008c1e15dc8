import time
from types import SimpleNamespace

import pytest

from core.session.keeping import WorkStore


@pytest.fixture
def window(tmp_path):
    """Makes stores that share a folder and its locks, as windows do."""
    taken = set()

    def lock(path):
        if path in taken:
            return None
        taken.add(path)
        return SimpleNamespace(unlock=lambda: taken.remove(path))

    return lambda: WorkStore(tmp_path, ".doc", lock, time.time)
