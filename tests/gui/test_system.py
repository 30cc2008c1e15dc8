import sys

import pytest

from gui.platform import system

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux alone needs these libraries")


@pytest.mark.parametrize(
    ("installer", "line"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y libxcb-cursor0"),
        ("dnf", "sudo dnf install -y xcb-util-cursor"),
        ("other", "libxcb-cursor.so.0"),
    ],
)
def test_a_missing_library_gets_the_line_that_installs_it(monkeypatch, installer, line):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(system, "_loads", lambda library: "cursor" not in library)
    monkeypatch.setattr(system.shutil, "which", lambda name: name == installer)
    monkeypatch.setattr(system.os, "geteuid", lambda: 1000)
    assert line in system.why_no_window()
