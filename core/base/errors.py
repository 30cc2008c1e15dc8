"""The one family of exceptions that a user's input can cause."""


class SandsawError(ValueError):
    """Bad input or unwritable output. The message is fit to show as it is.

    >>> try:
    ...     Board(0, 3)
    ... except SandsawError as error:
    ...     print(error)
    The width must be at least 1, not 0.
    """
