"""The fast paths, each with the boards that it serves.

Any other board gets what is named after "else". Those read nothing but `Board.links`.
"""

from typing import NamedTuple, TypeGuard

from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.lattices import HEXAGONAL, MOORE, SQUARE, Lattice


class FastPath(NamedTuple):
    lattices: tuple[Lattice, ...]

    def serves(self, board: AnyBoard) -> TypeGuard[Board]:
        return isinstance(board, Board) and board.lattice in self.lattices


GUESS_AND_REPAIR = FastPath((SQUARE, HEXAGONAL, MOORE))  # settling.py; else the work list
BIT_PLANES = FastPath((SQUARE, HEXAGONAL, MOORE))  # counting/; else the work list
WINDOW_STEP = FastPath((SQUARE, HEXAGONAL, MOORE))  # stepping.py; else the plain toppler
RAIN_LOOP = FastPath((SQUARE, HEXAGONAL, MOORE))  # rain_loop.py; else the work list
