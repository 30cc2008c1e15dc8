"""How the values of flags are written, as argparse `type` functions."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from core.base.counts import typed_count, typed_counts
from core.base.errors import SandsawError

LENGTH = r"(\d{1,9}(?:\.\d{1,9})?)(?:mm)?"

_Value = TypeVar("_Value")

SIZE = re.compile(r"(\d{1,9})(?:[xX×](\d{1,9}))?")


def describe_encoding(parser: ArgumentParser) -> None:
    """For every command that reads text."""
    about = "of text that is not Unicode, as in cp1251"
    parser.add_argument("--encoding", metavar="NAME", type=checked_by(_check_encoding), help=about)


def read_by(read: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """The type of a flag whose value `read` gives, or refuses."""

    def value_of(text: str) -> _Value:
        try:
            return read(text)
        except SandsawError as error:
            raise ArgumentTypeError(str(error)) from None

    return value_of


def checked_by(check: Callable[[str], object]) -> Callable[[str], str]:
    """The type of a flag whose text is kept as it is, if `check` does not refuse it."""

    def checked(text: str) -> str:
        check(text)
        return text

    return read_by(checked)


count, counts = read_by(typed_count), read_by(typed_counts)


def _check_encoding(text: str) -> None:
    from core.text.decoding import check_encoding

    check_encoding(text)


def size(text: str) -> tuple[int, int]:
    if match := SIZE.fullmatch(text):
        return int(match[1]), int(match[2] or match[1])
    raise ArgumentTypeError(f"{text!r} is not a size such as 64x48")


def place(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9}), ?(\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError(f"{text!r} is not a place such as 3,0")


def millimetres(text: str) -> float:
    if match := re.fullmatch(LENGTH, text):
        return float(match[1])
    raise ArgumentTypeError(f"{text!r} is not a number of millimetres")


def seconds(text: str) -> float:
    if re.fullmatch(r"\d+\.?\d*|\d*\.\d+", text):
        return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds")


def output(text: str) -> str | None:
    """Not a `Path`, which would drop the "/" that marks a folder."""
    return None if text == "-" else text
