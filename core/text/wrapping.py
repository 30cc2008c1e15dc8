"""What stands around a table and is no part of it: comments, fences, rules, boxes, labels, LaTeX.

A name or an ID may look like any of these, so each is known by a sign that a cell does not show.
"""

import re
from itertools import pairwise

from core.base.limits import MAX_PIECES
from core.text.lines import MAX_LINES, SAMPLE, quoted
from core.text.notes import Notes

PADDING = " \t\xa0,;|│\"'`"
"""What spreadsheets and Markdown put around a line's cells."""

FENCE = r"`{3,}+\w*"  # around a code block in Markdown
PANDAS_FOOTER = r"\[\d+ rows x \d+ columns\]"
INDEX = r"^ *+(?>[^\W\d]++ ?)?+(\d{1,7})"
"""What may number a line, as in `7` or `Row 7`."""

# A spreadsheet's #REF! is a cell, and #30 is a slip of the shift key.
_COMMENT_LINE = r"(?:#(?![A-Z/0]+[!?]|N/A|#*[,;\t\d])|%(?![,;\t\d])|//).*"
_DECORATION = re.compile(
    rf"{_COMMENT_LINE}|{FENCE}|\$\$|\\[\[\]]|{PANDAS_FOOTER}"
    r"""|>[>\s]*|"?sep=.?"?[,;\t]*"""  # a prompt, and Excel's note
)
_BLOCK_COMMENT = re.compile(r"^(|[-\d \t,;.]*+(?<= ))(/\*(?s:.*?)(?:\*/|\Z))", re.MULTILINE)
_LATEX = re.compile(r'^(?>[^\t",;|\n\\]|, |\\(?!begin\{)){0,300}+\\begin\{', re.MULTILINE)
_LATEX_MARKUP = re.compile(
    r"\\(?:begin|end|hline|toprule|midrule|bottomrule)\b(?>\{[^{}\n]*+\}|\[[a-z!]++\])*+"
    r"|\\\\(?= *+(?:\\hline|\n|\Z))"
)
# Words and markup may stand beside a matrix, but not a factor, a power or a sum, which change it.
_LATEX_OPENING = re.compile(r"(?m)^(?>[^&\n]{0,200}[=:])?+(?>[^-+*\d&\n]{0,200}(?=\\begin\{))")
_LATEX_CLOSING = re.compile(r"(?m)(\\end\{\w+\*?\})[^-+^'\d&\n]{0,200}+$")
_FACTOR = re.compile(r"(\d)[ \t]*+(?=\\begin\{)")
_LATEX_ROW_END = re.compile(r"\\\\(?>\[\w+\])?+(?! *+(?>\\hline *+)?+(?:\n|\Z))")
_BRACKET = "[|()│⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠]"
_NUMBERS = r"[-−+.\dxX]++(?>[ \t,;]++[-−+.\dxX]++)++"
_BRACKETED_ROW = re.compile(rf"(?m)^ *+{_BRACKET}([ \t]*+{_NUMBERS})[ \t]*+{_BRACKET} *+$")
_LABELLED_ROW = re.compile(
    rf"(?m)^( *+[^\W\d](?:[^\n:=|,;\t\[]{{0,39}}+[:=]|[^\n\d,;\t]{{0,39}} ))"
    rf"( *+{_BRACKET}? *+(?:{_NUMBERS}|\d++) *+{_BRACKET}?) *+(?:\n++(.*)|\Z)"
)
_SIZE = re.compile(r"\d{1,9}(?:(?:\s*[x×,;|│]\s*|\s+)\d{1,9}){0,3}")
_TRAILING_COMMENT = re.compile(r"(?:#|//|%).*")
_BOX = re.compile(r"(?m)^ *+(?:[┌┏╔╒╭][─-╿]{3}|[│┃║].*[│┃║] *+$)")
_BOX_RULE = re.compile(r"(?m)^(?=[─-╿|:+ \xa0-]++$).*?[─-╿]{3}.*")


