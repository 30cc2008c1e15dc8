"""Files in the shapes that other programs write, through the commands."""

import json

import pytest

from core.kinds import half_of_file
from core.puzzle.formats.document import parse_document
from tests import DATA
from tests.reading import run

PUBLIC = DATA / "public"
EXPECTED = json.loads((PUBLIC / "expected.json").read_text("utf-8"))


def having(key):
    return pytest.mark.parametrize("name", [name for name in EXPECTED if key in EXPECTED[name]])


def result(name, *more):
    command, *flags = EXPECTED[name]["run"].split()
    path = str(PUBLIC / name)
    return run([command, *([*flags, path] if "--pairs" in flags else [path, *flags]), *more])


@having("size")
def test_the_group_of_a_graph(name):
    found, expected = json.loads(result(name)[1]), EXPECTED[name]
    assert found["size"] == expected["size"]
    assert expected.get("invariant_factors") in (None, found["invariant_factors"])


@having("grains")
def test_the_sand_on_a_graph(name):
    rows = [line.split(",") for line in result(name)[1].split()[1:]]
    assert {vertex: int(grains) for vertex, grains in rows} == EXPECTED[name]["grains"]


@having("pairs")
def test_the_texts_on_the_cards(name, tmp_path):
    assert result(name, "-o", str(tmp_path / "sheet.jigsaw"))[0] == 0
    pieces = parse_document((tmp_path / "sheet.jigsaw").read_bytes()).pieces
    pairs = list(map(tuple, EXPECTED[name]["pairs"]))
    assert list(pieces.pairs[: len(pairs)]) == pairs
    assert set().union(*pieces.columns) - {None} == set().union(*pairs)


@pytest.mark.parametrize(
    ("name", "status", "named"),
    [
        ("mirrored-corner.txt", 1, ["piece 13", "left and right"]),
        ("one-cell-a-row.csv", 2, ["Line 1, column 2"]),
        ("two-parts.graphml", 2, ["kiln", "loft", "--sink"]),
    ],
)
def test_a_fault_is_named(name, status, named):
    found, output, messages = result(name)
    assert (found, output) == (status, "")
    assert all(words in messages for words in named)
    assert "damaged" not in messages


@pytest.mark.parametrize("name", EXPECTED)
def test_no_file_opens_on_the_wrong_tab(name):
    is_puzzle = EXPECTED[name]["run"].startswith(("cut", "assemble"))
    assert half_of_file(PUBLIC / name) in (None, "puzzle" if is_puzzle else "sandpile")


def test_a_remedy_is_worded_as_its_flag():
    assert "--format edges" in result("edges-both-ways.txt")[2]
    assert json.loads(result("edges-both-ways.txt", "--format", "edges")[1])["size"] == 29 * 2**5
    assert "--no-header" in run(["cut", "--pairs", str(PUBLIC / "own-headings.csv")])[2]


def test_a_newer_result_says_so(tmp_path):
    (path := tmp_path / "result.json").write_text('{"format": "sandsaw-experiment", "version": 99}')
    assert "99" in run(["topple", str(path)])[2]
