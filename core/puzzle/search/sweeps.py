"""Sets up the row sweep: a search along one fixed route, for small framed sets that are hard."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import Loop
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import BOTTOM, LEFT, RIGHT, TOP
from core.puzzle.search import sweeping
from core.puzzle.search.backtracking import BORDER
from core.puzzle.search.indexing import rim_of
from core.puzzle.search.kinds import Kinds, Numbers, turned_rows
from core.puzzle.search.moves import Moves
from core.puzzle.search.sweeping import BATCH, WORD, Rules, Stack, slot_of

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_MOST_PIECES = 256
_MOST_ID_BITS = 5  # the tables have a row for each pair of IDs

_LOOP = Loop(lambda: sweeping.advance, inline=True)


class Sweep:
    """One half of the search of a set."""

    def __init__(self, rules: Rules, stack: Stack, route: Indices, variants: Indices) -> None:
        self._rules, self._stack = rules, stack
        self._route, self._variants = route.astype(np.uint32), variants.astype(np.uint32)

    def compiling(self) -> Iterator[object]:
        """Yield every few milliseconds until `run` is ready."""
        return _LOOP.python_turns(self._rules, self._stack, 0, patience=0)

    def run(self, work: int) -> bool:
        """Go on for that much work, or up to the next solution. False if nothing is left."""
        return bool(_LOOP.compiled(self._rules, self._stack, work))

    def best(self) -> Moves:
        """The latest solution, or else the fullest board so far."""
        depth = self._stack.registers[sweeping.BEST_DEPTH]
        return Moves(self._route[:depth], self._variants[self._stack.best_moves[:depth]])


def can_sweep(kinds: Kinds, size: Size) -> bool:
    id_bits = (len(kinds.mates) - BORDER - 1).bit_length()
    is_small = size[0] * size[1] <= _MOST_PIECES and id_bits <= _MOST_ID_BITS
    return kinds.bordered and is_small and min(size) > 1 and (min(size) + 1) * id_bits <= WORD


def two_sweeps(kinds: Kinds, size: Size, pins: Moves) -> list[Sweep]:
    """Between them they find every solution, in at least one turn of the board."""
    width, (route, sides) = min(size), _route(size)
    piece_kinds, pieces, variants = _moves(kinds, pins)
    ids = turned_rows(kinds.sides[variants >> 2], variants & 3)[:, sides]
    ids[:, [RIGHT, BOTTOM]] = kinds.mates[ids[:, [RIGHT, BOTTOM]]]  # so that equal codes join
    ids -= BORDER
    allowed = ((ids == 0) == rim_of(size)[route][:, None, sides]).all(axis=2)
    _hold_pins(allowed, np.argsort(route)[pins.places], ids, width)
    choices = _split(allowed, variants >> 2, size, kinds.rotate and not len(pins.places))
    is_copy = np.diff(piece_kinds, prepend=-1) == 0
    is_copy[: len(pins.places) + 1] = False
    return [
        Sweep(*_coded(choice, pieces, is_copy, ids, width), route, variants) for choice in choices
    ]


def _route(size: Size) -> tuple[Indices, list[int]]:
    """The places along the shorter side, and the sides that the loop takes for top to left."""
    width, height = size
    places = np.arange(width * height).reshape(height, width)
    if width > height:
        return places.T.ravel(), [LEFT, BOTTOM, RIGHT, TOP]
    return places.ravel(), [TOP, RIGHT, BOTTOM, LEFT]


def _moves(kinds: Kinds, pins: Moves) -> tuple[Indices, Indices, Indices]:
    """The kind of each piece, then the piece and the variant of each move. Pins come first."""
    pinned = pins.variants.astype(np.intp)
    spare = kinds.copies - np.bincount(pinned >> 2, minlength=len(kinds.copies))
    loose = np.repeat(np.arange(len(spare)), spare)
    pieces, turns = np.nonzero(np.arange(4) < kinds.orientations[loose, None])
    return (
        np.append(pinned >> 2, loose),
        np.append(np.arange(len(pinned)), len(pinned) + pieces),
        np.append(pinned, 4 * loose[pieces] + turns),
    )


def _hold_pins(allowed: Flags, depths: Indices, ids: Numbers, width: int) -> None:
    """Keep each pin to its depth, and make the pieces that are laid before it join it."""
    for move, depth in enumerate(depths):
        own = np.arange(len(ids)) == move
        allowed &= (np.arange(len(allowed)) == depth)[:, None] == own
        if depth % width:
            allowed[depth - 1] &= ids[:, RIGHT] == ids[move, LEFT]
        if depth >= width:
            allowed[depth - width] &= ids[:, BOTTOM] == ids[move, TOP]


def _split(allowed: Flags, kinds: Indices, size: Size, board_turns: bool) -> tuple[Flags, Flags]:
    """The moves that each half allows at each depth."""
    width = min(size)
    one, other = allowed.copy(), allowed.copy()
    if board_turns:
        # A turn of the board brings any corner piece to the first row; on a square, to its start.
        is_anchor = kinds == kinds[allowed[0].argmax()]
        one[0] &= is_anchor
        other[0 if size[0] == size[1] else width - 1] &= is_anchor
    if not board_turns or size[0] == size[1]:
        # By the first row's last edge piece there are enough boards to part evenly.
        one[width - 2] &= kinds % 2 == 0
        other[width - 2] &= kinds % 2 == 1
    return one, other


def _coded(
    allowed: Flags, pieces: Indices, is_copy: Flags, ids: Numbers, width: int
) -> tuple[Rules, Stack]:
    """The loop's tables, and a stack that holds the empty board."""
    id_bits, codes = int(ids.max()).bit_length(), ids.astype(np.uint64)
    keys = codes[:, LEFT] | codes[:, TOP] << id_bits
    # A key and a bit must tell the move, so a piece that fits one key in two turns has two bits.
    repeats = np.zeros(len(pieces), np.intp)
    for back in range(1, 4):
        repeats[back:] += (pieces[back:] == pieces[:-back]) & (keys[back:] == keys[:-back])
    _, bits = np.unique(4 * pieces + repeats, return_inverse=True)
    words, masks = bits // WORD, np.uint64(1) << (bits % WORD).astype(np.uint64)
    own = np.zeros((words.max() + 1, len(is_copy)), np.uint64)
    np.bitwise_or.at(own, (words, pieces), masks)
    # Copies enter the stock one at a time, so that no board comes up twice.
    taken = own | np.roll(own * is_copy, -1, axis=1)
    fitting = np.zeros((len(allowed), len(own), 1 << 2 * id_bits), np.uint64)
    depths, fit = np.nonzero(allowed)
    np.bitwise_or.at(fitting, (depths, words[fit], keys[fit]), masks[fit])
    moves = np.zeros((len(own), WORD << 2 * id_bits), np.uint16)
    moves[words, slot_of(keys, masks)] = np.arange(len(pieces))
    shown = codes[:, RIGHT] | codes[:, BOTTOM] << width * id_bits
    rules = Rules(id_bits, fitting, moves, shown, taken.take(pieces, axis=1))
    most_moves = int(np.bincount(keys[~is_copy[pieces]].astype(np.intp)).max())
    return rules, _stack(len(allowed), (own * ~is_copy).sum(axis=1), most_moves)


def _stack(count: int, stock: NDArray[np.uint64], most_moves: int) -> Stack:
    per_depth = BATCH * most_moves + 1
    room = 1 + count * per_depth  # the system backs only the pages that get used
    stack = Stack(
        registers=np.zeros(len(sweeping.REGISTERS), np.int64),
        starts=np.zeros(count + 1, np.int64),
        ends=np.zeros(count + 1, np.int64),
        best_moves=np.zeros(count, np.uint16),
        edges=np.empty(room, np.uint64),
        stocks=np.empty((len(stock), room), np.uint64),
        parents=np.empty(room, np.uint32),
        last_moves=np.empty(room, np.uint16),
        queued_bits=np.empty(per_depth, np.uint64),
    )
    stack.ends[0], stack.edges[0], stack.stocks[:, 0] = 1, 0, stock
    return stack
