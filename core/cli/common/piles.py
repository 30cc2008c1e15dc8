"""The output of the sandpile commands: piles, pictures and cascades."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from core.base.errors import SandsawError
from core.cli.common import films
from core.cli.common.terminal import progress_bar, put, tell_all
from core.cli.common.values import checked_by, count, millimetres
from core.drawing.paper import PAPERS, paper_named
from core.sandpile.formats.pictures import PICTURE_KINDS
from core.sandpile.formats.writing import (
    PICTURE_ALONE,
    board_notices,
    pile_extension,
    pile_text,
    write_any_pile,
)
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.pictures import CELL_STYLES
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palette_named, palettes
from core.sandpile.piles.pile import Sandpile


def describe_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", metavar="N", type=count, help="pixels a cell, in pictures")
    about = (
        f'{", ".join(palettes())}, or from height 0 up as in "clear,#ffcc00,red,navy,sink=white"'
    )
    parser.add_argument(
        "--palette", type=checked_by(palette_named), default=DEFAULT_PALETTE, help=about
    )
    add = parser.add_argument
    add("--cells", choices=CELL_STYLES, help="default: colour, or numbers on a small graph")
    about = f"fill a page, in place of --scale: {', '.join(PAPERS)}"
    add("--paper", metavar="NAME", type=checked_by(paper_named), help=about)
    add("--margin", metavar="MM", type=millimetres, help="default: 15 on paper, or else none")
    add(
        "--dpi",
        metavar="N",
        type=count,
        help="at least so many pixels an inch on paper; default: 300",
    )
    about = "put every name, edge and position of a graph into a PNG, so that it opens as the pile"
    parser.add_argument("--embed", action="store_true", help=about)


def wants_picture(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() in PICTURE_KINDS


def check_format(options: Namespace, board: AnyBoard | None = None) -> None:
    """Refuse before any work what cannot be written, of this board or else of any."""
    films.check_odometer(options, board)
    is_film = films.wants_film(options)
    if is_film:
        films.check_film(options, board)
    elif options.output:
        pile_extension(options.output, board)
    if wants_picture(options) and not is_film:
        films.check_picture(options, options.output, board)
    elif Path(options.odometer or "").suffix.lower() not in PICTURE_KINDS:
        for flag in ("paper", "margin", "dpi", "cells")[: 3 if is_film else 4]:
            if getattr(options, flag) is not None:
                raise SandsawError(f"--{flag} is for -o with {', '.join(PICTURE_KINDS)}.")


def put_pile(options: Namespace, settle: Callable[..., Sandpile]) -> None:
    with progress_bar("Toppling") as progress:
        pile = settle(progress=progress)
    if options.output:
        with progress_bar("Writing") as progress:
            look = films.format_of(options), options.palette, options.cells
            notices = write_any_pile(
                pile, options.output, *look, embed=options.embed, progress=progress
            )
    else:
        put(pile_text(pile))
        notices = board_notices(pile.board) if isinstance(pile.board, Board) else ()
    tell_all(
        [each + " To have it do so, add --embed." * (each == PICTURE_ALONE) for each in notices]
    )
