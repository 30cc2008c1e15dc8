"""Objects that say plainly what a piece is, but in other words: `{n: 1, e: 2}` or `{id: 7}`."""

import re
from typing import Any

from core.puzzle.formats.headers import spelled_out
from core.puzzle.formats.scanning import SIDE_KEY
from core.puzzle.model.pieces import side_named
from core.puzzle.model.wording import show_value
from core.text.lines import SAMPLE
from core.text.literals import STRING
from core.text.notes import Notes

_FLAT_OBJECT = re.compile(r"\{[^{}]{1,2000}+\}")
_KEY = r"""(?<!\w)(?P<quote>["']?)(?P<key>\w++)(?P=quote)(?=\s*+:)"""
_KEY_OR_STRING = re.compile(f"{_KEY}|{STRING}")
_OBJECTS_TRIED = 20


def with_side_keys(text: str) -> str:
    """The text with `top` for a key such as `n` or `topEdge`, if it has no sides but those."""
    head = text[:SAMPLE]
    if "{" not in head or SIDE_KEY.search(head):
        return text
    names = next(filter(None, map(_side_names, _FLAT_OBJECT.findall(head)[:_OBJECTS_TRIED])), None)
    return _KEY_OR_STRING.sub(lambda x: names.get(x["key"], x[0]), text) if names else text


def _side_names(written: str) -> dict[str, str]:
    keys = [token["key"] for token in _KEY_OR_STRING.finditer(written) if token["key"]]
    pairs = zip(keys, spelled_out(keys), strict=True)
    return {key: f'"{name}"' for key, name in pairs if key != name}


def unwrap_sides(pieces: list[dict[Any, Any]], notes: Notes) -> None:
    """Puts its value in the place of each side that is an object, if all have just one same key.

    With a second key, such as a tab or a socket, it is not plain which sides join.
    """
    if not pieces or not any(type(value) is dict for value in pieces[0].values()):
        return
    sides = [(piece, key) for piece in pieces for key in piece if side_named(key) is not None]
    wrapped = [(piece, key) for piece, key in sides if type(piece[key]) is dict]
    shapes = {tuple(piece[key]) for piece, key in wrapped}
    if len(shapes) == 1 and len(keys := shapes.pop()) == 1:
        for piece, key in wrapped:
            piece[key] = piece[key][keys[0]]
        notes.add(f"The sides are objects, so took the {show_value(keys[0])} of each as its ID.")
