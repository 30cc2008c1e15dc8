"""Vertices as text spells them."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import cast

from core.base.files import escape_controls
from core.sandpile.boards.data import Vertex
from core.text.literals import STRING, unquote
from core.text.numbers import NUMBER

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")
_QUOTED = re.compile(STRING)
_TUPLE = re.compile(rf"\((?>[-\d.e+ ,()]|{STRING}){{2,500}}+(?<=\))")
# A spreadsheet would run such a cell, or a reader pass over it.
_NEEDS_GUARD = re.compile(r"""[-=+@#%/\\'"`\s]|\Z""")


def vertex_in(text: str) -> Vertex:
    """`7` is a number and `(0, 1)` a tuple. All else is text: `007`, `1.10` and `'7'` too."""
    if _INTEGER.fullmatch(text):
        return int(text)
    if "," in text and _TUPLE.fullmatch(text):
        failures = suppress(ValueError, SyntaxError, TypeError, RecursionError)
        with failures, warnings.catch_warnings(action="ignore"):
            return cast("Vertex", ast.literal_eval(text))
    return unquote(text) if _QUOTED.fullmatch(text) else text


def spellings(names: Sequence[Vertex]) -> list[str]:
    """A different cell for each name. Text is quoted only in a graph with both `1` and `"1"`."""
    cells = list(map(_cell, names))
    return cells if len(set(cells)) == len(cells) else list(map(repr, names))


class VertexFinder:
    """Finds a vertex's number from a value or a cell, which need not tell `7` from `"7"`."""

    def __init__(self, names: Sequence[Vertex]) -> None:
        self._names = names
        self._numbers = {name: number for number, name in enumerate(names)}

    def by_value(self, vertex: Vertex) -> int | None:
        number = self._numbers.get(vertex)
        return self.by_cell(str(vertex)) if number is None else number

    def by_cell(self, cell: str) -> int | None:
        """A spreadsheet may have made 1.0 of 1, and a picture shows a tuple without brackets."""
        if (number := self._spelled.get(cell, self._numbers.get(cell))) is not None:
            return number
        plain = float(cell) if NUMBER.fullmatch(cell) and "," not in cell else cell
        guesses = vertex_in(cell), vertex_in(f"({cell})"), plain
        return next((self._numbers[guess] for guess in guesses if guess in self._numbers), None)

    @cached_property
    def _spelled(self) -> dict[str, int]:
        return {cell: number for number, cell in enumerate(spellings(self._names))}


def _cell(name: Vertex) -> str:
    text = escape_controls(str(name)).encode(errors="backslashreplace").decode()
    if _NEEDS_GUARD.match(text) and not NUMBER.fullmatch(text):
        text = "'" + text
    return repr(name) if text != text.rstrip() else text
