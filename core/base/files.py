"""Bytes in and out: bounded reads, and saves that cannot half succeed."""

import errno
import io
import os
import re
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from core.base.errors import SandsawError
from core.base.limits import MAX_FILE_BYTES

FilePath = str | os.PathLike[str]

_CHUNK_BYTES = 2**22
_TOO_LARGE = f"The file is larger than the limit of {MAX_FILE_BYTES // 2**30} GiB."
_MOST_LINKS = 40  # as in Linux
# C0, DEL and C1; then the separators and overrides that break a line or reorder it.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
# What /dev/stdout and its like lead to: /proc/PID/fd/N on Linux, /dev/fd/N elsewhere.
_DESCRIPTOR = r"(?:/dev|(?P<process>/proc/[0-9]+)(?:/task/[0-9]+)?)/fd/(?P<number>[0-9]{1,9})"

_clean_ups: list[Callable[[], None]] = []


def read_file(path: FilePath) -> bytes:
    """The bytes of a file, refused unread if there are too many."""
    try:
        with Path(path).open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > MAX_FILE_BYTES:
                raise SandsawError(_TOO_LARGE)
            # Pipes and devices report no size.
            return stream.read() if size else read_stream(stream)
    except OSError as error:
        raise SandsawError(f"Cannot read {path}: {_reason(error)}.") from error


def read_stream(stream: BinaryIO) -> bytes:
    """The bytes of a stream whose length is unknown."""
    data = bytearray()
    while chunk := stream.read(_CHUNK_BYTES):
        if len(data) + len(chunk) > MAX_FILE_BYTES:
            raise SandsawError(_TOO_LARGE)
        data += chunk
    return bytes(data)


def escape_controls(text: str, *, keep: str = "") -> str:
    """Text that cannot steer a terminal. The escapes are JSON's, so JSON keeps its meaning."""
    return re.sub(
        _CONTROLS, lambda found: found[0] if found[0] in keep else f"\\u{ord(found[0]):04x}", text
    )


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only once they are all on the disk.

    A device, a pipe or an open descriptor such as /dev/stdout is written in place.
    """
    with _write_errors(path):
        target = _checked_target(path)
        with _replacement(target) if _is_replaceable(target) else _in_place(target) as stream:
            yield stream


@contextmanager
def atomic_write_many(
    path: FilePath, find_old: Callable[[], list[str]]
) -> Iterator[Callable[[str], AbstractContextManager[BinaryIO]]]:
    """Gives what opens a file by name. They appear beside `path` only once all are on the disk.

    `find_old` then names the files there that they replace.
    """
    with _write_errors(path), _draft_for(Path(path)) as draft:
        draft.mkdir()
        yield lambda name: _replacement(draft / name)
        _exchange(draft, find_old())


def check_writable(path: FilePath) -> None:
    """Raise what `atomic_write` would raise on opening. Ask before long work."""
    with _write_errors(path):
        target = _checked_target(path)
        if _is_replaceable(target):
            with _draft_for(target) as draft:
                draft.touch(exist_ok=False)


def discard_drafts() -> None:
    """Remove the temporary files of saves under way, for a process that ends without unwinding."""
    for clean_up in _clean_ups[::-1]:
        with suppress(OSError):
            clean_up()


@contextmanager
def _write_errors(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SandsawError(f"Cannot write {path}: {_reason(error)}.") from error


def _checked_target(path: FilePath) -> Path:
    target = _followed(os.fspath(path))
    if (descriptor := _own_descriptor(target)) is not None:
        os.write(descriptor, b"")  # fails if it is closed, or open only for reading
    elif target.is_dir():
        raise IsADirectoryError("is a directory")
    elif target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    return target


def _followed(name: str) -> Path:
    """Follow links as far as a descriptor: the file behind that is not ours to replace."""
    for _ in range(_MOST_LINKS):
        folder, last = os.path.split(name)
        if last in ("", ".", ".."):  # `Path` would take "new/" for the file "new"
            raise IsADirectoryError("that is the name of a folder, not of a file")
        path = Path(os.path.realpath(folder), last)
        if re.fullmatch(_DESCRIPTOR, str(path)) or not path.is_symlink():
            return path
        name = os.path.join(path.parent, os.readlink(path))  # noqa: PTH115, PTH118 - keeps a "/"
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _own_descriptor(target: Path) -> int | None:
    found = re.fullmatch(_DESCRIPTOR, str(target))
    if found and found["process"] in (None, os.path.realpath("/proc/self")):
        return int(found["number"])
    return None


def _is_replaceable(target: Path) -> bool:
    """Renaming over a device or a pipe would destroy it."""
    try:
        return not re.fullmatch(_DESCRIPTOR, str(target)) and stat.S_ISREG(target.stat().st_mode)
    except FileNotFoundError:
        return True


def _in_place(target: Path) -> BinaryIO:
    if (descriptor := _own_descriptor(target)) is not None:
        # Opening it anew would lose its position, and the `>>` that it was opened with.
        raw = io.FileIO(descriptor, "w", closefd=False)
    else:
        raw = io.FileIO(target, "a" if target.is_file() else "w")
    return _TerminalWriter(raw) if raw.isatty() else io.BufferedWriter(raw)


class _TerminalWriter(io.BufferedWriter):
    def write(self, data: Any, /) -> int:
        text = bytes(data).decode(errors="backslashreplace")
        super().write(escape_controls(text, keep="\t\r\n").encode())
        return len(data)


@contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    with _draft_for(target) as draft:
        with draft.open("x+b") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # a new file, or a disk that keeps no modes
            shutil.copymode(target, draft)
        draft.replace(target)


def _exchange(draft: Path, old_names: list[str]) -> None:
    """Move the old files aside and those in `draft` up beside it, or else move all back."""
    folder, aside = draft.parent, draft.with_suffix(".old")
    moves = [(name, folder, aside) for name in old_names]
    moves += [(file.name, draft, folder) for file in draft.iterdir()]
    begun: list[tuple[str, Path, Path]] = []

    def move_back() -> None:
        for name, source, target in reversed(begun):
            if not os.path.lexists(source / name):
                (target / name).rename(source / name)
        aside.rmdir()  # which spares any old file that could not go back

    with _finally(move_back):
        aside.mkdir()
        for name, source, target in moves:
            begun.append((name, source, target))
            (source / name).rename(target / name)
        begun.clear()
        shutil.rmtree(aside)


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    """A free name beside `target`, under which nothing is left afterwards."""
    draft = target.with_name(f".sandsaw-{os.urandom(6).hex()}.tmp")
    with _finally(lambda: shutil.rmtree(draft) if draft.is_dir() else draft.unlink()):
        yield draft


@contextmanager
def _finally(clean_up: Callable[[], None]) -> Iterator[None]:
    """A `finally` that `discard_drafts` runs too."""
    _clean_ups.append(clean_up)
    try:
        yield
    finally:
        with suppress(OSError):
            clean_up()
        _clean_ups.remove(clean_up)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
