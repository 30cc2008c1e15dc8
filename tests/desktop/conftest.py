"""The real app in its own process, on an X11 display with a window manager, with no stand-ins.

xvfb-run -a python3 scripts/test.py tests/desktop
"""

import os
import subprocess
import sys
import time

import pytest

from tests import ROOT


def until(condition):
    """Gives the first true answer. Only a hang takes as long as this waits."""
    end = time.monotonic() + 30
    while not (answer := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.05)
    return answer


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


class App:
    until, xdotool = staticmethod(until), staticmethod(xdotool)

    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def errors(self):
        return self._log.read_text()

    def sees(self, title):
        """Wait until the window with the focus has this title, and give its ID."""

        def has_the_focus():
            assert self.process.poll() is None, self.errors
            return xdotool("getactivewindow", "getwindowname").strip() == title

        until(has_the_focus)
        return xdotool("getactivewindow").strip()

    def press(self, *keys):
        xdotool("key", "--delay", 60, *keys)

    def answer(self, title, name):
        """Type a name into a file dialog, and give the ID of its window."""
        dialog = self.sees(title)
        time.sleep(0.5)  # GTK fills in the suggested name after it has shown the dialog
        self.press("ctrl+a")
        xdotool("type", "--delay", 20, name)
        time.sleep(0.3)  # and looks the typed one up before it enables its button
        self.press("Return")
        return dialog

    def toolkit_of(self, title):
        hints = subprocess.check_output(["xprop", "-id", self.sees(title)], text=True)
        return "Qt" if "_QT_" in hints or "_XEMBED_INFO" in hints else "GTK"

    def quit(self):
        self.press("ctrl+q")
        assert self.process.wait(60) == 0
        assert "Traceback" not in self.errors


@pytest.fixture(scope="session", autouse=True)
def window_manager():
    with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
        until(lambda: xdotool("get_num_desktops"))
        yield
        manager.terminate()


@pytest.fixture
def launch(tmp_path):
    """Starts Python with these arguments, on a desktop such as "GNOME"."""
    processes = []

    def start(*arguments, desktop="GNOME", script=ROOT / "main.py"):
        inherited = {k: v for k, v in os.environ.items() if k != "QT_QPA_PLATFORMTHEME"}
        environment = inherited | {
            "QT_QPA_PLATFORM": "xcb",
            "XDG_CURRENT_DESKTOP": desktop,
            "SANDSAW_HOME": str(tmp_path / "home"),
            "HOME": str(tmp_path),
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "PYTHONPATH": str(ROOT),
        }
        log = tmp_path / f"errors-{len(processes)}.log"
        with log.open("w") as stream:
            command = [sys.executable, str(script), *map(str, arguments)]
            processes.append(
                subprocess.Popen(command, env=environment, cwd=tmp_path, stderr=stream)
            )
        return App(processes[-1], log)

    yield start
    for process in processes:
        process.kill()
        process.wait()
    print(*(log.read_text() for log in tmp_path.glob("errors-*.log")))
