import base64
import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from core.base.errors import SandsawError
from core.drawing import write_sheet
from core.puzzle.formats.document import Document
from core.puzzle.model.layout import Layout
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import gather
from core.puzzle.printing.board import Cutout, SolvedSet, cell_of_board
from tests.made_puzzles import made, png

HREF = "{http://www.w3.org/1999/xlink}href"


@pytest.fixture
def svg(tmp_path):
    def write(document, answer, *, cell=None, picture=False, ids=False, radius=0):
        board = Cutout(document, answer, cell or document.cell.scaled(30), picture, ids, radius)
        write_sheet(board.page(), tmp_path / "cuts.svg")
        return ElementTree.parse(tmp_path / "cuts.svg").getroot()

    return write


def cuts(root):
    return [path.get("d") for path in root.find("{*}g[@id='cuts']")]


def points(path):
    return np.array(
        [complex(float(x), float(y)) for x, y in re.findall(r"([\d.]+),([\d.]+)", path)]
    )


def pixels(image):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(image.get(HREF).split(",")[1]))))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (5, 1), (1, 4), (6, 4)])
@pytest.mark.parametrize("rotate", [False, True])
def test_each_row_and_column_is_one_path_and_the_frame_comes_last(svg, width, height, rotate):
    root = svg(*made(width, height, rotate=rotate))
    *lines, frame = cuts(root)
    rows = [[complex(2 + 30 * x, 2 + 30 * y) for x in range(width + 1)] for y in range(height + 1)]
    wanted = [*rows[1:-1], *list(zip(*rows, strict=True))[1:-1]]
    for line, corners in zip(lines, wanted, strict=True):
        assert line.count("M") == 1 and "Z" not in line
        assert {points(line)[0], points(line)[-1]} == {corners[0], corners[-1]}
        assert set(corners) <= set(points(line))
    assert re.fullmatch(r"M[\d,]+(L[\d,]+){4}Z", frame)
    assert set(points(frame)) == {rows[y][x] for y in (0, -1) for x in (0, -1)}
    assert root.get("width") == f"{30 * width + 4}mm"
    assert root.get("viewBox") == f"0 0 {30 * width + 4} {30 * height + 4}"


def test_cuts_are_hairlines_in_a_colour_that_nothing_else_has(svg):
    root = svg(*made(3, 2), ids=True)
    assert (root[-1].get("id"), root[-1].get("stroke-width")) == ("cuts", "0.025")
    assert ElementTree.tostring(root).count(root[-1].get("stroke").encode()) == 1


def test_the_board_has_the_size_the_tabs_and_the_corners_asked_for(svg):
    document, answer = made(6, 4)
    depths = []
    for percent in (50, 100):
        cell = cell_of_board(document.shape(percent), answer.layout, 300 + 160j)
        first_row, *_, frame = map(points, cuts(svg(document, answer, cell=cell, radius=8)))
        depths.append(abs(first_row.imag - 42).max())
        assert (np.ptp(frame.real), np.ptp(frame.imag), frame[0]) == (300, 160, 10 + 2j)
        on_arc = np.dot([1, 3, 3, 1], frame[1:5]) / 8
        assert abs(on_arc - (294 + 10j)) == pytest.approx(8, abs=0.01)
    assert depths[1] == pytest.approx(2 * depths[0], rel=0.01)


def test_what_cannot_be_cut_is_refused(svg):
    document, answer = made(3, 2, rotate=True)
    with pytest.raises(SandsawError, match="300 mm wide is 200 mm high"):
        cell_of_board(document.cell, answer.layout, 300 + 100j)
    with pytest.raises(SandsawError, match="radius is up to 15 mm"):
        svg(document, answer, radius=16)
    with pytest.raises(SandsawError, match="from 50 to 115%"):
        document.shape(200)
    with pytest.raises(SandsawError, match=r"Make the board \d+×\d+ mm, or leave the IDs out"):
        svg(document, answer, cell=document.cell.scaled(9), ids=True)


def test_the_tabs_of_a_borderless_rim_have_room_and_make_one_closed_path(svg):
    document, answer = made(2, 2, border=False)
    root = svg(document, answer, cell=document.shape(100).scaled(30))
    assert root.get("width") == "82mm"
    assert "L" not in cuts(root)[-1] and cuts(root)[-1].endswith("Z")


def test_the_picture_is_embedded_under_the_whole_board(svg):
    document, answer = made(2, 2, pixels=(60, 20))
    image = svg(document, answer, picture=True).find(".//{*}image")
    kind, data = image.get(HREF).split(",")
    assert (kind, base64.b64decode(data)) == ("data:image/png;base64", document.picture.data)
    assert [image.get(name) for name in ("x", "y", "width", "height")] == ["0", "0", "180", "60"]
    assert (
        svg(document, answer, picture=True).find(".//{*}image/..").get("transform")
        == "translate(2 2)"
    )
    assert svg(document, answer).find(".//{*}image") is None


def test_a_board_of_another_shape_crops_the_picture(svg):
    document, answer = made(2, 2, pixels=(60, 20))
    cell = cell_of_board(document.cell, answer.layout, 100 + 100j)
    image = svg(document, answer, cell=cell, picture=True).find(".//{*}image")
    assert (image.get("x"), image.get("width"), pixels(image).shape) == ("100", "100", (20, 20, 3))
    assert pixels(image)[0, 0, 0] == 20 * 255 // 60


def test_a_large_picture_comes_in_strips_that_libxml2_can_read(svg):
    noise = np.random.RandomState(0).randint(0, 256, (1500, 2000, 3), np.uint8)
    document, answer = made(4, 3)
    document = replace(document, picture=Picture(png(noise), (2000, 1500), answer.layout))
    joined = np.zeros_like(noise)
    for image in svg(document, answer, picture=True).findall(".//{*}image"):
        assert len(image.get(HREF)) < 9e6 and len(image.tail) > 4000
        top, strip = round(float(image.get("y")) / 90 * 1500), pixels(image)
        assert float(image.get("height")) == pytest.approx(90 * len(strip) / 1500, abs=1e-3)
        joined[top : top + len(strip)] = strip
    assert (joined == noise).all()


def test_users_text_stays_text(svg):
    side = "<a>&\0\ud800"
    border = dict.fromkeys(["top", "right", "bottom", "left"], False)
    pieces = gather([border | {"right": side}, border | {"left": side}])
    document = replace(Document(pieces), name="</title><script>\x07\x1b\uffff")
    answer = SolvedSet(pieces.sides, Layout(2, 1, (0, 1), (0, 0)))
    root = svg(document, answer, cell=document.shape(0).scaled(50), ids=True)
    assert root.find("{*}title").text == r"</title><script>\x07\x1b\uffff"


def test_text_for_a_laser_is_outlines(svg):
    root = svg(*made(2, 1), ids=True)
    assert root.find(".//{*}text") is None
    assert len(root.findall("{*}g[@id='ids']//{*}path")) == 2
