"""Runs a case, in the current folder, and gives its data. Wording is left out."""

import contextlib
import inspect
import io
import json
import random
import re
import shlex
import shutil
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
from PIL import Image

import core
from core.base.version import VERSION
from main import main
from tests import DATA

RECORDED = Path(__file__).parent / "recorded"
SIDES = ("top", "right", "bottom", "left")

# Those of the release. A later version may have more.
ATTRIBUTES = {
    "Board": "width height neighbours wrap outline sinks",
    "Graph": "vertices sinks edges directed",
    "Sandpile": "grains heights",
    "Cascade": "step finished grains topplings area lost duration heights odometer toppling",
    "Avalanche": "x y topplings area duration lost",
    "Outcome": "pile odometer topplings area lost duration",
    "Diagnosis": "total findings",
    "Finding": "kind spots",
    "Spot": "piece side place",
    "Fault": "value",
    "PuzzleError": "diagnosis",
}
_MOST_ITEMS, _MOST_COLOURS = 30, 12


def shortened(items):
    """Of a long run its length and its ends. The last of seeded rain depends on all before it."""
    if len(items) <= _MOST_ITEMS:
        return items
    return [*items[:3], f"… {len(items):,} in all …", *items[-3:]]


def described(value):
    """Like `repr`, but with the documented attributes."""
    kind = type(value).__name__
    if kind in ATTRIBUTES:
        parts = (described(getattr(value, name)) for name in ATTRIBUTES[kind].split())
        return f"{kind}({', '.join(parts)})"
    if isinstance(value, np.ndarray):
        rows = value.astype(int).tolist() if value.dtype == bool else value.tolist()
        return f"array{str(shortened(rows)).replace(', ', ' ')}"
    if isinstance(value, Iterator | list | tuple):
        return f"[{', '.join(shortened([*map(described, value)]))}]"
    return f"{value:.10g}" if isinstance(value, float) else repr(value)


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
    status, output = run(words, given)
    return _seen(status=status, stdout=_lines(output))


def call_result(expression):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = described(evaluated(expression))
        except (core.SandsawError, TypeError) as error:
            result = f"raises {type(error).__name__}"
    return _seen(result=result, warnings=sorted({each.category.__name__ for each in caught}))


def run(words, given=""):
    """The exit status and the output of a command."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode()))),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        try:
            status = main(_with_samples(words))
        except SystemExit as exit:
            status = exit.code
    output.flush()
    return status, output.buffer.getvalue().decode()


def _with_samples(words):
    return [sample(word) if word.startswith("data/") else word for word in words]


def sample(name):
    """Copies a file of tests/data here, so that the case names it alike on every machine."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(DATA.parent / name, name)
    return name


def _seen(**parts):
    parts |= {path.name: _content(path) for path in sorted(Path().iterdir()) if path.is_file()}
    return {name: part for name, part in parts.items() if part != []}


def _lines(text):
    return shortened(text.replace(VERSION, "VERSION").splitlines())


def _content(path):
    """A document is known by its start, and by what a later command reads from it."""
    data, suffix = path.read_bytes(), path.suffix.lower()
    if suffix in (".png", ".gif", ".webp"):
        return _picture(path)
    if suffix == ".svg":
        return re.findall(r'\b(?:width|height)="[^"]*"', data.decode())[:2]
    if suffix == ".npy":
        return f"{np.load(path).dtype} {described(np.load(path))}"
    if suffix in (".sandpile", ".jigsaw", ".graphml", ".pdf", ".mp4"):
        return data[4:8].decode() if suffix == ".mp4" else data[:5].decode()
    return _lines(data.decode())


def _picture(path):
    """Its colours count if they are flat, since then they owe nothing to a machine's fonts."""
    with Image.open(path) as picture:
        frames = getattr(picture, "n_frames", 1)
        picture.seek(frames - 1)
        colours = picture.convert("RGBA").getcolors(_MOST_COLOURS) or []
        pixels = Counter({f"#{bytes(colour).hex()}": count for count, colour in colours})
        return {"size": list(picture.size), "frames": frames, "pixels": dict(pixels.most_common())}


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
