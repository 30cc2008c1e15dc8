"""Operations that Numba cannot express, written as LLVM vector code. Importing this loads Numba.

LLVM turns them into the widest instructions of the machine at hand.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from core.sandpile.engine.sweeping.layout import BASE, LANES, LIMIT, ROW_BYTES, TILE_ROWS
from core.sandpile.model.lattices import LATTICES

# Where in a tile cells toppled.
ANYWHERE, TOP, BOTTOM, LEFT, RIGHT = 1, 2, 4, 8, 16

_VECTOR = ir.VectorType(ir.IntType(8), LANES)
_INT = ir.IntType(64)


class _Tile:
    """Writes the code that topples the cells of the tile at the address `start`."""

    def __init__(self, builder: Any, start: Any, strip_bytes: Any, neighbours: int) -> None:
        self._builder, self._neighbours = builder, neighbours
        steps = {-1: builder.neg(strip_bytes), 0: _INT(0), 1: strip_bytes}
        self._starts = {side: builder.gep(start, [step]) for side, step in steps.items()}
        self._counts: dict[tuple[int, int, int], Any] = {}

    def topple(self, row: int, half: int) -> Any:
        """Topple the unstable cells of the even or odd columns; the lanes that did are −1."""
        builder, at = self._builder, row * ROW_BYTES + half * LANES
        count = self._count(0, row, half)
        lost = builder.mul(count, _VECTOR([self._neighbours] * LANES))
        height = builder.sub(self._load(0, at + BASE), lost)
        for dx, dy in LATTICES[self._neighbours].offsets[row % 2]:
            height = builder.add(height, self._columns(row + dy, half + dx))
        toppled = builder.sext(builder.icmp_signed(">", height, self._load(0, at + LIMIT)), _VECTOR)
        self._counts[0, row, half] = builder.sub(count, toppled)
        builder.store(self._counts[0, row, half], self._address(0, at), align=1)
        return toppled

    def _columns(self, row: int, first: int) -> Any:
        """The counts of every second column from `first`, which may be −1 to 2."""
        side, half = divmod(first, 2)
        own = self._count(0, row, half)
        if side == 0:
            return own
        other = self._count(side, row, half)
        pair, start = ((other, own), LANES - 1) if side < 0 else ((own, other), 1)
        picks = ir.VectorType(ir.IntType(32), LANES)(list(range(start, start + LANES)))
        return self._builder.shuffle_vector(*pair, picks)

    def _count(self, side: int, row: int, half: int) -> Any:
        if (side, row, half) not in self._counts:
            self._counts[side, row, half] = self._load(side, row * ROW_BYTES + half * LANES)
        return self._counts[side, row, half]

    def _load(self, side: int, offset: int) -> Any:
        return self._builder.load(self._address(side, offset), align=1)

    def _address(self, side: int, offset: int) -> Any:
        byte = self._builder.gep(self._starts[side], [_INT(offset)])
        return self._builder.bitcast(byte, _VECTOR.as_pointer())


def _write_sweep(builder: Any, start: Any, strip_bytes: Any, neighbours: int) -> Any:
    """The black cells of a chessboard follow the white ones two rows behind. So they see what those
    did, and yet no step has to wait for the one just before."""
    tile = _Tile(builder, start, strip_bytes, neighbours)
    steps = [(row + 2 * colour, colour, row) for row in range(TILE_ROWS) for colour in (0, 1)]
    by_half, by_row = [_VECTOR(None)] * 2, [_VECTOR(None)] * TILE_ROWS
    for _, colour, row in sorted(steps):
        half = (row + colour) % 2
        toppled = tile.topple(row, half)
        by_half[half] = builder.or_(by_half[half], toppled)
        by_row[row] = builder.or_(by_row[row], toppled)
    masks = (*by_half, by_row[0], by_row[-1])
    return _flags(builder, *(_lane_bits(builder, mask) for mask in masks))


def _lane_bits(builder: Any, mask: Any) -> Any:
    is_set = builder.icmp_signed("<", mask, _VECTOR(None))
    return builder.zext(builder.bitcast(is_set, ir.IntType(LANES)), _INT)


def _flags(builder: Any, even: Any, odd: Any, top: Any, bottom: Any) -> Any:
    places = {
        ANYWHERE: builder.or_(even, odd),
        TOP: top,
        BOTTOM: bottom,
        LEFT: builder.and_(even, _INT(1)),
        RIGHT: builder.lshr(odd, _INT(LANES - 1)),
    }
    flags = _INT(0)
    for flag, lanes in places.items():
        any_lane = builder.icmp_unsigned("!=", lanes, _INT(0))
        flags = builder.or_(flags, builder.select(any_lane, _INT(flag), _INT(0)))
    return flags


def _sweep_tile(_: Any, cells: Any, at: Any, strip_bytes: Any, neighbours: Any) -> Any:
    """Topple each unstable cell of the tile at `at` once, and give the flags for where."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(cells)(context, builder, arguments[0]).data
        tile = builder.gep(data, [arguments[1]])
        flags = cgutils.alloca_once_value(builder, _INT(0))
        for count in LATTICES:
            with builder.if_then(builder.icmp_signed("==", arguments[3], _INT(count))):
                builder.store(_write_sweep(builder, tile, arguments[2], count), flags)
        return builder.load(flags)

    return types.int64(cells, types.int64, types.int64, types.int64), write


def _take_ticket(_: Any, counters: Any, slot: Any) -> Any:
    """Give `counters[slot]` and add one to it; no two threads get the same number."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counters)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", builder.gep(data, [arguments[1]]), _INT(1), "monotonic")

    return types.int64(counters, types.int64), write


sweep_tile = intrinsic(_sweep_tile)
take_ticket = intrinsic(_take_ticket)
