"""`sandsaw source GRAINS`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.cli.common import piles
from core.cli.common.values import count
from core.sandpile.pile import Sandpile


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("grains", metavar="GRAINS", type=count, help="such as 100000, 1e6 or 2^20")
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    piles.put_pile(options, partial(Sandpile.single_source, options.grains))