def is_decoration(line: str) -> bool:
    """Whether a stripped line is a comment, a fence, a rule, a row of empty cells or the like."""
    if line[:1].isalnum() and not line.startswith("sep="):
        return False
    return not line.strip(PADDING) or is_rule(line) or bool(_DECORATION.fullmatch(line))


def is_rule(line: str) -> bool:
    is_long = "---" in line or "===" in line or ("-" in line and "|" in line)
    return is_long and not line.rstrip(",;").strip("-|:+= ")


def uncommented(line: str) -> str:
    return _TRAILING_COMMENT.sub("", line).strip(PADDING)


def stated_numbers(line: str) -> list[int]:
    """Those of a line that may state a size, such as `3 4` or `3x4`."""
    content = uncommented(line[:300]).replace('"', "")
    return list(map(int, re.findall(r"\d+", content))) if _SIZE.fullmatch(content) else []


def unwrapped(text: str, notes: Notes) -> str:
    """Lines keep their numbers, unless LaTeX has several rows on one.

    Each step stops after `MAX_LINES` matches, which bounds its memory.
    """
    if "/*" in text:
        text = _BLOCK_COMMENT.sub(_without_comment, text, MAX_LINES)
    if _LATEX.search(text, 0, SAMPLE):
        text = _latex_as_tabs(text)
    text = _without_label(text, notes)
    if _BRACKETED_ROW.search(text, 0, SAMPLE):
        text = _BRACKETED_ROW.sub(r"\1", text, MAX_LINES)
    if _BOX.search(text, 0, SAMPLE):
        text = _BOX_RULE.sub("+---+", re.sub("[┃║┆]", "│", text), MAX_LINES)
    return text


def without_numbering(text: str, numbering: re.Pattern[str], notes: Notes) -> str:
    """The text without the starts of lines that match, if their numbers count from 0 or 1."""
    numbers = [int(found[1]) for found in numbering.finditer(text, 0, SAMPLE)]
    if len(numbers) < 2 or numbers[0] > 1 or any(b != a + 1 for a, b in pairwise(numbers)):
        return text
    notes.add("Took the first number of each line for its index, not for data.")
    return numbering.sub(lambda found: " " * len(found[0]), text, MAX_PIECES + 1)


def _without_comment(found: re.Match[str]) -> str:
    """One that is never closed stays, and so does one that is the first cell of a row."""
    is_cell = found.string.startswith((",", ";", "\t"), found.end())
    if is_cell or not found[2].endswith("*/"):
        return found[0]
    return found[1] + "\n" * found[2].count("\n")


def _without_label(text: str, notes: Notes) -> str:
    """A name in the margin of the rows, or with a colon beside a first row like the next."""
    if not (found := _LABELLED_ROW.search(text, 0, SAMPLE)):
        return text
    label, row, below = found.groups("")
    width, next_width = (len(re.findall(r"[.\dxX]+", line)) for line in (row, below))
    is_first = not re.search(r"(?m)^[^\w\n]*+\d|\w[,;\t]\S", text[: found.start()])
    is_marked = label.endswith(("=", ":"))
    in_margin = below.startswith(" " * len(label)) and width == next_width
    is_like_next = width == next_width > 2 and not re.match(r" *[^\W\dxX]", below)
    if not in_margin and not (is_first and is_marked and (is_like_next or not below)):
        return text
    if not (is_marked or (is_first and len(label + row) == len(below.rstrip()))):
        return text
    if not (in_margin and is_marked):
        notes.add(f"Skipped the label {quoted(label.strip())}.")
    return text[: found.start()] + " " * len(label) + text[found.end(1) :]


def _latex_as_tabs(text: str) -> str:
    text = _LATEX_CLOSING.sub(r"\1", _LATEX_OPENING.sub("", text, 1), 1)
    text = _FACTOR.sub(r"\1×", text, 1)  # or it would run into the first cell
    if "\\end{" in text:
        text = _LATEX_ROW_END.sub("\n", text, MAX_LINES)
    return _LATEX_MARKUP.sub("", text, MAX_LINES).replace("&", "\t").replace("\\\t", "&")
