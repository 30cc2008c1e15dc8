import io
import json
import random
import zlib

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.formats.reading import parse_pile
from tests.fuzz.harness import mutated
from tests.fuzz.piles import seeds
from tests.memory import assert_memory

PAST = MAX_SIDE + 1


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def npy_header(shape):
    stream = io.BytesIO()
    header = {"descr": "<i8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue()


def document(side, body):
    header = {"width": side, "height": side, "neighbours": 4, "wrap": False}
    header |= {"outline": "disc", "sinks": False, "bits": 33}
    return b"SANDPILE 1\n%s\n%s" % (json.dumps(header).encode(), zlib.compress(body))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "1" * PAST, "columns than the limit of 24,576"),
        (lambda: "1\n" * PAST, "rows than the limit"),
        (lambda: "1," * PAST, "limit of 24,576"),
        (lambda: "1,1\n" * (PAST + 1), "rows than the limit"),
        (lambda: "1/" * PAST + "1", "rows than the limit"),
        (lambda: str([[1] * PAST]), "columns than the limit"),
        (lambda: str([[1]] * PAST), "rows than the limit"),
        (lambda: "[" * 100_000, "limit of 100"),
        (lambda: "x,y,grains\n0,0,1\n1000000000,0,1", "columns than the limit"),
        (lambda: "x,y,grains\n0,0,4294967296", "spread past the limit"),
        (lambda: npy_header((10**6, 10**6)), "rows than the limit"),
        (lambda: npy_header((MAX_SIDE, MAX_SIDE)), "cut short"),
        (lambda: document(10**6, b""), "past the limit of 24,576"),
        (lambda: document(MAX_SIDE, b"\0"), "damaged"),
        (lambda: document(3, bytes(30_000_000)), "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff\xff\xff\xffIHDR", "damaged"),
    ],
)
def test_limits_are_refused_in_little_memory(make, message):
    data = make()

    def refuse():
        with pytest.raises(SandsawError, match=message):
            parse_pile(data)

    assert_memory(refuse, peak=20_000_000)


@pytest.mark.parametrize("text", ["1" * MAX_SIDE, "1," * MAX_SIDE, str([10] * MAX_SIDE)], ids=len)
def test_the_widest_row_is_read(text):
    assert parse_pile(text).sand.board.width == MAX_SIDE


@pytest.mark.parametrize("kind", ["u1", ">i4", "f2", "f8", "u8"])
def test_npy_of_any_number_type_and_order(kind):
    array = np.asfortranarray(np.array([[1, 3, 200], [0, 2, 7]], kind))
    assert parse_pile(npy(array)).sand.raw_heights.tolist() == array.tolist()


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[1, None]]), "pickled objects"),
        (np.zeros((2, 2, 3)), "this array has 3"),
        (np.array([[1, 2.5]]), "Row 1, column 2 holds 2.5"),
        (np.array([[1], [np.nan]]), "Row 2, column 1"),
        (np.array([[-7]]), "fewer than 0"),
        (np.array([[2**64 - 1]], np.uint64), "past the limit"),
        (np.zeros((0, 3)), "no rows"),
    ],
)
def test_npy_that_is_no_pile(array, message):
    with pytest.raises(SandsawError, match=message):
        parse_pile(npy(array))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("-" * 60_000 + "1\n1 2", None),
        ("Title \\\\\n\\\\\n\\\\\n", None),
        ("#[" * 30_000, None),
        ("\\\n  1302\n,1,0", "table"),
    ],
    ids=range(4),
)
def test_what_fuzzing_found(text, format):
    with pytest.raises(SandsawError):
        parse_pile(text, format=format)


def test_a_short_fuzz():
    corpus, chance = seeds(), random.Random(1)
    for _ in range(500):
        data = mutated(corpus, chance)[:2000]
        try:
            sand = parse_pile(data, progress=cancel_after(200)).sand
        except (SandsawError, KeyboardInterrupt):
            continue
        assert sand.raw_heights.min() >= 0


def cancel_after(calls):
    left = iter(range(calls))

    def progress(share):
        assert 0 <= share <= 1
        if next(left, None) is None:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("row", ["13\n", "1,3\n", "[1, 3]\n", "graph { a }\n"])
def test_reading_can_be_cancelled(row):
    with pytest.raises(KeyboardInterrupt):
        parse_pile(row * 100, progress=cancel_after(50))
