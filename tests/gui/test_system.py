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
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system, "_loads", lambda library: "cursor" not in library)
    monkeypatch.setattr(system.shutil, "which", lambda name: name == installer)
    monkeypatch.setattr(system.os, "geteuid", lambda: 1000)
    assert line in system.why_no_window()


@pytest.mark.parametrize(
    ("variables", "wanted"),
    [
        ({"DISPLAY": ":0"}, {"xcb"}),
        ({"WAYLAND_DISPLAY": "wayland-0"}, {"wayland"}),
        ({"WAYLAND_DISPLAY": "wayland-0", "DISPLAY": ":0"}, {"wayland"}),
        ({"WAYLAND_DISPLAY": "wayland-0", "QT_QPA_PLATFORM": "xcb"}, {"xcb"}),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "wayland-egl;xcb"}, {"wayland"}),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen"}, set()),
    ],
)
def test_only_the_display_in_use_needs_its_libraries(monkeypatch, variables, wanted):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(system, "_loads", lambda library: False)
    monkeypatch.setattr(system.shutil, "which", lambda name: None)
    advice = system.why_no_window()
    assert "libEGL" in advice
    assert {kind for kind in ("xcb", "wayland") if kind in advice} == wanted
