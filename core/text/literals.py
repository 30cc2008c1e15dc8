"""Lists and objects as JavaScript and Python write or print them. Nothing is executed.

A JSON5 library would cover only JavaScript, would keep the last of two equal keys without a word,
and would not tell on which line an object starts.
"""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from core.base.errors import SandsawError
from core.base.limits import MAX_NESTING
from core.text.lines import line_at

TOO_DEEP = f"The text is nested deeper than the limit of {MAX_NESTING} levels."
CUT_SHORT = (
    "the output was cut short by “...”, so pieces are left out. Print them whole: "
    "JSON.stringify(pieces) in JavaScript, json.dumps(pieces) in Python, to_csv() in pandas"
)

CLOSERS = {"[": "]", "{": "}", "(": ")"}
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
COMMENT = rf"(?://|\#)[^\n]*+|{BLOCK_COMMENT}"
STRING = r""""(?>[^"\\\n]++|\\(?s:.))*+"|'(?>[^'\\\n]++|\\(?s:.))*+'"""
_OTHER_STRING = r"`(?>[^`\\]++|\\(?s:.))*+`|“[^“”\n]*+”|‘[^‘’\n]*+’"
_GAP = rf"(?>\s++|{COMMENT})*+"
_TOKEN = re.compile(
    rf"""{_GAP}(?:(?P<mark>[][{{}}(),:=])
    |[ur]?(?P<string>{STRING}|{_OTHER_STRING})
    |(?P<number>[-+]?(?:0[xX][\da-fA-F]++|(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?))n?(?!\w)
    |(?P<word>[\w$][\w$.]*+)
    |(?P<other>\.\.\.|.|\Z))""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2})|(.))", re.I | re.S)
_LONG_ESCAPE = re.compile(r"\\\\|\\U00([\da-fA-F]{6})")
_MORE_ITEMS = re.compile(r"\.\.\. (\d{1,12}) more items?")
_LETTER_ESCAPES = dict(zip("bfnrtv0\n", [*"\b\f\n\r\t\v\0", ""], strict=True))
_LONGEST_NUMBER = 1000
_UNDEFINED = object()
_WORDS = {
    **dict.fromkeys(["false", "False", "FALSE", "np.False_"], False),
    **dict.fromkeys(["true", "True", "TRUE", "np.True_"], True),
    **dict.fromkeys(["null", "None", "NULL"], None),
    **dict.fromkeys(["NaN", "nan"], float("nan")),
    "undefined": _UNDEFINED,
}

Pairs = list[tuple[Any, Any]]


class LiteralError(Exception):
    """What is wrong at an offset of the text. It may be mere code around the pieces."""

    def __init__(self, problem: str, offset: int) -> None:
        self.problem, self.offset = problem, offset

    def for_user(self, text: str) -> SandsawError:
        column = self.offset - text.rfind("\n", 0, self.offset)
        return SandsawError(f"Line {line_at(text, self.offset)}, column {column}: {self.problem}.")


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


class LiteralParser:
    """Reads one literal at a time. `make_object` gets each object's pairs and its offset.

    After a LiteralError, `start` is the offset of the first token that was not taken, and
    `unclosed` holds the offset and the items so far of each open bracket.

    With `any_keys`, as in Python, a key may be a number or a tuple, and a set is an object whose
    values are None.
    """

    def __init__(
        self,
        text: str,
        make_object: Callable[[Pairs, int], object],
        tick: Callable[[], object],
        *,
        any_keys: bool = False,
    ) -> None:
        self._any_keys = any_keys
        self._text, self._make_object, self._tick = text, make_object, tick
        self.unclosed: list[tuple[int, list[Any]]] = []
        self._kind = self._token = ""
        self.start = self._end = self._last_end = 0

    def parse(self, offset: int) -> tuple[Any, int]:
        """The literal that starts at `offset`, and where it ends."""
        self.unclosed = []
        self._end = offset
        self._advance()
        return self._value(), self._last_end

    def _advance(self) -> None:
        token = _TOKEN.match(self._text, self._end)
        assert token and token.lastgroup
        self._kind = kind = token.lastgroup
        self._token, self.start = token[kind], token.start(kind)
        self._last_end, self._end = self._end, token.end()

    def _value(self) -> Any:
        kind, token, start = self._kind, self._token, self.start
        if token in CLOSERS:
            return self._bracketed(keyed=token == "{")
        if kind in ("mark", "other"):
            self._fail("a value is missing", start)
        self._advance()
        if kind == "string":
            if token[0] == "`" and "${" in token:
                raise LiteralError("this string holds code, which Sandsaw does not run", start)
            return token[1:-1] if self._text[start - 1] == "r" else unquote(token)
        if kind == "number":
            return _number(token, start)
        return _WORDS[token] if token in _WORDS else self._named(token, start)

    def _named(self, name: str, start: int) -> Any:
        """Printed instances: `Piece {top: …}`, `Piece(top=…)`, `np.int64(3)`."""
        if self._token == "{":
            return self._bracketed(keyed=True)
        if self._token == "(" and name == "set" and self._any_keys:
            return next(iter(self._bracketed(keyed=False)), [])
        if self._token == "(" and name.startswith(("np.", "OrderedDict")):
            inside = self._bracketed(keyed=False)
            if len(inside) == 1:
                return inside[0]
        elif self._token == "(" and re.match(r"\s*\w+\s*=", self._text[self._end : self._end + 99]):
            return self._bracketed(keyed=True)
        if name in ("Object", "Array"):
            raise LiteralError(CUT_SHORT.replace("...", f"[{name}]"), start)
        if not self._token:
            self._fail("", start)
        problem = f"“{name[:40]}” is not a value. Sandsaw runs no code; if it is an ID, quote it"
        raise LiteralError(problem, start)

    def _bracketed(self, *, keyed: bool) -> Any:
        start, closer = self.start, CLOSERS[self._token]
        items: list[Any] = []
        self.unclosed.append((start, items))
        if len(self.unclosed) > MAX_NESTING:
            raise SandsawError(TOO_DEEP)
        self._advance()
        while self._token != closer:
            if not keyed:
                self._tick()
                item = self._value()
                items.append(None if item is _UNDEFINED else item)
            elif (pair := self._pair())[1] is not _UNDEFINED:
                items.append(pair)
            if self._token == ",":
                self._advance()
            elif self._token != closer:
                self._fail(f"a comma or “{closer}” is missing", self._last_end)
        self.unclosed.pop()
        self._advance()
        return self._make_object(items, start) if keyed else items

    def _pair(self) -> tuple[Any, Any]:
        if self._any_keys and (self._kind != "word" or self._token.startswith("np.")):
            key = self._value()
            if self._token in (",", "}"):
                return key, None
        elif self._kind in ("mark", "other"):
            self._fail("a key is missing", self.start)
        else:
            key = unquote(self._token) if self._kind == "string" else self._token
            self._advance()
        if self._token not in (":", "="):
            self._fail(f"a colon is missing after “{str(key)[:40]}”", self._last_end)
        self._advance()
        return key, self._value()

    def _fail(self, problem: str, offset: int) -> NoReturn:
        """Raises `problem`, unless the token at hand tells a better story."""
        if more := _MORE_ITEMS.match(self._text, self.start):
            problem = (
                f"Node's console left out {int(more[1]):,} pieces here. "
                "Print them whole with console.log(JSON.stringify(pieces))"
            )
        elif self._token in ("...", "…"):
            problem = CUT_SHORT
        elif self._token in ("'", '"', "`", "“", "‘"):
            problem = "a quotation mark is never closed"
        elif not self._token and self.unclosed:
            opened = self.unclosed[-1][0]
            problem = f"the text ends before this “{self._text[opened]}” is closed"
            raise LiteralError(problem, opened)
        else:
            raise LiteralError(problem, offset)
        raise LiteralError(problem, self.start)


def _number(token: str, start: int) -> int | float:
    fractional = "x" not in token.lower() and not set(token).isdisjoint(".eE")
    if len(token) <= _LONGEST_NUMBER:
        with suppress(ValueError):
            return float(token) if fractional else int(token, 0)
    raise LiteralError(f"“{token[:40]}” is not a number; if it is an ID, quote it", start)
