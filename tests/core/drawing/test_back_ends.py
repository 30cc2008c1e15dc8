"""Every back end draws the same list alike."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core import SandsawError
from core.drawing import (
    Bitmap,
    Cells,
    Group,
    Path,
    Polygons,
    Sheet,
    Stamps,
    Style,
    Text,
    polygon,
    rectangle,
    sheet_image,
    write_sheet,
)
from gui.widgets.sheets import sheet_picture
from tests.made_puzzles import png

RED, GREEN, BLUE, WHITE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"
HALVES = png(np.array([[[255, 0, 0], [0, 0, 255]]], np.uint8).repeat(20, 0).repeat(10, 1))
CHEQUERS = np.array([[0, 1], [1, 0]], np.uint8)
INK = Style("word", BLACK)

SHEET = Sheet(
    40 + 20j,
    [
        Path([rectangle(0j, 10 + 10j), rectangle(3 + 3j, 4 + 4j)[::-1]], Style("ring", RED)),
        Stamps(2.0, np.array([13 + 3j, 17 + 7j]), Style("dot", GREEN)),
        Polygons.of(np.array([[20 + 5j, 30 + 5j]]), Style("edge", stroke=BLUE, width=2)),
        Group([Path([polygon([0, 4, 4j])], Style("card", BLUE))], origin=40 + 0j, factor=2j),
        Group([Cells(2, 2, False, CHEQUERS.__getitem__, [RED, GREEN])], origin=10j, factor=5),
        Group([Cells(2, 2, True, CHEQUERS.__getitem__, [BLUE, ""])], origin=10 + 10j, factor=4),
        Text("█", 25 + 15j, 8, INK, angle=90, is_outline=True),
        Bitmap(HALVES, 40 + 10j, 10 + 10j, angle=90, clip=rectangle(30 + 10j, 6 + 10j)),
    ],
    WHITE,
)
WANTED = {
    (1, 1): RED, (5, 5): WHITE, (13, 3): GREEN, (17, 7): GREEN, (17, 3): WHITE, (25, 5): BLUE,
    (25, 7): WHITE, (38, 2): BLUE, (33, 7): WHITE, (2, 12): RED, (7, 12): GREEN, (2, 17): GREEN,
    (12, 12): BLUE, (16, 12): WHITE, (18, 16): BLUE, (22, 15): BLACK, (25, 11): WHITE,
    (32, 12): RED, (32, 18): BLUE,
}  # fmt: skip


def of_qt(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def by_svg(folder):
    write_sheet(SHEET, folder / "a.svg")
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(folder / "a.svg")).render(painter)
    return of_qt(image)


def by_pdf(folder):
    if not shutil.which("pdftoppm"):
        pytest.skip("needs Poppler")
    write_sheet(SHEET, folder / "a.pdf")
    made = subprocess.check_output(["pdftoppm", "-r", "254", "-png", folder / "a.pdf"])
    return np.asarray(Image.open(io.BytesIO(made)))


BACK_ENDS = {
    "pixels": lambda _: np.asarray(sheet_image(SHEET, 10, (400, 200))),
    "qt": lambda _: of_qt(sheet_picture(SHEET, QSize(400, 400))),
    "svg": by_svg,
    "pdf": by_pdf,
}


@pytest.mark.parametrize("name", BACK_ENDS)
def test_each_kind_of_item_lies_in_its_place(qapp, tmp_path, name):
    pixels = BACK_ENDS[name](tmp_path)
    assert {(x, y): "#" + bytes(pixels[10 * y, 10 * x, :3]).hex() for x, y in WANTED} == WANTED


def words(*texts):
    return Sheet(60 + 60j, [Text(text, 30 + 5j * n, 4, INK) for n, text in enumerate(texts, 1)])


def test_text_stays_text(tmp_path):
    texts = ["<b>&amp;", r"$x^2$ \input{a}", "naïve −3"]
    for suffix in (".svg", ".pdf", ".tex"):
        assert write_sheet(words(*texts), tmp_path / f"a{suffix}") == ()
    assert [each.text for each in ElementTree.parse(tmp_path / "a.svg").iter()][1:] == texts
    assert PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split("\n") == texts
    assert r"\input{a}" not in (tmp_path / "a.tex").read_text("utf-8")


def test_letters_that_no_font_has_are_told(tmp_path):
    (told,) = write_sheet(words("a\U00017000"), tmp_path / "a.pdf")
    assert "\U00017000" in told


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_tikz_compiles_alone_and_within_a_document(tmp_path):
    texts = words("".join(map(chr, range(32, 127))), "Жук", "αβΩ naïve ×3 −1…", "--")
    write_sheet(texts._replace(items=[*SHEET.items[:-1], *texts.items]), tmp_path / "a.tex")
    host = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{a}after\end{document}"
    (tmp_path / "b.tex").write_text(host)
    for name in "ab":
        subprocess.check_output(["pdflatex", "-halt-on-error", name], cwd=tmp_path, input=b"")
    assert "after" in PdfReader(tmp_path / "b.pdf").pages[0].extract_text()


def test_what_tex_cannot_hold_is_refused(tmp_path):
    crowd = Sheet(1 + 1j, [Stamps(1.0, np.zeros(10**5, complex), INK)])
    for sheet in (crowd, SHEET):
        with pytest.raises(SandsawError, match="PDF"):
            write_sheet(sheet, tmp_path / "a.tex")
    assert not list(tmp_path.iterdir())
