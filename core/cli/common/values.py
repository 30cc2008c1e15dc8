"""How the values of flags are written: each function is an argparse `type`."""

import re
from argparse import ArgumentTypeError


def size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise ArgumentTypeError(f"{text!r} is not a size such as 64x48")


def place(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9}), ?(\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError(f"{text!r} is not a place such as 3,0")


def count(text: str) -> int:
    if match := re.fullmatch(
        r"(\d{1,99})(?:(?:\^|\*\*)(\d\d?)|[eE](\d\d?))?", text.replace("_", "")
    ):
        return int(int(match[1]) ** int(match[2] or 1) * 10 ** int(match[3] or 0))
    raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")


def seconds(text: str) -> float:
    if re.fullmatch(r"\d+\.?\d*|\d*\.\d+", text):
        return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds")


def output(text: str) -> str | None:
    """Not a `Path`, which would drop the "/" that marks a folder."""
    return None if text == "-" else text
