import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.model.board import Board
from core.sandpile.pictures import picture_of
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palettes
from core.sandpile.rules import ORDINARY
from tests.pictures import pile_picture


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return channels**2.2 @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("name", palettes())
@pytest.mark.parametrize("neighbours", [4, 6, 8])
def test_lightness_runs_one_way_and_no_colour_is_used_twice(name, neighbours):
    palette = palettes()[name]
    colours = palette.heights[neighbours]
    assert len({*colours, palette.sink, palette.unstable}) == neighbours + 2
    assert len(set(np.sign(np.diff([luminance(colour) for colour in colours])))) == 1


def test_cells_get_their_colours():
    palette = palettes()[DEFAULT_PALETTE]
    board = Board(3, 1, sinks=[(0, 0)])
    picture = pile_picture(np.array([[0, 2, 900]]), board, scale=2, palette=DEFAULT_PALETTE)
    assert picture.shape == (2, 6, 3)
    colours = ["#" + bytes(pixel).hex() for pixel in picture[1, ::2]]
    assert colours == [palette.sink, palette.heights[4][2], palette.unstable]


@pytest.mark.parametrize("scale", [12, 25])
@pytest.mark.parametrize("y", [1, 2])
def test_a_hexagon_touches_exactly_its_six_neighbours(scale, y):
    board, heights = Board(4, 4, neighbours=6), np.zeros((4, 4), int)
    heights[y, 1] = 1
    for dx, dy in board.lattice.offsets[y % 2]:
        heights[y + dy, 1 + dx] = 2
    shades = np.stack(list(picture_of(board, ORDINARY).pixel_rows(heights, scale, no_progress)))
    assert shades.shape[::-1] == picture_of(board, ORDINARY).pixel_size(scale)
    cell = shades == 1
    around = np.any([np.roll(cell, shift, axis) for shift in (-1, 1) for axis in (0, 1)], axis=0)
    assert set(shades[around].tolist()) == {1, 2}
    assert cell.sum() == pytest.approx(scale**2 * 3**0.5 / 2, rel=0.05)
    assert cell.any(axis=1).sum() == pytest.approx(scale * 2 / 3**0.5, abs=2)


def test_default_scales():
    def default_scale(board):
        return picture_of(board, ORDINARY).default_scale()

    assert [default_scale(Board(side, 3)) for side in (3, 100, 2048)] == [64, 10, 1]
    assert default_scale(Board(500, 4, neighbours=6)) == 6
