"""Run the tests with no display, making their environment first.

Arguments go to pytest. With none, every test runs, on up to four cores.
"""

import os
import sys

from environment import ROOT, become, prepare, require_qt_libraries

if __name__ == "__main__":
    require_qt_libraries("offscreen")
    python = prepare("dev")
    os.chdir(ROOT)
    become(python, "-m", "pytest", *(sys.argv[1:] or ["-n", "auto", "--maxprocesses", "4"]))
