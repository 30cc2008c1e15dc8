"""The set-up scripts. Pip is real, but sees only a folder of packages that the test makes."""

import ast
import os
import runpy
import signal
import subprocess
import sys
import tarfile
import zipfile
from importlib import import_module

import pytest

from gui.platform import system
from tests import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates other systems on Linux")


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return import_module("environment")


def make_wheel(folder, name, version):
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def checkout(environment, tmp_path, monkeypatch):
    """Gives a function that sets up a small project, and tells what that installed."""
    packages = tmp_path / "packages"
    packages.mkdir()
    for name, version in (("part", 1), ("part", 2), ("tool", 1)):
        make_wheel(packages, name, version)
    tarfile.open(packages / "part-3.tar.gz", "w:gz").close()  # a source, which would not build
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(packages))
    monkeypatch.setattr(environment, "ROOT", tmp_path)

    def set_up(pin, allowed):
        (tmp_path / "requirements").mkdir(exist_ok=True)
        (tmp_path / "requirements/dev.txt").write_text(f"{pin}\ntool==1")
        (tmp_path / "pyproject.toml").write_text(
            f"project.dependencies = ['{allowed}']\ndependency-groups.dev = ['tool']"
        )
        environment.prepare("dev")
        return {path.stem for path in tmp_path.glob(".venv/lib/*/*/*-[0-9].dist-info")}

    return set_up


def test_pins_come_first_then_the_ranges_and_never_a_source(checkout, capfd):
    """One test, since making an environment takes seconds."""
    assert checkout("part==1", "part>=1") == {"part-1", "tool-1"}
    assert checkout("part==3", "part>=2") == {"part-2", "tool-1"}
    assert "No matching distribution found for part==3" in capfd.readouterr().err
    with pytest.raises(SystemExit, match=r"glibc 2\.28"):
        checkout("part==3.0", "part>=3")


@pytest.mark.parametrize("name", ["run.py", "test.py", "environment.py"])
def test_an_old_python_gets_as_far_as_the_version_check(name):
    assert ast.parse((ROOT / "scripts" / name).read_text("utf-8"), feature_version=(3, 6)).body


@pytest.mark.parametrize(
    ("words", "needs_libraries"),
    [
        ([], True),
        ([__file__], True),
        (["toople"], False),
        (["--help"], False),
        (["identity"], False),
        (["topple", __file__], False),
    ],
)
def test_only_a_window_needs_system_libraries(environment, monkeypatch, words, needs_libraries):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(sys, "argv", ["run.py", *words])
    monkeypatch.setattr(system, "_loads", lambda library: False)
    monkeypatch.setattr(system, "install_line", lambda *_: None)
    monkeypatch.setattr(environment, "prepare", lambda _: sys.exit("ready"))
    with pytest.raises(SystemExit, match="libxcb" if needs_libraries else "ready"):
        runpy.run_path(str(ROOT / "scripts/run.py"), run_name="__main__")


def test_run_needs_no_package_before_it_has_installed_them():
    bare = [sys.executable, "-S", "-c", "import run"]
    assert subprocess.run(bare, cwd=ROOT / "scripts").returncode == 0


SLOW_TO_SAVE = """
import sys, time
try:
    print("started", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)  # `subprocess.run` would kill it after a quarter of that
    print("saved")
    sys.exit(7)
"""


def test_on_windows_ctrl_c_waits_for_the_app():
    script = (
        "import sys, environment; sys.platform = 'win32';"
        "environment.become(sys.executable, '-c', sys.argv[1])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, SLOW_TO_SAVE],
        cwd=ROOT / "scripts",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"started\n"
        os.killpg(process.pid, signal.SIGINT)  # as a console does: to the script and the app
        assert (process.stdout.read(), process.wait()) == (b"saved\n", 7)
