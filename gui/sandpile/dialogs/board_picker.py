"""Every kind of board as a small picture, to choose one from."""

from functools import cache

import numpy as np
from PySide6.QtCore import Property

from core.sandpile.boards import FAMILIES, NAMED_BOARDS, TILINGS, Drawing, GraphData
from core.sandpile.model import AnyBoard, Board, Graph, graph_of
from core.sandpile.piles import Sandpile
from core.session import LatestJob, Runner
from gui.sandpile.view.grid import thumbnail
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.picture_list import PictureList

SQUARES, SAME, BY_HAND = "squares", "same", "by-hand"
GRIDS = {SQUARES: 4, "hexagons": 6, "corners": 8}  # and their neighbours

_GROUPS = {
    "Grids": {SQUARES: "Squares", "hexagons": "Hexagons", "corners": "8 neighbours"},
    "Tilings": {name: board.title for name, board in TILINGS.items()},
    "Graphs, and your own": {name: board.title for name, board in FAMILIES.items()}
    | {BY_HAND: "Draw your own", SAME: "This board"},
}
_TITLES = {kind: title for group in _GROUPS.values() for kind, title in group.items()}
_KINDS = list(_TITLES)
# Sizes whose pattern shows in a small picture, where the usual size is too fine for that.
_SAMPLE_SIZES = dict.fromkeys(TILINGS, 7) | {
    "line": 3,
    "tree": 3,
    "hypercube": 3,
    "sierpinski": 2,
    "directed": 4,
    "cube": 4,
}
_SKETCH = GraphData(
    tuple("abcs"),
    np.array([(0, 1, 2), (1, 2, 1), (2, 0, 1), (1, 3, 1), (2, 3, 1)]),
    sinks=(3,),
    drawing=Drawing(np.array([(0, 0.2), (1.3, 0), (0.3, 1.2), (1.5, 1.4)])),
)
_MOST_EDGES = 20_000
_COLUMNS = 6
_SIDE = 80


class BoardPicker(PictureList):
    """The pictures come one by one, so that the dialog need not wait for them."""

    def __init__(self, present: Sandpile, look: Look, jobs: Runner) -> None:
        headings = {_KINDS.index(next(iter(group))): name for name, group in _GROUPS.items()}
        super().__init__("Board", list(_TITLES.values()), _SIDE, _COLUMNS, headings)
        self._present, self._look = present, Look(look.palette, "colour")
        self.job = LatestJob(jobs, lambda _: None)
        self._draw_from(0)

    @property
    def kind(self) -> str:
        return _KINDS[self.number]

    def offer_drawing(self, offered: bool) -> None:
        if self.kind == BY_HAND and not offered:
            self.choose(SQUARES)
        self.offer(_KINDS.index(BY_HAND), offered)

    def choose(self, kind: str) -> None:
        if kind in _TITLES:
            self.number = _KINDS.index(kind)

    # What is remembered. A blank drawing has no fields, so the dialog never opens on that.
    entry = Property(str, lambda self: self.kind.replace(BY_HAND, SQUARES), choose, user=True)

    def _draw_from(self, row: int) -> None:
        def draw(pile: Sandpile) -> None:
            view = thumbnail(Scene.of(pile), self._look, _SIDE)
            view.margin = 4
            view.resize(_SIDE, _SIDE)
            self.set_picture(row, view.grab())
            view.deleteLater()
            self._draw_from(row + 1)

        if row < len(_KINDS):
            kind = _KINDS[row]
            self.job.start(
                lambda _: _quick_to_draw(self._present) if kind == SAME else sample(kind), draw
            )


@cache
def sample(kind: str) -> Sandpile:
    """A small pile on that kind of board."""
    board: AnyBoard
    if kind in GRIDS:
        board = Board(6, 6, neighbours=GRIDS[kind])
    elif kind == BY_HAND:
        board = graph_of(_SKETCH)
    else:
        board = Graph.named(f"{kind}:{_SAMPLE_SIZES.get(kind, NAMED_BOARDS[kind].default)}")
    return Sandpile.random(board=board, seed=1, recurrent=True)


def _quick_to_draw(pile: Sandpile) -> Sandpile:
    """A large graph would hold up the dialog, for a picture in which nothing can be told."""
    if not isinstance(pile.board, Graph) or len(pile.board.data.edges) <= _MOST_EDGES:
        return pile
    name = pile.board.data.title.partition(":")[0]
    return sample(name if name in NAMED_BOARDS else BY_HAND)
