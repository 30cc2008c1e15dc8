"""Small turns of English that messages share."""

from collections.abc import Sequence

MOST_LISTED = 6


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return "vertices" if noun == "vertex" else f"{noun}s"


def listed(items: Sequence[str], total: int = 0) -> str:
    """`a, b and c`; a long list ends with how many more there are, out of `total`."""
    shown = list(items[:MOST_LISTED])
    if more := max(total, len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
