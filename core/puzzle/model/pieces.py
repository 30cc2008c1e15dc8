"""A set of pieces: the caller's own objects, and their sides in one plain form."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, chunks, no_progress
from core.puzzle.model.halves import halves_joining
from core.puzzle.model.joining import EQUAL, Joining
from core.puzzle.model.pairs import Pair, pairs_joining
from core.puzzle.model.sides import ABSENT, SIDE_NAMES, Side, Sides

Columns = Sequence[list[Side]]
"""The tops, rights, bottoms and lefts of all pieces."""

Rows = tuple[tuple[int, ...], ...]

SIDE_OF_NAME = {
    name: side
    for side, names in enumerate(
        [("top", "north", "up"), ("right", "east"), ("bottom", "south", "down"), ("left", "west")]
    )
    for name in names
}

TOO_MANY_PIECES = f"There are more pieces than the limit of {MAX_PIECES:,}."

_SAMPLE = 4096  # pieces, which tell what kind of set it is
_MOST_REPEATED = 1000


@dataclass(frozen=True, eq=False, repr=False)
class PieceSet:
    """Pieces in the order of their file. Make one with `gather`.

    `rows` holds piece indexes if the pieces came laid out. `find_lines` gives each piece's line,
    and is called only when a line is wanted, since clean files never need one. Equal IDs join,
    unless there is a rule of `halves` or a list of `pairs`.
    """

    pieces: tuple[Any, ...]
    columns: Columns
    rows: Rows | None = None
    find_lines: Callable[[], Sequence[int]] = tuple
    halves: str = ""
    pairs: tuple[Pair, ...] = ()

    def __len__(self) -> int:
        return len(self.pieces)

    @cached_property
    def sides(self) -> tuple[Sides, ...]:
        """Each piece's top, right, bottom and left."""
        return tuple(zip(*self.columns, strict=True))

    @cached_property
    def joining(self) -> Joining:
        if not (self.pairs or self.halves):
            return EQUAL
        ids = dict.fromkeys(chain.from_iterable(self.sides))
        return pairs_joining(self.pairs, ids) if self.pairs else halves_joining(self.halves, ids)

    @property
    def is_edge_matching(self) -> bool:
        """Whether it is solved by trying sides against each other, not by finding twins."""
        return bool(self.halves or self.pairs or self.repeated_ids)

    @cached_property
    def bordered(self) -> bool:
        """Whether any side is a border. If none is, the rim of the board may show anything."""
        return any(None in column for column in self.columns)

    @cached_property
    def border_flags(self) -> bytes:
        """For each piece, 1 if one of its sides is a border."""
        return bytes(None in sides for sides in self.sides)

    @cached_property
    def has_numbers(self) -> bool:
        """Whether some IDs are not text, so that 1 and "1" must be told apart."""
        kinds = {kind for column in self.columns for kind in set(map(type, column))}
        return bool(kinds - {str, type(None), type(ABSENT)})

    @cached_property
    def first_sides(self) -> list[list[Side]]:
        """By side, the IDs of the first pieces. That is all of any set that was written by hand."""
        return [[side for side in column[:_SAMPLE] if side is not None] for column in self.columns]

    @cached_property
    def first_ids(self) -> list[Side]:
        return list(dict.fromkeys(chain.from_iterable(self.first_sides)))

    @cached_property
    def longest_id(self) -> Side:
        return max(self.first_ids, key=lambda side: len(str(side)), default=None)

    @cached_property
    def repeated_ids(self) -> list[Side]:
        """The IDs of a set whose pieces have no one place; none for other sets."""
        count = sum(map(len, self.first_sides))
        repeats = count - sum(len(set(column)) for column in self.first_sides)
        is_classic = count < 4 * min(len(self), _SAMPLE) and repeats <= count / 5
        return [] if is_classic or len(self.first_ids) > _MOST_REPEATED else self.first_ids

    def line_of(self, piece: int) -> int | None:
        """The line, from 1, on which a piece starts in its file, if it came from one."""
        return self._lines[piece] if piece < len(self._lines) else None

    @cached_property
    def _lines(self) -> Sequence[int]:
        return self.find_lines()


