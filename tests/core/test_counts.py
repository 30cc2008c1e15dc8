import pytest

from core.base.counts import typed_count, typed_counts
from core.base.errors import SandsawError


def test_every_way_to_write_a_count():
    texts = "1500 1_500 15e2 1.5E3 1.5e+03 2^10 2**10 0 007"
    assert [typed_count(text) for text in texts.split()] == [*[1500] * 5, 1024, 1024, 0, 7]
    assert typed_counts("8, 2^4;1e2 300,") == [8, 16, 100, 300]


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1.25e1", "1e", "1e100", "1,000,000", "10 000"])
def test_what_is_no_count_is_refused(text):
    with pytest.raises(SandsawError):
        typed_counts(text)
