"""Whole numbers as people type them, for flags and for fields alike."""

import re
from fractions import Fraction

from core.base.errors import SandsawError

_POWER = re.compile(r"(\d{1,99})(?:\^|\*\*)(\d\d?)")
_DECIMAL = re.compile(r"\d{1,99}|\d{1,99}(\.\d{1,99})?[eE]\+?\d\d?")


def typed_count(text: str) -> int:
    """The value of 100000, 100_000, 1e5, 2.5e6, 2^20 or 2**20."""
    plain = text.strip().replace("_", "")
    if power := _POWER.fullmatch(plain):
        return int(int(power[1]) ** int(power[2]))
    if _DECIMAL.fullmatch(plain) and (value := Fraction(plain)).denominator == 1:
        return int(value)
    raise SandsawError(f"{text!r} is not a whole number such as 500, 1e6 or 2^20.")


def typed_counts(text: str) -> list[int]:
    """Several, with commas, semicolons or spaces between them."""
    if grouped := re.search(r"\d[\d, ]*[, ]0\d\d\b", text):
        raise SandsawError(f"Write {grouped[0]!r} with no marks between its thousands.")
    return [typed_count(part) for part in re.split(r"\s*[,;]\s*|\s+", text.strip().rstrip(",;"))]
