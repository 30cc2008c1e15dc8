"""Sets like the Eternity community's benchmarks."""

import random

from core.puzzle.model.layout import Size
from core.puzzle.model.sides import Sides, turned


def eternity_like(size: Size, frame_ids: int, inner_ids: int, seed: int) -> list[Sides]:
    """Turned pieces, none symmetric and no two alike, with each group of IDs spread evenly.

    The seams between two pieces of the frame have IDs of their own.
    """
    (width, height), chance = size, random.Random(seed)
    # A seam is named by twice its middle, so a place's seams are one step from twice its own.
    frame, inner = list[tuple[int, int]](), list[tuple[int, int]]()
    for x in range(2 * width - 1):
        for y in range(1 - x % 2, 2 * height - 1, 2):
            is_frame = x in (0, 2 * width - 2) or y in (0, 2 * height - 2)
            (frame if is_frame else inner).append((x, y))
    ids = dict[tuple[int, int], int]()
    for seams, first, number in (frame, 1, frame_ids), (inner, 1 + frame_ids, inner_ids):
        chance.shuffle(seams)
        ids |= {seam: first + index % number for index, seam in enumerate(seams)}

    def pieces() -> list[Sides]:
        return [
            (ids.get((x, y - 1)), ids.get((x + 1, y)), ids.get((x, y + 1)), ids.get((x - 1, y)))
            for y in range(0, 2 * height, 2)
            for x in range(0, 2 * width, 2)
        ]

    def repeats() -> int:
        return 4 * width * height - len({turned(own, n) for own in pieces() for n in range(4)})

    left = repeats()
    while left:
        one, other = chance.sample(chance.choice([frame, inner]), 2)
        ids[one], ids[other] = ids[other], ids[one]
        if (now := repeats()) <= left:
            left = now
        else:
            ids[one], ids[other] = ids[other], ids[one]
    return [turned(own, chance.randrange(4)) for own in chance.sample(pieces(), width * height)]
