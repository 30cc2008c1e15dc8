"""The search loop. It runs as plain Python on memory views, or compiled on arrays.

A *variant* is a kind of piece with a turn, `4 * kind + turn`. A *pattern* is what an empty place
asks of its four sides: an ID, the border, or nothing yet. Patterns hash to *slots*. A slot lists
the variants that fit, as linked *entries*, and counts those whose kind is still in stock. Patterns
that share a slot only make a count too high, since every variant is checked before it is laid.

Numba's cache misses edits in other files, so this one imports nothing that the loop uses.
"""

from typing import Any, NamedTuple

Cells = Any
"""A flat array of integers, or a memory view of one."""

OPEN, BORDER = 0, 1
"""The codes for a side that nothing touches yet and for the border. IDs count on from there."""

NONE = -1
PAUSED, FILLED, EXHAUSTED = range(3)
DEPTH, FRONTIER_SIZE, WORK, BEST_DEPTH, SHARED_DEPTH, RANDOM = REGISTERS = range(6)
CODE_BITS = 15  # of each side in a key; larger codes share a field, and so a slot
CODE_MASK = (1 << CODE_BITS) - 1

_RECENT_PLACES = 24
_WORK_PER_MOVE = 16  # one unit of work is a look at an entry or at a frontier place
_AGE_BITS = 22
_SCRAMBLER = 0x2545F4914F6CDD1D


class Tables(NamedTuple):
    """What never changes during a search."""

    rotate: bool
    slot_bits: int
    sides: Cells  # by 4 * kind + side
    mates: Cells  # by code: the code that joins it
    neighbours: Cells  # by 4 * place + side
    heads: Cells  # by slot: its first entry, or 0
    kind_entries: Cells  # by kind: where its entries start
    entry_slots: Cells
    entry_variants: Cells
    entry_links: Cells  # the slot's next entry, or 0


class SearchState(NamedTuple):
    """One search in progress. Depth d of the search lays a piece on `places[d]`."""

    pins: int  # how many depths have their variant given
    planned: int  # how many have their place given: the frontier starts with those, in reverse
    registers: Cells
    stock: Cells  # by kind
    urgency: Cells  # by kind: how much a random choice favours it
    fits: Cells  # by slot
    wanted: Cells  # by 4 * place + side
    patterns: Cells  # by place: 4 * slot + the turn from the slot's variants to the place's
    weights: Cells  # by place: how unwelcome a guess is there, from 1 to 65,535
    filled: Cells  # by place, and always for one more place, the neighbour beyond the rim
    frontier: Cells  # the empty places that are watched
    watched: Cells  # by place: above 0 once it has entered the frontier
    old_patterns: Cells  # by 4 * depth + side
    places: Cells  # by depth, as are the rest
    variants: Cells
    first_entries: Cells
    next_entries: Cells
    frontier_indices: Cells
    frontier_sizes: Cells
    best_places: Cells
    best_variants: Cells


def advance(tables: Tables, state: SearchState, until: int) -> int:
    """Search until the board is filled, nothing is left to try, or the work done is `until`."""
    registers = state.registers
    depth = registers[DEPTH]
    outcome = PAUSED
    if depth == NONE:
        depth = 0
        if not _descend(tables, state, depth):
            return EXHAUSTED
    while outcome == PAUSED and registers[WORK] < until:
        variant = _next_variant(tables, state, depth)
        if variant == NONE:
            if depth == 0:
                return EXHAUSTED
            _ascend(state, depth)
            depth -= 1
        elif _lay(tables, state, depth, variant):
            _take(tables, state, variant >> 2, 1)
            if depth + 1 == len(state.places):
                outcome = FILLED
            elif _descend(tables, state, depth + 1):
                depth += 1
                continue
        else:
            _lift(tables, state, depth)
            continue
        _take(tables, state, state.variants[depth] >> 2, -1)
        _lift(tables, state, depth)
    registers[DEPTH] = depth
    return outcome


def pattern_of(tables: Tables, wanted: Cells, place: int) -> int:
    """With turning, the four turns of a pattern share the slot of the one with the least key."""
    key = 0
    for side in range(4):
        key = key << CODE_BITS | wanted[4 * place + side] & CODE_MASK
    least = key << 2
    if tables.rotate:
        for turn in range(1, 4):
            # A quarter turn: the first side's field moves to the end.
            key = (key & (1 << 3 * CODE_BITS) - 1) << CODE_BITS | key >> 3 * CODE_BITS
            least = min(least, key << 2 | turn)
    return int(slot_of(least >> 2, tables.slot_bits) << 2 | least & 3)


def slot_of(key: Any, bits: int) -> Any:
    """The top bits of a 64-bit product, which are the same whether or not integers wrap."""
    return key * _SCRAMBLER >> 64 - bits & (1 << bits) - 1


def _descend(tables: Tables, state: SearchState, depth: int) -> bool:
    """Take the next place off the frontier. False if some place has nothing left that fits."""
    size = state.registers[FRONTIER_SIZE]
    index = state.planned - 1 - depth if depth < state.planned else _most_constrained(state)
    if index == NONE:
        return False
    place = state.frontier[index]
    state.frontier[index] = state.frontier[size - 1]
    state.registers[FRONTIER_SIZE] = state.frontier_sizes[depth] = size - 1
    state.frontier_indices[depth] = index
    state.places[depth] = place
    state.filled[place] = 1
    entry = tables.heads[state.patterns[place] >> 2]
    if state.registers[RANDOM] and depth >= state.pins:
        entry = _plentiful_entry(tables, state, entry)
    state.first_entries[depth] = state.next_entries[depth] = entry
    return True


