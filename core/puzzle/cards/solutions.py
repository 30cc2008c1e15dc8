"""Whether cards of any shape fit their tiling in a second way, by plain backtracking."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from core.base.progress import Progress, no_progress
from core.puzzle.cards.worksheet import Card, Worksheet
from core.puzzle.model.solution import Uniqueness
from core.puzzle.search.deadline import Deadline


def uniqueness_of_cards(
    sheet: Worksheet, time_limit: float, progress: Progress = no_progress
) -> Uniqueness:
    """Identical cards swapped, or the whole turned, make no new solution."""
    texts = [text for card in sheet.cards for text in card if text]
    if len(set(texts)) == len(texts):
        return Uniqueness.ONLY
    deadline, known = Deadline(time_limit, progress), _seams(sheet, list(sheet.cards))
    for board in _boards(sheet):
        if len(board) == len(sheet.cards) - sheet.spare_cards and _seams(sheet, board) != known:
            return Uniqueness.SEVERAL
        deadline.report()
        if deadline.is_up():
            return Uniqueness.STOPPED
    return Uniqueness.ONLY


def _boards(sheet: Worksheet) -> Iterator[list[Card]]:
    """Every way to fill the first places, and lastly all of them."""
    partners, with_text = defaultdict[str, set[str]](set), defaultdict(set)
    for question, answer in filter(all, sheet.rows):
        partners[question].add(answer)
        partners[answer].add(question)
    turns = range(len(sheet.cards[0]) if sheet.is_turned else 1)
    kinds = {
        _from(card, n): min(_from(card, m) for m in turns) for card in sheet.cards for n in turns
    }
    for card in kinds:
        for number, text in enumerate(card):
            with_text[number, text].add(card)
    left, board = Counter(kinds[card] for card in sheet.cards), list[Card]()
    is_bordered, places = not sheet.has_decoys, len(sheet.cards) - sheet.spare_cards

    def fitting(place: int) -> list[Card]:
        ends = [sheet.across.get((place, number)) for number in range(len(sheet.cards[0]))]
        found = [
            set().union(*(with_text[number, text] for text in partners[board[end[0]][end[1]]]))
            for number, end in enumerate(ends)
            if end and end[0] < place
        ]
        seams = [end is not None for end in ends]
        cards = sorted(set.intersection(*found) if found else kinds)
        return [
            x for x in cards if left[kinds[x]] and (not is_bordered or [*map(bool, x)] == seams)
        ]

    untried = [fitting(0)]
    while untried:
        if len(board) == len(untried):
            left[kinds[board.pop()]] += 1
        if not untried[-1]:
            untried.pop()
            continue
        board.append(untried[-1].pop())
        left[kinds[board[-1]]] -= 1
        yield board
        if len(board) < places:
            untried.append(fitting(len(board)))


def _seams(sheet: Worksheet, board: list[Card]) -> list[list[Card]]:
    """Which card meets which, and by what edges. Turning the whole leaves it the same."""
    return sorted(sorted(_from(board[place], n) for place, n in x) for x in sheet.tiling.seams)


def _from(card: Card, number: int) -> Card:
    return card[number:] + card[:number]
