import json

import pytest

from tests import DATA

KNOWN = json.loads((DATA / "known-graphs.json").read_text())["graphs"]
SQUARE = "0 1\n1 2\n2 3\n3 0\n"


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["name"])
def test_known_graphs(sandsaw, tmp_path, case):
    def table(output):
        rows = (line.rsplit(",", 1) for line in output.splitlines()[1:])
        return {vertex.strip('"'): int(grains) for vertex, grains in rows}

    (tmp_path / "edges").write_text("\n".join(f"{u} {v} {n}" for u, v, n in case["edges"]))
    board = f"edges --sink {case['sink']}{' --directed' * case['directed']}"
    factors = list(map(int, case["invariant_factors"]))
    group = {"size": int(case["group_size"]), "invariant_factors": factors}
    assert json.loads(sandsaw(f"group {board}")[1]) == group
    assert table(sandsaw(f"identity {board}")[1]) == case["identity"]
    settled = sandsaw(f"topple - --board {board}", given=json.dumps(case["start"]))
    assert table(settled[1]) == case["settled"]


def test_group_of_a_grid_and_of_a_named_board(sandsaw, tmp_path):
    assert sandsaw("group 3x3") == (0, '{"size": 100352, "invariant_factors": [4, 112, 224]}\n', "")
    assert sandsaw("group wheel:7 -o group.json") == (0, "", "")
    assert json.loads((tmp_path / "group.json").read_text())["invariant_factors"] == [29, 29]


def test_a_size_may_have_any_length(sandsaw):
    edges = "".join(f"{n} s 1000000000\n" for n in range(480))
    assert sandsaw("group - --sink s", given=edges)[1].startswith(f'{{"size": 1{"0" * 4320}, ')


def test_the_size_is_given_where_the_factors_are_past_their_limit(sandsaw):
    status, output, messages = sandsaw("group 65x64")
    assert (status, json.loads(output)["invariant_factors"]) == (0, None)
    assert "4,096" in messages
    assert sandsaw("group cycle:4200") == (0, '{"size": 4200, "invariant_factors": [4200]}\n', "")


def test_a_chosen_sink_is_named(sandsaw):
    status, output, messages = sandsaw("identity -", given=SQUARE)
    assert (status, output) == (0, "vertex,grains\n1,1\n2,0\n3,1\n")
    assert "so 0 was taken as the sink" in messages and "--sink" in messages


@pytest.mark.parametrize(
    "files",
    ["a.graphml a.csv", "a.csv a.png", "a.sandpile a.graphml", "a.csv a.csv --board wheel:3"],
)
def test_add_takes_the_graph_from_either_file(sandsaw, files):
    for extension in ("csv", "graphml", "png", "sandpile"):
        assert sandsaw(f"topple - --board wheel:3 -o a.{extension}", given="1,2")[0] == 0
    assert sandsaw(f"add {files}") == (0, "vertex,grains\n1,1\n2,1\n3,1\n", "")


@pytest.mark.parametrize(("name", "start"), [("a.gif", b"GIF89a"), ("a.svg", b"<svg")])
def test_pictures_of_a_tiling(sandsaw, tmp_path, name, start):
    assert sandsaw(f"topple -o {name}", DATA / "graphs/tiling.json") == (0, "", "")
    assert start in (tmp_path / name).read_bytes()[:100]


def test_avalanches_at_a_vertex(sandsaw):
    output = sandsaw("avalanches --drops 2 --at 1,1", DATA / "graphs/tiling.json")[1].splitlines()
    assert output[0] == "vertex,topplings,area,duration,lost"
    assert [row[:9] for row in output[1:]] == ['"(1, 1)",'] * 2


def test_the_encoding_can_be_given(sandsaw, tmp_path):
    (tmp_path / "edges").write_bytes("кот дом\nдом s".encode("cp1251"))
    assert "--encoding" in sandsaw("identity edges --sink s")[2]
    output = "vertex,grains\nдом,1\nкот,0\n"
    assert sandsaw("identity edges --sink s --encoding cp1251") == (0, output, "")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("identity weel:7", "Did you mean wheel?"),
        ("identity wheel", "Try wheel:7"),
        ("identity absent.txt", "no such file"),
        ("identity 3x3 --sink 0", "--sink does not apply to a grid"),
        ("identity wheel:3 --wrap", "--wrap does not apply to a named board"),
        ("identity - --neighbours 6", "for grids"),
        ("identity - --sink 9", "The sink '9' is not a vertex"),
        ("identity wheel:3 -o a.npy", "on a graph as .npy"),
        ("group 3x3 -o a.png", "written as .json"),
        ("group 200x200", "16,384"),
        ("avalanches wheel:3 --drops 1 --at 9", "no vertex '9'"),
        ("avalanches 3x3 --drops 1 --at 9", "not a place"),
        ("topple - --board 3x3", "--board is for a graph"),
    ],
)
def test_refusals(sandsaw, line, told):
    status, output, messages = sandsaw(line, given=SQUARE)
    assert (status, output) == (2, "")
    assert told in messages
