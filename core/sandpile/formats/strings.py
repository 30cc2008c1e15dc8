"""Digit rows as they stand in source code and prose, rather than one to a line."""

import re

from core.base.limits import MAX_SIDE
from core.sandpile.formats.lines import SAMPLE, too_many

_ASSIGNMENT = r"\s*+(?>[\w ]++= *+)?+"
_STRING = re.compile(
    _ASSIGNMENT + r"""(?>[\w .]*+\(\s*+)?+(["'`])\1{0,2}+([\w\s\\/]++)\1{1,3}+[\s);]*+"""
)
_ONE_LINE = re.compile(r"\s*+([\dxX]\w*+(?>(?: ?/ ?|\\n)\w++)++)(?:\\n)?\s*+")
_JOINT = re.compile(r"""\\n["']\s*+\+?\s*+["']""")
_GROUP = r"[0-9]{2,}+"
_GROUPS = re.compile(rf"\s*+{_GROUP}(?>[ ,;|]++{_GROUP})++\s*+")
_SPACED_CELLS = re.compile(r"\w[ \t]++\w")


def rows_in_strings(text: str) -> str | None:
    r"""The rows of `"13\n12"` or `13/12` as lines, or None for any other text."""
    opening = text[:SAMPLE]
    if _ONE_LINE.fullmatch(opening.rstrip("/\\ ")) and text.count("/") > MAX_SIDE:
        raise too_many("rows")
    if ("/" in opening or "\\n" in opening) and (found := _ONE_LINE.fullmatch(text)):
        return _as_lines(found[1])
    if set("\"'`").isdisjoint(opening):
        return None
    found = _STRING.fullmatch(_JOINT.sub(r"\\n", text) if "\\n" in opening else text)
    if found and not _SPACED_CELLS.search(found[2], 0, SAMPLE):
        return _as_lines(found[2])
    return None


def rows_in_groups(text: str) -> str | None:
    """The rows of one line such as `130 121 322`, whose numbers are all equally long."""
    groups = re.findall(_GROUP, text) if len(text) < SAMPLE and _GROUPS.fullmatch(text) else []
    return "\n".join(groups) if len(set(map(len, groups))) == 1 else None


def _as_lines(rows: str) -> str:
    for written, meant in (("\\\n", ""), ("\\r", ""), ("\\n", "\n"), ("/", "\n")):
        rows = rows.replace(written, meant)
    return rows.lstrip("\n")
