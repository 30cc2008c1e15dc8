"""Finds the lists and objects in a text, whatever titles, comments or code lie around them."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from core.base.errors import SandsawError
from core.base.limits import MAX_NESTING, MAX_PIECES
from core.base.progress import Progress, chunks, no_progress, tracked
from core.puzzle.model.pieces import SIDE_OF_NAME, TOO_MANY_PIECES
from core.text import literals
from core.text.lines import too_many
from core.text.literals import CUT_SHORT, TOO_DEEP, LiteralError, LiteralParser, Pairs, unquote

_SIDE_KEY = rf"""(?i:\b(?:{"|".join(SIDE_OF_NAME)})) ?\\?["'”’]?\s{{0,9}}+[:=]"""
SIDE_KEY = re.compile(_SIDE_KEY)
_LANDMARK = re.compile(
    "|".join(
        [
            r"(?P<opener>[\[{]|\((?=\s*+\{))",
            rf"(?<!:)(?:{literals.COMMENT})",  # but not the slashes of a web address
            rf"""(?P<key>["']?{_SIDE_KEY})""",
            rf"(?<![\w\\])(?P<string>{literals.STRING})",  # but not an apostrophe or an escape
            r"(?P<dots>^[ \t]*+(?:\.\.\.|…))",
        ]
    ),
    re.MULTILINE,
)
_NAME_BEFORE = re.compile(r"(\w+)(?:\s*:[^=\n]*)?\s*=\s*\Z")
_LIST_OF_OBJECTS = re.compile(rf"\[(?>[\s\[]++|{literals.COMMENT})*+[\w.]*+\s*+[{{(]")
_JSON_BRACE = re.compile(r'(?>[^{}"]++|"(?>[^"\\]++|\\.)*+")*+([{}])')
_MAX_VALUES = 32 * MAX_PIECES
_JSON_TRIES = 8
_LOOK_AHEAD = 200


class Literal(NamedTuple):
    """A value that stands on its own in the text, and the variable that it is assigned to."""

    value: Any
    start: int
    end: int
    name: str = ""


class Scan:
    """The literals of a text.

    `doubts` are the errors in what was passed over as code but might have been a piece, and
    `repeated` gives, by the id() of an object, the keys that it held twice with different values.
    """

    def __init__(self, text: str, progress: Progress) -> None:
        _refuse_oversized(text)
        self.text = text
        self.literals: list[Literal] = []
        self.doubts: list[LiteralError] = []
        self.quoted: list[str] = []
        self.repeated: dict[int, list[str]] = {}
        self._objects: list[dict[Any, Any]] = []
        self._starts: dict[int, int] = {}
        self._json_spans: list[tuple[int, int, int]] = []
        self._json_failures = 0
        # The parsers call back, so each of their steps takes one item from an endless count.
        braces = max(_count(text, "{"), 1)
        steps = tracked(count(), lambda _: progress(min(len(self._objects) / braces, 1)), 1)
        self._tick = steps.__next__
        self._json = json.JSONDecoder(object_pairs_hook=self._json_object)
        self._parser = LiteralParser(text, self._loose_object, self._tick)
        self._scan()

    def lines(self, objects: Sequence[object]) -> list[int]:
        """The line on which each of these objects, in the order of the text, starts.

        Objects that were put together from columns have none.
        """
        starts = self._starts | dict(self._json_starts())
        lines, line, counted = [], 1, 0
        for item in objects:
            if (start := starts.get(id(item))) is None:
                return []
            line += self.text.count("\n", counted, start)
            counted = start
            lines.append(line)
        return lines

    def _scan(self) -> None:
        offset = 0
        while found := _LANDMARK.search(self.text, offset):
            self._tick()
            offset = found.end()
            if found["opener"]:
                offset = self._read(found.start())
            elif found["key"]:
                problem = "this side belongs to no piece; a “{” may be missing"
                self.doubts.append(LiteralError(problem, found.start()))
            elif found["dots"]:
                self.doubts.append(LiteralError(CUT_SHORT, found.start()))
            elif found["string"] and SIDE_KEY.search(found["string"]):
                self.quoted.append(unquote(found["string"]))

    def _read(self, start: int) -> int:
        try:
            value, end = self._read_json(start) or self._parser.parse(start)
        except LiteralError as error:
            return self._pass_over(error, start)
        before = self.text[max(0, start - 60) : start]
        name = _NAME_BEFORE.search(before) if "=" in before else None
        if self.text[start] == "(" and len(value) == 1:
            value = value[0]
        self.literals.append(Literal(value, start, end, name[1] if name else ""))
        return end

    def _read_json(self, start: int) -> tuple[Any, int] | None:
        # Each failure counts lines from the top, so a text that is not JSON is not tried for long.
        if self._json_failures >= _JSON_TRIES:
            return None
        first = len(self._objects)
        try:
            value, end = self._json.raw_decode(self.text, start)
        except SandsawError:
            raise
        except (ValueError, RecursionError):
            self._json_failures += 1
            for dropped in self._objects[first:]:
                self.repeated.pop(id(dropped), None)
            del self._objects[first:]
            return None
        if end - start > 2 * MAX_NESTING:
            self._check_depth(value, start, end, len(self._objects) - first)
        self._json_spans.append((start, end, first))
        return value, end

    def _check_depth(self, value: Any, start: int, end: int, objects: int) -> None:
        listed = sum(type(item) is dict for item in value) if isinstance(value, list) else 0
        brackets = self.text.count("[", start, end) + objects - listed
        if brackets >= MAX_NESTING and literals.is_too_deep([value], self._tick):
            raise SandsawError(TOO_DEEP)

    def _pass_over(self, error: LiteralError, start: int) -> int:
        """Raises an error that lies among pieces. Any other bracket was code: goes on past it."""
        text, stop = self.text, max(self._parser.start, start + 1)
        sided = SIDE_KEY.search(text, start, stop + _LOOK_AHEAD)
        for opened, items in self._parser.unclosed:
            if sided and _LIST_OF_OBJECTS.match(text, opened, stop + 1):
                raise error.for_user(text)
            if sided and opened == 0 and text[0] == "{" and items:
                raise error.for_user(text)
            if text[opened] == "{":
                lists = [(key, value) for key, value in items if isinstance(value, list)]
                self.literals += [Literal(value, opened, stop, key) for key, value in lists]
        next_object = text.find("{", stop, stop + _LOOK_AHEAD)
        if (sided and not 0 <= next_object < sided.start()) or "cut short" in error.problem:
            self.doubts.append(error)
        return stop

    def _json_object(self, pairs: Pairs) -> dict[Any, Any]:
        # Being called for each object also lets other threads run while `json` works.
        made = dict(pairs)
        if len(made) < len(pairs):
            self.repeated[id(made)] = [key for key, value in pairs if differ(made[key], value)]
        self._objects.append(made)
        self._tick()
        return made

    def _loose_object(self, pairs: Pairs, start: int) -> dict[Any, Any]:
        made = self._json_object(pairs)
        self._starts[id(made)] = start
        return made

    def _json_starts(self) -> Iterator[tuple[int, int]]:
        """`json` tells no offsets, but it finishes objects in the order of their closing braces."""
        for offset, end, index in self._json_spans:
            opened = []
            while brace := _JSON_BRACE.match(self.text, offset, end):
                offset = brace.end()
                if brace[1] == "{":
                    opened.append(offset - 1)
                else:
                    yield id(self._objects[index]), opened.pop()
                    index += 1


def differ(one: object, other: object) -> bool:
    """Whether two written values disagree; to Python, 0 and False do not."""
    return one is not other and (one != other or isinstance(one, bool) != isinstance(other, bool))


def _count(text: str, part: str) -> int:
    """A stretch at a time, as no other thread runs during one."""
    stretches = chunks(len(text), no_progress, cells=4)
    return sum(text.count(part, at.start, at.stop + len(part) - 1) for at in stretches)


def _refuse_oversized(text: str) -> None:
    """Counts before parsing, since parsing is what would take the time and the memory."""
    if len(text) < 4 * MAX_PIECES:
        return
    keys = {key[0] for key in SIDE_KEY.finditer(text, 0, 4096)}
    if keys and all(_count(text, key) > MAX_PIECES for key in sorted(keys)[:4]):
        raise SandsawError(TOO_MANY_PIECES)
    if _count(text, ",") + _count(text, "[") > _MAX_VALUES:
        raise too_many("values", _MAX_VALUES)
