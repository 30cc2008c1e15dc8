import json

import pytest

from core.base.errors import SandsawError
from core.kinds import half_of_text
from core.puzzle.assembly.solving import solve
from core.puzzle.formats.reading import parse_pieces, read_pieces
from core.puzzle.model.solution import solved_rows
from core.text.decoding import decode_text
from tests import DATA

PUZZLES = DATA / "puzzles"
EXPECTED = json.loads((PUZZLES / "expected.json").read_text(encoding="utf-8"))
FAULTS = {
    "broken-missing-piece.json": [
        "One piece is missing, in row 2, column 3",
        'top "v02", left "h11", right "h12" and bottom "v12"',
        "The other 11 are placed",
    ],
    "broken-typo.json": ['Piece 12 (line 13) has right "hl1"', 'piece 10 (line 11) has left "h11"'],
    "broken-duplicate.json": ["Piece 13 (line 14) repeats piece 4", "other 12 make a whole puzzle"],
    "broken-two-puzzles.json": ["two whole puzzles, 4×3 and 2×2 (columns × rows)"],
    "broken-side-absent.json": ['Piece 12 (line 13) has no "bottom"'],
    "broken-no-corner.json": ["form a ring", "No piece has a border on its left"],
    "broken-syntax.json": ["Line 2", "a colon is missing"],
    "broken-console-cut-short.txt": ["left out 44", "JSON.stringify"],
}

A = '{"top": false, "right": "a", "bottom": false, "left": false}'
B = '{"top": false, "right": false, "bottom": false, "left": "a"}'
SIDES = ((None, "a", None, None), (None, None, None, "a"))
CONSOLE_TABLE = """\
┌─────────┬───────┬───────┬────────┬───────┐
│ (index) │ top   │ right │ bottom │ left  │
├─────────┼───────┼───────┼────────┼───────┤
│ 0       │ false │ 'a'   │ false  │ false │
│ 1       │ false │ false │ false  │ 'a'   │
└─────────┴───────┴───────┴────────┴───────┘
"""
DATACLASSES = """[Piece(top=None, right=np.str_('a'), bottom=None, left=None),
 Piece(top=False, right=False, bottom=False, left='a')]"""
HEADER = "top,right,bottom,left\n"


def looks_like_pieces(text):
    return half_of_text(text) == "puzzle"


def assembled(name):
    pieces = parse_pieces((PUZZLES / name).read_bytes()).pieces
    return [list(map(pieces.pieces.index, row)) for row in solved_rows(pieces, solve(pieces))]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in FAULTS])
def test_sample_files(name):
    assert assembled(name) == EXPECTED[name]["layout"]


@pytest.mark.parametrize("name", FAULTS)
def test_broken_sample_files(name):
    with pytest.raises(SandsawError) as caught:
        assembled(name)
    assert all(words in str(caught.value) for words in FAULTS[name])
    assert "\n" not in str(caught.value)


def test_pieces_are_told_from_piles():
    assert all(looks_like_pieces(decode_text((PUZZLES / name).read_bytes())) for name in EXPECTED)
    piles = [path for path in (DATA / "piles").iterdir() if path.suffix != ".npy"]
    assert not any(looks_like_pieces(decode_text(path.read_bytes())) for path in piles)
    assert not looks_like_pieces("Top left corner: sand\n0 1 2 0\n0 0 3 1")


