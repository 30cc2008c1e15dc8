import io
import subprocess
import sys

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import ExifTags, Image, ImageFont, ImageOps

from core import Board, SandsawError
from core.sandpile.pictures.masks import masked
from tests import ROOT


def sand(board, source):
    return ~masked(board, source).sinks


@pytest.fixture
def install_font(tmp_path, monkeypatch):
    """Leaves the system only its usual fonts, and those made here, whose letters are solid."""
    files = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: files)

    def install(name, letters):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in (0, 700), (700, 700), (700, 0):
            pen.lineTo(corner)
        pen.closePath()
        font = FontBuilder(1000)
        font.setupGlyphOrder([".notdef", "block"])
        font.setupCharacterMap(dict.fromkeys(map(ord, letters), "block"))
        font.setupGlyf({"block": pen.glyph(), ".notdef": TTGlyphPen(None).glyph()})
        font.setupHorizontalMetrics({".notdef": (500, 0), "block": (700, 0)})
        font.setupHorizontalHeader(ascent=800, descent=-200)
        font.save(tmp_path / name)
        files.append(str(tmp_path / name))

    return install


def test_a_letter_that_no_font_has_is_refused_by_name(install_font):
    install_font("a.ttf", "沙")
    install_font("LastResort.ttf", "沙堆")
    with pytest.raises(SandsawError, match="堆"):
        masked(Board(60, 30), "沙堆")


def test_each_letter_comes_from_a_font_that_has_it(install_font, tmp_path):
    install_font("a.ttf", "沙")
    install_font("b.ttf", "堆")
    install_font("0-damaged.ttf", "沙堆")
    (tmp_path / "0-damaged.ttf").write_text("not a font")
    assert sand(Board(60, 30), "沙堆")[5:-5, 5:-5].all()
    middle = sand(Board(60, 30), "O沙")[15]
    assert middle[5] and not middle[15] and middle[35:55].all()


def test_any_white_space_is_a_space():
    board = Board(60, 30)
    assert masked(board, "a\tb") == masked(board, "a\u3000b") == masked(board, "a b")


def test_lines_are_centred():
    cells = sand(Board(60, 60), "HHH\nH")
    assert cells[15, :15].any() and cells[45].any() and not cells[45, :15].any()


def test_text_that_would_run_the_wrong_way_is_refused(monkeypatch):
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)
    with pytest.raises(SandsawError, match="ח"):
        masked(Board(60, 30), "חול")


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(format, orientation):
    stored = Image.new("L", (80, 40), 255)
    stored.paste(0, (0, 0, 20, 20))
    stored.getexif()[ExifTags.Base.Orientation] = orientation
    stored.save(file := io.BytesIO(), format, exif=stored.getexif())
    upright = np.asarray(ImageOps.exif_transpose(stored))[10::20, 10::20] == 0
    assert np.array_equal(sand(Board(*upright.shape[::-1]), file.getvalue()), upright)


MEASURE = """
import re, sys
from pathlib import Path
from core import Board
from core.sandpile.pictures.masks import masked

def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

before = peak()
masked(Board(99, 99), Path(sys.argv[1]).read_bytes())
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("name", "bytes_a_pixel"), [("a.jpg", 1), ("a.png", 7)])
def test_a_large_picture_is_not_copied_whole(tmp_path, name, bytes_a_pixel):
    Image.new("RGB", (5000, 4000)).save(tmp_path / name, compress_level=1)
    used = subprocess.check_output([sys.executable, "-c", MEASURE, tmp_path / name], cwd=ROOT)
    assert int(used) < bytes_a_pixel * 5000 * 4000
