import io
import zlib

import numpy as np
import pytest
from hypothesis import example, given, strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageSequence

from core.base.errors import SandsawError
from core.sandpile.films.writing import Shooting
from core.sandpile.formats.reading import is_pile_file, parse_pile, read_pile
from core.sandpile.formats.writing import PILE_EXTENSIONS, write_pile, write_sand
from core.sandpile.model.board import Board
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palettes
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Sand
from tests import DATA
from tests.pictures import pile_picture, write_cascade

HEXAGONS = Sandpile(
    np.arange(30).reshape(5, 6) % 6, board=Board(6, 5, neighbours=6, outline="disc", sinks=[(2, 2)])
)
SQUARES = Sandpile("x302\n1210\n3221")


@st.composite
def piles(draw):
    height, width = draw(st.integers(1, 6)), draw(st.integers(1, 10))
    neighbours = draw(st.sampled_from([4, 4, 6, 8]))
    cells = draw(arrays(np.int8, (height, width), elements=st.integers(-1, neighbours - 1)))
    cells[height // 2, width // 2] = max(cells[height // 2, width // 2], 0)
    wrap = bool((cells < 0).any()) and height % 2 == 0 and draw(st.booleans())
    outline = draw(st.sampled_from(["rectangle", "rectangle", "disc"]))
    board = Board(width, height, neighbours=neighbours, wrap=wrap, outline=outline, sinks=cells < 0)
    return Sandpile(cells.clip(0), board=board)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("piles")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("extension", sorted(set(PILE_EXTENSIONS) - {".svg", ".pdf", ".tex"}))
@given(pile=piles())
@example(pile=Sandpile("0"))
@example(pile=Sandpile("0123"))
@example(pile=Sandpile("0\n1\n2\n3"))
@example(pile=Sandpile("0123\n0302\n1210\n2221"))
@example(pile=Sandpile("x012\n0302\n1210\n2221"))
@example(pile=Sandpile("xxx\nx1x"))
@example(pile=Sandpile("x\n1"))
@example(pile=Sandpile("10\n20"))
def test_what_is_written_reads_back_or_says_what_is_lost(folder, extension, pile):
    path, board = folder / f"pile{extension}", pile.board
    notices = write_pile(pile, path, scale=3)
    loses_sinks = extension == ".npy" and board.sinks is not None
    loses_board = extension not in (".sandpile", ".png") and (board.neighbours != 4 or board.wrap)
    assert bool(notices) == (loses_sinks or loses_board)
    assert np.array_equal(parse_pile(path.read_bytes()).sand.raw_heights, pile.heights)
    if not loses_sinks:
        flags = {"neighbours": board.neighbours, "wrap": board.wrap} if loses_board else {}
        assert read_pile(path, **flags) == pile
    assert is_pile_file(path.read_bytes()[:64]) == (extension in (".sandpile", ".png", ".npy"))


@pytest.mark.parametrize("extension", [".sandpile", ".csv", ".json", ".npy", ".png"])
def test_a_pile_of_several_bands(tmp_path, extension):
    pile = Sandpile(np.random.default_rng(0).integers(0, 4, (1100, 1001)))
    write_pile(pile, tmp_path / f"pile{extension}")
    assert read_pile(tmp_path / f"pile{extension}") == pile


def test_numpy_loads_the_npy(tmp_path):
    write_pile(SQUARES, tmp_path / "pile.NPY")
    assert np.array_equal(np.load(tmp_path / "pile.NPY"), SQUARES.heights)


def test_a_document_keeps_sand_that_is_still_toppling(tmp_path):
    sand = Sand(
        [[2**32, 0, 255], [7, 256, 1]], Board(3, 2, neighbours=8, wrap=True, sinks=[(1, 0)])
    )
    write_sand(sand, tmp_path / "recovery")
    reading = parse_pile((tmp_path / "recovery").read_bytes())
    assert (reading.sand, reading.gives_board) == (sand, True)


@pytest.mark.parametrize("name", ["pile-1.sandpile", "pile-1.png"])
def test_version_1_still_opens(name):
    pile = read_pile(DATA / "saved" / name)
    assert (pile, pile.board.outline) == (HEXAGONS, "disc")


def test_a_newer_version_says_so():
    with pytest.raises(SandsawError, match=r"newer Sandsaw, in version 99 .* Update"):
        parse_pile(b'SANDPILE 99\n{"anything": 1}')


def test_a_title_is_not_a_document():
    assert str(parse_pile(b"SANDPILE 2\n13\n02").settle()) == "13\n02"


@pytest.mark.parametrize("name", ["pile-1.sandpile", "pile-1.png"])
def test_a_file_cut_anywhere_is_refused(name):
    data = (DATA / "saved" / name).read_bytes()
    for length in range(len(data)):
        with pytest.raises(SandsawError):
            parse_pile(data[:length])


def test_flags_change_a_saved_board_with_a_notice():
    reading = parse_pile((DATA / "saved" / "pile-1.sandpile").read_bytes(), neighbours=8)
    assert reading.sand.board.neighbours == 8
    assert "6 neighbours" in reading.notices[0]


def test_a_cancelled_or_refused_save_keeps_the_old_file(tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    path = tmp_path / "pile.png"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_pile(SQUARES, path, progress=cancel)
    with pytest.raises(SandsawError, match="past the limit of 65,536"):
        write_pile(SQUARES, path, scale=20_000)
    with pytest.raises(SandsawError, match="no palette"):
        write_pile(SQUARES, path, palette="mauve")
    with pytest.raises(SandsawError, match=r"cannot save a pile as \.jpg"):
        write_pile(SQUARES, tmp_path / "pile.jpg")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("pile", [SQUARES, HEXAGONS])
@pytest.mark.parametrize(
    ("scale", "palette"), list(zip([1, 2, 3, 7, 16, 33], palettes(), strict=True))
)
def test_a_png_shows_the_picture(tmp_path, pile, scale, palette):
    write_pile(pile, tmp_path / "pile.png", scale=scale, palette=palette)
    with Image.open(tmp_path / "pile.png") as image:
        pixels = np.array(image.convert("RGBA"))[..., :3]
    assert np.array_equal(
        pixels, pile_picture(pile.heights, pile.board, scale=scale, palette=palette)
    )
    assert read_pile(tmp_path / "pile.png") == pile


def test_a_png_saved_by_another_program_is_refused():
    stream = io.BytesIO()
    with Image.open(DATA / "saved" / "pile-1.png") as image:
        image.save(stream, "PNG")
    with pytest.raises(SandsawError, match="holds no pile"):
        parse_pile(stream.getvalue())
    assert not is_pile_file(stream.getvalue())


def test_a_png_edited_around_its_document_is_refused():
    data = bytearray((DATA / "saved" / "pile-1.png").read_bytes())
    start = data.index(b"PLTE")
    end = start + 4 + int.from_bytes(data[start - 4 : start])
    data[start + 4] ^= 0xFF
    data[end : end + 4] = zlib.crc32(data[start:end]).to_bytes(4)
    with pytest.raises(SandsawError, match="was edited"):
        parse_pile(bytes(data))


@pytest.mark.parametrize("pile", [SQUARES, HEXAGONS])
def test_an_svg_renders_as_the_picture(qapp, tmp_path, pile):
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    write_pile(pile, tmp_path / "pile.svg", scale=60)
    expected = pile_picture(pile.heights, pile.board, scale=60, palette=DEFAULT_PALETTE)
    image = QImage(expected.shape[1], expected.shape[0], QImage.Format.Format_RGBX8888)
    image.fill("white")
    with QPainter(image) as painter:
        QSvgRenderer(str(tmp_path / "pile.svg")).render(painter)
    pixels = np.array(image.constBits()).reshape(*expected.shape[:2], 4)[..., :3]
    assert (pixels == expected).all(axis=2).mean() > 0.9  # all but the smoothed edges


def gif_frames(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("board", [Board(3, 3), Board(3, 3, neighbours=6)])
def test_a_gif_shows_every_step_of_a_short_cascade(tmp_path, board):
    cascade = Cascade("999\n999\n999", board=board)
    assert write_cascade(cascade, tmp_path / "cascade.gif", Shooting(scale=8)) == ()
    frames = gif_frames(tmp_path / "cascade.gif")
    assert len(frames) == cascade.duration + 1
    for step, frame in enumerate(frames):
        cascade.seek(step)
        picture = pile_picture(cascade.heights, board, scale=8, palette=DEFAULT_PALETTE)
        assert np.array_equal(frame, picture)


def test_a_gif_of_a_long_cascade_is_bounded_and_ends_settled(tmp_path):
    notices = write_cascade(Cascade([[2000, 0]]), tmp_path / "cascade.gif", Shooting(scale=1))
    frames, pile = gif_frames(tmp_path / "cascade.gif"), Sandpile([[2000, 0]])
    assert len(frames) == 200
    assert "200 evenly spaced frames" in notices[0]
    picture = pile_picture(pile.heights, pile.board, scale=1, palette=DEFAULT_PALETTE)
    assert np.array_equal(frames[-1], picture)


def test_a_gif_of_a_huge_board_is_thinned(tmp_path):
    notices = write_cascade(Cascade([[4] + [0] * 4999]), tmp_path / "cascade.gif", Shooting())
    assert gif_frames(tmp_path / "cascade.gif")[0].shape[1] == 1667
    assert "in every 3" in notices[0]


def test_a_saved_drawing_opens_with_its_unstable_cells():
    path = DATA / "saved/drawing-4.sandpile"
    assert parse_pile(path.read_bytes()).sand.raw_heights.tolist() == [[4, 0, 9], [1, 2, 3]]
    assert read_pile(path) == Sandpile("409\n123")
