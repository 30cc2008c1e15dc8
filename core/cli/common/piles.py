"""The output of the sandpile commands: piles, pictures and cascades."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from core.cli.common import films
from core.cli.common.terminal import progress_bar, put, tell_all
from core.cli.common.values import checked_by, count
from core.sandpile.formats.writing import (
    PICTURE_ALONE,
    board_notices,
    pile_extension,
    pile_text,
    write_pile,
)
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palette_named, palettes
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.piles.pile import Sandpile


def describe_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", metavar="N", type=count, help="pixels a cell, in pictures")
    about = (
        f'{", ".join(palettes())}, or from height 0 up as in "clear,#ffcc00,red,navy,sink=white"'
    )
    parser.add_argument(
        "--palette", type=checked_by(palette_named), default=DEFAULT_PALETTE, help=about
    )
    about = "put every name, edge and position of a graph into a PNG, so that it opens as the pile"
    parser.add_argument("--embed", action="store_true", help=about)


def wants_picture(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() in (".png", ".svg")


def check_format(options: Namespace, board: AnyBoard | None = None) -> None:
    """Refuse before any work what cannot be written, of this board or else of any."""
    films.check_odometer(options, board)
    if films.wants_film(options):
        films.check_film(options, board)
    elif options.output:
        pile_extension(options.output, board)
        if wants_picture(options):
            checked_scale(board or Board(1, 1), options.scale)


def put_pile(options: Namespace, settle: Callable[..., Sandpile]) -> None:
    with progress_bar("Toppling") as progress:
        pile = settle(progress=progress)
    if options.output:
        with progress_bar("Writing") as progress:
            notices = write_pile(
                pile,
                options.output,
                scale=options.scale,
                palette=options.palette,
                embed=options.embed,
                progress=progress,
            )
    else:
        put(pile_text(pile))
        notices = board_notices(pile.board) if isinstance(pile.board, Board) else ()
    tell_all(
        [each + " To have it do so, add --embed." * (each == PICTURE_ALONE) for each in notices]
    )
