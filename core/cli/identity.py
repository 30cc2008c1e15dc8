"""`sandsaw identity WxH`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.cli.common import piles
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pile import Sandpile


def describe(parser: ArgumentParser) -> None:
    piles.describe_board(parser)
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    board = piles.board_of(options)
    checked_scale(board, options.scale)
    piles.check_format(options)
    piles.put_pile(options, partial(Sandpile.identity, board=board))
