"""`sandsaw identity BOARD`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.base.errors import SandsawError
from core.cli.common import films, piles, reading
from core.sandpile.algebra.harmonics import HARMONICS
from core.sandpile.pictures import picture_of
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rules import ORDINARY


def describe(parser: ArgumentParser) -> None:
    reading.describe_board(parser)
    piles.describe_picture(parser)
    films.describe_film(parser, has_odometer=False)
    parser.add_argument("--harmonic", choices=HARMONICS, help="the field of a film; default: xy")


def run(options: Namespace) -> None:
    board = reading.board_of(options)
    if options.scale is not None:
        picture_of(board, ORDINARY).checked_scale(options.scale)
    piles.check_format(options, board)
    if films.wants_film(options):
        from core.sandpile.films.film import harmonic_film

        films.put_film(options, lambda _: harmonic_film(board, options.harmonic or "xy"))
    elif options.harmonic:
        raise SandsawError("--harmonic is for a film: add -o FILE.mp4, .gif or .webp, or --frames.")
    else:
        piles.put_pile(options, partial(Sandpile.identity, board=board))
