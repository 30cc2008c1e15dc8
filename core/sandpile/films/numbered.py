"""A film as numbered PNG files, which replace an earlier film's all together or not at all."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write_many, check_writable
from core.sandpile.films.camera import Camera
from core.sandpile.model.checks import Counts

MAX_FRAMES = 1_000_000

_USUAL_DIGITS = 4


class _Naming(NamedTuple):
    before: str
    digits: int
    after: str

    def name(self, number: int) -> str:
        return f"{self.before}{number:0{self.digits}d}{self.after}"


def write_numbered(
    path: FilePath, camera: Camera, frames: Iterable[Counts], count: int, *, replace: bool
) -> str:
    """Returns a notice of their names."""

    def replaceable() -> list[str]:
        names = old_frames(path)
        if names and not replace:
            raise SandsawError(f"{describe_old_frames(names)} Choose another name.")
        for name in names:
            check_writable(Path(path).with_name(name))
        return names

    replaceable()  # before the work, and again after it, since frames may appear meanwhile
    naming = _naming(Path(path), count)
    with atomic_write_many(path, replaceable) as create:
        for number, heights in enumerate(frames, 1):
            with create(naming.name(number)) as stream:
                camera.smooth(heights).save(stream, "PNG", compress_level=3)
    return f"The frames are {naming.name(1)} to {naming.name(count)}."


def old_frames(path: FilePath) -> list[str]:
    """The names of the files that a film of any length, saved as `path`, could have left."""
    path, names = Path(path), set()
    if path.suffix.lower() != ".png":
        return []
    before, least, after = _naming(path, 1)
    number = f"([0-9]{{{least},{max(least, len(str(MAX_FRAMES)))}}})"
    # Only the disk knows whether Film-0001.png is film-0001.png, so it is asked.
    pattern = re.compile(re.escape(before) + number + re.escape(after), re.IGNORECASE)
    with suppress(OSError):  # writing will say what is wrong with the folder
        for file in path.parent.iterdir():
            if (found := pattern.fullmatch(file.name)) and 1 <= int(found[1]) <= MAX_FRAMES:
                names.add(before + found[1] + after)
    present = (name for name in names if os.path.lexists(path.with_name(name)))
    return sorted(present, key=lambda name: (len(name), name))


def describe_old_frames(names: list[str]) -> str:
    if len(names) == 1:
        return f"The frame {names[0]} already exists."
    return f"{len(names):,} frames, {names[0]} to {names[-1]}, already exist."


def _naming(path: Path, count: int) -> _Naming:
    """The number takes the place of a pattern such as %04d, or else follows the name."""
    if found := re.fullmatch(r"(.*?)%(0[1-9])?d(.*)", path.stem, re.DOTALL):
        return _Naming(found[1], int(found[2] or 1), found[3] + path.suffix)
    return _Naming(f"{path.stem}-", max(len(str(count)), _USUAL_DIGITS), path.suffix)
