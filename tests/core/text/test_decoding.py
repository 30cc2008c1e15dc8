import pytest

from core.base.errors import SandsawError
from core.text.decoding import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_text_reads_the_same(encoding, line_end):
    assert decode_text(f"pièce €{line_end}\x1b[33m2\x1b[m".encode(encoding)) == "pièce €\n2"


def test_short_utf8_is_never_taken_for_windows_1252():
    assert decode_text('["авc1b"]'.encode()) == '["авc1b"]'


def test_binary_is_refused():
    with pytest.raises(SandsawError, match="not text"):
        decode_text(b"\x7fELF\x02\x01\x01\x00\x00\x00")
