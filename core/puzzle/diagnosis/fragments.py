"""Fragments: the groups of pieces that certainly hang together."""

from collections.abc import Iterator, Sequence

from core.base.progress import Tracker
from core.puzzle.diagnosis.report import Case
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, NOT_IDS, OPPOSITE, RIGHT, TOP, Side

# A cell is the one integer y * ROW + x, so that moving a fragment is an addition.
ROW = 8_000_009
CELL_STEPS = (-ROW, 1, ROW, -1)
OUTWARD = (-1, 1, 1, -1)

_NOBODY = -1
_TRIES_PER_GROUP = 4

Cells = dict[int, int]
"""The piece on each cell."""

_Partners = list[list[int]]
"""For each side and piece, the piece that joins it there."""


def along(side: int, cell: int) -> int:
    """A cell's x for the left and right sides, and its y for the top and bottom."""
    y = (cell + ROW // 2) // ROW
    return cell - y * ROW if side % 2 else y


class Fragment:
    """Pieces on cells. By side, `edges` is the outermost x or y and `closed` if it is a border."""

    def __init__(self, cells: Cells, case: Case) -> None:
        self.cells = cells
        xs = [along(LEFT, cell) for cell in case.track(cells)]
        ys = [along(TOP, cell) for cell in case.track(cells)]
        self.edges = [min(ys), max(xs), max(ys), min(xs)]
        self.closed = []
        for side, edge in enumerate(self.edges):
            places = zip(cells.values(), xs if side % 2 else ys, strict=True)
            rim = [case.sides[piece][side] for piece, place in places if place == edge]
            # The majority decides, so that one mistyped border does not open a whole side.
            self.closed.append(2 * rim.count(None) + rim.count(ABSENT) >= len(rim) and None in rim)

    def __len__(self) -> int:
        return len(self.cells)

    def extent(self, side: int) -> int:
        """The width for the left and right sides, and the height for the others."""
        return abs(self.edges[side] - self.edges[OPPOSITE[side]]) + 1

    def add(self, other: "Fragment", offset: int) -> None:
        self.cells.update((cell + offset, piece) for cell, piece in other.cells.items())
        for side in range(4):
            edge = other.edges[side] + along(side, offset)
            if edge == self.edges[side]:
                self.closed[side] |= other.closed[side]
            elif (edge - self.edges[side]) * OUTWARD[side] > 0:
                self.edges[side], self.closed[side] = edge, other.closed[side]


def overlaps(fixed: Cells, moved: Cells, offset: int) -> bool:
    return any(cell + offset in fixed for cell in moved)


def find_fragments(case: Case, members: Sequence[int]) -> list[Fragment]:
    """The members, grouped by the IDs that name exactly one seam.

    Joins that close a 2×2 block go first. A mistyped ID hardly ever closes one, so it cannot drag
    the pieces behind it to a wrong place.
    """
    partners, track = _sure_joins(case, members), case.track
    for side in (RIGHT, BOTTOM):
        _cut_rings(partners, side, members, track)
    groups = _spread(_block_joins(partners, members, track), members, track)
    groups.sort(key=len, reverse=True)
    return [Fragment(cells, case) for cells in _merge(case, groups, partners)]


def _sure_joins(case: Case, members: Sequence[int]) -> _Partners:
    partners = [[_NOBODY] * len(case.sides) for _ in range(4)]
    for side in (RIGHT, BOTTOM):
        facing = _sole_owners(case, OPPOSITE[side], members)
        for seam, piece in case.track(_sole_owners(case, side, members).items()):
            partner = facing.get(seam, _NOBODY)
            if piece != _NOBODY and partner != _NOBODY:
                partners[side][piece], partners[OPPOSITE[side]][partner] = partner, piece
    return partners


def _sole_owners(case: Case, side: int, members: Sequence[int]) -> dict[Side, int]:
    owners: dict[Side, int] = dict.fromkeys(NOT_IDS, _NOBODY)
    for piece in case.track(members):
        seam = case.sides[piece][side]
        owners[seam] = _NOBODY if seam in owners else piece
    return owners


def _cut_rings(partners: _Partners, side: int, members: Sequence[int], track: Tracker) -> None:
    """Opens every line of pieces that runs into itself, neighbouring lines at the same seam."""
    onward, back = partners[side], partners[OPPOSITE[side]]
    opened = bytearray(len(onward))

    def follow(piece: int) -> Iterator[int]:
        while piece != _NOBODY:
            opened[piece] = True
            yield piece
            piece = onward[piece]

    for _ in track(p for start in members if back[start] == _NOBODY for p in follow(start)):
        pass
    for start in members:
        queue = [] if opened[start] else [start]
        for piece in queue:
            if piece != _NOBODY and not opened[piece]:
                onward[back[piece]], back[piece] = _NOBODY, _NOBODY
                for _ in track(follow(piece)):
                    pass
                queue += partners[side - 1][piece], partners[(side + 1) % 4][piece]


def _block_joins(partners: _Partners, members: Sequence[int], track: Tracker) -> _Partners:
    up, right, down, left = firm = [[_NOBODY] * len(partners[0]) for _ in range(4)]
    rights, downs = partners[RIGHT], partners[BOTTOM]
    for piece in track(members):
        beside, below = rights[piece], downs[piece]
        if beside != _NOBODY != below and (across := downs[beside]) == rights[below] != _NOBODY:
            right[piece], down[piece], left[across], up[across] = beside, below, below, beside
            left[beside], down[beside], up[below], right[below] = piece, across, piece, across
    return firm


def _spread(partners: _Partners, members: Sequence[int], track: Tracker) -> list[Cells]:
    groups = []
    # The extra last entry answers for _NOBODY.
    taken = bytearray(len(partners[0])) + b"\1"
    moves = list(zip(partners, CELL_STEPS, strict=True))
    for start in members:
        if taken[start]:
            continue
        cells, queue, taken[start] = {0: start}, [0], True
        for cell in track(queue):
            piece = cells[cell]
            for neighbours, step in moves:
                if not taken[other := neighbours[piece]] and cell + step not in cells:
                    cells[cell + step], taken[other] = other, True
                    queue.append(cell + step)
        groups.append(cells)
    return groups


def _merge(case: Case, groups: list[Cells], partners: _Partners) -> Iterator[Cells]:
    """Grows each group, largest first, by the groups that join it without a clash."""
    if len(groups) == 1:
        yield groups[0]
        return
    count, track = len(case.sides), case.track
    group_of, cell_of = [len(groups)] * (count + 1), [0] * count
    for number, cells in enumerate(groups):
        for cell, piece in track(cells.items()):
            group_of[piece], cell_of[piece] = number, cell
    tries = [_TRIES_PER_GROUP] * len(groups) + [0]
    merged = bytearray(len(groups))
    moves = list(zip(partners, CELL_STEPS, strict=True))
    for number, cells in enumerate(groups):
        if merged[number]:
            continue
        tries[number], queue = 0, list(cells)
        for cell in track(queue):
            for neighbours, step in moves:
                if not tries[joined := group_of[other := neighbours[cells[cell]]]]:
                    continue
                tries[joined] -= 1
                offset = cell + step - cell_of[other]
                if _agrees(case, cells, groups[joined], offset):
                    moved = {place + offset: piece for place, piece in groups[joined].items()}
                    cells.update(moved)
                    queue += moved
                    tries[joined], merged[joined] = 0, True
        yield cells


def _agrees(case: Case, fixed: Cells, moved: Cells, offset: int) -> bool:
    if overlaps(fixed, moved, offset):
        return False
    touching = [
        case.joins(piece, side, other)
        for cell, piece in moved.items()
        for side, step in enumerate(CELL_STEPS)
        if (other := fixed.get(cell + offset + step)) is not None
    ]
    return 2 * sum(touching) >= len(touching)