def gather(
    pieces: Iterable[Any],
    *,
    rows: Rows | None = None,
    find_lines: Callable[[], Sequence[int]] = tuple,
    progress: Progress = no_progress,
) -> PieceSet:
    """The set of these mappings, or objects with the four attributes, which stay untouched."""
    if isinstance(pieces, str | bytes | Mapping) or not isinstance(pieces, Iterable):
        raise SandsawError(f"Expected a list of pieces, not {type(pieces).__name__}.")
    held = tuple(islice(pieces, MAX_PIECES + 1))
    if len(held) > MAX_PIECES:
        raise SandsawError(TOO_MANY_PIECES)
    if not held:
        raise SandsawError("There are no pieces.")
    columns: Columns = [[] for _ in SIDE_NAMES]
    for chunk in chunks(len(held), progress):
        batch = held[chunk]
        parts = _uniform_columns(batch) or zip(
            *(_sides_of(piece, index) for index, piece in enumerate(batch, chunk.start)),
            strict=True,
        )
        for column, part in zip(columns, parts, strict=True):
            column.extend(part)
    return PieceSet(held, columns, rows, find_lines)


def side_named(key: object) -> int | None:
    """The side that a key or a column heading names, in any case, or None."""
    return SIDE_OF_NAME.get(key.strip().lower()) if isinstance(key, str) else None


def side_keys(piece: Mapping[Any, Any]) -> list[Any]:
    """The key under which a mapping holds each side; the usual name where it has none."""
    others = {side_named(key): key for key in piece}
    return [name if name in piece else others.get(n, name) for n, name in enumerate(SIDE_NAMES)]


def written_sides(piece: Any) -> list[Any]:
    """A piece's four sides as its owner wrote them, with ABSENT for those that it lacks."""
    if isinstance(piece, Mapping):
        return [piece[key] if key in piece else ABSENT for key in side_keys(piece)]  # noqa: SIM401
    return [getattr(piece, name, ABSENT) for name in SIDE_NAMES]


def as_mapping(piece: Any) -> dict[Any, Any]:
    """A new dict with a mapping's items, or with an object's public attributes."""
    if isinstance(piece, Mapping):
        return dict(piece)
    slots = (getattr(kind, "__slots__", ()) for kind in reversed(type(piece).__mro__))
    names = [name for group in slots for name in group]
    names += [*getattr(piece, "_fields", ()), *getattr(piece, "__dict__", ()), *SIDE_NAMES]
    return {n: getattr(piece, n) for n in names if not n.startswith("_") and hasattr(piece, n)}


def with_sides(piece: Any, values: Mapping[int, Any]) -> dict[Any, Any]:
    """A new mapping like the piece, with these sides written under the piece's own keys."""
    changed = as_mapping(piece)
    for side, key in enumerate(side_keys(changed)):
        if side in values:
            changed[key] = values[side]
    return changed


def free_key(key: str, pieces: Sequence[dict[Any, Any]], values: Iterable[int]) -> str:
    """Frees a key for these values, if the pieces hold others under it. Gives its new name."""
    pairs = zip(pieces, values, strict=True)
    if not any(key in piece and str(piece[key]) != str(value) for piece, value in pairs):
        return ""
    renamed, taken = f"own {key}", {name for piece in pieces for name in piece}
    while renamed in taken:
        renamed = f"own {renamed}"
    for piece in pieces:
        if key in piece:
            piece[renamed] = piece.pop(key)
    return renamed


def _uniform_columns(batch: Sequence[Any]) -> list[list[Side]] | None:
    """The sides of pieces that are all alike, read a column at a time; None if they are not."""
    kinds = set(map(type, batch))
    getters: list[Callable[[Any], Any]]
    if kinds == {dict}:
        getters = [itemgetter(key) for key in side_keys(batch[0])]
    elif not any(issubclass(kind, Mapping) for kind in kinds):
        getters = [attrgetter(name) for name in SIDE_NAMES]
    else:
        return None
    try:
        columns = [[None if v is False else v for v in map(get, batch)] for get in getters]
    except (KeyError, AttributeError):
        return None
    for column in columns:
        if not set(map(type, column)) <= {str, int, type(None)}:
            column[:] = map(_plain_side, column)
    return columns


def _sides_of(piece: Any, index: int) -> list[Side]:
    written = written_sides(piece)
    if not isinstance(piece, Mapping) and all(value is ABSENT for value in written):
        raise SandsawError(
            f"Piece {index + 1} is of type {type(piece).__name__}, "
            "which has no top, right, bottom or left."
        )
    return [_plain_side(value) for value in written]


def _plain_side(value: Any) -> Side:
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()
    if value is False or value is None:
        return None
    try:
        hash(value)
    except TypeError:
        return ABSENT
    # True would join the ID 1, and NaN would not even join itself.
    return ABSENT if value is True or value != value else value
