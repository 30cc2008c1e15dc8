"""`sandsaw add FILE FILE`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.base.errors import SandsawError
from core.cli.common import films, piles, reading
from core.cli.common.terminal import progress_bar
from core.sandpile.piles.combining import sum_of


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs=2, help="a pile, or - for standard input")
    reading.describe_piles(parser)
    piles.describe_picture(parser)
    films.describe_film(parser)


def run(options: Namespace) -> None:
    if options.files == ["-", "-"]:
        raise SandsawError("Only one of the two piles can come from standard input.")
    piles.check_format(options)
    first, second = reading.read_pair(options.files, options)
    piles.check_format(options, first.sand.board)
    with progress_bar("Toppling") as progress:
        a, b = first.settle(progress=progress), second.settle(progress=progress)
    if films.wants_film(options):
        films.put_cascade(options, sum_of(a, b))
    else:
        piles.put_pile(options, partial(a.add, b))
    films.count_odometer(options, partial(sum_of, a, b))
