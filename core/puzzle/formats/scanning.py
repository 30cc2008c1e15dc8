"""Finds the lists and objects in a text, whatever titles, comments or code lie around them."""

import re
from collections.abc import Sequence

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, chunks, no_progress
from core.puzzle.formats.headers import spelled_out
from core.puzzle.model.pieces import SIDE_OF_NAME, TOO_MANY_PIECES
from core.text import SAMPLE, too_many
from core.text.literals import COMMENT, CUT_SHORT, STRING, Literal, LiteralError, Parser, unquote

_SIDE_KEY = rf"""(?i:\b(?:{"|".join(SIDE_OF_NAME)})) ?\\?["'”’]?\s{{0,9}}+[:=]"""
SIDE_KEY = re.compile(_SIDE_KEY)
_LANDMARK = re.compile(
    r"(?m)(?P<opener>[\[{]|\((?=\s*+\{))"
    rf"|(?<!:)(?:{COMMENT})"  # but not the slashes of a web address
    rf"""|(?P<key>["']?{_SIDE_KEY})"""
    rf"|(?<![\w\\])(?P<string>{STRING})"  # but not an apostrophe or an escape
    r"|(?P<dots>^[ \t]*+(?:\.\.\.|…))"
)
_NAME_BEFORE = re.compile(r"(\w+)(?:\s*:[^=\n]*)?\s*=\s*\Z")
_LIST_OF_OBJECTS = re.compile(rf"\[(?>[\s\[]++|{COMMENT})*+[\w.]*+\s*+[{{(]")
_FLAT_OBJECT = re.compile(r"\{[^{}]{1,2000}+\}")
_KEY = r"""(?<!\w)(?P<quote>["']?)(?P<key>\w++)(?P=quote)(?=\s*+:)"""
_KEY_OR_STRING = re.compile(f"{_KEY}|{STRING}")
_STRAY_SIDE = "this side belongs to no piece; a “{” may be missing"
_OBJECTS_TRIED = 20
_MAX_VALUES = 32 * MAX_PIECES
_LOOK_AHEAD = 200


class Scan:
    """The literals that stand on their own in a text, each with the name that it is assigned to.

    `doubts` are the errors in what was passed over as code but might have been a piece.
    """

    def __init__(self, text: str, progress: Progress) -> None:
        _refuse_oversized(text)
        self.text, self.parser = text, Parser(text, progress)
        self.literals: list[tuple[str, Literal]] = []
        self.doubts: list[LiteralError] = []
        self.quoted: list[str] = []
        offset = 0
        while found := _LANDMARK.search(text, offset):
            self.parser.tick()
            offset = self._read(found.start()) if found["opener"] else found.end()
            if found["key"] or found["dots"]:
                problem = _STRAY_SIDE if found["key"] else CUT_SHORT
                self.doubts.append(LiteralError(problem, text, found.start()))
            elif found["string"] and SIDE_KEY.search(found["string"]):
                self.quoted.append(unquote(found["string"]))

    def lines(self, objects: Sequence[object]) -> list[int]:
        """The line of each, in the order of the text. Objects made from columns have none."""
        starts, lines, line, counted = dict(self.parser.object_starts()), [], 1, 0
        for item in objects:
            if (start := starts.get(id(item))) is None:
                return []
            line, counted = line + self.text.count("\n", counted, start), start
            lines.append(line)
        return lines

    def _read(self, start: int) -> int:
        try:
            literal = self.parser.parse(start)
        except LiteralError as error:
            return self._pass_over(error, start)
        before = self.text[max(0, start - 60) : start]
        name = _NAME_BEFORE.search(before) if "=" in before else None
        if self.text[start] == "(" and len(literal.value) == 1:
            literal = literal._replace(value=literal.value[0])
        self.literals.append((name[1] if name else "", literal))
        return literal.end

    def _pass_over(self, error: LiteralError, start: int) -> int:
        """Raises an error that lies among pieces. Any other bracket was code: goes on past it."""
        text, stop = self.text, max(self.parser.start, start + 1)
        sided = SIDE_KEY.search(text, start, stop + _LOOK_AHEAD)
        for opened, items, keys in self.parser.unclosed:
            is_whole_text = opened == 0 and keys and items
            if sided and (is_whole_text or _LIST_OF_OBJECTS.match(text, opened, stop + 1)):
                raise error
            entries = zip(keys, items, strict=False)
            self.literals += [(k, Literal(v, opened, stop)) for k, v in entries if type(v) is list]
        next_object = text.find("{", stop, stop + _LOOK_AHEAD)
        if (sided and not 0 <= next_object < sided.start()) or "cut short" in error.problem:
            self.doubts.append(error)
        return stop


def with_side_keys(text: str) -> str:
    """The text with `top` for a key such as `n` or `topEdge`, if it has no sides but those."""
    head = text[:SAMPLE]
    if "{" not in head or SIDE_KEY.search(head):
        return text
    names = next(filter(None, map(_side_names, _FLAT_OBJECT.findall(head)[:_OBJECTS_TRIED])), None)
    return _KEY_OR_STRING.sub(lambda x: names.get(x["key"], x[0]), text) if names else text


def _side_names(written: str) -> dict[str, str]:
    keys = [token["key"] for token in _KEY_OR_STRING.finditer(written) if token["key"]]
    pairs = zip(keys, spelled_out(keys), strict=True)
    return {key: f'"{name}"' for key, name in pairs if key != name}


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