def test_extra_keys_survive():
    with pytest.warns(UserWarning, match="Windows-1252|line 1"):
        first = read_pieces(PUZZLES / "spreadsheet.csv")[0]
    assert first == {
        "Name": "pièce 1",
        "Top": "v00",
        "Right": "h10",
        "Bottom": False,
        "Left": False,
    }


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Bob's [first] puzzle {{v2}}\n\n[{A},\n{B}]", [3, 4]),
        (f"```json\n[{A},\n{B}]\n```", [2, 3]),
        (f'{{"top": "}}", "data": {{"pieces": [\n{A},\n\n{B}]}}}}', [2, 4]),
        (f"{A},\n\n{B},\n", [1, 3]),
        (f"# a comment [\npieces = (\n{A},\n{B},\n)".replace("false", "None"), [3, 4]),
        (f"/* {B} */ it('x', () => {{\n let p = [{A}, // {A}\n{B}];\n f(p[0], [...p]) }})", [2, 3]),
        (f"function f({{top, left}}) {{ return {{top: top + 1}} }}\nf([{A},\n{B}])", [2, 3]),
        (f"const p = [];\np.push({A});\np.push({B});", [2, 3]),
        (f"[ Piece {A},\n  Piece {B} ]", [1, 2]),
        (DATACLASSES, [1, 2]),
        (f"[{A}, {B}]".replace('"top"', "UP").replace('"a"', "`\\x61`"), [1, 1]),
        (f"[{A}, {B}]".replace(' "a"', " “a”"), [1, 1]),
        (f"> JSON.stringify(p)\n'[{A},{B}]'", [None, None]),
        (json.dumps(f"[{A},\n{B}]"), [None, None]),
        ('{up: [null, null], east: ["a",null], down: [null, null], west: [null, "a"]}', [None] * 2),
        ("sep=;\nLEFT; Bottom; Right; Top\n\n; ; a ;\na;FALSE;;False\n;;;\n", [4, 5]),
        ("north\teast\tsouth\twest\n\ta\t\t\n\t\t\ta", [2, 3]),
        ('note,top,right,bottom,left\n"two\nlines {top: 1}",,a,,\n,,,,a', [2, 4]),
        (f"{HEADER},a,,\n{HEADER},,,a", [2, 4]),
        (f"```csv\n{HEADER},a,,\n,,,a\n```\n", [3, 4]),
        ("```\ntop right bottom left\nFalse a False False\nFalse False False a\n```", [3, 4]),
        ("| top | right | bottom | left |\n|---|--:|---|---|\n| | a | | |\n| | | | a |", [3, 4]),
        ("  top right bottom left\n0 False a False False\n1 False False False a", [2, 3]),
        (f"(2) [{{…}}, {{…}}]\n0: {A}\n1: {B}\nlength: 2\n[[Prototype]]: Array(0)", [2, 3]),
        (f"Array(2) [ {{…}}, {{…}} ]\n0: Object {A}\n1: Object {B}\nlength: 2", [2, 3]),
        (f"[{A},\n{B}]".replace("false", "\x1b[33mfalse\x1b[39m"), [1, 2]),
        ("top right bottom left\n--- -- -- --\nFalse a False False\nFalse False False a", [3, 4]),
        (CONSOLE_TABLE, [4, 5]),
        (f"[draft] Mine\n{A}\n{B}", [2, 3]),
    ],
)
def test_ordinary_forms_read_like_the_clean_one(text, lines):
    reading = parse_pieces(text)
    assert (reading.pieces.sides, reading.notices) == (SIDES, ())
    assert [reading.pieces.line_of(n) for n in range(2)] == lines


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'{{"title": "x"}}\n{A}\n{B}', "1 object with no sides, from line 1"),
        (f'{{"one": {A}, "two": {B}}}', "inside other objects"),
        (f"[{A}, {B}]\n{A}", "1 piece outside the list, from line 2"),
        (f'[{A[:-1]}, "id": 1, "id": 2}}, {B}]', '"id" is given twice'),
        (f"{HEADER},a\n,,,a", "missing at the end of line 2"),
        ("name,top,right,bottom,left\np,,a,,\nq,,,,a\nTwo pieces,,,,", "line 4"),
    ],
)
def test_judgements_get_a_notice(text, words):
    reading = parse_pieces(text)
    assert reading.pieces.sides == SIDES
    assert words in reading.notices[0]


def test_of_several_lists_the_others_can_be_chosen():
    text = f"const answer = [[{B}]];\nconst pieces = [{A}, {B}];"
    reading = parse_pieces(text)
    assert reading.pieces.sides == SIDES
    assert "2 lists" in reading.notices[0]
    assert len(parse_pieces(text, format=reading.alternatives[0].value).pieces) == 1


