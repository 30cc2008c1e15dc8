"""Whatever may stand around a pile may stand around pieces, and the other way round."""

import pytest

from core.base.errors import SandsawError
from core.kinds import half_of_text
from core.puzzle.formats.reading import parse_pieces
from core.sandpile.formats.reading import parse_pile
from core.text.notes import Notes
from core.text.wrapping import unwrapped
from tests.memory import assert_memory


def heights(text):
    return parse_pile(text).sand.raw_heights.tolist()


def sides(text):
    return [[side and int(side) for side in piece] for piece in parse_pieces(text).pieces.sides]


GRID = [[1, 3], [0, 2]]
PAIR = [[None, 7, None, None], [None, None, None, 7]]
# Rows of cells, the function that reads them, and what it should give.
TABLES = {
    "pile": (["1 3", "0 2"], heights, GRID),
    "points": (["x y grains", "0 0 1", "1 0 3", "1 1 2"], heights, GRID),
    "pieces": (
        ["top right bottom left", "false 7 false false", "false false false 7"],
        sides,
        PAIR,
    ),
    "eternity": (["0 7 0 0", "0 0 0 7"], sides, PAIR),
}
TEXTS = {
    "digits": ("13\n02", heights, GRID),
    "string": ("p = '13\\n' +\n '02';", heights, GRID),
    "lists": ("[[1, 3],\n [0, 2]]", heights, GRID),
    "source": (
        "[{top: null, right: 7, bottom: null, left: null},\n"
        " {top: null, right: null, bottom: null, left: 7}]",
        sides,
        PAIR,
    ),
} | {
    f"{name}-{style}": ("\n".join(rows).replace(" ", separator), read, expected)
    for name, (rows, read, expected) in TABLES.items()
    for style, separator in (("spaces", " "), ("csv", ","))
}


def coloured(text):
    return "\n".join(f"\x1b[1;33m{line}\x1b[0m" for line in text.split("\n"))


WRAPPERS = {
    "colours": coloured,
    "fence": "```text\n{}\n```\n".format,
    "long fence": "````\n{}\n````\n".format,
    "title": "My work\n\n{}".format,
    "hash": "# above\n{}\n# the end".format,
    "slashes": "// above\n{}\n// the end".format,
    "percent": "% above\n{}\n% the end".format,
    "block": "/* above */\n{}\n/* the end */".format,
    "long block": "/*\n * Bob's 1 2\n */\n{}\n/*\n 3 3\n*/".format,
    "inner block": lambda text: text.replace("\n", "\n/* 1,1\n2,2 */\n", 1),
    "rules": "-----\n{}\n=====".format,
    "prompt": "{}\n>>> ".format,
    "pandas": "{}\n\n[2 rows x 2 columns]".format,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("kind", TEXTS)
def test_every_reader_takes_every_wrapper(kind, wrapper):
    text, read, expected = TEXTS[kind]
    assert read(WRAPPERS[wrapper](text)) == expected


# The top, the bars of the first row, the rule below it, the bars of the others, and the bottom.
FRAMES = {
    "markdown": ("", "|", "|---|---|", "|", ""),
    "ascii": ("+---+---+", "|", "+===+===+", "|", "+---+---+"),
    "light": ("┌───┬───┐", "│", "├───┼───┤", "│", "└───┴───┘"),
    "heavy head": ("┏━━━┳━━━┓", "┃", "┡━━━╇━━━┩", "│", "└───┴───┘"),
    "heavy": ("┏━━━┳━━━┓", "┃", "┣━━━╋━━━┫", "┃", "┗━━━┻━━━┛"),
    "double": ("╔═══╦═══╗", "║", "╠═══╬═══╣", "║", "╚═══╩═══╝"),
    "double rule": ("╒═══╤═══╕", "│", "╞═══╪═══╡", "│", "╘═══╧═══╛"),
    "round": ("╭───┬───╮", "│", "├───┼───┤", "│", "╰───┴───╯"),
}


def framed(rows, top, first_bar, rule, bar, bottom):
    first, *others = (f" {row} ".replace(" ", " | ").strip() for row in rows)
    below = "\n".join(others).replace("|", bar)
    return "\n".join([top, first.replace("|", first_bar), rule, below, bottom])


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("kind", TABLES)
def test_every_table_may_be_drawn_in_every_frame(kind, frame):
    rows, read, expected = TABLES[kind]
    text = framed(rows, *FRAMES[frame])
    assert read(text) == expected
    assert half_of_text(coloured(text)) == ("puzzle" if kind == "pieces" else None)


@pytest.mark.parametrize("row_end", [" \\\\\n", " \\\\ \\hline\n", " \\\\\n\\hline "])
@pytest.mark.parametrize("kind", ["pile", "pieces", "eternity"])
def test_latex_tables(kind, row_end):
    rows, read, expected = TABLES[kind]
    body = row_end.join(row.replace(" ", " & ") for row in rows)
    assert read(f"\\begin{{tabular}}{{|c|c|}}\n{body}\n\\end{{tabular}}") == expected


@pytest.mark.parametrize("name", ["/* a */", "┃", "───", "#f00", "%", "\\begin{a}&", "a\n```\n│"])
def test_an_id_that_looks_like_a_wrapper_stays(name):
    table = f'top,right,bottom,left\n"{name}",,,"{name}"'
    source = f"/* a piece */ [{{top: {name!r}, right: null, bottom: null, left: {name!r}}}]"
    for text in (table, source):
        assert parse_pieces(text).pieces.sides == ((name, None, None, name),)


def test_a_comment_among_rows_of_pieces_is_left_out_with_a_notice():
    reading = parse_pieces("top,right,bottom,left\n// the only one\n,a,,")
    assert reading.pieces.sides == ((None, "a", None, None),)
    assert "line 2" in reading.notices[0]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (heights, "/*\n*/\n1 3\n0 abc", 'Line 4, column 2 holds "abc"'),
        (heights, "1 3\n/* open\n0 2", 'Line 2, column 1 holds "/*"'),
        (heights, '1,"a /* b"\n0,"*/ 2"', 'Line 1, column 2 holds "a /* b"'),
        (heights, "\\begin{pmatrix}\n1 & 3 \\\\\n0 & b2\n", 'Line 3, column 2 holds "b2"'),
        (sides, "/*\n*/\n0 7 0 0\n0 0 O 7", 'Line 4, "0 0 O 7"'),
        (sides, "top,right,bottom,left\n,7,,\n/* open", "Line 3: a comment is never closed"),
        (sides, "/* a */ [{top: 1 left: 2}]", "Line 1, column 17: a comma"),
    ],
)
def test_a_fault_inside_a_wrapper_keeps_its_place(read, text, message):
    with pytest.raises(SandsawError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("read", [heights, sides])
@pytest.mark.parametrize(
    ("data", "message"),
    [(b"PK\3\4", "zip archive"), (b"\xd0\xcf\x11\xe0", "Office"), (b"\x1f\x8b\x08\0", "gzip")],
)
def test_archives_are_named(read, data, message):
    with pytest.raises(SandsawError, match=message):
        read(data)


@pytest.mark.parametrize("junk", ["/* ", "/**/", ' \\"', "\\begin{", "─", "─ ", "\\\\ "])
def test_unwrapping_junk_keeps_its_lines_in_little_memory(junk):
    text = "/**/ \\begin{a} ─\n" + junk * 50_000 + "a\n"
    assert unwrapped(text, Notes()).count("\n") == 2
    assert_memory(lambda: unwrapped(text, Notes()), peak=20_000_000)
