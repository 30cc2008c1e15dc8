"""`sandsaw avalanches BOARD --drops N`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.words import listed
from core.cli.common.reading import board_of, describe_board, read_start
from core.cli.common.terminal import progress_bar, put
from core.cli.common.values import count, place
from core.sandpile.boards.names import VertexFinder
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.graph import Graph
from core.sandpile.piles.combining import filled_sand
from core.sandpile.piles.sand import Sand
from core.sandpile.rain.csv_rows import avalanche_csv_parts, more_columns
from core.sandpile.rain.stream import avalanche_batches
from core.sandpile.rules import ORDINARY, RULES, rule_named
from core.text.lines import quoted


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--drops", metavar="N", type=count, required=True, help="how many grains")
    add("--seed", metavar="S", type=count, default=0, help="default: 0")
    add("--at", metavar="X,Y", help="one cell or vertex, in place of random ones")
    add("--model", type=str.lower, choices=RULES, help="default: btw, or that of the pile")
    about = "empty, or a file, which can stand in for BOARD; default: the steady state"
    add("--start", metavar="PILE", help=about)
    known = dict.fromkeys(name for rule in RULES.values() for name in more_columns(rule))
    about = f"more of them, from {','.join(known)}"
    add("--columns", metavar="NAME,...", type=_columns, default=(), help=about)
    describe_board(parser, is_optional=True)


def run(options: Namespace) -> None:
    extension = Path(options.output or "").suffix
    if extension.lower() not in (".csv", ".txt", ""):
        raise SandsawError(f"Avalanches are written as .csv, not as {extension}.")
    board, start = _board_and_start(options)
    rule = rule_named(options.model) if options.model else start.rule if start else ORDINARY
    if unknown := [name for name in options.columns if name not in more_columns(rule)]:
        raise SandsawError(
            f"{rule.title} has no column {quoted(unknown[0])}, only {listed(more_columns(rule))}."
        )
    at = None if options.at is None else _target(options.at, board)
    # Rows that scroll past on the terminal would tear the bar.
    with progress_bar("Raining", bool(options.output) or not sys.stdout.isatty()) as progress:
        batches = avalanche_batches(
            board,
            options.drops,
            seed=options.seed,
            at=at,
            model=rule.name,
            start=start,
            in_full=bool(options.columns),
            progress=progress,
        )
        parts = avalanche_csv_parts(batches, board, rule, options.columns)
        if options.output:
            with atomic_write(options.output) as stream:
                stream.writelines(parts)
        else:
            for part in parts:
                put(part.decode(), end="")


def _board_and_start(options: Namespace) -> tuple[AnyBoard, Sand | None]:
    if (
        options.model and RULES[options.model].longest_line and (options.board or "").isdecimal()
    ):  # a length, not a square
        options.board += "x1"
    board = None if options.board is None else board_of(options)
    if options.start not in (None, "empty"):
        start = read_start(options.start, board, options)
        return board or start.board, start
    if board is None:
        raise ArgumentTypeError("BOARD is needed, unless --start names a file")
    return board, filled_sand(board, 0) if options.start else None


def _columns(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in text.split(",")))


def _target(text: str, board: AnyBoard) -> object:
    if not isinstance(board, Graph):
        try:
            return place(text)
        except ArgumentTypeError as error:
            raise ArgumentTypeError(f"argument --at: {error}") from None
    number = VertexFinder(board.data.names).by_cell(text)
    return text if number is None else board.data.names[number]
