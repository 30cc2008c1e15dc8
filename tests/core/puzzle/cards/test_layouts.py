"""Worksheets of every layout: their deals, their files and their pages."""

import io
import json
import random
import zipfile
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from matplotlib.path import Path as Outline
from PIL import Image

from core.base.errors import SandsawError
from core.drawing import PAPERS, Bitmap, Path, Place, Text, flattened
from core.drawing.fonts import lettered
from core.puzzle.cards import LAYOUTS, SQUARES, TRIANGLES, faces_of, picture_name
from core.puzzle.cards.layouts import DOMINOES, edge_key, edges_of
from core.puzzle.cards.solutions import uniqueness_of_cards
from core.puzzle.formats.document import parse_document, write_document
from core.puzzle.formats.pairs import parse_pairs
from core.puzzle.making import make_worksheet
from core.puzzle.model import Uniqueness
from core.puzzle.printing import Booklet, Handout, answer_of
from core.puzzle.search import uniqueness_of
from tests import DATA

A4 = PAPERS["A4"]
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def sums(count):
    return [(f"{n} + {n}", f"= {2 * n}") for n in range(count)]


def png(size=(40, 30)):
    Image.new("RGB", size, "orange").save(stream := io.BytesIO(), "png")
    return stream.getvalue()


PICTURES = {picture_name(png()): png()}


def dealt(rows, layout, seed=1, **more):
    return make_worksheet(rows, seed=seed, layout=layout, pictures=PICTURES, **more).document


def drawn(items):
    return list(flattened(items, Place(), in_pixels=False))


def texts_on(page):
    """Each with its place and its size in points."""
    found = [(x, place) for x, place in drawn(page.items) if isinstance(x, Text)]
    return [
        (x.text, place.origin + place.factor * x.centre, x.size * abs(place.factor) * 72 / 25.4)
        for x, place in found
    ]


def test_triangles_use_any_number_of_pairs_on_a_compact_outline():
    for pairs in (*range(1, 70), 500):
        poses, seams, _ = TRIANGLES.tiling(pairs)
        assert len(seams) == pairs and len(set(poses)) == len(poses)
        assert {max(a, b) for (a, _), (b, _) in seams} == set(range(1, len(poses)))
        assert len(poses) <= (2 * pairs + 4 * pairs**0.5) / 3 + 0.5


@pytest.mark.parametrize(
    ("pairs", "cards", "sides"), [(6, 6, 6), (9, 9, 3), (18, 16, 3), (30, 24, 6)]
)
def test_the_classic_counts_make_a_triangle_or_a_hexagon(pairs, cards, sides):
    poses = TRIANGLES.tiling(pairs).poses
    edges = [edge for pose in poses for edge in edges_of(TRIANGLES.polygon(pose))]
    uses = Counter(map(edge_key, edges))
    rim = [(a, b - a) for a, b in edges if uses[edge_key((a, b))] == 1]
    lines = {(np.round(run, 3), round((start / run).imag, 3)) for start, run in rim}
    assert (len(poses), len(lines)) == (cards, sides)


@pytest.mark.parametrize("count", [1, 2, 7, 18])
def test_each_domino_has_one_answer_and_the_next_question(count):
    cards = dealt(sums(count), DOMINOES).worksheet.cards
    met = [(card[1], cards[(n + 1) % count][0]) for n, card in enumerate(cards)]
    assert sorted(met) == sorted(sums(count))


@every_layout
def test_a_decoy_never_repeats_a_text_of_its_own_card(layout):
    for seed in range(30):
        sheet = dealt([*sums(4), ("0 + 0", "")], layout, seed, decoys=True).worksheet
        assert sheet.is_sound and sheet.has_decoys
        assert all(len(set(card)) == len(card) for card in sheet.cards)


def test_the_search_of_any_layout_agrees_with_the_compiled_one_on_squares(monkeypatch):
    monkeypatch.setattr("core.puzzle.making.worksheet._DEALS", 1)
    chance, verdicts = random.Random(1), Counter()
    for seed in range(60):
        rows = [(f"q{n}", f"a{chance.randrange(3)}") for n in range(7)]
        document = dealt(rows, SQUARES, seed, decoys=seed % 2 == 0, rotate=seed % 3 == 0)
        verdict = uniqueness_of(document.pieces, document.known_solution, rotate=document.rotate)
        assert uniqueness_of_cards(document.worksheet, 60) is verdict
        verdicts[verdict] += 1
    assert min(verdicts[Uniqueness.ONLY], verdicts[Uniqueness.SEVERAL]) > 5


@pytest.mark.parametrize("layout", [TRIANGLES, DOMINOES])
def test_a_second_solution_is_avoided_if_it_can_be_and_else_reported(layout):
    alike = [(f"{n} - {n}", "0") for n in range(30)]
    assert "allow a second" in make_worksheet(alike, seed=1, layout=layout).notices[0]
    some = [*sums(8), ("a", "24"), ("b", "24"), ("c", "7"), ("d", "7")]
    assert not any(make_worksheet(some, seed=n, layout=layout).notices for n in range(9))


@every_layout
@pytest.mark.parametrize("decoys", [False, True])
def test_a_worksheet_is_saved_whole(layout, decoys, tmp_path):
    rows = [(*PICTURES, "$x^2$"), *sums(12), ("lone", "")]
    old = dealt(rows, layout, decoys=decoys, title="Week 3")
    write_document(old, tmp_path / "a.jigsaw")
    new = parse_document((tmp_path / "a.jigsaw").read_bytes())
    for part in ("rows", "layout", "tiling", "cards", "is_turned", "pictures", "has_decoys"):
        assert getattr(new.worksheet, part) == getattr(old.worksheet, part)
    assert texts_on(Handout(new, A4).page(0)) == texts_on(Handout(old, A4).page(0))


