"""Install Sandsaw into a clean environment outside the checkout, and try all of it there.

    xvfb-run -a python scripts/check_install.py [SOURCE]

SOURCE is anything that pip installs, such as a git URL; by default a wheel is built. The Python
that runs this is the one tested. It needs an X11 display and `xdotool`.

Everything is tried twice: on the pinned versions, and with each direct dependency at the lowest
version that pyproject.toml allows.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from contextlib import chdir
from pathlib import Path

from environment import ROOT, install, lowest_versions, require_qt_libraries

_SOURCES = (
    "main.py",
    "sandsaw.py",
    "core",
    "gui",
    "resources",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)
_PILE_COMMANDS = (
    ("topple -", "999\n999\n999", "131\n313\n131\n"),
    ("identity 3x3 -o identity.png", "", ""),
    ("add identity.png -", "333\n333\n333", "333\n333\n333\n"),
    ("identity 300x200 -o large.npy", "", ""),
    ("source 4", "", "010\n101\n010\n"),
    ("identity - --sink s", "# coding: cp1252\né,s\n", "vertex,grains\né,0\n"),
    ("identity wheel:3 -o wheel.graphml", "", ""),
    ("group wheel.graphml", "", '{"size": 16, "invariant_factors": [4, 4]}\n'),
    ("group - --sink s", "graph { a -- s; a -- s }", '{"size": 2, "invariant_factors": [2]}\n'),
    ("identity wheel:4 --cells numbers -o wheel.pdf", "", ""),
    ("cut --pairs - --layout triangles -o cards.pdf", "$\\frac12$,a half\nb,c\nd,e\n", ""),
    ("identity voronoi:9 -o tiles.png", "", ""),
    ("identity 30x10 --text Sand --frames 2 -o film.webp", "", ""),
    ("identity 9 --mask identity.png --frames 2 -o film.gif", "", ""),
)


def main() -> None:
    require_qt_libraries("xcb")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True, symlinks=True)
        pip = [str(folder / "venv/bin/pip"), "--quiet", "--disable-pip-version-check"]
        source = sys.argv[1] if sys.argv[1:] else _build_wheel(pip, folder)
        os.environ["SANDSAW_HOME"] = str(folder / "home")
        python, pins = folder / "venv/bin/python", str(ROOT / "requirements/app.txt")
        install(python, ["--constraint", pins, source], [source])
        _try_all(folder, "pinned")
        subprocess.run([*pip, "install", "--only-binary=:all:", *lowest_versions()], check=True)
        _try_all(folder, "lowest")


def _try_all(folder: Path, versions: str) -> None:
    sandsaw = str(folder / "venv/bin/sandsaw")
    (folder / versions).mkdir()
    with chdir(folder / versions):
        _try_commands(sandsaw)
        _try_window(sandsaw, "identity.png")
        _try_window(sandsaw, "pieces.json")
    print(f"On the {versions} versions, sandsaw runs every command and opens its window.")


def _build_wheel(pip: list[str], folder: Path) -> str:
    """Built from a copy, so that no stale build folder can supply a missing file."""
    copy = folder / "source"
    copy.mkdir()
    for name in _SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", str(folder), str(copy)], check=True)
    shutil.rmtree(copy)
    return str(next(folder.glob("sandsaw-*.whl")))


def _try_commands(sandsaw: str) -> None:
    def output(line: str, given: str = "") -> str:
        command = [sandsaw, *line.split()]
        return subprocess.check_output(command, input=given, text=True, timeout=300)

    for line, given, wanted in _PILE_COMMANDS:
        _expect(line, output(line, given), wanted)
    _expect("--version", output("--version").split()[0], "sandsaw")
    _expect("avalanches", len(output("avalanches 16x16 --drops 500").splitlines()), 501)
    output("source 500 --frames 3 -o film.mp4")
    output("experiment --sizes 4,8 --drops 100 -o figure.pdf")
    script = "import sandsaw; print(sandsaw.Sandpile('9'))"
    python = str(Path(sandsaw).with_name("python"))
    _expect("import", subprocess.check_output([python, "-c", script], text=True), "1\n")
    output("cut 5x4 --seed 1 --labels 6 -o pieces.json")
    output("assemble pieces.json -o sheet.pdf")
    _expect("assemble", list(map(len, json.loads(output("assemble pieces.json")))), [5] * 4)


def _try_window(sandsaw: str, file: str) -> None:
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    with subprocess.Popen([sandsaw, file], env=environment, stderr=subprocess.PIPE) as app:
        try:
            # The title names the file only once it has been read and shown.
            title = f"{Path(file).stem}.* Sandsaw"
            search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
            subprocess.run(search, check=True, timeout=120, stdout=subprocess.DEVNULL)
        finally:
            app.terminate()
            errors = app.communicate(timeout=120)[1].decode()
            print(errors, end="", file=sys.stderr)
    _expect(f"the window on {file}", (app.returncode, "Traceback" in errors), (0, False))


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted!r}, found {found!r}")


if __name__ == "__main__":
    main()
