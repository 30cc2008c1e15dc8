"""What stands around data and is no part of it: comments, fences, rules, boxes and LaTeX."""

import re

from core.text.lines import MAX_LINES, SAMPLE
from core.text.literals import BLOCK_COMMENT, STRING

PADDING = " \t\xa0,;|\"'`"
"""What spreadsheets and Markdown put around a line's cells."""

RULE_MARKS = "-|:+= "
FENCE = re.compile(r"`{3,}+\w*")  # around a code block in Markdown
PANDAS_FOOTER = r"\[\d+ rows x \d+ columns\]"
TRAILING_COMMENT = re.compile(r"(?:#|//|%)[^\n]*")

# A spreadsheet's #REF! is a cell, and #30 is a slip of the shift key.
_COMMENT_LINE = r"(?:#(?![A-Z/0]+[!?]|N/A|#*[,;\t\d])|%(?![,;\t\d])|//).*"
_LATEX_COMMAND = r"\\(?:begin|end|hline|toprule|midrule|bottomrule)\b"
_DECORATION = re.compile(
    rf"{_COMMENT_LINE}|{FENCE.pattern}|{_LATEX_COMMAND}[^&]*|\$\$|\\[\[\]]"
    rf"|{PANDAS_FOOTER}|>[>\s]*|sep=.?[,;\t]*"  # the last two are a prompt and Excel's note
)
_LATEX_MARKUP = re.compile(rf"{_LATEX_COMMAND}(?>\{{[^{{}}\n]*+\}})*+|\\\\(?= *+(?:\\hline|\n|\Z))")
_BOX_RULE = re.compile(r"^(?=[─-╿|:+ \t\xa0-]++$).*?[─-╿]{3}.*", re.MULTILINE)
# Strings and line comments are passed over whole, since a /* in them opens nothing.
_COMMENT_OR_REST = re.compile(
    rf"({BLOCK_COMMENT})|(?>(?<![\w\\])(?:{STRING})|(?:#|//).*+|[^/\"'#]++|(?!/\*).){{1,1000}}+"
)


def is_decoration(line: str) -> bool:
    """Whether a stripped line is a comment, a fence, a rule, a row of empty cells or the like."""
    if line[:1].isdigit():
        return False
    return not line.strip(PADDING) or is_rule(line) or bool(_DECORATION.fullmatch(line))


def is_rule(line: str) -> bool:
    is_long = "---" in line or "===" in line or ("-" in line and "|" in line)
    return is_long and not line.strip(RULE_MARKS)


def unwrapped(text: str) -> str:
    """The text without what no reader passes over by itself. Lines keep their numbers.

    Each step stops after `MAX_LINES` matches, which bounds its memory.
    """
    return with_plain_boxes(_latex_as_tabs(_without_block_comments(text)))


def with_plain_boxes(text: str, bar: str = "│") -> str:
    """A table drawn in any style of box, with `bar` between its cells and `+---+` for its rules."""
    if not re.search("[─-╿]", text[:SAMPLE]):
        return text
    for drawn in "│┃║┆":
        text = text.replace(drawn, bar)
    return _BOX_RULE.sub("+---+", text, MAX_LINES)


def _without_block_comments(text: str) -> str:
    def blanked(found: re.Match[str]) -> str:
        if not found[1] or not found[1].endswith("*/"):
            return found[0]
        return "\n" * found[1].count("\n") + " " * len(found[1].rpartition("\n")[2])

    return _COMMENT_OR_REST.sub(blanked, text, MAX_LINES) if "/*" in text else text


def _latex_as_tabs(text: str) -> str:
    if "\\begin{" not in text[:SAMPLE]:
        return text
    return _LATEX_MARKUP.sub("", text, MAX_LINES).replace("&", "\t").replace("\\\t", "&")
