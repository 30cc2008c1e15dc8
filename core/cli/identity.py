"""`sandsaw identity BOARD`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.cli.common import piles, reading
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pile import Sandpile


def describe(parser: ArgumentParser) -> None:
    reading.describe_board(parser)
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    board = reading.board_of(options)
    if options.scale is not None:
        checked_scale(board, options.scale)
    piles.check_format(options, board)
    piles.put_pile(options, partial(Sandpile.identity, board=board))
