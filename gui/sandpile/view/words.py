"""Phrases that several parts of the tab share."""

from core.base.words import counted
from core.sandpile.boards.data import Vertex
from core.sandpile.model.board import AnyBoard
from core.sandpile.model.draft import Draft
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import SQUARE
from core.sandpile.model.rules import BTW, MANNA, OSLO
from gui.sandpile.view.scene import Scene
from gui.sandpile.view.tiling import Cell

RULE_WORDS = {
    BTW: "A full cell gives a grain to each neighbour. On the directed lattice this is the "
    "directed model.",
    MANNA: "A cell with two grains gives each to a neighbour chosen at random.",
    OSLO: "Grains fall at a wall, and a slope slips at a random threshold of 1 or 2.",
}

_LONGEST_NAME = 40


def board_words(board: AnyBoard) -> str:
    """Such as "5×5", "5×5 disc, 8 neighbours", or "wheel:7, 7 vertices"."""
    if isinstance(board, Graph):
        return ", ".join(filter(None, [board.data.title, cells_words(board, board.width)]))
    shape = "" if board.outline == "rectangle" else f" {board.outline}"
    shape += " torus" * board.wrap
    cells = board.lattice.name if board.lattice.hexagonal else f"{board.neighbours} neighbours"
    kind = "" if board.lattice == SQUARE else f", {cells}"
    return f"{board.width}×{board.height}{shape}{kind}"


def cell_name(board: AnyBoard, cell: Cell) -> str:
    return vertex_words(board.data.names[cell[0]]) if isinstance(board, Graph) else str(cell)


def cell_words(scene: Scene, cell: Cell) -> str:
    """Such as "(1, 2): 3 grains", or "a: 2 grains, topples at 3"."""
    board, (x, y) = scene.board, cell
    name = cell_name(board, cell)
    if board.is_sink(x, y):
        return "the sink" if name == "sink" else f"{name}: sink"
    if scene.odometer is not None:
        return f"{name}: {counted(int(scene.odometer.flat[y * board.width + x]), 'toppling')}"
    if scene.rule == OSLO:
        grains = counted(int(scene.heights[0, x:].sum()), "grain")
        return f"column {x}: {grains}, slope {scene.heights[0, x]}"
    words = f"{name}: {counted(int(scene.heights.flat[y * board.width + x]), 'grain')}"
    if isinstance(board, Draft):
        return words + ", cannot reach a sink" * (x in board.stranded)
    if isinstance(board, Graph) and scene.rule == BTW:
        return f"{words}, topples at {board.threshold[x]:,}"
    return words


def cell_noun(board: AnyBoard) -> str:
    if not isinstance(board, Graph):
        return "cell"
    drawing = board.data.drawing
    if drawing is None or drawing.tiles is None:
        return "vertex"
    return "tile" if drawing.slices is None else "cell"


def cells_words(board: AnyBoard, count: int) -> str:
    """Such as "1 tile", or "3 vertices"."""
    noun = cell_noun(board)
    return f"{count:,} vertices" if noun == "vertex" and count != 1 else counted(count, noun)


def vertex_words(vertex: Vertex) -> str:
    """Its name, on one short line."""
    from core.sandpile.pictures.figure import name_text

    text = " ".join(name_text(vertex).split())
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
