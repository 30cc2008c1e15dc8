"""The one family of exceptions that a user's input can cause, and what can be done about them."""

from typing import NamedTuple


class Alternative(NamedTuple):
    """Another way to read the same input: a reader's keyword `option`, with `value`.

    With no value, the user has to choose one. The command line words it as a flag, and the window
    as a button, which says `label` if there is one.
    """

    option: str
    value: str | bool | None = None
    label: str = ""

    @property
    def keyword(self) -> str:
        return f"{self.option}={'' if self.value is None else repr(self.value)}"


ENCODING = Alternative("encoding")


class SandsawError(ValueError):
    """Bad input or unwritable output. The message is fit to show as it is.

    >>> try:
    ...     Board(0, 3)
    ... except SandsawError as error:
    ...     print(error)
    The width must be at least 1, not 0.
    """

    def __init__(self, message: object, *alternatives: Alternative) -> None:
        super().__init__(message)
        self._alternatives = alternatives
        if alternatives:
            self.add_note(f"See {' or '.join(each.keyword for each in alternatives)}")

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """Its own, and those of the error that it puts in other words."""
        cause = self.__cause__
        inherited = cause.alternatives if isinstance(cause, SandsawError) else ()
        return tuple(dict.fromkeys(inherited + self._alternatives))
