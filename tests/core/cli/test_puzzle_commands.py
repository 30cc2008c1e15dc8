import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tests import DATA

SIDES = DATA / "sides"
HALVES = "assemble --size 3x3 --rotate"


def texts_in(path):
    """For each page, its letters without spaces, and the size of the smallest in points."""
    for page in PdfReader(path).pages:
        sizes = []

        def note(text, page_matrix, text_matrix, font, size, sizes=sizes):
            sizes += [size * abs(complex(*page_matrix[:2]))] * bool(text.strip())

        yield "".join(page.extract_text(visitor_text=note).split()), min(sizes)


def test_halves_solve_scramble_squares_and_are_offered_when_they_are_not_asked_for(sandsaw):
    status, _, told = sandsaw(HALVES, SIDES / "halves.csv")
    assert status == 1 and "--halves head,tail" in told
    status, rows, told = sandsaw(f"{HALVES} --halves head,tail", SIDES / "halves.csv")
    board = [[int(piece["ID"]) for piece in row] for row in json.loads(rows)]
    turns = [[[0, 4, 2], [5, 3, 7], [6, 8, 1]]]
    for _ in range(3):
        turns.append([list(row) for row in zip(*turns[-1][::-1], strict=True)])
    assert (status, told) == (0, "") and board in turns


@pytest.mark.parametrize(
    "text",
    [
        "top,right,bottom,left\n1,2,3,4\n5,6,7,-2\n-3,8,9,10\n-7,11,-1,-8",
        "1 2 3 4\n5 6 7 -2\n-3 8 9 10\n-7 11 -1 -8",
    ],
)
def test_negative_ids_are_read_as_halves(sandsaw, text):
    assert sandsaw("assemble - --size 2x2 --halves sign --count", given=text)[:2] == (0, "1\n")


@pytest.mark.parametrize(
    ("given", "lacking"),
    [
        ("--halves head,tail --size 3x3", "--rotate"),
        ("--halves head,tail --rotate", "--size 3x3"),
        ("--size 3x3", "--halves head,tail --rotate"),
        ("", "--halves head,tail --size 3x3 --rotate"),
    ],
)
def test_the_flags_that_a_set_lacks_are_named(sandsaw, given, lacking):
    status, _, told = sandsaw(f"assemble {given}", SIDES / "halves.csv")
    assert status == 1 and lacking in told.splitlines()[-1]
    assert sandsaw(f"assemble {given} {lacking}", SIDES / "halves.csv")[0] == 0


def test_count_prints_the_number_alone(sandsaw):
    assert sandsaw(f"{HALVES} --halves head,tail --count", SIDES / "halves.csv") == (0, "1\n", "")
    assert sandsaw(f"{HALVES} --count", SIDES / "halves.csv")[:2] == (1, "0\n")
    assert sandsaw("assemble --count", SIDES / "halves.csv")[:2] == (1, "")
    _, pieces, _ = sandsaw("cut 7x7 --labels 2 --seed 1")
    status, number, _ = sandsaw("assemble - --count --time-limit 0", given=pieces)
    assert status == 1 and re.fullmatch(r"at least \d+\n", number)


def test_a_worksheet_needs_no_display_and_holds_every_text_whole(tmp_path):
    bare = {k: v for k, v in os.environ.items() if not re.search("DISPLAY|QT_QPA", k)}
    command = [Path(__file__).parents[3] / "main.py", "cut", "--pairs", SIDES / "pairs.csv"]
    done = subprocess.run([sys.executable, *command, "-o", tmp_path / "sheet.pdf"], env=bare)
    assert done.returncode == 0
    (cards, card_size), (key, key_size), (listed, _) = texts_in(tmp_path / "sheet.pdf")
    for text in re.split("[;\n]", (SIDES / "pairs.csv").read_text("utf-8"))[2:]:
        assert all("".join(text.split()) in page for page in (cards, key, listed))
    assert "Answerkey" in key and min(card_size, key_size) > 7.99


