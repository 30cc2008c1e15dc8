"""Run Sandsaw from a checkout, making its environment first. Arguments go to `sandsaw`."""

import os
import sys

from environment import ROOT, become, prepare, require_qt_libraries

if __name__ == "__main__":
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        require_qt_libraries(for_x11=bool(os.environ.get("DISPLAY")))
    become(prepare("app"), str(ROOT / "main.py"), *sys.argv[1:])
