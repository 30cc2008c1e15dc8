"""The output of the commands that answer with one JSON object."""

import json
from argparse import Namespace
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.cli.common.terminal import put
from core.sandpile.algebra.group import decimal


def check_format(options: Namespace, subject: str) -> None:
    extension = Path(options.output or "").suffix
    if extension.lower() not in (".json", ".txt", ""):
        raise SandsawError(f"{subject} is written as .json, not as {extension}.")


def put_answer(options: Namespace, answer: object) -> None:
    if options.output:
        with atomic_write(options.output) as stream:
            stream.write(_json(answer).encode() + b"\n")
    else:
        put(_json(answer))


def _json(value: object) -> str:
    """Python's own refuses a number of more than 4,300 digits, and a tuple as a key."""
    if isinstance(value, dict):
        spell = str if len(set(map(str, value))) == len(value) else repr  # 1 is not "1"
        entries = (f"{json.dumps(spell(key))}: {_json(each)}" for key, each in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    return decimal(value) if type(value) is int else json.dumps(value)