@pytest.mark.parametrize(("layout", "cards"), [("triangles", 12), ("dominoes", 13)])
def test_other_layouts_are_saved_printed_and_drawn(sandsaw, qapp, layout, cards):
    cut, pairs = f"cut --layout {layout} --seed 1", "".join(f"${n}^2$,{n * n}\n" for n in range(13))
    pairs = f"Question,Answer\n{pairs}"
    assert sandsaw(f"{cut} -o a.jigsaw --pairs -", given=pairs) == (0, "", "")
    for suffix in ("pdf", "svg", "png"):
        assert sandsaw(f"assemble a.jigsaw -o a.{suffix}") == (0, "", "")
    assert all("144" in letters and "$" not in letters for letters, _ in texts_in("a.pdf"))
    assert len(json.loads(sandsaw(f"{cut} --pairs -", given=pairs)[1])) == cards
    for more in ("3x3", "-o a.csv", "-o a.svg --board-size 90x90", "-o a.pdf --piece-size 9"):
        assert sandsaw(f"{cut} {more} --pairs -", given=pairs)[0] == 2
    assert sandsaw("assemble a.jigsaw")[0] == 2


def test_cut_tells_of_formulas_that_it_cannot_set_and_of_bare_commands(sandsaw):
    status, _, told = sandsaw("cut --pairs -", given="Q,A\n\\sqrt{4},$\\nosuch$")
    assert status == 0 and "$\\sqrt{4}$" in told and "no command \\nosuch" in told


def test_long_ids_are_printed_whole_or_refused_with_the_size_that_would_do(sandsaw, qapp):
    status, _, told = sandsaw("assemble -o a.pdf --piece-size 20", SIDES / "long-ids.json")
    least = int(re.search(r'".+" needs pieces of (\d+) mm', told)[1])
    assert status == 2 and not Path("a.pdf").exists()
    assert sandsaw(f"assemble -o a.pdf --piece-size {least - 1}", SIDES / "long-ids.json")[0] == 2
    assert sandsaw(f"assemble -o a.pdf --piece-size {least}", SIDES / "long-ids.json")[0] == 0
    for letters, size in texts_in("a.pdf"):
        assert letters.count("WhatisthecapitalofFrance?") == 2 and size > 7.99


def test_cut_and_assemble_write_svg_png_and_pdf(sandsaw, qapp):
    assert sandsaw("cut 6x4 -o set.jigsaw")[0] == 0
    for command in ("cut 6x4", "assemble set.jigsaw"):
        for suffix in ("svg", "png", "pdf"):
            assert sandsaw(f"{command} --board-size 300x200 -o a.{suffix}") == (0, "", "")
        assert Path("a.svg").read_text("utf-8").count("<path") == 3 + 5 + 1
        with Image.open("a.png") as image:
            assert image.width == round(304 * 300 / 25.4) and image.getextrema()[0] == (0, 255)
        (page,) = PdfReader("a.pdf").pages
        assert page.mediabox.width == pytest.approx(304 * 72 / 25.4, abs=1)


def test_letters_that_no_font_has_are_reported(sandsaw, qapp):
    status, _, told = sandsaw("cut --pairs - -o a.pdf", given="\U00017000,one")
    assert status == 0 and "No font on this computer has \U00017000" in told


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cut", "or --pairs FILE"),
        ("cut 2x2 --decoys", "is for --pairs"),
        ("cut 2x2 --layout triangles", "are for --pairs"),
        ("cut 2x2 --tab-size 80", "--tab-size is for -o"),
        ("cut 2x2 -o a.svg --tab-size 10", "from 50 to 115%"),
        ("cut 2x2 -o a.svg --board-size 0x10", "above 0"),
        ("cut 2x2 -o a.svg --piece-size 0", "above 0"),
        ("cut 2x2 -o a.svg --board-size 90x90 --piece-size 9", "not both"),
        ("cut 2x2 -o a.pdf --corner-radius 3", "give --board-size"),
        ("cut 2x2 -o a.gif", ".svg, .png, .pdf"),
        ("assemble - --halves head", "two different names"),
        ("assemble - --halves head,tail", "No ID is a half"),
        ("assemble - --count -o a.json", "--count prints a number"),
    ],
)
def test_wrong_usage_is_explained(sandsaw, line, told):
    status, output, messages = sandsaw(line, given='[{"top": 1, "left": 2}]')
    assert (status, output) == (2, "") and told in messages


def test_a_classic_set_waits_for_neither_numpy_nor_qt():
    script = (
        "import main, sys; main.main(sys.argv[1:]); print({'numpy', 'PySide6'} & {*sys.modules})"
    )
    command = [sys.executable, "-c", script, "assemble", DATA / "puzzles" / "classic-5x5.json"]
    done = subprocess.run(command, cwd=DATA.parents[1], capture_output=True, text=True)
    assert done.stdout.endswith("]\nset()\n")
