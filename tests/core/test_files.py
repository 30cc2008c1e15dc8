import errno
import io
import os
import subprocess
import sys

import pytest

from core.base import files
from core.base.errors import SandsawError
from core.base.files import atomic_write, read_file, read_stream
from core.base.limits import MAX_FILE_BYTES
from tests import ROOT


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.txt"
    path.write_bytes(b"old")
    return path


def assert_untouched(path):
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(SandsawError, match=r"absent\.txt: no such file"):
        read_file(tmp_path / "absent.txt")


def test_a_file_past_the_limit_is_refused(old):
    os.truncate(old, MAX_FILE_BYTES + 1)
    with pytest.raises(SandsawError, match="1 GiB"):
        read_file(old)
    old.unlink()


def test_a_stream_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    assert read_stream(io.BytesIO(b"1" * 10)) == b"1" * 10
    with pytest.raises(SandsawError, match="limit"):
        read_stream(io.BytesIO(b"1" * 11))


def test_a_save_keeps_the_mode_and_follows_a_link(old):
    old.chmod(0o640)
    link = old.with_name("link.txt")
    link.symlink_to(old)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)
    assert link.is_symlink()


def test_a_full_disk_leaves_the_old_file(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SandsawError, match="no space left"), atomic_write(old) as stream:
        stream.write(b"new")
    assert_untouched(old)


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    with pytest.raises(SandsawError, match="read-only"), atomic_write(old) as stream:
        stream.write(b"new")
    assert_untouched(old)


def test_a_cancelled_save_leaves_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), atomic_write(old) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert_untouched(old)


def test_a_killed_save_leaves_the_old_file(old):
    script = (
        "import os, sys\nfrom core.base.files import atomic_write\n"
        "with atomic_write(sys.argv[1]) as s:\n s.write(b'half'); s.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, old], cwd=ROOT).returncode == 9
    assert old.read_bytes() == b"old"
