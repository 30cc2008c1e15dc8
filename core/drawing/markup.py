"""What in a user's text is a formula or a picture. Prices, as in "$2.50 + $3", are neither."""

import re
from collections.abc import Iterator

from core.drawing.formulas import formula

_MARKED = re.compile(
    r"""\\\$ | \[picture\ [0-9a-f]{8}\]
    | \\\((.+?)\\\) | \\\[(.+?)\\\] | \$\$([^$]+)\$\$
    | (?:(?<!\d)|(?=\$\\|\$\^))  # a sign after a number is a price, unless LaTeX follows
      \$( (?!\s)(?:\\.|[^$\\])+(?<!\s) | (?!\d)[^$\\^]*[\\^][^$]* )\$(?!\d)""",
    re.VERBOSE,
)
_PROSE = re.compile(r"((?<!\S)[^\W\d_]{2,}[.,:;?!]?(?!\S)|[^\W\x00-\u03ff\u2000-\u2bff]+|\S*\$\S*)")
_LATEX = re.compile(r"\\[a-zA-Z]{2}|[\w)]\^[\w{]|\w_\{")


def parts_of(text: str) -> Iterator[tuple[str, str | None]]:
    """Each part as it is written, with its LaTeX if it is a formula. A picture is one part."""
    done = 0
    for match in _MARKED.finditer(text):
        yield text[done : match.start()], None
        yield match[0], next(filter(None, match.groups()), None)
        done = match.end()
    yield text[done:], None


def formula_fault(text: str) -> str:
    """A sentence on the first of its formulas that cannot be set, if there is one."""
    made = (formula(source) for _, source in parts_of(text) if source)
    return next((each for each in made if isinstance(each, str)), "")


def with_formulas_marked(text: str) -> str:
    """With dollar signs around the commands that have none, wherever that makes a formula."""
    return "".join(part if source else _marked(part) for part, source in parts_of(text))


def _marked(text: str) -> str:
    pieces = [""]
    for piece in _PROSE.split(text):
        if pieces[-1].count("{") > pieces[-1].count("}"):  # as in \text{square metres}
            pieces[-1] += piece
        else:
            pieces.append(piece)
    for at, piece in enumerate(pieces):
        source = piece.strip().rstrip(".,?")
        if _LATEX.search(source) and "$" not in source and not isinstance(formula(source), str):
            pieces[at] = piece.replace(source, f"${source}$")
    return "".join(pieces)