def _ascend(state: SearchState, depth: int) -> None:
    index, size = state.frontier_indices[depth], state.frontier_sizes[depth]
    state.frontier[size] = state.frontier[index]
    state.frontier[index] = state.places[depth]
    state.filled[state.places[depth]] = 0


def _most_constrained(state: SearchState) -> int:
    """The frontier index with the fewest variants by weight, the newest among equals.

    A forced move scores 0, whatever its weight. A dead end scores less, and gives NONE.
    """
    size = state.registers[FRONTIER_SIZE]
    least = 1 << 62
    age = 0
    # On a long frontier a forced move is taken without looking further, which keeps it linear.
    while age < size and (age < _RECENT_PLACES or least >> _AGE_BITS > 0):
        place = state.frontier[size - 1 - age]
        score = (state.fits[state.patterns[place] >> 2] - 1) * state.weights[place]
        # The age rides in the low bits, so one minimum finds both the score and its place.
        least = min(least, score << _AGE_BITS | age)
        age += 1
    state.registers[WORK] += age
    return NONE if least < 0 else int(size - 1 - (least & (1 << _AGE_BITS) - 1))


def _plentiful_entry(tables: Tables, state: SearchState, entry: int) -> int:
    """A random entry of the list, likelier the more urgent and plentiful its kind is."""
    chosen, highest = entry, 0
    while entry:
        # A small generator of its own, which gives the same numbers compiled or not.
        random = state.registers[RANDOM] = state.registers[RANDOM] * 48271 & 0x7FFFFFFF
        kind = tables.entry_variants[entry] >> 2
        score = ((random >> 16) + (1 << 14)) * state.stock[kind] * state.urgency[kind]
        if score > highest:
            chosen, highest = entry, score
        entry = tables.entry_links[entry]
        state.registers[WORK] += 1
    return chosen


def _next_variant(tables: Tables, state: SearchState, depth: int) -> int:
    """Go on around the slot's list to the next variant that is in stock and fits."""
    place, entry = state.places[depth], state.next_entries[depth]
    state.next_entries[depth] = 0
    if depth < state.pins:
        variant = int(state.variants[depth])
        return variant if entry and _fits(tables, state, place, variant) else NONE
    pattern = state.patterns[place]
    while entry:
        state.registers[WORK] += 1
        listed = tables.entry_variants[entry]
        entry = tables.entry_links[entry] or tables.heads[pattern >> 2]
        if entry == state.first_entries[depth]:
            entry = 0
        # The listed kind, with the place's turn added to its own: both are the low two bits.
        variant = (listed & ~3) | ((listed + pattern) & 3)
        if state.stock[variant >> 2] and _fits(tables, state, place, variant):
            state.next_entries[depth] = entry
            return int(variant)
    return NONE


def _fits(tables: Tables, state: SearchState, place: int, variant: int) -> bool:
    fits = True
    for side in range(4):
        code, wanted = _code(tables, variant, side), state.wanted[4 * place + side]
        fits &= (code == wanted) | (wanted == OPEN) & (code != BORDER)
    return fits


def _code(tables: Tables, variant: int, side: int) -> Any:
    """The code on one side of a variant: that of its kind, as many sides back as it is turned."""
    return tables.sides[(variant & ~3) | ((side - variant) & 3)]


def _lay(tables: Tables, state: SearchState, depth: int, variant: int) -> bool:
    """Tell the empty neighbours what they must join. False if one of them then has no variant."""
    place, size = state.places[depth], state.frontier_sizes[depth]
    state.variants[depth] = variant
    viable = True
    for side in range(4):
        neighbour = tables.neighbours[4 * place + side]
        if not state.filled[neighbour]:
            state.wanted[4 * neighbour + (side ^ 2)] = tables.mates[_code(tables, variant, side)]
            state.old_patterns[4 * depth + side] = state.patterns[neighbour]
            pattern = state.patterns[neighbour] = pattern_of(tables, state.wanted, neighbour)
            viable &= state.fits[pattern >> 2] > 0
            state.frontier[size] = neighbour
            size += state.watched[neighbour] == 0
            state.watched[neighbour] += 1
    state.registers[FRONTIER_SIZE] = size
    state.registers[WORK] += _WORK_PER_MOVE
    if depth >= state.registers[BEST_DEPTH]:
        _keep_as_best(state, depth + 1)
    return viable


def _lift(tables: Tables, state: SearchState, depth: int) -> None:
    place = state.places[depth]
    for side in range(4):
        neighbour = tables.neighbours[4 * place + side]
        if not state.filled[neighbour]:
            state.wanted[4 * neighbour + (side ^ 2)] = OPEN
            state.patterns[neighbour] = state.old_patterns[4 * depth + side]
            state.watched[neighbour] -= 1
    state.registers[SHARED_DEPTH] = min(state.registers[SHARED_DEPTH], depth)


def _take(tables: Tables, state: SearchState, kind: int, copies: int) -> None:
    """Take one copy from the stock or, with -1, put it back."""
    before = state.stock[kind]
    state.stock[kind] = before - copies
    if before == 0 or before == copies:
        for entry in range(tables.kind_entries[kind], tables.kind_entries[kind + 1]):
            state.fits[tables.entry_slots[entry]] -= copies


def _keep_as_best(state: SearchState, depth: int) -> None:
    """Copy only the moves since the search left the last best board."""
    for level in range(state.registers[SHARED_DEPTH], depth):
        state.best_places[level] = state.places[level]
        state.best_variants[level] = state.variants[level]
    state.registers[BEST_DEPTH] = state.registers[SHARED_DEPTH] = depth