def test_scripts_get_notices_as_warnings(tmp_path):
    (path := tmp_path / "pieces.txt").write_text("0 0 0 0")
    with pytest.warns(UserWarning, match="Eternity layout"):
        assert len(read_pieces(path)) == 1


def test_rows_printed_one_to_a_line():
    assert parse_pieces(f"[{A}, {B}]\n[{B}, {A}]").pieces.rows == ((0, 1), (2, 3))


@pytest.mark.parametrize("written", ["1.0", '"1,00"'])
def test_a_whole_number_joins_itself_written_as_a_float(written):
    reading = parse_pieces(f"{HEADER},{written},,\n,,,1")
    assert reading.pieces.sides == ((None, "1", None, None), (None, None, None, "1"))
    assert "as 1," in reading.notices[0]


def test_ids_that_only_look_like_floats_stay_as_written():
    reading = parse_pieces(f"{HEADER},1.0,,\n,1,,1.0\n,2.0,,1\n,,,2.0")
    assert (reading.pieces.columns[1], reading.notices) == (["1.0", "1", "2.0", None], ())


def test_only_false_and_empty_cells_are_borders_in_a_table():
    assert parse_pieces(f"{HEADER}0,null,fAlSe,").pieces.sides == (("0", "null", None, None),)
    assert parse_pieces(f"{HEADER},,,").pieces.sides == ((None,) * 4,)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ("[]", "holds no pieces"),
        ("hello", "holds no pieces"),
        (f"[{A}\n{B}]", "Line 1, column 62: a comma or “]” is missing"),
        (f"[{A},\n{B}", "Line 1, column 1: the text ends before this “[” is closed"),
        (f"[{A},\n{B[:-2]}}}]", "Line 2, column 57: a quotation mark is never closed"),
        (f'[{{"id" 1, {A[1:]},\n{B}]', "a colon is missing after “id”"),
        (f'[[{A}],\n[{{"id": 1 {B[1:]}]]', "Line 2, column 10: a comma"),
        (f'{{"pieces": [{A}, {B}]', "the text ends before"),
        (f"{A}\n{B[1:]}\n{B}", "Line 2, column 1: this side belongs to no piece"),
        (f"{A}\n{B[:30]}\n{B}", "Line 2, column 31: a “}” is missing"),
        (f"[{A[:-1]},\n{B}]", "is missing. The line has: "),
        (f"{A}\n...\n{B}", "Line 2, column 1: the output was cut short"),
        (f"[{A}, ..., {B}]", "cut short"),
        ("[ [ [Object], [Object] ] ]", "cut short by “[Object]”"),
        ("(2) [{…}, {…}]", "cut short"),
        (f"(3) [{{…}}, {{…}}, {{…}}]\n0: {A}\n1: {B}", "cut short"),
        (f"(2) [{{…}}, {{…}}]\n0: {A}\n1: {B[:-1]}, …}}", "cut short"),
        (b"PK\x03\x04\x14\0\x06\0", "Save the sheet as CSV"),
        (f"[{A}, 5]", "Item 2 of the list is 5, not a piece"),
        ("[{top: __import__('os').getcwd(), left: 1}]", "runs no code"),
        ("[{top: `${x}`, left: 1}]", "does not run"),
        (f"[{{top: 0x{'f' * 9000}, left: 1}}]", "is not a number"),
        ("[{top: 007, left: 1}]", "“007” is not a number"),
        (f'[{A},\n{B[:-1]}, "top": 0}}]', 'Piece 2 (line 2) gives its top side twice under "top"'),
        (f'[{A[:-1]}, "North": "b"}}]', '"top" is false and "North" is "b"'),
        ("top,right,left\n,,", "no column named “bottom”"),
        ("top,right,bottom,left,Up\n,,,,", "names the top side more than once"),
        (HEADER, "no pieces"),
        (f"{HEADER},a,,,b", "Line 2 has 5 cells, but the header names 4"),
        (f'{HEADER},a,,\n,,,"a\n,,,', "Line 3: a quotation mark is never closed"),
        (f"{HEADER},a,,\n...,...,...,...", "Line 3: the output was cut short"),
        ("0 1 2 0\n0 0 3", "Line 2 has 3"),
        ("0 1O 2 0\n0 0 3 1", 'Line 1, "0 1O 2 0"'),
    ],
)
def test_errors_say_what_and_where(text, words):
    with pytest.raises(SandsawError) as caught:
        parse_pieces(text)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("head", "size"),
    [("", None), ("2 1", (2, 1)), ("1 2", (2, 1)), ("2", None), ("Mine\n2x1", (2, 1))],
)
def test_eternity_layout(head, size):
    reading = parse_pieces(f"{head}\n0 7 0 0  # a corner\n0,0,0,7\n")
    assert reading.pieces.pieces[0] == {"top": False, "right": 7, "bottom": False, "left": False}
    assert (reading.format, reading.size, len(reading.pieces)) == ("eternity", size, 2)
    assert "top, right, bottom, left" in " ".join(reading.notices)


