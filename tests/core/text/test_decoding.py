import pytest

from core.base.errors import SandsawError
from core.text.decoding import ENCODING, decode_text
from core.text.notes import Notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_text_reads_the_same(encoding, line_end):
    assert decode_text(f"pièce €{line_end}\x1b[33m2\x1b[m".encode(encoding)) == "pièce €\n2"


def test_short_utf8_is_never_taken_for_windows_1252():
    assert decode_text('["авc1b"]'.encode()) == '["авc1b"]'


def test_binary_is_refused():
    with pytest.raises(SandsawError, match="not text"):
        decode_text(b"\x7fELF\x02\x01\x01\x00\x00\x00")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("é", "cp1252"), ("кот;дом", "cp1251"), ("ťa;Ťa", "cp1250"), ("猫,犬", "shift-jis")],
)
def test_a_code_page_is_never_passed_off_as_known(text, encoding):
    data, notes = text.encode(encoding), Notes()
    try:
        assert "\ufffd" not in decode_text(data, notes=notes)
        told = notes
    except SandsawError as refusal:
        told = refusal
    assert ENCODING in told.alternatives
    notes = Notes()
    assert (decode_text(data, encoding, notes), notes.notices) == (text, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_notice(encoding):
    text, notes = "1,2\n" * 100_000 + "кот", Notes()
    assert (decode_text(text.encode(encoding), notes=notes), notes.notices) == (
        text,
        (),
    )


@pytest.mark.parametrize("name", ["klingon", "rot13", "unicode_escape", 5])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(SandsawError, match="no text encoding"):
        decode_text(b"1", name)
