"""`sandsaw source GRAINS`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.base.errors import SandsawError
from core.cli.common import films, piles
from core.cli.common.terminal import progress_bar
from core.cli.common.values import count
from core.sandpile.engine.sources import Source
from core.sandpile.model.board import Board
from core.sandpile.model.lattices import LATTICES
from core.sandpile.pictures.picture import MAX_PICTURE_SIDE
from core.sandpile.piles.pile import settled_pile


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("grains", metavar="GRAINS", type=count, help="such as 100000 or 1e6")
    add("--background", metavar="K", type=count, default=0, help="grains on every cell; default: 0")
    add("--neighbours", type=int, choices=tuple(LATTICES), default=4, help="default: 4")
    piles.describe_picture(parser)
    films.describe_film(parser)


def run(options: Namespace) -> None:
    piles.check_format(options)
    source = Source(options.grains, options.background, options.neighbours).checked()
    pixels = source.least_side * (options.scale or 0)
    if pixels > MAX_PICTURE_SIDE and piles.wants_picture(options):
        raise SandsawError(
            f"At scale {options.scale} the picture would be at least {pixels:,} pixels wide, "
            f"past the limit of {MAX_PICTURE_SIDE:,} a side."
        )
    least = max(source.least_side, 1)
    films.check_odometer(options, Board(least, least, neighbours=source.neighbours))
    if films.wants_film(options):
        from core.sandpile.films.film import source_film

        films.check_film(options, Board(least, 1))
        films.put_film(options, partial(source_film, source))
        if options.odometer is None:
            return
    with progress_bar("Toppling") as progress:
        heights, odometer = source.settled(progress, odometer=options.odometer is not None)
    board = Board(*heights.shape[::-1], neighbours=source.neighbours)
    if not films.wants_film(options):
        piles.put_pile(options, lambda progress: settled_pile(heights, board))
    if odometer is not None:
        films.put_odometer(options, odometer, board)
