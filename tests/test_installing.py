"""What pyproject.toml allows, and Sandsaw among a user's own modules."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64", "platform_release": "6.1.21.2-x_y"}


def mac(release, machine="arm64"):
    return {"sys_platform": "darwin", "platform_machine": machine, "platform_release": release}


def on(system, lines):
    found = map(Requirement, lines)
    return [each for each in found if not each.marker or each.marker.evaluate(system)]


def allows(system, name, version):
    ranges = on(system, PROJECT["dependencies"])
    return all(version in each.specifier for each in ranges if each.name.lower() == name)


def pins(system, file):
    found = on(system, (ROOT / "requirements" / file).read_text().splitlines())
    return [(each.name, Version(next(iter(each.specifier)).version)) for each in found]


@pytest.mark.parametrize(
    ("system", "with_wheels", "without"),
    [(mac("21.6.0"), "14.2.0", "14.4.0"), (mac("22.6.0"), "15.1.0", "16.0.0")],
)
def test_older_macs_get_a_pyav_that_has_wheels(system, with_wheels, without):
    assert allows(system, "av", with_wheels) and not allows(system, "av", without)
    assert all(allows(each, "av", without) for each in (LINUX, mac("23.0.0")))


def test_no_numba_past_the_tested_one_is_allowed():
    tested = dict(pins(LINUX, "dev.txt"))["numba"]
    assert not allows(LINUX, "numba", f"{tested.major}.{tested.minor + 1}")


@pytest.mark.parametrize(
    "system", [LINUX, mac("21.6.0"), mac("22.6.0"), mac("24.1.0"), mac("22.6.0", "x86_64")]
)
def test_the_pins_agree_with_the_ranges_and_each_other(system):
    app = pins(system, "app.txt")
    assert len(app) == len(dict(app)) and set(app) <= set(pins(system, "dev.txt"))
    assert all(allows(system, name, version) for name, version in app)


def test_each_dependency_has_a_lowest_version_to_try(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from environment import lowest_versions

    lowest = on(LINUX, lowest_versions())
    exact = {each.name for each in lowest if any(s.operator == "==" for s in each.specifier)}
    assert exact == {each.name for each in on(LINUX, PROJECT["dependencies"])}


@pytest.fixture
def beside(tmp_path):
    """Runs a program in a folder that has one file of the user's."""

    def run(file, program):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text("print('mine')")
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-c", program, "source", "1"]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


LIBRARY = "import sandsaw; print(sandsaw.Sandpile('5'))"
COMMAND = "from {0} import {1}; {1}()".format(*PROJECT["scripts"]["sandsaw"].split(":"))


@pytest.mark.parametrize(
    ("file", "program", "output"),
    [
        ("core.py", LIBRARY, ""),
        ("core/__init__.py", LIBRARY, ""),
        ("resources.py", LIBRARY, "1\n"),
        ("core.py", COMMAND, ""),
    ],
)
def test_a_module_that_hides_one_of_ours_is_named_and_not_run(
    beside, tmp_path, file, program, output
):
    result = beside(file, program)
    assert result.stdout == output and str(tmp_path / file.split("/")[0]) in result.stderr


@pytest.mark.parametrize(
    ("file", "program"),
    [
        ("main.py", LIBRARY),
        ("gui.py", LIBRARY),
        ("core/a.py", LIBRARY),
        ("resources/a", COMMAND),
        ("main.py", COMMAND),
    ],
)
def test_other_names_do_no_harm(beside, file, program):
    result = beside(file, program)
    assert (result.returncode, result.stdout, result.stderr) == (0, "1\n", "")


def test_the_command_finds_its_own_gui(beside, tmp_path):
    result = beside(
        "gui.py", f"import sys; sys.argv[1:] = ['cut', '2x2', '-o', 'a.pdf']; {COMMAND}"
    )
    assert (result.returncode, result.stdout) == (0, "") and (tmp_path / "a.pdf").exists()
