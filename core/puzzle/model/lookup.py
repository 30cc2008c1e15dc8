"""Finds pieces by an ID, as a user would type it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from core.base.progress import Progress, no_progress, tracked
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT

_NAME_KEYS = ("id", "ID", "Id", "name", "Name")


def find_pieces(pieces: PieceSet, query: str, *, progress: Progress = no_progress) -> list[int]:
    """The pieces with this ID on a side, or as their own `id` or `name`.

    `"1"` finds only the string, `1` the number too, and `#7` the seventh piece. If nothing
    matches whole, a part of an ID in any case will do.
    """
    text = query.strip()
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", text):
        return _matching(pieces, lambda value: value == quoted[2], progress)
    if not text:
        return []
    if found := _matching(pieces, lambda value: str(value) == text, progress):
        return found
    if number := re.fullmatch(r"#([0-9]{1,9})", text):
        return [int(number[1]) - 1] if 0 < int(number[1]) <= len(pieces) else []
    return _matching(pieces, lambda value: text.casefold() in str(value).casefold(), progress)


def _matching(pieces: PieceSet, matches: Callable[[Any], bool], progress: Progress) -> list[int]:
    found = []
    rows = zip(pieces.pieces, *pieces.columns, strict=True)
    for index, (piece, *values) in enumerate(tracked(rows, progress, len(pieces))):
        if isinstance(piece, Mapping):
            values += [piece[key] for key in _NAME_KEYS if key in piece]
        if any(matches(value) for value in values if value is not None and value is not ABSENT):
            found.append(index)
    return found
