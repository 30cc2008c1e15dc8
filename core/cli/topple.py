"""`sandsaw topple FILE`"""

from argparse import ArgumentParser, Namespace

from core.base.errors import SandsawError
from core.cli.common import films, piles, reading


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a pile, or - for standard input")
    reading.describe_piles(parser)
    piles.describe_picture(parser)
    films.describe_film(parser)


def run(options: Namespace) -> None:
    piles.check_format(options)
    found = reading.read_pile(options.file, options)
    piles.check_format(options, found.sand.board)
    if found.toppled and (films.wants_film(options) or options.odometer):
        raise SandsawError(
            "These points are too tall and far apart to animate or count. Save a PNG."
        )
    if films.wants_film(options):
        films.put_cascade(options, found.sand)
    else:
        piles.put_pile(options, found.settle)
    films.count_odometer(options, lambda: found.sand)
