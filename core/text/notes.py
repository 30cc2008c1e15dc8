"""What a reader has to tell the user beside its result."""

import warnings
from dataclasses import dataclass


@dataclass
class Notes:
    """The judgements made so far, and the formats that would have made them otherwise."""

    notices: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()

    def add(self, notice: str, *alternatives: str) -> None:
        self.notices = tuple(dict.fromkeys([*self.notices, notice]))
        self.alternatives = tuple(dict.fromkeys(self.alternatives + alternatives))


def warn_caller(notices: tuple[str, ...]) -> None:
    """Issue each notice as a warning, at the script that called the public reader."""
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
