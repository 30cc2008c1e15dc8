"""Pieces as other programs write them, and the judgements that reading them takes."""

import json
import random

import pytest

from core import SandsawError, assemble_puzzle, read_pieces
from core.kinds import half_of_text
from core.puzzle.assembly.solving import solve
from core.puzzle.formats.orders import ALL_ORDERS
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import Layout
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.solution import SolveStatus
from tests import DATA
from tests.reading import run

FOREIGN = DATA / "foreign-puzzles"
EXPECTED = json.loads((FOREIGN / "expected.json").read_text("utf-8"))
SQUARE = [(0, 1, 2, 0), (0, 0, 3, 1), (2, 4, 0, 0), (3, 0, 0, 4)]
SQUARE_SIDES = tuple(tuple(side or None for side in row) for row in SQUARE)


def looks_like_pieces(text):
    return half_of_text(text) == "puzzle"


def assemble(name, *flags):
    return run(["assemble", str(FOREIGN / name), *flags])


def lines(rows, form="{} {} {} {}"):
    return "".join(form.format(*row) + "\n" for row in rows)


def written(width, height, order, **options):
    """A cut set as numbers. Without a border, the labels start at 0."""
    shift = 0 if options.get("border", True) else 1
    names = [SIDE_NAMES["trbl".index(letter)] for letter in order]
    return [[int(p[name]) - shift for name in names] for p in cut(width, height, **options).pieces]


def solved(text, rotate=False, **way):
    reading = parse_pieces(text, rotate=rotate, **way)
    return solve(reading.pieces, rotate=rotate, size=way.get("size") or reading.size)


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_files(name):
    expected, flags = EXPECTED[name], EXPECTED[name]["run"].split()[1:]
    status, output, _ = assemble(name, *flags)
    assert status == 0
    assert all(text in output for text in expected.get("ids", ()))
    valued = [flag for flag in flags if flag != "--rotate"]
    way = {k[2:].replace("-", "_"): v for k, v in zip(valued[::2], valued[1::2], strict=True)}
    way.pop("size", None)
    layout = solved((FOREIGN / name).read_bytes(), "turns" in expected, **way).layout
    if "turns" not in expected:
        assert list(map(list, layout.rows)) == expected["layout"]
        return
    laid, turns = ([n for row in expected[key] for n in row] for key in ("layout", "turns"))
    boards = [Layout(3, 3, tuple(laid), tuple(turns[laid.index(n)] for n in range(9)))]
    for _ in range(3):
        boards.append(boards[-1].rotated())
    assert layout in boards


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("header-lines.txt", "lines 1 to 4 for a preamble"),
        ("order-nswe.txt", "order top, bottom, left, right"),
        ("zero-is-a-label.txt", "0 for an ordinary label"),
        ("four-digits.txt", "pins a piece to its place in the list: piece 6"),
        ("four-digits.txt", "board for 4×4"),
        ("tuples.txt", '"grey" for the border'),
        ("windows-1251.csv", "--encoding"),
    ],
)
def test_samples_assemble_unaided_and_tell_what_was_judged(name, words):
    status, _, messages = assemble(name, *["--rotate"] * ("turns" in EXPECTED[name]))
    assert (status, words in messages) == (0, True)


def test_what_is_given_is_not_judged_or_offered_again():
    assert "--side-order" not in assemble("order-nswe.txt", "--rotate", "--side-order", "nswe")[2]
    assert assemble("order-nswe.txt", "--rotate", "--side-order", "trbl")[0] == 1
    assert "label" not in assemble("zero-is-a-label.txt", "--border", "none")[2]
    assert assemble("zero-is-a-label.txt", "--border", "0")[0] == 1
    assert 'No side has the ID "gray"' in assemble("tuples.txt", "--border", "gray")[2]


def test_python_takes_the_same_options():
    pieces = read_pieces(FOREIGN / "tuples.txt", side_order="tlbr", border="grey")
    assert assemble_puzzle(pieces)[0][0] is pieces[5]
    pieces = read_pieces(FOREIGN / "windows-1250.csv", encoding="cp1250")
    assert [piece["right"] for piece in pieces] == ["ťa", "Ťa", False]


