import pytest

from core.puzzle.model.outlines import Cell, piece_outline
from gui.puzzle.scenes.paths import piece_path


@pytest.mark.parametrize("cell", [Cell(), Cell(30, 7), Cell(5, 5, turnable=True)])
def test_the_path_on_screen_is_the_outline_in_print(cell):
    sides = ("a", 1, None, "b")
    path = piece_path(sides, cell)
    elements = map(path.elementAt, range(path.elementCount()))
    points = [complex(element.x, element.y) for element in elements]
    assert points == pytest.approx(piece_outline(sides, cell))
