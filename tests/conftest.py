import io
import os
import sys

import pytest
from hypothesis import settings

from main import main

os.environ["QT_QPA_PLATFORM"] = os.environ.get("SANDSAW_TEST_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def sandsaw(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(line, *paths, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        try:
            status = main([*line.split(), *map(str, paths)])
        except SystemExit as exit:
            status = exit.code
        return (status, *capsys.readouterr())

    return run