@pytest.mark.parametrize("order", ALL_ORDERS)
def test_every_side_order_is_solved(order):
    seed = ALL_ORDERS.index(order)
    framed = written(4, 3, order, seed=seed, labels=8, rotate=True)
    assert solved(lines(framed), rotate=True).outcome is SolveStatus.SOLVED
    tetravex = written(3, 3, order, seed=seed, labels=10, border=False)
    assert solved(lines(tetravex, "{}{}{}{}")).outcome is SolveStatus.SOLVED
    oblong = written(4, 3, order, seed=seed, labels=10, border=False)
    assert solved(lines(oblong), size=(4, 3)).outcome is SolveStatus.SOLVED


def test_an_order_that_passes_the_counts_by_chance_is_checked():
    for seed in range(25):
        rows = written(3, 3, "tlrb", seed=seed, labels=5, border=False)
        assert solved(lines(rows), border="none").outcome is SolveStatus.SOLVED, seed


@pytest.mark.parametrize("labels", [None, 6])
@pytest.mark.parametrize("order", ["trbl", "tblr"])
def test_one_fault_changes_neither_the_border_nor_the_order(order, labels):
    for seed in range(20):
        chance, rows = random.Random(seed), written(5, 4, order, seed=seed, labels=labels)
        if seed % 2:
            rows.pop()
        else:
            chance.choice(rows)[chance.randrange(4)] = 99
        text = lines(rows)
        right = parse_pieces(text, side_order=order, border="0")
        assert parse_pieces(text).pieces.sides == right.pieces.sides, seed


@pytest.mark.parametrize(
    "text",
    [
        lines(SQUARE, "{}{}{}{}"),
        "A title\n2x2\n" + lines(SQUARE, "{}{}{}{}"),
        "0120 0031\n2400 3004",
        lines([(n, *row) for n, row in enumerate(SQUARE)], "{} {} {} {} {}"),
        lines([(n, *row) for n, row in enumerate(SQUARE, 1)], "Piece {}: {}{}{}{}"),
        "2\n2\n" + lines(SQUARE),
        "2 2 4\n" + lines(SQUARE),
        "2 2 4 4\n" + lines(SQUARE),
        "4\n" + lines(SQUARE, "({}, {}, {}, {})"),
        "pieces = [\n" + lines(SQUARE, "  ({}, {}, {}, {}),  # a corner") + "]",
        json.dumps(SQUARE),
        json.dumps([{"id": 1, "edges": row} for row in SQUARE_SIDES], indent=1),
        json.dumps([dict(zip("nesw", row, strict=True)) for row in SQUARE_SIDES]),
        lines(SQUARE, "{{topEdge: {}, rightEdge: {}, bottomEdge: {}, leftEdge: {}}}").replace(
            " 0", " null"
        ),
    ],
)
def test_layouts_read_like_the_plain_one(text):
    assert parse_pieces(text).pieces.sides == SQUARE_SIDES


@pytest.mark.parametrize(
    "head",
    [
        "N,E,S,W",
        "2 2\nt,r,b,l",
        "U;R;D;L",
        "n e s w",
        "edge_n|edge_e|edge_s|edge_w",
        "topId,rightId,bottomId,leftId",
    ],
)
def test_headers_of_initials_and_their_kin(head):
    gap = next(mark for mark in ",;| " if mark in head.rpartition("\n")[2])
    reading = parse_pieces(f"{head}\n" + lines(SQUARE, gap.join(["{}"] * 4)))
    assert reading.pieces.sides[0] == (None, "1", "2", None)
    assert '"0" for the border' in reading.notices[-1]
    assert looks_like_pieces(head + "\n" + lines(SQUARE, gap.join(["{}"] * 4)))


@pytest.mark.parametrize(("width", "height"), [(3, 4), (4, 4), (6, 6)])
@pytest.mark.parametrize("labels", [2, 4, 10])
def test_zero_is_told_for_a_label_among_few_or_many(width, height, labels):
    rows = written(width, height, "trbl", border=False, labels=labels, seed=1)
    assert sorted(parse_pieces(lines(rows)).pieces.sides) == sorted(map(tuple, rows))


def test_names_of_two_words():
    rows = [[f"dark {side}" if side else "X" for side in row] for row in SQUARE]
    assert parse_pieces(lines(rows, "{}, {}, {}, {}")).pieces.sides[0][1] == "dark 1"


