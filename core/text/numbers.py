"""One written cell as a number, however its program spelled it."""

import re
from decimal import Decimal
from functools import lru_cache

_LONGEST = 400
_QUOTES = " \t\n\xa0\"'`“”‘’"
_WRAPPED = re.compile(r"(?:np|numpy)\.\w+\((.*)\)|\*\*(.*)\*\*|\$(.*)\$")
NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,](\d*))?|[.,]\d+)(?:[eE]([-+]?\d{1,4}))?", re.ASCII)
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’_ \xa0\u202f])\d{3}(\1\d{3})*([.,]0+)?", re.ASCII)


def bare(cell: str) -> str:
    """The cell without its quotes, Markdown marks or `np.int64(...)`."""
    text = cell.strip().strip(_QUOTES).replace("−", "-")
    if len(text) <= _LONGEST and (wrapped := _WRAPPED.fullmatch(text)):
        return wrapped[wrapped.lastindex or 0]
    return text


def number_in(cell: str, *, thousands: bool = False) -> Decimal | None:
    """The exact value. `thousands` says that the mark in `1,000` or `1.000` groups digits."""
    text = bare(cell).replace("*^", "e")  # Mathematica's exponent
    if len(text) > _LONGEST:
        return None
    plain = NUMBER.fullmatch(text)
    grouped = GROUPED.fullmatch(text)
    if grouped and (thousands or not plain) and grouped[1] != (grouped[3] or "-")[0]:
        return Decimal(text.removesuffix(grouped[3] or "").replace(grouped[1], ""))
    return Decimal(text.replace(",", ".")) if plain else None


@lru_cache(2**10)  # every reader's sign asks it of the same first rows
def is_cell(cell: str) -> bool:
    """Whether this is any number, or the x that crosses a cell out."""
    return bare(cell) in ("x", "X") or number_in(cell) is not None


def whole_in(cell: str, most: int = 10**18) -> int | None:
    value = number_in(cell)
    return int(value) if value is not None and -most < value < most and is_whole(value) else None


def is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()


def as_number(value: object) -> object:
    """Some programs write every number as text. What is no number stays, for a message."""
    if not isinstance(value, str) or (number := number_in(value)) is None:
        return value
    return int(number) if abs(number) < 2**63 and is_whole(number) else float(number)
