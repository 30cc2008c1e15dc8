import io
import json
import math
import struct
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import solve
from core.puzzle.formats import document as module
from core.puzzle.formats.document import (
    Document,
    is_jigsaw_file,
    parse_document,
    read_standing,
    write_document,
)
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.making.cutting import cut
from core.puzzle.model.pieces import gather
from core.puzzle.play.hints import find_goal, hint, solve_rest
from core.puzzle.play.moves import drop
from core.puzzle.play.tidying import renamed, send, with_holder
from tests import DATA
from tests.made_puzzles import made

VERSION_1 = (DATA / "saved" / "version-1.jigsaw").read_bytes()
VERSION_2 = (DATA / "saved" / "version-2.jigsaw").read_bytes()


def reopened(document, folder):
    write_document(document, folder / "saved.jigsaw")
    return parse_document((folder / "saved.jigsaw").read_bytes())


def altered(members=(), compression=zipfile.ZIP_STORED, original=VERSION_1, **entries):
    """A saved file with some members, or entries of its head, replaced."""
    with zipfile.ZipFile(io.BytesIO(original)) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    content["jigsaw.json"] = json.dumps(json.loads(content["jigsaw.json"]) | entries)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in (content | dict(members)).items():
            if data is not None:
                archive.writestr(name, data, compression if name in members else None)
    return stream.getvalue()


def test_version_1_opens_for_ever():
    document = parse_document(VERSION_1)
    assert (document.name, document.rotate, document.size) == ("Ramp", True, (3, 2))
    assert document.time_limit == 30
    assert document.pieces.pieces[0] == {"top": False, "right": False, "bottom": "3", "left": "5"}
    assert document.pieces.line_of(5) == 7
    assert (document.picture.pixels, document.picture.layout.places) == (
        (30, 20),
        (0, 4, 3, 2, 1, 5),
    )
    assert document.game.layout.pieces == (-1, -1, -1, -1, 2, -1)
    assert document.game.layout.turns == (0, 0, 3, 0, 0, 0)
    assert (document.game.at[2], document.game.on_frame.sum()) == (1 + 1j, 1)


def test_version_2_opens_for_ever():
    game = parse_document(VERSION_2).game
    assert (game.size, game.joined, game.seconds, game.hints) == ((3, 2), 1, 75, 2)
    assert (game.holder_names, game.holder.tolist().count(1)) == (("Sky",), 1)
    assert game.layout.pieces[2:] == (-1,) * 4 and -1 not in game.layout.pieces[:2]


def test_only_what_needs_version_2_is_saved_as_it(tmp_path):
    document = parse_document(VERSION_1)
    for game, version in ((None, 1), (document.game, 2)):
        assert reopened(replace(document, game=game), tmp_path).game == game
        with zipfile.ZipFile(tmp_path / "saved.jigsaw") as archive:
            assert json.loads(archive.read("jigsaw.json"))["version"] == version


def test_the_standing_of_a_game_is_read_in_either_version(tmp_path):
    saved = DATA / "saved"
    assert read_standing(saved / "version-1.jigsaw") == pytest.approx((6, 1 / 6))
    assert read_standing(saved / "version-2.jigsaw") == pytest.approx((6, 1 / 7))
    assert read_standing(saved / "pile-1.png") is read_standing(tmp_path / "absent") is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("x", [0] * 5),
        ("x", [2**40] * 6),
        ("turns", [4] * 6),
        ("holder", [2] * 6),
        ("holders", [1]),
        ("holders", ["a"] * 10),
        ("moved_in", [-1] * 6),
        ("seconds", "1"),
        ("hints", -1),
        ("x", None),
    ],
)
def test_damage_to_a_game_is_named(name, value):
    with zipfile.ZipFile(io.BytesIO(VERSION_2)) as archive:
        game = json.loads(archive.read("jigsaw.json"))["game"]
    changes = {"x": [0] * 6, "y": [0] * 6} if value is None else {name: value}
    with pytest.raises(SandsawError, match=f"“{name}”"):
        parse_document(altered(original=VERSION_2, game=game | changes))