def test_a_header_that_is_not_understood_gets_a_notice():
    assert "line 1" in parse_pieces("haut bas gauche droite\n0 0 0 0").notices[0]


def test_lettered_columns_are_no_sides():
    assert not looks_like_pieces(",".join("ABCDEFGHIJKLMNOPQRSTUVWX") + "\n" + "1," * 24)


@pytest.mark.parametrize("form", ["{} {} {} {}", "tile('{}', '{}', '{}', '{}').", "[{};{};{};{}]"])
def test_names(form):
    rows = [[f"c{side}" if side else "X" for side in row] for row in SQUARE]
    assert parse_pieces(lines(rows, form)).pieces.sides[0] == (None, "c1", "c2", None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0120\n031\n2400\n3004", 'Line 2, "031"'),
        ("(a,b,c,d)\n(a,b,c)\n(a,b,c,d)", "Line 2 has 3 values"),
        ("(a,b,c,d)\na,b,c,d)\n(a,b,c,d)", "Line 2, .* is not a piece"),
        ("0 1 2\n" + lines(SQUARE[1:]), "Line 1 has 3"),
    ],
)
def test_a_damaged_piece_is_never_passed_over(text, words):
    with pytest.raises(SandsawError, match=words):
        parse_pieces(text)


@pytest.mark.parametrize("border", ["flat", "none", -1])
def test_a_named_border_applies_to_named_sides(border, tmp_path):
    rows = [{n: side or border for n, side in zip(SIDE_NAMES, row, strict=True)} for row in SQUARE]
    (path := tmp_path / "pieces.json").write_text(json.dumps(rows))
    assert f"add --border {border}." in run(["assemble", str(path)])[2]
    assert run(["assemble", str(path), "--border", str(border)])[0] == 0
    assert parse_pieces(json.dumps(rows), border=str(border)).pieces.sides == SQUARE_SIDES


def test_pins_choose_among_solutions_and_are_named_when_they_forbid_all():
    assert solved("1111\n1111\n1111\n1111 @", border="none").layout.pieces[3] == 3
    swapped = lines([SQUARE[1]], "{} {} {} {} @") + lines([SQUARE[0], *SQUARE[2:]])
    solution = solved(swapped, side_order="trbl")
    assert solution.outcome is SolveStatus.IMPOSSIBLE
    assert "piece 1 (line 1) pinned" in str(solution.diagnosis)
    assert solved(swapped).layout.pieces[0] == 0  # in the mirrored order


def test_sides_that_are_objects_are_explained():
    status, _, messages = assemble("nested-sides.js", "--rotate")
    assert status == 1
    assert "Each side is an object, not an ID: the top of piece 1 (line 2)" in messages
    assert "border" not in messages
    assert "Left out" not in messages


def test_sides_that_only_wrap_an_id_are_read():
    pieces = [
        {name: side and {"id": side} for name, side in zip(SIDE_NAMES, row, strict=True)}
        for row in SQUARE_SIDES
    ]
    reading = parse_pieces(json.dumps(pieces))
    assert reading.pieces.sides == SQUARE_SIDES
    assert 'the "id" of each' in reading.notices[0]


def test_a_piece_keeps_its_own_turns(tmp_path):
    pieces = [dict(piece, turns="many") for piece in cut(2, 2, seed=1, rotate=True).pieces]
    (source := tmp_path / "in.json").write_text(json.dumps(pieces))
    _, _, messages = run(["assemble", str(source), "--rotate", "-o", str(tmp_path / "out.csv")])
    assert '"own turns"' in messages
    for piece in read_pieces(tmp_path / "out.csv"):
        assert (piece["own turns"], piece["turns"] in "0123") == ("many", True)


@pytest.mark.parametrize(("width", "height"), [(2, 3), (3, 3), (4, 4), (6, 6)])
@pytest.mark.parametrize("labels", [3, 8])
def test_a_mirrored_piece_does_not_make_the_border_a_label(width, height, labels):
    for seed in range(6):
        rows = written(width, height, "trbl", seed=seed, labels=labels, rotate=True)
        corner = next(row for row in rows if row.count(0) == 2)
        corner[1], corner[3] = corner[3], corner[1]
        assert parse_pieces(lines(rows), rotate=True).pieces.bordered, seed
