import io
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import core
import sandsaw
from core.base.progress import no_progress
from core.sandpile.algebra.harmonics import HARMONICS, harmonic_heights
from core.sandpile.engine.sources import Source
from core.sandpile.films.film import harmonic_film, source_film
from core.sandpile.films.writing import Shooting, write_film
from core.sandpile.model.toppling import settle
from core.sandpile.pictures.masks import masked
from core.sandpile.pictures.palettes import CLEAR, palette_named
from main import main
from sandsaw import Board, Cascade, Graph, Sandpile, SandsawError, read_pile, write_pile
from tests.pictures import write_cascade

SOURCES = [(n, k) for n in (4, 6, 8) for k in range(n // 2 + 1)]
RED, GREEN, BLUE, NAVY = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 128, 255)


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGBA"))


def plain_source(grains, background, neighbours, side=61):
    """Heights and the odometer, by the plain rule."""
    board = Board(side, side, neighbours=neighbours)
    heights = np.full(board.shape, background)
    heights[side // 2, side // 2] += grains
    return heights, settle(heights.reshape(-1), board.links).reshape(board.shape)


def places(heights, background, is_hexagonal):
    """Each cell that differs from the background, by its place in the plane, from the middle."""
    ys, xs = np.nonzero(heights != background)
    twice = 2 * xs + ys % 2 * is_hexagonal
    middle = (twice - twice.mean()).round(), (ys - ys.mean()).round() if len(ys) else ys
    return dict(zip(zip(*middle, strict=True), heights[ys, xs], strict=True))


@pytest.mark.parametrize(("neighbours", "background"), SOURCES)
@pytest.mark.parametrize("grains", [1, 9, 30, 77, 700])
def test_a_source_is_the_plain_rules_cropped_to_its_reach(grains, background, neighbours):
    pile = Sandpile.single_source(grains, background=background, neighbours=neighbours)
    heights, odometer = plain_source(grains, background, neighbours)
    assert places(pile.heights, background, neighbours == 6) == places(
        heights, background, neighbours == 6
    )
    source = Source(grains, background, neighbours)
    board = source.board(no_progress)
    counted = Cascade(source.tower(board), board=board).outcome().odometer
    assert np.array_equal(source.settled(no_progress, odometer=True).odometer, counted)
    rows = np.count_nonzero(odometer.any(axis=1))
    assert pile.height == (rows + 2 if rows else 1) and pile.board.neighbours == neighbours
    assert all(
        (edge != background).any() for edge in (*pile.heights[[0, -1]], *pile.heights.T[[0, -1]])
    )


@pytest.mark.parametrize("neighbours", [4, 6, 8])
def test_the_first_background_that_is_refused_does_reach_any_edge(neighbours):
    background = neighbours // 2 + 1
    assert plain_source(100, background, neighbours, side=81)[1][0].any()
    with pytest.raises(SandsawError, match="for ever"):
        Sandpile.single_source(100, background=background, neighbours=neighbours)


def test_a_source_that_cannot_fit_is_refused_at_once():
    with pytest.raises(SandsawError, match="24,576"):
        Sandpile.single_source(900_000_000, background=2)


@pytest.mark.parametrize(("neighbours", "background"), SOURCES)
@pytest.mark.parametrize(("grains", "count"), [(3000, 50), (2311, 3), (5, 40), (900, 2), (1500, 1)])
def test_every_frame_of_a_growing_source_is_exact(neighbours, background, grains, count):
    source = Source(grains, background, neighbours)
    film = source_film(source, no_progress)
    for number, frame in enumerate(film.frames(count, no_progress), 1):
        tower = source._replace(grains=round(grains * (number / count) ** 2)).tower(film.board)
        assert np.array_equal(frame, Sandpile(tower, board=film.board).heights)
    assert number == count and np.array_equal(frame, source.settled(no_progress).heights)


@pytest.mark.parametrize("name", HARMONICS)
@pytest.mark.parametrize(
    "board", [Board(9, 6), Board(11, 11, neighbours=8, outline="disc")], ids=repr
)
def test_harmonic_dynamics_add_sand_at_the_rim_alone_and_come_round(name, board):
    identity, (ys, xs) = (
        Sandpile.identity(board=board),
        np.mgrid[-1 : board.height + 1, -1 : board.width + 1],
    )
    outside = HARMONICS[name](xs - board.width // 2, ys - board.height // 2) * ~np.pad(
        board.live_cells, 1
    )
    fed = sum(np.roll(outside, (-dy, -dx), (0, 1)) for dx, dy in board.lattice.offsets[0])[
        1:-1, 1:-1
    ]
    for time in (Fraction(0), Fraction(2, 7), Fraction(1)):
        grains = fed * time.numerator // time.denominator
        more, less = (Sandpile(each.clip(0), board=board) for each in (grains, -grains))
        assert (
            Sandpile(harmonic_heights(board, name, time, no_progress), board=board) + less
            == identity + more
        )
    assert np.array_equal(harmonic_heights(board, name, Fraction(1), no_progress), identity.heights)


@pytest.mark.parametrize("suffix", [".gif", ".webp"])
@pytest.mark.parametrize("ground", ["white", "clear"])
def test_animated_pictures_hold_every_frame_exactly(suffix, ground, tmp_path):
    film, path = harmonic_film(Board(9, 5), "xy"), tmp_path / f"a{suffix}"
    assert write_film(film, path, Shooting(6, 20, scale=1, palette=f"{ground},red,lime,blue")) == ()
    table = np.array([(255,) * 4 if ground == "white" else (0,) * 4, RED, GREEN, BLUE])
    with Image.open(path) as picture:
        for frame, heights in zip(
            ImageSequence.Iterator(picture), film.frames(6, no_progress), strict=True
        ):
            seen = np.asarray(frame.convert("RGBA"))
            assert np.array_equal(seen * (seen[..., 3:] > 0), table[heights])
            assert frame.info["duration"] == 50


@pytest.mark.parametrize(
    "board", [Board(7, 4), Board(5, 5, neighbours=6), Graph.named("wheel:4")], ids=repr
)
def test_a_video_has_the_length_and_the_size_asked_for(board, tmp_path):
    cascade = Cascade(np.full(board.shape, 9), board=board)
    write_cascade(cascade, tmp_path / "a.mp4", Shooting(30, 15, side=202, palette="red,red"))
    with av.open(tmp_path / "a.mp4") as video:
        frames = [
            frame.to_ndarray(format="rgb24", src_colorspace="ITU709")
            for frame in video.decode(video=0)
        ]
        assert (len(frames), video.duration, max(frames[0].shape)) == (30, 2 * av.time_base, 202)
    assert (np.abs(frames[-1] - np.array(RED[:3])).max(axis=2) < 8).mean() > 0.01


def test_a_film_of_small_hexagons_keeps_their_proportions():
    assert Shooting(side=400).check("a.mp4", Board(300, 300, neighbours=6)).size == (400, 346)


def test_the_commands_make_films_and_numbered_frames(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("43\n")
    for line in (
        "topple a.txt -o t.png --frames 6 --scale 1 --palette red,lime,blue,navy",
        "source 99 --background 1 -o s%02d.png --frames 2 --pixels 50",
        "identity 9 --harmonic x2-y2 -o i.webp --frames 2",
    ):
        assert main(line.split()) == 0
    assert "t-0001.png to t-0006.png" in capsys.readouterr().err
    assert pixels("t-0006.png").tolist() == pixels("t-0005.png").tolist() == [[[*GREEN], [*RED]]]
    assert pixels("s02.png").shape == (50, 50, 4) and (tmp_path / "i.webp").exists()
    for line in (
        "source 99 --frames 3",
        "source 99 -o a.svg --frames 3",
        "source 99 -o a.gif --fps 60",
        "source 99 -o a.mp4 --frames 0",
        "source 99 -o a.mp4 --pixels 9 --scale 2",
        "identity wheel:4 -o a.mp4",
        "identity 9 --harmonic xy",
        "topple a.txt --odometer a.gif",
    ):
        assert main(line.split()) == 2, line
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.txt"]


@pytest.mark.parametrize(
    "palette",
    [
        "clear,#ff0000,#0f0,blue,sink=navy",
        " none , FF0000, rgb(0, 255, 0), Blue, white, sink = navy",
        "dune,0=clear,1=red,2=lime,3=blue,sink=navy",
        [None, (255, 0, 0), (0.0, 1.0, 0.0, 1.0), "blue", "sink=navy"],
    ],
)
def test_own_colours(palette, tmp_path):
    pile = Sandpile("0123x")
    assert write_pile(pile, tmp_path / "a.png", scale=1, palette=palette) == ()
    (row,) = pixels(tmp_path / "a.png")
    assert row[0, 3] == 0 and list(map(tuple, row[1:])) == [RED, GREEN, BLUE, NAVY]
    assert read_pile(tmp_path / "a.png") == pile
    write_pile(pile, tmp_path / "a.svg", palette=palette)
    svg = (tmp_path / "a.svg").read_text()
    assert svg.count("<path") == 4 and 'fill="#' not in svg and 'stroke="#000080"' in svg


def test_too_few_colours_are_blended_with_a_notice_and_keep_a_clear_ground(tmp_path):
    assert palette_named("clear,black,white").heights[4] == (CLEAR, "#000000", "#808080", "#ffffff")
    (notice,) = write_pile(Sandpile(), tmp_path / "a.png", palette=["black", "white"])
    assert "2 colours for 4 heights" in notice


def test_a_graph_has_a_clear_ground_too(tmp_path):
    pile = Sandpile(board=Graph.named("cairo:30"))
    for name in ("a.png", "a.svg"):
        write_pile(pile, tmp_path / name, scale=2, palette="clear,red")
    assert (
        not pixels(tmp_path / "a.png")[..., 3].any()
        and CLEAR not in (tmp_path / "a.svg").read_text()
    )


@pytest.mark.parametrize(
    "palette",
    [
        "",
        "dunes",
        "red",
        "red,,blue",
        "red,#12",
        "red,#ff000080",
        "red,tan,9=red",
        7,
        [(1, 2)] * 2,
        [(300, 0, 0)] * 2,
    ],
)
def test_bad_palettes(palette, tmp_path):
    with pytest.raises(SandsawError):
        write_pile(Sandpile(), tmp_path / "a.png", palette=palette)


def picture_bytes(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def test_a_mask_reads_alike_however_the_picture_was_saved():
    dark = np.zeros((40, 80), np.bool_)
    dark[:20, :40] = dark[20:, 60:] = True
    grey = Image.fromarray(np.where(dark, 30, 230).astype(np.uint8))
    clear = Image.fromarray(np.dstack([np.zeros((40, 80, 3)), 255 * dark]).astype(np.uint8))
    turned = Image.Exif()
    turned[0x0112] = 6
    for data in (
        *(picture_bytes(grey, format) for format in ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")),
        picture_bytes(clear),
        picture_bytes(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)),
        picture_bytes(grey.convert("CMYK"), "JPEG"),
        picture_bytes(grey.rotate(90, expand=True), "JPEG", exif=turned),
    ):
        assert str(Sandpile(board=masked(Board(4, 4), data))).split() == [
            "xxxx",
            "00xx",
            "xxx0",
            "xxxx",
        ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"123", "is a PNG"),
        (picture_bytes(Image.new("L", (99, 99)))[:45], "cannot be read"),
        (picture_bytes(Image.new("L", (9, 9), 255)), "no cell for sand"),
        (" ", "1 to 500"),
    ],
)
def test_bad_masks(source, words):
    with pytest.raises(SandsawError, match=words):
        masked(Board(9, 9), source)


def test_boards_from_text_and_pictures_in_a_command(tmp_path, capsys):
    assert main(["identity", "21", "--text", "O"]) == 0
    rows = capsys.readouterr().out.split()
    assert rows[10][10] == rows[0][0] == "x" != rows[10][2]
    (tmp_path / "a.png").write_bytes(picture_bytes(Image.new("L", (5, 5))))
    assert main(["identity", "3", "--mask", str(tmp_path / "a.png")]) == 0
    assert capsys.readouterr().out.split() == ["212", "101", "212"]
    assert main(["identity", "wheel:3", "--text", "O"]) == 2


def test_the_odometer_as_numbers_and_as_a_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("9300\n")
    (tmp_path / "g.txt").write_text("vertex,grains\n1,3\n")
    for line in (
        *(f"topple a.txt --scale 1 --odometer o{kind}" for kind in (".csv", ".npy", ".png")),
        "source 4 --odometer s.csv",
        *(f"topple g.txt --board cycle:3 --odometer g{kind}" for kind in (".csv", ".png")),
    ):
        assert main(line.split()) == 0
    assert (tmp_path / "o.csv").read_text() == "2,1,0,0\n" and np.load("o.npy").tolist() == [
        [2, 1, 0, 0]
    ]
    (row,) = pixels("o.png").tolist()
    assert row[1] != row[2] == row[3] and row[0] == [0xFB, 0xE9, 0x3A, 255]
    assert (tmp_path / "s.csv").read_text().split() == ["0,0,0", "0,1,0", "0,0,0"]
    assert (tmp_path / "g.csv").read_text().split() == ["vertex,topplings", "1,1", "2,0"]


def test_in_a_notebook():
    assert all(getattr(sandsaw, name) is getattr(core, name) for name in core.__all__)
    assert dir(sandsaw) == sorted(core.__all__)
    pile = Sandpile("12\n30")
    assert np.asarray(pile).tolist() == [[1, 2], [3, 0]] and np.array(pile, float).flags.writeable
    assert np.int64(2) * pile == pile + pile
    for each in (pile, Sandpile(board=Board(3000, 9)), Sandpile(board=Graph.named("wheel:5"))):
        assert 60 < max(pixels(io.BytesIO(each._repr_png_())).shape) <= 1000


def test_a_wrong_option_shows_the_commands_own_usage(capsys):
    with pytest.raises(SystemExit):
        main(["source", "9", "--colour"])
    assert capsys.readouterr().err.startswith("usage: sandsaw source")