@pytest.mark.parametrize("name", ["triangles", "dominoes"])
def test_a_worksheet_of_version_3_opens_for_ever(name):
    document = parse_document((DATA / "saved" / f"{name}-3.jigsaw").read_bytes())
    sheet = document.worksheet
    assert (document.title, sheet.layout.name, len(sheet.pairs)) == ("Fractions", name, 14)
    assert sheet.is_sound and sheet.has_decoys and sheet.pairs[0][0] in sheet.pictures


def test_the_cards_of_an_old_worksheet_keep_their_numbers():
    document = parse_document((DATA / "saved" / "worksheet-2.jigsaw").read_bytes())
    cell = document.cell.scaled(60)
    keys = Handout(document, A4), Booklet(document, answer_of(document), A4, cell, False, True)
    new, old = ([x for x, _, _ in texts_on(key.page(1)) if x[0] == "#"] for key in keys)
    assert new == old and len(new) == 9


@pytest.mark.parametrize("damage", ["swap", "drop", "layout", "picture"])
def test_a_damaged_worksheet_is_refused(damage):
    with zipfile.ZipFile(DATA / "saved" / "triangles-3.jigsaw") as old:
        members = {name: old.read(name) for name in old.namelist()}
    head = json.loads(members["jigsaw.json"])
    if damage == "swap":
        head["dealt"]["cards"].reverse()
    elif damage == "drop":
        head["dealt"]["cards"].pop()
    elif damage == "layout":
        head["dealt"]["layout"] = "stars"
    else:
        members[head["pictures"][0]] = png((900, 9))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as new:
        for name, content in (members | {"jigsaw.json": json.dumps(head)}).items():
            new.writestr(name, content)
    with pytest.raises(SandsawError, match="damaged"):
        parse_document(stream.getvalue())


def test_a_matrix_in_a_question_leaves_the_list_a_list():
    matrix = r"$\det\begin{pmatrix}1&2\\3&4\end{pmatrix}$"
    assert parse_pairs(f"{matrix}\t-2\nx\ty\n").pairs == ((matrix, "-2"), ("x", "y"))


def ink_of(group):
    """Points all over the box of each line, formula and picture."""
    for item, place in drawn([group]):
        if isinstance(item, Bitmap):
            points = item.origin + np.array([0, item.size])
        elif isinstance(item, Path):
            points = np.concatenate(item.curves)
        else:
            points = item.centre + np.concatenate(lettered(item.text, False).curves)
        xs, ys = (np.linspace(part.min(), part.max(), 5) for part in (points.real, points.imag))
        yield from place.origin + place.factor * (xs + 1j * ys[:, None]).ravel()


words = st.sampled_from(["7", "Wimmelbild", "a + b", "مرحبا", r"$\frac{1}{2}$", "$x^2$", *PICTURES])
texts = st.lists(words, min_size=1, max_size=7).map(" ".join)


@settings(max_examples=20)
@given(st.tuples(texts, texts, texts, texts), st.sampled_from(list(LAYOUTS)), st.booleans())
def test_each_text_stays_on_its_card_and_nearest_to_its_own_edge(card, name, rotate):
    layout = LAYOUTS[name]
    faces = faces_of(dealt([(*PICTURES, "x")], layout, rotate=rotate).worksheet)
    groups = list(faces.items(card[: len(layout.rooms)]))[len(layout.marks) :]
    outline = Outline([(corner.real, corner.imag) for corner in layout.outline])
    for number, group in enumerate(groups):
        for point in ink_of(group):
            assert outline.contains_point((point.real, point.imag))
            assert np.argmin([abs(point - room.base) for room in layout.rooms]) == number


@every_layout
@pytest.mark.parametrize("count", [4, 17, 110])
def test_pages_hold_every_card_legibly_and_the_key_joins_the_pairs(layout, count):
    document = dealt([(f"q{n}", f"a{n}") for n in range(count)], layout)
    handout, sheet = Handout(document, A4), document.worksheet
    pages = [handout.page(number) for number in range(handout.pages)]
    read = [texts_on(page) for page in pages]
    seen = Counter(text for page in read for text, _, _ in page)
    assert all(seen[text] == 3 for pair in sheet.pairs for text in pair)
    assert all(seen[f"#{n + 1}"] == 2 for n in range(len(sheet.cards)))
    for page, texts in zip(pages, read, strict=True):
        assert min(size for _, _, size in texts) > 7.99
        assert all(10 < at.real < page.size.real - 10 for _, at, _ in texts)
        assert all(10 < at.imag < page.size.imag - 10 for _, at, _ in texts)
    key = {text: at for text, at, _ in read[handout.sheets] if text[0] in "qa"}
    for question in key if count < 20 and layout is not DOMINOES else ():
        _, nearest = sorted(key, key=lambda text: abs(key[text] - key[question]))[:2]
        assert nearest[1:] == question[1:]


def test_four_cards_fill_the_width_of_the_page_and_share_their_cuts():
    page = Handout(dealt(sums(4), SQUARES), A4).page(0)
    cuts = [cut.curves[0] for cut in page.items[-1].items]
    assert np.ptp(np.real(cuts)) == pytest.approx(190) and len(cuts) == 12
    assert not any(np.allclose(a[0] + a[-1], b[0] + b[-1]) for a, b in combinations(cuts, 2))


@every_layout
def test_a_card_too_small_for_8_points_is_refused(layout):
    with pytest.raises(SandsawError, match="8 pt"):
        Handout(dealt([("many words " * 9, "x")], layout), A4, 20)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_the_seams_are_counted_without_a_tiling(layout):
    for pairs in range(1, 70):
        assert layout.seam_count(pairs) == len(layout.tiling(pairs).seams)
