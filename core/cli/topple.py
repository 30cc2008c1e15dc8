"""`sandsaw topple FILE`"""

from argparse import ArgumentParser, Namespace

from core.base.errors import SandsawError
from core.cli.common import piles, reading


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a pile, or - for standard input")
    reading.describe_piles(parser)
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    piles.check_format(options, animates=True)
    found = reading.read_pile(options.file, options)
    piles.check_output(options, found.heap.board)
    if piles.wants_animation(options):
        if found.toppled:
            raise SandsawError("These points are too tall and far apart to animate. Save a PNG.")
        piles.put_cascade(options, found.heap)
    else:
        piles.put_pile(options, found.settle)
