"""Makes the environment that `run.py` and `test.py` work in, from pinned versions."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this file
    sys.exit("Sandsaw needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from gui.platform.system import install_line, library_advice, missing_libraries  # noqa: E402


def prepare(requirements: str) -> Path:
    """The Python of an environment that holds `requirements/<requirements>.txt`."""
    folder = _environment_folder()
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = ROOT / "requirements" / f"{requirements}.txt"
    stamp = folder / f"{requirements}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:16]}.done"
    if not (stamp.exists() and python.exists()):
        print(f"Installing Sandsaw's packages into {folder}; this happens once.", file=sys.stderr)
        if not (python.exists() and any(folder.glob("*.done"))):
            _require_ensurepip()
            venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
        pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check", "-r", str(pins)]
        if subprocess.run(pip, stdout=sys.stderr).returncode:
            sys.exit("The packages could not be installed; pip's message is above.")
        sources = [str(ROOT / name) for name in ("core", "gui", "resources")]
        subprocess.run([str(python), "-m", "compileall", "-qq", *sources])
        for old_stamp in folder.glob(f"{requirements}-*.done"):
            old_stamp.unlink()
        stamp.touch()
    return python


def require_qt_libraries(*, for_x11: bool) -> None:
    """Install Qt's system libraries if that needs no password; otherwise say how, and stop."""
    if (missing := missing_libraries(for_x11=for_x11)) and (line := install_line(missing)):
        _run_as_root(line)
        missing = missing_libraries(for_x11=for_x11)
    if missing:
        sys.exit(library_advice(missing))


def become(python: Path, *arguments: str) -> NoReturn:
    command = [str(python), *arguments]
    if os.name == "nt":  # its exec returns to the shell at once
        sys.exit(subprocess.run(command).returncode)
    os.execv(python, command)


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
