"""Lists and objects as JSON, JavaScript, Python and their kin write or print them. Nothing is run.

A JSON5 library would cover only JavaScript, would keep the last of two equal keys without a word,
and would not tell on which line an object starts.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, NoReturn

from core.base.errors import SandsawError
from core.base.limits import MAX_NESTING, MAX_SIDE
from core.base.progress import Progress, no_progress, tracked
from core.text.lines import line_at, too_many, visible

CUT_SHORT = (
    "the output was cut short by “...”, so part of it is left out. Print it whole: "
    "JSON.stringify(x) in JavaScript, json.dumps(x) in Python, x.tolist() in NumPy, "
    "x.to_csv() in pandas, write.csv(x) in R"
)
CLOSERS = {"[": "]", "{": "}", "(": ")"}
COMMENT = r"(?://|\#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
STRING = r""""(?>[^"\\\n]++|\\(?s:.))*+"|'(?>[^'\\\n]++|\\(?s:.))*+'"""

_TOO_DEEP = f"The text is nested deeper than the limit of {MAX_NESTING} levels."
_OTHER_STRING = r"`(?>[^`\\]++|\\(?s:.))*+`|“[^“”\n]*+”|‘[^‘’\n]*+’"
# Sage, IPython and Python start each further line of an input with dots.
_GAP = rf"(?>\s++|{COMMENT}|\.{{3,4}}:|(?<=\n)\.{{3}}[ ](?![ ]*+(?:\n|\d+[ ]more)))*+"
_TOKEN = re.compile(
    rf"""{_GAP}(?:(?P<mark>[][{{}}(),:=])
    |[ur]?(?P<string>{STRING}|{_OTHER_STRING})
    |(?P<number>[-+]?(?:0[xX][\da-fA-F]++|(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?))n?(?!\w)
    |(?P<word>[\w$][\w$.]*+)
    |(?P<other>\.\.\.|.|\Z))""",
    re.VERBOSE,
)
_KEY = rf"(?>{STRING}|np\.\w++\(\d++\)|[-\w.]++|\([^{{}}:\n]{{0,200}}\))"
_SHORT_GAP = r"(?>\s++|\.{3,4}:? |(?:#|//).{0,200}+\n){0,40}+"
# A dictionary after two vertices is an edge's data.
_OPENING = re.compile(
    rf"(?m)(?:^|[=(:]|>,)[ \t]*+(\{{{_SHORT_GAP}{_KEY}\s*+:|\[{_SHORT_GAP}[\[{{(])"
)
_SET = re.compile(rf"\{{(?!\s*+\}})(?>{STRING}|[^{{}}:=]){{0,999}}+(?![:=])")
_BETWEEN_ROWS = re.compile(r"(?>[\s,;\\]++|%.*+)*+")
_JSON_BRACE = re.compile(r'(?>[^{}"]++|"(?>[^"\\]++|\\.)*+")*+([{}])')
_JSON_TRIES = 8
_GLIMPSE = 2**13
_ESCAPE = re.compile(r"\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2})|(.))", re.I | re.S)
_LONG_ESCAPE = re.compile(r"\\\\|\\U00([\da-fA-F]{6})")
_MORE_ITEMS = re.compile(r"\.\.\. (\d{1,12}) more items?")
_LETTER_ESCAPES = dict(zip("bfnrtv0\n", [*"\b\f\n\r\t\v\0", ""], strict=True))
_LONGEST_NUMBER = 1000
_STRAYS = dict.fromkeys("'\"`“‘", "a quotation mark is never closed")
_STRAYS |= dict.fromkeys(["...", "…"], CUT_SHORT)
_UNDEFINED = object()
_WORDS = {
    **dict.fromkeys(["false", "False", "FALSE", "np.False_"], False),
    **dict.fromkeys(["true", "True", "TRUE", "np.True_"], True),
    **dict.fromkeys(["null", "None", "NULL"], None),
    **dict.fromkeys(["NaN", "nan"], float("nan")),
    "undefined": _UNDEFINED,
}


class Literal(NamedTuple):
    value: Any
    start: int
    end: int


class LiteralError(SandsawError):
    """What is wrong at an offset of the text. It may be mere code around the data."""

    def __init__(self, problem: str, text: str, offset: int) -> None:
        super().__init__(problem)
        self.problem, self._text, self._offset = problem, text, offset

    def __str__(self) -> str:
        text, offset = self._text, self._offset
        start = text.rfind("\n", 0, offset) + 1
        near = text[max(start, offset - 60) : offset + 20].partition("\n")[0].strip()
        place = f"Line {line_at(text, offset)}, column {offset - start + 1}"
        return f"{place}: {self.problem}. The line has: {visible(near)}"


def first_literal(text: str) -> Literal | None:
    """As much of the first dictionary or list of lists as is quick to read and has no fault."""
    if not (found := _OPENING.search(text)):
        return None
    start = found.start(1)
    parser, inner = Parser(text[: start + _GLIMPSE], dialect="python"), list[Any]()
    with suppress(SandsawError):
        return parser.parse(start)
    for opened, items, keys in reversed(parser.unclosed):
        items = [*items, *inner]
        inner = [dict(zip(keys, items, strict=False)) if keys or text[opened] == "{" else items]
    return Literal(inner[0] if inner else [], start, parser.start)


