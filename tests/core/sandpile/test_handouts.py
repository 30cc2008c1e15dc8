"""Pictures with dots and numbers, on paper, and in every format."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from core import Board, Graph, Sandpile, SandsawError, read_pile, write_pile
from core.base.progress import no_progress
from core.sandpile.films.film import harmonic_film
from core.sandpile.films.writing import Shooting, write_film
from core.sandpile.formats.pictures import write_picture
from core.sandpile.formats.writing import write_any_pile
from core.sandpile.pictures import Format, picture_of
from core.sandpile.piles.sand import Chance, Sand
from core.sandpile.rules import ORDINARY, RULES
from tests import ROOT

PILE = Sandpile("212\n101\n213")


def texts(path):
    return sorted(each.text for each in ElementTree.parse(path).findall(".//{*}text"))


def test_a_handout_has_its_numbers_in_every_format_without_qt(tmp_path):
    script = f"""import sys, sandsaw
for kind in "png svg pdf tex".split():
    sandsaw.write_pile(sandsaw.{PILE!r}, f"{{sys.argv[1]}}/a.{{kind}}", cells="numbers")
assert "PySide6" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)
    digits = sorted("212101213")
    assert texts(tmp_path / "a.svg") == digits and read_pile(tmp_path / "a.png") == PILE
    assert sorted("".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())) == digits
    tikz = (tmp_path / "a.tex").read_text()
    assert tikz.count(r"\node") == 9 and "cell/.style" in tikz and len(tikz.splitlines()) < 50


def test_dots_are_as_many_as_the_grains(tmp_path):
    write_pile(PILE, tmp_path / "a.svg", cells="dots")
    paths = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}path[@class='grain']")
    assert sum(each.get("d").count("M") for each in paths) == PILE.grains


@pytest.mark.parametrize(
    ("rule", "board"),
    [("manna", Graph.named("wheel:3")), ("manna", Board(3, 1)), ("oslo", Board(3, 1))],
)
def test_other_rules_show_their_own_counts(tmp_path, rule, board):
    sand = Sand(np.reshape([1, 0, 1], board.shape), board, Chance(RULES[rule]))
    write_any_pile(sand, tmp_path / "a.svg", cells="numbers")
    counts = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text[@class='count']")
    assert sorted(each.text for each in counts) == ["0", "1", "1"]


@pytest.mark.parametrize(
    ("board", "cells", "debt"),
    [
        (Graph([("a", "b")], sinks=[]), "numbers", "−300"),
        (Graph([("a", "b")], sinks=[]), "colour", "−"),
        (Board(2, 1), "dots", "−300"),
    ],
)
def test_a_debt_is_plain_without_colour(tmp_path, board, cells, debt):
    picture, counts = picture_of(board, ORDINARY, cells=cells), np.reshape([-300, 2], board.shape)
    write_picture(picture, counts, tmp_path / "a.svg", Format(), no_progress)
    assert debt in texts(tmp_path / "a.svg")


def test_a_poster_has_its_paper_its_margin_and_cells_that_are_all_alike(sandsaw, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(["03" * 35, "30" * 35] * 20))
    for kind in ("png", "pdf", "svg"):
        assert sandsaw(f"topple a.txt --paper a2 --margin 30 --dpi 100 -o a.{kind}")[0] == 0
    with Image.open(tmp_path / "a.png") as poster:
        millimetres, pixels = 25.4 / poster.info["dpi"][0], np.asarray(poster.convert("L"))
    assert np.array(pixels.shape) * millimetres == pytest.approx([420, 594], abs=0.3)
    edges = np.flatnonzero(np.diff(pixels[len(pixels) // 2 + 3])) + 1
    assert len(set(np.diff(edges))) == 1 and edges[0] * millimetres == pytest.approx(30, abs=0.3)
    assert 100 <= 25.4 / millimetres < 104 and len(np.unique(pixels)) == 3
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert page.mediabox.width == pytest.approx(594 * 72 / 25.4) and not page.images
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == "594mm"


@pytest.mark.parametrize(
    "options",
    [
        {"cells": "digits"},
        {"paper": "A9"},
        {"paper": "A4", "scale": 3},
        {"paper": "A5", "margin": 74},
        {"margin": -1},
        {"margin": float("nan")},
        {"margin": "wide"},
        {"dpi": 0},
    ],
)
def test_bad_options(tmp_path, options):
    with pytest.raises(SandsawError):
        write_pile(PILE, tmp_path / "a.pdf", **options)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("identity 4096 -o a.tex", "PDF"),
        ("identity 4096 -o a.png --cells dots", "40,000"),
        ("identity 3 --paper A4", "--paper"),
        ("identity 3 --margin 3 -o a.gif", "--margin"),
    ],
)
def test_what_cannot_be_drawn_is_refused_before_the_work(sandsaw, line, told):
    status, _, message = sandsaw(line)
    assert status == 2 and told in message


def test_a_film_takes_the_shape_asked_for(tmp_path):
    shooting = Shooting(2, side=160, palette="red,red", aspect="16:9")
    write_film(harmonic_film(Board(5, 5), "xy"), tmp_path / "a.gif", shooting)
    with Image.open(tmp_path / "a.gif") as film:
        is_red = np.asarray(film.convert("RGB"))[..., 1] == 0
    assert is_red.shape == (90, 160) and is_red[:, 35:125].all() and is_red.sum() == 90 * 90
