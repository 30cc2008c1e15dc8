"""What stands around data and is no part of it: comments, fences, rules, boxes, labels, LaTeX."""

import re
from itertools import pairwise

from core.base.limits import MAX_PIECES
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
_LATEX_MARKUP = re.compile(
    rf"{_LATEX_COMMAND}(?>\{{[^{{}}\n]*+\}}|\[[a-z!]++\])*+|\\\\(?= *+(?:\\hline|\n|\Z))"
)
# Words and markup may stand beside a matrix, but not a factor, a power or a sum, which change it.
_LATEX_OPENING = re.compile(
    r"^(?>[^&\n]{0,200}[=:])?+(?>[^-+*\d&\n]{0,200}(?=\\begin\{))", re.MULTILINE
)
_LATEX_CLOSING = re.compile(r"(\\end\{\w+\*?\})[^-+^'\d&\n]{0,200}+$", re.MULTILINE)
_FACTOR = re.compile(r"(\d)[ \t]*+(?=\\begin\{)")
_LATEX_ROW_END = re.compile(r"\\\\(?>\[\w+\])?+(?! *+(?>\\hline *+)?+(?:\n|\Z))")
_BRACKETS = "|()│⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
_LABEL = r"[^\W\d][^\n:=|,;\t\[]{0,39}+[:=]"
LABELLED_ROW = re.compile(rf"^( *+{_LABEL})(?=[ \t{_BRACKETS}\[]*+[-\dxX])", re.MULTILINE)
"""A row of a matrix with a name beside it, as in `Start: 2 5 1`."""
_BRACKETED_ROW = re.compile(rf"^ *+[{_BRACKETS}]([-+.,\dxX \t]++)[{_BRACKETS}] *+$", re.MULTILINE)
_ROW = r"\d[\d ,;]*+"
_HANGING_ROWS = re.compile(rf"^( *+[^\W\d].*+)\n( ++)({_ROW})$", re.MULTILINE)
INDEX = r"^ *+(?>[^\W\d]++ ?)?+(\d{1,7})"
"""What may number a line, as in `7` or `Row 7`."""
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


def without_numbering(text: str, numbering: re.Pattern[str], notes: Notes) -> str:
    """The text without the starts of lines that match, if their numbers count from 0 or 1."""
    numbers = [int(found[1]) for found in numbering.finditer(text, 0, SAMPLE)]
    if len(numbers) < 2 or numbers[0] > 1 or any(b != a + 1 for a, b in pairwise(numbers)):
        return text
    notes.add("Took the first number of each line for its index, not for data.")
    return numbering.sub(lambda found: " " * len(found[0]), text, MAX_PIECES + 1)


def without_hanging_label(text: str, notes: Notes) -> str:
    """Without words that stand before the first row of numbers, in the margin of the others.

    A reader would take that whole line for a title, so this cannot wait until it refuses.
    """
    found = _HANGING_ROWS.search(text, 0, SAMPLE)
    if not found or re.search(r"(?m)^\W*\d", text[: found.start()]):
        return text
    line, margin, below = found.groups()
    label, row = line[: len(margin)], line[len(margin) :].rstrip()
    if not (label.endswith(" ") and re.fullmatch(_ROW, row) and len(row) == len(below.rstrip())):
        return text
    if not label.rstrip().endswith(("=", ":")):
        notes.add(f"Skipped the label {quoted(label.strip())}.")
    return text[: found.start()] + margin + text[found.start() + len(margin) :]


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
    text = _FACTOR.sub(r"\1×", text, 1)  # or it would run into the first cell
    if "\\end{" in text:
        text = _LATEX_ROW_END.sub("\n", text, MAX_LINES)
    return _LATEX_MARKUP.sub("", text, MAX_LINES).replace("&", "\t").replace("\\\t", "&")
