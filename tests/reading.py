"""What the tests of the readers share."""

import io
from contextlib import redirect_stderr, redirect_stdout

from main import main


def offered(told):
    """The formats that a reading or an error offers, and the names of its other options."""
    return [way.value if way.option == "format" else way.option for way in told.alternatives]


def run(words):
    """The exit status, the output and the messages of a command."""
    output, messages = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(messages):
        return main(words), output.getvalue(), messages.getvalue()
