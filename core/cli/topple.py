"""`sandsaw topple FILE`"""

from argparse import ArgumentParser, Namespace

from core.cli.common import piles


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a pile, or - for standard input")
    piles.describe_reading(parser)
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    piles.check_format(options, animates=True)
    reading = piles.read_pile(options.file, options)
    if piles.wants_animation(options):
        piles.put_cascade(options, reading.heap)
    else:
        piles.put_pile(options, reading.settle)