@pytest.mark.parametrize(
    "name",
    [
        "already-in-rows.json",
        "awkward-ids.json",
        "broken-duplicate.json",
        "broken-side-absent.json",
        "compass-keys.json",
        "source-code.js",
        "spreadsheet.csv",
        "wrapped-numbers-nulls.json",
    ],
)
def test_a_loaded_set_comes_back_whole(name, tmp_path):
    before = parse_pieces((DATA / "puzzles" / name).read_bytes()).pieces
    after = reopened(Document(before), tmp_path).pieces
    assert repr(after.pieces) == repr(before.pieces)
    assert (after.sides, after.rows) == (before.sides, before.rows)
    assert all(after.line_of(n) == before.line_of(n) for n in range(len(before)))


def test_odd_values_and_options_come_back(tmp_path):
    piece = {"top": "\ud800\0\n", "left": 2**80, "right": float("nan"), "note": {"a": [1.0, None]}}
    before = Document(gather([piece, {}]), "\udcff <b>", True, (7, 9), None)
    after = reopened(before, tmp_path)
    assert repr(after.pieces.pieces) == repr((piece, {}))
    assert (after.name, after.size, after.time_limit) == (before.name, (7, 9), None)


def test_a_picture_and_a_game_come_back(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_PIECES_PER_LINE", 5)
    document, _ = made(4, 3, pixels=(80, 30))
    game = drop(renamed(with_holder(document.new_game((4, 3))), 1, "<Sky>"), np.array([5]), 0.3j)
    game = replace(send(game, np.array([1, 2]), 1), seconds=61.5, hints=2)
    after = reopened(replace(document, game=game), tmp_path)
    assert after.game == game
    assert (after.game.seconds, after.game.hints) == (61.5, 2)
    assert after.game.moved_in.tolist() == game.moved_in.tolist()
    assert after.picture.data == document.picture.data
    assert after.picture.layout == document.picture.layout
    assert (after.cell.width, after.cell.height) == (2, 1)


def test_the_board_that_was_cut_is_the_solution_while_the_options_allow_it(tmp_path):
    document, answer = made(4, 3, labels=2, rotate=True)
    board = answer.layout
    upright_only = reopened(replace(document, cut_from=board, rotate=False), tmp_path)
    assert upright_only.known_solution is None
    assert replace(upright_only, rotate=True).known_solution.layout == board
    assert replace(upright_only, rotate=True, size=(3, 4)).known_solution is None


def test_a_cancelled_save_leaves_the_old_file(tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    (path := tmp_path / "old.jigsaw").write_bytes(VERSION_1)
    with pytest.raises(KeyboardInterrupt):
        write_document(made(2, 2)[0], path, progress=cancel)
    assert path.read_bytes() == VERSION_1


def test_the_sniff_knows_documents_from_other_archives():
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("sheet.xml", "")
    assert is_jigsaw_file(VERSION_1[:64])
    assert not any(map(is_jigsaw_file, [other.getvalue(), b"", b"[]"]))


def test_a_newer_version_says_so_whatever_else_has_changed():
    with pytest.raises(SandsawError, match=r"newer Sandsaw.*version 4"):
        parse_document(altered({"pieces.jsonl": None}, version=4, name=[]))


@pytest.mark.parametrize(
    ("entries", "told"),
    [
        ({"version": True}, "version"),
        ({"rotate": 1}, "rotate"),
        ({"size": [10**30, 1]}, "size"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"rows": [[0, 1, 2], [3, 4, 4]]}, "rows"),
        ({"lines": ["2"]}, "lines"),
        ({"picture": {"size": [3, 2], "places": [0] * 6, "turns": [0] * 6}}, "places"),
        ({"picture": {"size": [3, 2], "places": [*range(6)], "turns": [0] * 6}}, "do not fit"),
        ({"cut_from": {"size": [3, 2], "layout": [0] * 6, "turns": [0] * 6}}, "cut_from"),
        ({"cut_from": {"size": [3, 2], "layout": [*range(6)], "turns": [0] * 6}}, "do not fit"),
        ({"game": {"size": [1000, 1000], "layout": [], "turns": [0] * 6}}, "game"),
        ({"game": {"size": [3, 2], "layout": [0] * 6, "turns": [0] * 6}}, "game"),
        ({"members": {"pieces.jsonl": "[1]"}}, "pieces"),
        ({"members": {"pieces.jsonl": '[{"a":' + "[" * 200 + "]" * 200 + "}]"}}, "nested"),
        ({"members": {"pieces.jsonl": "[" * 100_000}}, "damaged"),
        ({"members": {"picture": None}}, "no picture"),
        ({"members": {"picture": b"\x89PNG"}}, "cannot be decoded"),
    ],
)
def test_damage_is_named(entries, told):
    with pytest.raises(SandsawError, match=told):
        parse_document(altered(**entries))


def test_a_hint_turns_nothing_in_a_game_with_no_turning(tmp_path):
    turned = cut(3, 2, seed=1, rotate=True).pieces
    document = Document(gather(turned))
    known = solve(document.pieces)
    assert any(known.layout.turns)
    game = document.new_game(known.layout.size)
    goal = find_goal(game, known, time_limit=1)
    for helped in (hint(game, goal).game, solve_rest(game, goal)):
        assert helped.layout.placed and not helped.turns.any()
        assert reopened(replace(document, game=helped), tmp_path).game == helped


def test_a_game_that_a_hint_left_with_a_turned_piece_opens(tmp_path):
    document = Document(gather(cut(3, 2, seed=1).pieces))
    game = document.new_game((3, 2))
    turned = replace(game, turns=np.arange(6) % 4)
    assert reopened(replace(document, game=turned), tmp_path).game == game


def test_too_many_pieces_are_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_PIECES", 5)
    with pytest.raises(SandsawError, match="more pieces than the limit"):
        parse_document(VERSION_1)


def test_a_zip_bomb_is_refused_unopened():
    bomb = altered({"pieces.jsonl": b" " * 2**22}, zipfile.ZIP_DEFLATED)
    with pytest.raises(SandsawError, match="compressed"):
        parse_document(bomb)


def test_a_tiny_file_that_declares_a_huge_picture_is_refused():
    picture = bytearray(parse_document(VERSION_1).picture.data)
    picture[16:24] = struct.pack(">II", 60_000, 60_000)
    picture[29:33] = struct.pack(">I", zlib.crc32(picture[12:29]))
    with pytest.raises(SandsawError, match=r"60,000×60,000 pixels.*limit"):
        parse_document(altered({"picture": bytes(picture)}))


def test_a_file_cut_short_is_refused():
    for length in range(0, len(VERSION_1), 7):
        with pytest.raises(SandsawError):
            parse_document(VERSION_1[:length])


@settings(max_examples=300)
@given(st.integers(0, len(VERSION_1) - 1), st.integers(1, 255))
def test_a_changed_byte_is_refused_or_harmless(offset, change):
    data = bytearray(VERSION_1)
    data[offset] ^= change
    with suppress(SandsawError):
        document, whole = parse_document(bytes(data)), parse_document(VERSION_1)
        assert (document.pieces.pieces, document.game) == (whole.pieces.pieces, whole.game)


def test_a_huge_number_and_nan_are_saved_without_infinity_and_open_whole(tmp_path):
    sides = '"top": false, "right": false, "bottom": false, "left": false'
    text = f'[{{{sides}, "high": 1e999, "low": [-1e999], "unknown": NaN}}]'
    (piece,) = reopened(Document(parse_pieces(text).pieces), tmp_path).pieces.pieces
    saved = (tmp_path / "saved.jigsaw").read_bytes()
    assert b"Infinity" not in saved
    assert b'"high":1e999,"low":[-1e999]' in saved
    assert math.isnan(piece.pop("unknown"))
    assert piece == json.loads(f"{{{sides}}}") | {"high": math.inf, "low": [-math.inf]}
