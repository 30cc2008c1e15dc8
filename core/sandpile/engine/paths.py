"""The table of fast paths. What has no entry takes the plain way, which reads only the links."""

from typing import Generic, TypeGuard, TypeVar

from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import HEXAGONAL, MOORE, SQUARE

Served = TypeVar("Served", bound=AnyBoard)


class FastPath(Generic[Served]):
    def serves(self, board: AnyBoard, rule: str = "btw") -> TypeGuard[Served]:
        return self in _PATHS.get((rule, board.kind), _PATHS.get((rule, _ANY_BOARD), ()))


GUESS_AND_REPAIR = FastPath[Board]()  # guessing/; or else the work list
BIT_PLANES = FastPath[Board]()  # counting/; or else the work list
WINDOW_STEP = FastPath[Board]()  # stepping.py; or else model.toppling
RAIN_LOOP = FastPath[Board]()  # rain_loop.py; or else the work list
SPARSE_SOLVE = FastPath[Graph]()  # graphs/; or else the work list
MATRIX_STEP = FastPath[Graph]()  # stepping.py; or else model.toppling
MEASURING_LOOP = FastPath[AnyBoard]()  # measuring.py; or else Rule.step

_ANY_BOARD = "any"
_GRID_PATHS = GUESS_AND_REPAIR, BIT_PLANES, WINDOW_STEP, RAIN_LOOP, MEASURING_LOOP
_PATHS: dict[tuple[str, str], tuple[object, ...]] = {
    ("btw", SQUARE.name): _GRID_PATHS,
    ("btw", HEXAGONAL.name): _GRID_PATHS,
    ("btw", MOORE.name): _GRID_PATHS,
    ("btw", "graph"): (SPARSE_SOLVE, MATRIX_STEP, MEASURING_LOOP),
    ("btw", _ANY_BOARD): (MEASURING_LOOP,),
    ("manna", _ANY_BOARD): (MEASURING_LOOP,),
    ("oslo", _ANY_BOARD): (MEASURING_LOOP,),
}
"""By the name of a rule and the kind of a board."""
