"""Run Sandsaw from a checkout, making its environment first. Arguments go to `sandsaw`."""

import sys

from environment import ROOT, become, prepare, require_window_libraries

if __name__ == "__main__":
    require_window_libraries(sys.argv[1:])
    become(prepare("app"), str(ROOT / "main.py"), *sys.argv[1:])
