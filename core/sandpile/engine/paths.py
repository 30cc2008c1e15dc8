"""The fast paths, each with the boards that it serves.

Any other board gets what is named after "else". Those read nothing but `Board.links`.
"""

from typing import NamedTuple

from core.sandpile.model.board import Board
from core.sandpile.model.lattices import HEXAGONAL, MOORE, SQUARE, Lattice


class FastPath(NamedTuple):
    lattices: tuple[Lattice, ...]
    sinks: bool = True  # whether it allows any, as every torus has

    def serves(self, board: Board) -> bool:
        return board.lattice in self.lattices and (self.sinks or board.sinks is None)


GUESS_AND_REPAIR = FastPath((SQUARE, HEXAGONAL, MOORE))  # settling.py; else the work list
WINDOW_STEP = FastPath((SQUARE, HEXAGONAL, MOORE))  # stepping.py; else the plain toppler
RAIN_LOOP = FastPath((SQUARE, HEXAGONAL, MOORE))  # rain_loop.py; else the work list
SINES = FastPath((SQUARE,), sinks=False)  # guessing/sine.py; else guessing/multigrid.py
