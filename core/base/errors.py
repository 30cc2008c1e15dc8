"""The one family of exceptions that a user's input can cause."""


class SandsawError(ValueError):
    """Bad input or unwritable output. The message is fit to show as it is."""
