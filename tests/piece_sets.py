"""Classic sets whose answer is known, with IDs in the styles that people use."""

import random
import string

SIDES = ("top", "right", "bottom", "left")
STYLES = ("grid", "counted", "numbers", "random")


def classic_rows(width, height, style="grid", seed=0, prefix=""):
    """The rows of a finished puzzle."""
    rng, known = random.Random(seed), {}

    def seam(way, x, y):
        if (way, x, y) not in known:
            number = y * (width - 1) + x if way == "h" else y * width + x
            known[way, x, y] = {
                "grid": lambda: f"{prefix}{way}{y}.{x}",
                "counted": lambda: f"{prefix}{way}{number}",
                # Each number names a seam across and a seam down.
                "numbers": lambda: number + 10_000 * len(prefix),
                "random": lambda: "".join(rng.choices(string.ascii_lowercase + "0123456789", k=8)),
            }[style]()
        return known[way, x, y]

    return [
        [
            {
                "top": y > 0 and seam("v", x, y - 1),
                "right": x < width - 1 and seam("h", x, y),
                "bottom": y < height - 1 and seam("v", x, y),
                "left": x > 0 and seam("h", x - 1, y),
            }
            for x in range(width)
        ]
        for y in range(height)
    ]


def shuffled(rows, seed=0):
    pieces = [piece for row in rows for piece in row]
    random.Random(seed).shuffle(pieces)
    return pieces


def identities(rows):
    return [[id(piece) for piece in row] for row in rows]
