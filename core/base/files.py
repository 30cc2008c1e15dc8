"""Bytes in and out: bounded reads, text decoding, and saves that cannot half succeed."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.base.errors import SandsawError
from core.base.limits import MAX_FILE_BYTES

FilePath = str | os.PathLike[str]

_CHUNK_BYTES = 2**22
_TOO_LARGE = f"The file is larger than the limit of {MAX_FILE_BYTES // 2**30} GiB."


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


def decode_text(data: bytes | str) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text with no byte order mark and `\\n` line ends."""
    text = data if isinstance(data, str) else _decoded(data)
    if "\0" in text:
        raise SandsawError("The file is not text that Sandsaw can read. Save it as UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only once they are all on the disk."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # Renaming over a device or a pipe would destroy it.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _replacement(Path(os.path.realpath(path))) as stream:
                yield stream
    except OSError as error:
        raise SandsawError(f"Cannot write {path}: {_reason(error)}.") from error


def _decoded(data: bytes) -> str:
    # Statistical detectors take short UTF-8 IDs for Windows-1252, so validity alone decides.
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


@contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".sandsaw-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x+b") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # a new file, or a disk that keeps no modes
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
