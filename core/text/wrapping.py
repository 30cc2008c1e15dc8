"""What stands around data and is no part of it: comments, fences, rules, boxes, labels, LaTeX."""

import re

from core.text.lines import MAX_LINES, SAMPLE, quoted
from core.text.literals import BLOCK_COMMENT, STRING
from core.text.notes import Notes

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
_LATEX_OPENING = re.compile(
    r"^ *+(?>\$++|\\[\[(])?+(?>[^=:&\n]{1,40}+[=:])?+(?>[ $]|\\left\\?\S)*+(?=\\begin\{)",
    re.MULTILINE,
)
_LATEX_CLOSING = re.compile(r"(\\end\{\w+\*?\})(?>[ $.,;]|\\right\\?\S|\\[\])])*+$", re.MULTILINE)
_LATEX_ROW_END = re.compile(r"\\\\(?>\[\w+\])?+(?! *+(?>\\hline *+)?+(?:\n|\Z))")
_BRACKETS = "|│⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
_LABEL = r"[^\W\d][^\n:=|,;\t\[]{0,39}+[:=]"
LABELLED_ROW = re.compile(rf"^( *+{_LABEL})(?=[ \t{_BRACKETS}]*+[-\dxX])", re.MULTILINE)
"""A row of a matrix with a name beside it, as in `Start: 2 5 1`."""
_BRACKETED_ROW = re.compile(rf"^ *+[{_BRACKETS}]([-+.,\dxX \t]*+)[{_BRACKETS}] *+$", re.MULTILINE)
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


def unwrapped(text: str, notes: Notes | None = None) -> str:
    """The text without what no reader passes over by itself.

    Lines keep their numbers, unless LaTeX has several rows on one. Each step stops after
    `MAX_LINES` matches, which bounds its memory.
    """
    text = _without_label(_latex_as_tabs(_without_block_comments(text)), notes or Notes())
    return with_plain_boxes(_BRACKETED_ROW.sub(r"\1", text, MAX_LINES))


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


def _without_label(text: str, notes: Notes) -> str:
    """A name beside the first row, or in the margin of any row but the last, which may be a sum."""
    found = list(LABELLED_ROW.finditer(text, 0, SAMPLE))
    if not found:
        return text
    start, end = found[-1].span()
    below = text[end : end + SAMPLE].partition("\n")[2].lstrip("\n")
    is_first = not re.search(r"^[^\w\n]*+\d", text[:start], re.MULTILINE)
    if not below.startswith(" " * (end - start)):
        if not is_first or len(found) > 1:
            return text
        notes.add(f"Skipped the label {quoted(found[-1][0].strip())}.")
    return text[:start] + " " * (end - start) + text[end:]


def _latex_as_tabs(text: str) -> str:
    if "\\begin{" not in text[:SAMPLE]:
        return text
    text = _LATEX_CLOSING.sub(r"\1", _LATEX_OPENING.sub("", text, 1), 1)
    if "\\end{" in text:
        text = _LATEX_ROW_END.sub("\n", text, MAX_LINES)
    return _LATEX_MARKUP.sub("", text, MAX_LINES).replace("&", "\t").replace("\\\t", "&")
