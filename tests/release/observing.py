"""Runs a case, in the current folder, and puts all that a user can see of it into text."""

import contextlib
import hashlib
import inspect
import io
import json
import random
import shlex
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
from PIL import Image, ImageSequence

import core
from main import main
from tests import DATA

RECORDED = Path(__file__).parent / "recorded"
SIDES = ("top", "right", "bottom", "left")

# Those of the release. A later version may have more.
ATTRIBUTES = {
    "Board": "width height neighbours wrap outline sinks",
    "Sandpile": "width height grains board heights",
    "Cascade": "step finished grains topplings area lost duration board heights odometer toppling",
    "Diagnosis": "total findings",
    "Finding": "kind message spots fixes needs",
    "Spot": "piece line side place",
    "Fix": "label targets value",
    "Fault": "name value",
    "PuzzleError": "diagnosis",
}


def shortened(text):
    """Long text as its start and a digest of the whole."""
    if len(text) <= 300:
        return text
    return f"{text[:200]}… {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def described(value):
    """Like `repr`, but with every public attribute and every cell."""
    kind = type(value).__name__
    if kind in ATTRIBUTES:
        names = ATTRIBUTES[kind].split()
        return f"{kind}({', '.join(f'{n}={described(getattr(value, n))}' for n in names)})"
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{'' if value.flags.writeable else ' read-only'}{value.tolist()}"
    if hasattr(value, "_asdict"):
        return f"{kind}({', '.join(f'{n}={described(v)}' for n, v in value._asdict().items())})"
    if isinstance(value, Iterator):
        return f"iterator[{', '.join(map(described, value))}]"
    if isinstance(value, list | tuple):
        return f"{kind}[{', '.join(map(described, value))}]"
    return repr(value)


def parameters(name):
    """The name, kind and default of each parameter of a public function."""
    found = inspect.signature(evaluated(name)).parameters.values()
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else _default(p.default)]
        for p in found
    ]


def _default(value):
    return "a function" if callable(value) else repr(value)


def command_result(line):
    """`a | b` gives the output of `a` to `b`, and `a ; b` runs one after the other."""
    words, given = [], ""
    for word in shlex.split(line):
        if word in ("|", ";"):
            output = run(words, given)[1]
            words, given = [], output if word == "|" else ""
        else:
            words.append(word)
    status, output, messages = run(words, given)
    return _seen(status=status, stdout=output, stderr=messages)


def call_result(expression):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = described(evaluated(expression))
        except (core.SandsawError, TypeError) as error:
            # Python words most type errors, and differently in each version.
            told = "" if isinstance(error, TypeError) else error
            result = f"raises {type(error).__name__}: {told}"
    told = "\n".join(f"{warning.category.__name__}: {warning.message}" for warning in caught)
    return _seen(result=result, warnings=told)


def run(words, given=""):
    """The exit status, output and messages of a command."""
    output, messages = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode()))),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(messages),
    ):
        try:
            status, told = main(_with_samples(words)), messages.getvalue()
        except SystemExit as exit:  # argparse, whose wording changes with Python's version
            status, told = exit.code, messages.getvalue()[: len("usage")]
    output.flush()
    return status, output.buffer.getvalue().decode(), told


def _with_samples(words):
    return [sample(word) if word.startswith("data/") else word for word in words]


def sample(name):
    """Copies a file of tests/data here, so that messages name it alike on every machine."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(DATA.parent / name, name)
    return name


def _seen(**parts):
    parts |= {path.name: _content(path) for path in sorted(Path().iterdir()) if path.is_file()}
    return {
        name: shortened(part) if isinstance(part, str) else part
        for name, part in parts.items()
        if part != ""
    }


def _content(path):
    if path.suffix.lower() not in (".png", ".gif"):
        return path.read_bytes().decode(errors="backslashreplace")
    digest = hashlib.sha256()
    with Image.open(path) as picture:
        for frame in ImageSequence.Iterator(picture):
            digest.update(frame.convert("RGBA").tobytes())
            digest.update(repr([frame.info.get("duration"), frame.info.get("loop")]).encode())
        return f"{picture.format} {picture.size} × {picture.n_frames}: {digest.hexdigest()[:16]}"


def evaluated(code):
    """The value of an expression, which statements may precede."""
    helpers = (sample, cut, broken, after, raised, objects)
    names = {name: getattr(core, name) for name in core.__all__}
    names |= {helper.__name__: helper for helper in helpers} | {"np": np}
    statements, _, expression = code.rpartition("; ")
    exec(statements, names)
    return eval(expression, names)


def cut(options):
    return json.loads(run(["cut", *options.split()])[1])


def objects(pieces):
    return [SimpleNamespace(**piece) for piece in pieces]


def after(cascade, *steps):
    """Where each `seek` got to, and the cascade at the last."""
    return [cascade.seek(step) for step in steps], cascade


def raised(function, *arguments):
    try:
        function(*arguments)
    except core.SandsawError as error:
        return error
    raise AssertionError("nothing was raised")


def broken(options, faults, seed):
    """A cut set with the named faults, each on a piece that the seed picks."""
    pieces, chance = cut(f"{options} --seed {seed}"), random.Random(seed)
    for fault in faults.split():
        piece = pieces[int(chance.random() * len(pieces))]
        inner = [side for side in SIDES if piece.get(side)]
        side = inner[int(chance.random() * len(inner))]
        match fault:
            case "missing":
                pieces.remove(piece)
            case "duplicate":
                pieces.append(dict(piece))
            case "stray":
                pieces.append({side: f"stray {side}" for side in SIDES})
            case "absent":
                del piece[side]
            case "typo":
                piece[side] += "x"
            case "number":
                piece[side] = str(int(piece[side]) + 700)
            case "reused":
                piece[side] = next(p[side] for p in pieces if p[side] not in (False, piece[side]))
            case "border":
                piece[side] = False
            case "swapped":
                piece["left"], piece["right"] = piece["right"], piece["left"]
            case "turned":
                piece.update(zip(SIDES, [piece[s] for s in SIDES[1:] + SIDES[:1]], strict=True))
            case "second":
                pieces += [{s: p[s] and f"b{p[s]}" for s in SIDES} for p in cut("3x2 --seed 1")]
            case "blank":
                pieces = [{s: p[s] or "" for s in SIDES} for p in pieces]
            case _:
                raise AssertionError(fault)
    return pieces
