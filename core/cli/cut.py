"""`sandsaw cut WxH`"""

import os
from argparse import ArgumentParser, Namespace

from core.cli.common.terminal import progress_bar, put, tell_all
from core.cli.common.values import count, size
from core.puzzle.formats.writing import piece_extension, pieces_text, write_pieces
from core.puzzle.making.cutting import cut


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("size", metavar="WxH", type=size, help="columns by rows, as in 8x6")
    add("--seed", metavar="S", type=count, help="default: a new puzzle every time")
    add("--labels", metavar="N", type=count, help="draw IDs from N labels; default: unique IDs")
    add("--rotate", action="store_true", help="turn the pieces")
    add("--no-border", action="store_true", help="put IDs on the rim too, as in Tetravex")


def run(options: Namespace) -> None:
    if options.output:
        piece_extension(options.output)
    with progress_bar("Cutting") as progress:
        pieces = cut(
            *options.size,
            seed=int.from_bytes(os.urandom(4)) if options.seed is None else options.seed,
            labels=options.labels,
            rotate=options.rotate,
            border=not options.no_border,
            progress=progress,
        ).pieces
    if options.output:
        tell_all(write_pieces(pieces, options.output))
    else:
        put(pieces_text(pieces))
