"""The sizes past which input is refused at once."""

MAX_SIDE = 24_576  # room for a source of 2³⁰ grains; a stable pile's total still fits 32 bits
MAX_GRAINS = 2**32
MAX_CHIPS = 10**18  # on a vertex, and as much debt
MAX_PIECES = 1_000_000
MAX_NESTING = 100
MAX_FILE_BYTES = 2**30
MAX_VERTICES = 1_000_000  # besides a sink
MAX_EDGES = 5_000_000  # however often each repeats
MAX_DEGREE = 1_000_000_000