def is_too_deep(level: list[Any], tick: Callable[[], object] = lambda: None) -> bool:
    """Whether any of these lists and dicts is nested deeper than the limit."""
    for _ in range(MAX_NESTING):
        deeper = []
        for holder in level:
            tick()
            items = holder.values() if type(holder) is dict else holder
            deeper += [item for item in items if type(item) in (dict, list)]
        level = deeper
    return bool(level)


def differ(one: object, other: object) -> bool:
    """Whether two written values disagree; to Python, 0 and False do not."""
    return one is not other and (one != other or isinstance(one, bool) != isinstance(other, bool))


def unquote(literal: str) -> str:
    """The text that a quoted string stands for."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    body = _LONG_ESCAPE.sub(lambda found: f"\\u{{{found[1]}}}" if found[1] else found[0], body)
    halves = _ESCAPE.sub(_unescape, body).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "surrogatepass")


def _unescape(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(min(int(digits, 16), sys.maxunicode))
    return _LETTER_ESCAPES.get(escape[4], escape[4])


def hashable(value: Any) -> Any:
    """A tuple is read as a list, and JSON writes it as one."""
    if isinstance(value, dict):
        raise SandsawError("A dictionary stands where a name should.")
    return tuple(map(hashable, value)) if isinstance(value, list) else value


class Parser:
    """Reads the literals of a text, one at a time. Tuples and sets become lists.

    In the dialect "python" a key may be a number or a tuple. In "matrix", commas are
    optional, and an innermost list is left as the `slice` of the text within its brackets.

    After an error, `start` is the offset of the first token that was not taken, and `unclosed`
    holds the offset, the items and the keys so far of each open bracket. `repeated` gives, by
    the id() of an object, the keys that it held twice with different values.
    """

    def __init__(self, text: str, progress: Progress = no_progress, dialect: str = "") -> None:
        self.text, self._any_keys, self._matrix = text, dialect == "python", dialect == "matrix"
        self.unclosed: list[tuple[int, list[Any], list[Any]]] = []
        self.repeated: dict[int, list[Any]] = {}
        self._objects: list[dict[Any, Any]] = []
        self._starts: dict[int, int] = {}
        self._json_spans: list[tuple[int, int, int]] = []
        self._json_tries = 0 if self._matrix else _JSON_TRIES
        self._json = json.JSONDecoder(object_pairs_hook=self._object)
        self._kind = self._token = ""
        self.start = self._end = self._last_end = 0
        braces = text.count("{") + 1
        steps = tracked(count(), lambda _: progress(min(len(self._objects) / braces, 1)), 1)
        self.tick = steps.__next__  # which now and then reports

    def parse(self, offset: int) -> Literal:
        self.unclosed, self._end = [], offset
        if literal := self._as_json(offset):
            return literal
        self._advance()
        return Literal(self._value(), offset, self._last_end)

    def object_starts(self) -> Iterator[tuple[int, int]]:
        """The id() and the offset of each object. `json` makes them as their braces close."""
        yield from self._starts.items()
        for offset, end, index in self._json_spans:
            opened = []
            while brace := _JSON_BRACE.match(self.text, offset, end):
                offset = brace.end()
                if brace[1] == "{":
                    opened.append(offset - 1)
                else:
                    yield id(self._objects[index]), opened.pop()
                    index += 1

    def _as_json(self, start: int) -> Literal | None:
        """JSON's own parser is many times as quick, but each failure counts lines from the top."""
        first = len(self._objects)
        if not self._json_tries:
            return None
        try:
            value, end = self._json.raw_decode(self.text, start)
        except (ValueError, RecursionError):
            self._json_tries -= 1
            for dropped in self._objects[first:]:
                self.repeated.pop(id(dropped), None)
            del self._objects[first:]
            return None
        if end - start > 2 * MAX_NESTING:
            listed = sum(type(item) is dict for item in value) if isinstance(value, list) else 0
            brackets = self.text.count("[", start, end) + len(self._objects) - first - listed
            if brackets >= MAX_NESTING and is_too_deep([value], self.tick):
                raise SandsawError(_TOO_DEEP)
        self._json_spans.append((start, end, first))
        return Literal(value, start, end)

    def _object(self, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
        # Being called for each object also lets other threads run while `json` works.
        made = dict(pairs)
        if len(made) < len(pairs):
            self.repeated[id(made)] = [key for key, value in pairs if differ(made[key], value)]
        self._objects.append(made)
        self.tick()
        return made

    def _advance(self) -> None:
        token = _TOKEN.match(self.text, self._end)
        assert token and token.lastgroup
        self._kind = kind = token.lastgroup
        self._token, self.start = token[kind], token.start(kind)
        self._last_end, self._end = self._end, token.end()

    def _value(self) -> Any:
        kind, token, start = self._kind, self._token, self.start
        if token in CLOSERS:
            is_keyed = token == "{" and not (self._matrix or _SET.match(self.text, start))
            return (self._matrix and self._innermost()) or self._bracketed(keyed=is_keyed)
        if kind in ("mark", "other"):
            self._fail("a value is missing", start)
        self._advance()
        if kind == "string":
            if token[0] == "`" and "${" in token:
                raise self._error("this string holds code, which Sandsaw does not run", start)
            return token[1:-1] if self.text[start - 1] == "r" else unquote(token)
        if kind == "word":
            return _WORDS[token] if token in _WORDS else self._named(token, start)
        is_fraction = "x" not in token.lower() and not set(token).isdisjoint(".eE")
        with suppress(ValueError):
            if len(token) <= _LONGEST_NUMBER:
                return float(token) if is_fraction else int(token, 0)
        raise self._error(f"“{token[:40]}” is not a number; if it is an ID, quote it", start)

    def _named(self, name: str, start: int) -> Any:
        """Printed instances: `Piece {top: …}`, `Piece(top=…)`, `np.int64(3)`, `array([1, 2])`."""
        if self._token == "{":
            return self._bracketed(keyed=True)
        if self._token == "(" and name.startswith(("np.", "OrderedDict", "set", "array")):
            inside = self._bracketed(keyed=False)
            if len(inside) < 2:
                return inside[0] if inside else []
        elif self._token == "(" and re.match(r"\s*\w+\s*=", self.text[self._end : self._end + 99]):
            return self._bracketed(keyed=True)
        if name in ("Object", "Array"):
            raise self._error(CUT_SHORT.replace("...", f"[{name}]"), start)
        if not self._token:
            self._fail("", start)
        raise self._error(f"Sandsaw runs no code, so quote “{name[:40]}” if it is a name", start)

    def _innermost(self) -> slice | None:
        start, end = self._end, self.text.find(CLOSERS[self._token], self._end)
        inside = self.text[start:end]
        has_tuple = "(" in inside and re.search(r"(?<!\w)\(", inside)
        if end < 0 or "[" in inside or "{" in inside or has_tuple:
            return None
        self._end = end + 1
        self._advance()
        return slice(start, end)

    def _bracketed(self, *, keyed: bool) -> Any:
        start, closer = self.start, CLOSERS[self._token]
        self.unclosed.append((start, items := list[Any](), keys := list[Any]()))
        if len(self.unclosed) > MAX_NESTING:
            raise SandsawError(_TOO_DEEP)
        self._advance()
        while self._token != closer:
            self.tick()
            if keyed:
                keys.append(self._key(closer))
            items.append(self._value())
            if self._matrix:
                self._pass_to_next_row(len(items))
            elif self._token == ",":
                self._advance()
            elif self._token != closer:
                # What cannot go on in these brackets shows that they should have been closed.
                is_open = self._token in CLOSERS.values() or (keyed and self._token in CLOSERS)
                missing = f"“{closer}”" if is_open else f"comma or “{closer}”"
                self._fail(f"a {missing} is missing", self._last_end)
        self.unclosed.pop()
        self._advance()
        if not keyed:
            return [None if item is _UNDEFINED else item for item in items]
        made = self._object([x for x in zip(keys, items, strict=True) if x[1] is not _UNDEFINED])
        self._starts[id(made)] = start
        return made

    def _pass_to_next_row(self, rows: int) -> None:
        if rows > MAX_SIDE:
            raise too_many("rows")
        while (gap := _BETWEEN_ROWS.match(self.text, self.start)) and gap[0]:
            self._end = gap.end()
            self._advance()
        if self._token == "dtype":
            self._end = max(self.text.find(")", self.start), self._end)
            self._advance()

    def _key(self, closer: str) -> Any:
        if self._token in ("{", "]"):
            self._fail(f"a “{closer}” is missing", self._last_end)
        if self._any_keys and (self._kind != "word" or self._token.startswith("np.")):
            key = hashable(self._value())
        elif self._kind in ("mark", "other"):
            self._fail("a key is missing", self.start)
        else:
            key = unquote(self._token) if self._kind == "string" else self._token
            self._advance()
        if self._token not in (":", "="):
            self._fail(f"a colon is missing after “{str(key)[:40]}”", self._last_end)
        self._advance()
        return key

    def _fail(self, problem: str, offset: int) -> NoReturn:
        """Raises `problem`, unless the token at hand tells a better story."""
        if more := _MORE_ITEMS.match(self.text, self.start):
            left_out = f"Node's console left out {int(more[1]):,} items here"
            problem, offset = f"{left_out}. Print console.log(JSON.stringify(x))", self.start
        elif self._token in _STRAYS:
            problem, offset = _STRAYS[self._token], self.start
        elif not self._token and self.unclosed:
            offset = self.unclosed[-1][0]
            problem = f"the text ends before this “{self.text[offset]}” is closed"
        raise self._error(problem, offset)

    def _error(self, problem: str, offset: int) -> LiteralError:
        return LiteralError(problem, self.text, offset)
