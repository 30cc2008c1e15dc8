"""What a reader has to tell the user beside its result."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.base.errors import Alternative, SandsawError
from core.base.words import counted
from core.text.lines import quoted


@dataclass
class Notes:
    """The judgements made so far, and the options that would have made them otherwise."""

    notices: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()

    @property
    def told(self) -> tuple[tuple[str, ...], tuple[Alternative, ...]]:
        return self.notices, self.alternatives

    def add(self, notice: str, *others: Alternative | str) -> None:
        """A bare name among `others` is that of a format."""
        ways = (Alternative("format", way) if isinstance(way, str) else way for way in others)
        self.notices = tuple(dict.fromkeys([*self.notices, notice]))
        self.alternatives = tuple(dict.fromkeys([*self.alternatives, *ways]))

    def skipped(self, lines: Sequence[Sequence[Any]], why: str) -> None:
        """Name lines that are neither data nor comments. Each runs from number to text."""
        if lines:
            number, *_, text = lines[0]
            more = f" and {counted(len(lines) - 1, 'other line')}," * (len(lines) > 1)
            self.add(f"Skipped line {number}, {quoted(text.strip(' ,;|'))},{more} {why}.")

    def first_of(self, count: int, noun: str) -> None:
        if count > 1:
            self.add(f"The text holds {counted(count, noun)}, and only the first was read.")

    def refusal(self, problem: object, *others: Alternative) -> SandsawError:
        """An error that tells of the judgements too, since they may be its cause."""
        return SandsawError(" ".join([str(problem), *self.notices]), *self.alternatives, *others)

    def preamble(self, lines: Sequence[tuple[int, str]]) -> None:
        for number, text in lines[:1]:
            which = f"s {number} to {lines[-1][0]}" if lines[1:] else f" {number}, {quoted(text)},"
            self.add(f"Took line{which} for a preamble that states the size, not for data.")


def warn_caller(notices: Sequence[str], alternatives: Sequence[Alternative]) -> None:
    """Issue each notice as a warning, at the script that called the public reader."""
    keywords = " or ".join(each.keyword for each in alternatives)
    for left, notice in enumerate(notices, 1 - len(notices)):
        warnings.warn(f"{notice} See {keywords}" if keywords and not left else notice, stacklevel=3)
