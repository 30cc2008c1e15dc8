import json
import pickle
import re

import pytest

from tests.release import observing
from tests.release.observing import described


def recorded(name):
    cases = json.loads((observing.RECORDED / f"{name}.json").read_text("utf-8"))
    return pytest.mark.parametrize(("case", "released"), cases.items(), ids=list(cases))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@recorded("commands")
def test_command(case, released):
    assert observing.command_result(case) == released


@recorded("flags")
def test_help_lists_the_command_and_its_flags(case, released):
    status, text = observing.run([case, "--help"])
    assert status == 0
    assert set(re.findall(r"[\w-]+", text)) >= set(released)
    assert case in observing.run(["--help"])[1].split()


@recorded("calls")
def test_call(case, released):
    assert observing.call_result(case) == released


@recorded("signatures")
def test_a_signature_takes_every_call_that_it_took(case, released):
    found, added = observing.parameters(case), []
    for parameter in found:
        if [*parameter[:2], "required"] in released:  # it may have gained a default
            parameter[2] = "required"
        elif parameter not in released:
            added.append(parameter)
    assert [parameter for parameter in found if parameter not in added] == released
    assert all(kind == "KEYWORD_ONLY" and default != "required" for _, kind, default in added)


@pytest.mark.parametrize(
    "case",
    [
        "Sandpile.random(board=Board(5, 4, neighbours=6, wrap=True, sinks=[(2, 1)]), seed=1)",
        "Sandpile.identity(board=Graph.named('penrose:4'))",
        "after(Cascade('999\\n999'), 2)[1]",
        "Cascade('99').outcome()",
        "raised(assemble_puzzle, broken('4x3', 'missing typo', 1))",
    ],
)
def test_a_value_survives_pickling_within_this_version(case):
    value = observing.evaluated(case)
    assert described(pickle.loads(pickle.dumps(value))) == described(value)
