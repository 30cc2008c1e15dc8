import re

import pytest
from PySide6.QtCore import QSize

from core.drawing import PAPERS
from gui.puzzle.painting.paper import write_pages
from gui.widgets.sheets import sheet_picture
from tests.made_puzzles import booklet_of, cuts_on, made

pytestmark = pytest.mark.usefixtures("qapp")

PIXELS_PER_MM = 3


def test_each_turned_piece_carries_its_own_part_of_the_picture_the_right_way_round():
    document, answer = made(4, 3, pixels=(400, 300), rotate=True)
    booklet = booklet_of(document, answer, PAPERS["A4"], 40, picture=True, ids=False)
    room = QSize(210 * PIXELS_PER_MM, 297 * PIXELS_PER_MM)
    image = sheet_picture(booklet.page(0), room)

    def shown_at(point):
        colour = image.pixelColor(int(point.real * PIXELS_PER_MM), int(point.imag * PIXELS_PER_MM))
        return complex(colour.red() / 255 * 4, colour.green() / 255 * 3)

    places = set()
    for outline in cuts_on(booklet.page(0)):
        centre = outline[0] + 20 + 20j
        x, y = int(shown_at(centre).real), int(shown_at(centre).imag)
        places.add((x, y))
        for way in (1, 1j, -1, -1j):
            # A side is flat exactly where the picture beside it is that of the rim.
            beyond = shown_at(centre) + 4 * (shown_at(centre + 10 * way) - shown_at(centre))
            near_side = [p for p in outline if abs(((p - centre) / way).imag) < 15]
            is_flat = not any(((p - centre) / way).real > 17 for p in near_side)
            assert is_flat == (not (0 < beyond.real < 4 and 0 < beyond.imag < 3))
    assert len(places) == 12


def test_a_pdf_written_page_by_page_has_a_true_index(tmp_path):
    booklet = booklet_of(*made(5, 4), PAPERS["A4"], 50, picture=False, ids=True)
    write_pages(booklet, tmp_path / "out.pdf")
    data = (tmp_path / "out.pdf").read_bytes()
    offsets = re.findall(rb"^(\d{10}) 00000 n", data, re.MULTILINE)
    assert len(offsets) > booklet.pages > 2
    for number, offset in enumerate(offsets, 1):
        assert data.startswith(b"%d 0 obj" % number, int(offset))


def test_a_cancelled_pdf_leaves_the_old_file(tmp_path):
    def cancel_late(share):
        if share > 0.6:
            raise KeyboardInterrupt

    (path := tmp_path / "out.pdf").write_text("old")
    booklet = booklet_of(*made(5, 4), PAPERS["A4"], 50, picture=False, ids=True)
    with pytest.raises(KeyboardInterrupt):
        write_pages(booklet, path, progress=cancel_late)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
