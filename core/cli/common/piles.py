"""The output of the sandpile commands: piles, pictures and cascades."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from core.cli.common.terminal import progress_bar, put, tell_all
from core.cli.common.values import count
from core.sandpile.formats.writing import board_notices, pile_extension, pile_text, write_pile
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palettes
from core.sandpile.pictures.pixels import checked_scale
from core.sandpile.pile import Sandpile


def describe_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", metavar="N", type=count, help="pixels a cell, in pictures")
    parser.add_argument("--palette", choices=palettes(), default=DEFAULT_PALETTE)


def wants_animation(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() == ".gif"


def wants_picture(options: Namespace) -> bool:
    return Path(options.output or "").suffix.lower() in (".png", ".svg")


def check_format(
    options: Namespace, board: AnyBoard | None = None, *, animates: bool = False
) -> None:
    """Refuse an extension, or a scale that no picture can have, before any work."""
    animation = animates and wants_animation(options)
    if options.output and not animation:
        pile_extension(options.output, board)
    if animation or wants_picture(options):
        checked_scale(Board(1, 1), options.scale)


def check_output(options: Namespace, board: AnyBoard) -> None:
    """Refuse a format that does not suit the board, or too large a picture of it."""
    if wants_animation(options):
        from core.sandpile.pictures.gif import stride_and_scale

        stride_and_scale(board, options.scale)
    elif wants_picture(options):
        checked_scale(board, options.scale)
    elif options.output:
        pile_extension(options.output, board)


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
                progress=progress,
            )
    else:
        put(pile_text(pile))
        notices = board_notices(pile.board) if isinstance(pile.board, Board) else ()
    tell_all(notices)


def put_cascade(options: Namespace, sand: Heap) -> None:
    from core.sandpile.cascade import Cascade
    from core.sandpile.pictures.gif import write_cascade

    looks = {"scale": options.scale, "palette": options.palette}
    with progress_bar("Writing") as progress:
        notices = write_cascade(Cascade(sand), options.output, **looks, progress=progress)
    tell_all(notices)
