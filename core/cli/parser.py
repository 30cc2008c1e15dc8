"""From the words of a command line to the command that they name."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from core.base.files import check_writable
from core.base.version import VERSION
from core.cli import COMMANDS
from core.cli.common import values
from core.cli.common.process import BAD_INPUT
from core.cli.common.terminal import put_messages


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """As argparse does it, except that the words which it quotes are escaped."""
        put_messages(*self.format_usage().splitlines(), f"{self.prog}: error: {message}")
        sys.exit(BAD_INPUT)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # the help or the version, while a failure can still be told
        super().exit(status, message)


def run_command(words: list[str], paint: Callable[..., tuple[str, ...]]) -> int | None:
    """The command's exit status, or None if it is simply done.

    `paint` writes the pages of a puzzle as PDF or PNG, for which `core` has no painter.
    """
    parser = _Parser(
        prog="sandsaw",
        usage="sandsaw [FILE]\n       sandsaw COMMAND ...",
        description="An abelian sandpile lab and a jigsaw puzzle workshop. "
        "With no command it opens the window, on the tab that fits FILE.",
        epilog="`sandsaw COMMAND --help` lists a command's options. Exit status: 0 done; "
        "1 the pieces do not make one puzzle, or time ran out; 2 bad input, output or usage.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"sandsaw {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="sandsaw")
    for name, summary in COMMANDS.items():
        # No abbreviations: each would be a promise that a later flag could break.
        child = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        child.add_argument("--version", action="version", version=f"sandsaw {VERSION}")
        child.add_argument(
            "-o",
            "--output",
            metavar="FILE",
            type=values.output,
            help="write the extension's format",
        )
        if name in words:  # so that a command does not wait for the imports of the others
            command = import_module(f"core.cli.{name}")
            command.describe(child)
            child.set_defaults(run=command.run, refuse=child.error, paint=paint)
    options, unknown = parser.parse_known_args(words)
    if unknown:  # argparse would show the usage of the whole program
        getattr(options, "refuse", parser.error)(f"unrecognized arguments: {' '.join(unknown)}")
    if "run" not in options:
        parser.error("a command is needed")
    if options.output is not None:
        check_writable(options.output)
    try:
        status: int | None = options.run(options)
    except ArgumentTypeError as error:  # a value whose form depends on the others
        options.refuse(str(error))
    return status
