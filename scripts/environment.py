"""Makes the environment that `run.py` and `test.py` work in, from pinned versions."""

import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

# Any Python may be asked to run this file, so its syntax is that of 3.6: no `:=`, no `match`.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Sandsaw needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from core.cli import opens_window  # noqa: E402
from gui.platform import system  # noqa: E402

_SUPPORTED = (
    "a 64-bit system: Linux with glibc 2.28 or later (2.31 on ARM), macOS 12 or later, or Windows. "
    "Python 3.12 and 3.13 work on all of them; docs/reference/systems.md has the others."
)


def prepare(requirements: str) -> Path:
    """The Python of an environment that holds `requirements/<requirements>.txt`."""
    folder = _environment_folder()
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = ROOT / "requirements" / f"{requirements}.txt"
    stamp = folder / f"{requirements}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:16]}.done"
    if not (stamp.exists() and python.exists()):
        print(f"Installing Sandsaw's packages into {folder}; this happens once.", file=sys.stderr)
        try:
            if not (python.exists() and any(folder.glob("*.done"))):
                _require_ensurepip()
                venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
            install(python, ["-r", str(pins)], _ranges(requirements))
            sources = [str(ROOT / name) for name in ("core", "gui", "resources")]
            subprocess.run([str(python), "-m", "compileall", "-qq", *sources])
        except KeyboardInterrupt:  # with no stamp, the next run takes it up again
            sys.exit(130)
        for old_stamp in folder.glob(f"{requirements}-*.done"):
            old_stamp.unlink()
        stamp.touch()
    return python


def install(python: Path, pinned: list[str], ranged: list[str]) -> None:
    """Install with pip's arguments `pinned`, or else `ranged`.

    Only wheels will do: building Qt or LLVM would take hours, and then most likely fail.
    """
    pip = [
        str(python),
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
        "--only-binary=:all:",
    ]
    first = subprocess.run([*pip, *pinned], stdout=sys.stderr, stderr=subprocess.PIPE)
    if first.returncode == 0:
        return
    why = first.stderr.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("ERROR: ")
    print(f"The pinned versions do not install here ({why}). Trying others.", file=sys.stderr)
    if subprocess.run([*pip, *ranged], stdout=sys.stderr).returncode:
        sys.exit(
            "The packages could not be installed; pip's message is above. If the network is not "
            f"the cause, they may not be built for Python {platform.python_version()} on "
            f"{platform.platform()}.\nSandsaw needs {_SUPPORTED}"
        )


def lowest_versions() -> list[str]:
    """Each direct dependency at the lowest version allowed, as pip takes it."""
    return [each.replace(">=", "==", 1) for each in _ranges("app")]


def require_window_libraries(words: list[str]) -> None:
    """Qt's libraries for this display, if `sandsaw` would open a window for these words."""
    plugin = system.display_plugin()
    if plugin and opens_window(words) and all(map(os.path.exists, words)):
        require_qt_libraries(plugin)


def require_qt_libraries(plugin: str) -> None:
    """Install Qt's system libraries if that needs no password; otherwise say how, and stop."""
    missing = system.missing_libraries(plugin)
    line = system.install_line(missing)
    if missing and line:
        _run_as_root(line)
        missing = system.missing_libraries(plugin)
    if missing:
        sys.exit(system.library_advice(missing))


def become(python: Path, *arguments: str) -> NoReturn:
    command = [str(python), *arguments]
    if sys.platform == "win32":  # its exec returns to the shell at once
        # Ctrl-C reaches the child too, which needs time to save. It would inherit SIG_IGN.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(python, command)


def _ranges(requirements: str) -> list[str]:
    import tomllib  # not at the top, where an older Python must get as far as the version check

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    tools = project["dependency-groups"]["dev"] if requirements == "dev" else []
    return [*project["project"]["dependencies"], *tools]


def _environment_folder() -> Path:
    if os.access(ROOT, os.W_OK):
        return ROOT / ".venv"
    return Path.home() / ".cache" / "sandsaw" / "venv"


def _require_ensurepip() -> None:
    """Debian and Ubuntu ship Python without the part that gives an environment its pip."""
    line = f"apt-get update && apt-get install -y python3.{sys.version_info.minor}-venv"
    if not importlib.util.find_spec("ensurepip") and not _run_as_root(line):
        advice = line.replace("apt-get", "sudo apt-get")
        sys.exit(f"This Python cannot make environments. This installs that part:\n\n    {advice}")


def _run_as_root(line: str) -> bool:
    sudo = ["sudo", "-n"] if os.geteuid() else []
    if sudo and not shutil.which("sudo"):
        return False
    print(f"Trying: {line}", file=sys.stderr)
    command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", line]
    return subprocess.run(command, stdout=sys.stderr).returncode == 0
