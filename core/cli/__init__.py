"""The command line, and the only part of `core` that prints. Start at `parser.py`.

Each command is the module of its name, with `describe(parser)` for its flags and `run(options)`.
It is imported only when it is asked for. What commands share is in `common`.
"""

COMMANDS = {
    "topple": "print the settled pile",
    "add": "add two piles and print the settled sum",
    "identity": "print the identity of a board's group",
    "group": "print the size and the invariant factors of a board's group",
    "chips": "play the dollar game: print the reduced form, the moves that win, and the rank",
    "source": "topple grains from one cell of an endless table",
    "avalanches": "rain on a pile and print a CSV row for each drop",
    "experiment": "run a model at several sizes and print how its avalanches scale",
    "assemble": "print the rows of a puzzle, or why it does not fit",
    "cut": "print a new shuffled set of pieces, or make a worksheet",
}


def opens_window(words: list[str]) -> bool:
    """Whether a command line is `sandsaw [FILE]`. The set-up scripts ask too, with no packages."""
    return len(words) <= 1 and not any(word in COMMANDS or word.startswith("-") for word in words)
