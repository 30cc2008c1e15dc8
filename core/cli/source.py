"""`sandsaw source GRAINS`"""

import math
from argparse import ArgumentParser, Namespace
from functools import partial

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.cli.common import piles
from core.cli.common.values import count
from core.sandpile.pictures.pixels import MAX_PICTURE_SIDE
from core.sandpile.pile import Sandpile

# The pile's side over the root of its grains falls towards about 0.72, so this is a safe least.
_SIDE_PER_ROOT = 0.7


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("grains", metavar="GRAINS", type=count, help="such as 100000 or 1e6")
    piles.describe_picture(parser)


def run(options: Namespace) -> None:
    piles.check_format(options)
    if options.scale and piles.wants_picture(options):
        pixels = int(_SIDE_PER_ROOT * math.sqrt(min(options.grains, MAX_GRAINS))) * options.scale
        if pixels > MAX_PICTURE_SIDE:
            raise SandsawError(
                f"At scale {options.scale} the picture would be at least {pixels:,} pixels wide, "
                f"past the limit of {MAX_PICTURE_SIDE:,} a side."
            )
    piles.put_pile(options, partial(Sandpile.single_source, options.grains))
