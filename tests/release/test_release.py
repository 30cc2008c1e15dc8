import base64
import json
import pickle
import re
from unittest.mock import ANY

import pytest

import core
from tests.release import observing
from tests.release.observing import described

# What has changed on purpose since the release, each with its reason.
CORRECTED = json.loads((observing.RECORDED.parent / "corrected.json").read_text("utf-8"))


def recorded(name):
    cases = json.loads((observing.RECORDED / f"{name}.json").read_text("utf-8"))
    for case in cases.keys() & CORRECTED.keys():
        merged = cases[case] | CORRECTED[case] | {"why": None}
        merged |= dict.fromkeys(merged.pop("in this machine's fonts", ()), ANY)
        cases[case] = {key: value for key, value in merged.items() if value is not None}
    return pytest.mark.parametrize(("case", "released"), cases.items(), ids=list(cases))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@recorded("commands")
def test_command(case, released):
    assert observing.command_result(case) == released


@recorded("flags")
def test_help_lists_the_command_and_its_flags(case, released):
    status, text, _ = observing.run([case, "--help"])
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


@recorded("pickles")
def test_a_pickle_opens_whole(case, released):
    for data in (base64.b64decode(released), pickle.dumps(observing.evaluated(case))):
        opened, fresh = pickle.loads(data), observing.evaluated(case)
        assert type(opened) is type(fresh)
        assert described(opened) == described(fresh)
        if isinstance(fresh, core.Board | core.Sandpile):
            assert (opened, hash(opened)) == (fresh, hash(fresh))
        if isinstance(fresh, core.Cascade):
            assert described(observing.after(opened, 999, 1)) == described(
                observing.after(fresh, 999, 1)
            )
