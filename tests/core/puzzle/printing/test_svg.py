import base64
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from core.puzzle.formats.document import Document
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import gather
from core.puzzle.printing.board import Answer
from core.puzzle.printing.svg import write_svg
from tests.made_puzzles import made


@pytest.fixture
def svg(tmp_path):
    def write(document, answer, *, picture=False, ids=False):
        path = tmp_path / "cuts.svg"
        write_svg(document, answer, path, piece_mm=30, picture=picture, ids=ids)
        return ElementTree.parse(path).getroot()

    return write


@pytest.mark.parametrize(("width", "height"), [(1, 1), (5, 1), (1, 4), (4, 3)])
@pytest.mark.parametrize("rotate", [False, True])
def test_each_seam_is_drawn_once_in_millimetres(svg, width, height, rotate):
    root = svg(*made(width, height, rotate=rotate))
    paths = [path.get("d") for path in root.findall(".//{*}path")]
    ends = {(path.split()[0][1:], path.split()[-1].lstrip("L")) for path in paths}
    corner = "{:.3f},{:.3f}".format
    assert len(paths) == len(ends)
    assert ends == {
        (corner(2 + 30 * x, 2 + 30 * y), corner(2 + 30 * (x + dx), 2 + 30 * (y + dy)))
        for dx, dy in ((1, 0), (0, 1))
        for x in range(width + dy)
        for y in range(height + dx)
    }
    assert sum("L" in path for path in paths) == 2 * (width + height)
    assert root.get("width") == f"{30 * width + 4}mm"
    assert root.get("viewBox") == f"0 0 {30 * width + 4} {30 * height + 4}"


def test_the_tabs_of_a_borderless_rim_have_room(svg):
    root = svg(*made(2, 2, border=False))
    assert root.get("width") == "82mm"
    assert not any("L" in path.get("d") for path in root.findall(".//{*}path"))


def test_the_picture_is_embedded_under_the_whole_board(svg):
    document, answer = made(2, 2, pixels=(60, 20))
    image = svg(document, answer, picture=True).find(".//{*}image")
    kind, data = image.get("{http://www.w3.org/1999/xlink}href").split(",")
    assert (kind, base64.b64decode(data)) == ("data:image/png;base64", document.picture.data)
    assert [image.get(name) for name in ("x", "y", "width", "height")] == ["2", "2", "180", "60"]
    assert svg(document, answer).find(".//{*}image") is None


def test_users_text_stays_text(svg):
    side = "<a>&\0\x1b\ud800\uffff"
    border = dict.fromkeys(["top", "right", "bottom", "left"], False)
    pieces = gather([border | {"right": side}, border | {"left": side}])
    document = replace(Document(pieces), name="</title><script>\x07")
    root = svg(document, Answer(pieces.sides, Layout(2, 1, (0, 1), (0, 0))), ids=True)
    assert root.find("{*}title").text == r"</title><script>\x07"
    assert [text.text for text in root.findall(".//{*}text")] == [r"<a>&\x00\x1b\ud800\uffff"] * 2
