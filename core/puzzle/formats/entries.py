"""Checks on the entries of a .jigsaw file, any of which may be damaged."""

from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES


def require(holds: bool, entry: str) -> None:
    if not holds:
        raise SandsawError(f"Its entry “{entry}” is missing or wrong.")


def is_count(value: Any) -> bool:
    return type(value) is int and value > 0


def is_duration(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 2**31


def is_size(value: Any) -> bool:
    return are_integers(value, 2) and 0 < min(value) <= max(value) <= MAX_PIECES


def are_integers(values: Any, count: int) -> bool:
    return isinstance(values, list) and len(values) == count and set(map(type, values)) == {int}


def is_permutation(values: Any, count: int) -> bool:
    return are_integers(values, count) and set(values) == set(range(count))