@pytest.mark.parametrize("order", ["top,bottom,left,right", "NSWE", "tblr", "up down west east"])
def test_eternity_side_order(order):
    assert parse_pieces("1 2 3 4", side_order=order).pieces.sides == ((1, 4, 2, 3),)


def test_eternity_alternatives_are_other_orders():
    others = parse_pieces("1 2 3 4").alternatives
    read = {parse_pieces("1 2 3 4", **{o.option: o.value}).pieces.sides for o in others}
    assert len(read - {((1, 2, 3, 4),)}) == len(others) > 1


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("1 2 3 4", {"side_order": "ttbl"}, "each side once"),
        (A, {"side_order": "trbl"}, "names its sides"),
        (A, {"format": "xml"}, "json, table, eternity"),
        (f"[{A}]", {"format": "json:2"}, "only 1 list"),
        (A, {"format": "table"}, "needs a header"),
    ],
)
def test_bad_options(text, options, words):
    with pytest.raises(SandsawError, match=words):
        parse_pieces(text, **options)


@pytest.mark.parametrize("prefix", ["", "x = [1,]; "])
@pytest.mark.parametrize("quote", ['"', "'"])
def test_nesting_limit(prefix, quote):
    def nested(depth):
        extra = "[" * (depth - 2) + "]" * (depth - 2)
        return f'{prefix}[{A[:-1]}, "extra": {extra}}}]'.replace('"', quote)

    assert len(parse_pieces(nested(100)).pieces) == 1
    for depth in (101, 100_000):
        with pytest.raises(SandsawError, match="limit of 100 levels"):
            parse_pieces(nested(depth))


@pytest.mark.parametrize("junk", [' \\"', " \\`", "[ “", "0,"])
def test_long_junk_is_refused(junk):
    with pytest.raises(SandsawError, match="no pieces"):
        parse_pieces("{ left " + junk * 20_000)


@pytest.mark.parametrize(
    ("head", "piece"), [("[", "{top:1,left:1},"), (HEADER, "1,1,1,1\n"), ("", "1 1 1 1\n")]
)
def test_too_many_pieces_are_refused_before_any_is_read(head, piece):
    with pytest.raises(SandsawError, match="limit of 1,000,000"):
        parse_pieces(head + piece * 1_000_001, progress=lambda _: pytest.fail("started to read"))


@pytest.mark.parametrize(
    "text",
    [
        f"[{f'{A},' * 9000}{B}]",
        f"[{f'{A},' * 9000}]",
        HEADER + "1,1,1,1\n" * 9000,
        "1 1 1 1\n" * 9000,
    ],
    ids=["json", "source", "table", "eternity"],
)
def test_long_files_report_progress(text):
    shares = []
    parse_pieces(text, progress=shares.append)
    assert len({share for share in shares if 0 < share < 0.7}) > 2


def test_the_eternity_layout_may_stand_in_a_markdown_code_block():
    reading = parse_pieces("```\n0 1 0 0\n0 0 0 1\n```\n")
    assert (reading.format, len(reading.pieces)) == ("eternity", 2)
