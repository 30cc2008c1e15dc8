"""The command as a real process, among redirections, signals and terminals."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and signals")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")

PROGRAM = [sys.executable, str(ROOT / "main.py")]
IDENTITY = "212\n101\n212\n"
CONTROLS = "\x1b[2J\x07\r\n\t\x7f\x85\x9b\u202e\u2066"
ESCAPED = r"\u001b[2J\u0007\u000d\u000a\u0009\u007f\u0085\u009b\u202e\u2066"
# Each would take minutes, wait for input for ever, or be refused for another reason.
LONG_WORK = [
    "topple -",
    "add - absent",
    "identity 16384",
    "source 4e8",
    "avalanches 8x8 --drops 1e12",
    "assemble -",
    "cut 2000x2000",
]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def shell(line):
    script = f'sandsaw() {{ {shlex.join(PROGRAM)} "$@"; }}; {line}'
    result = subprocess.run(["sh", "-c", script], capture_output=True, timeout=60)
    return result.returncode, result.stdout.decode(), result.stderr.decode()


@contextmanager
def started(*command, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def refusal(line, *words, prefix=()):
    """The messages of a command that must fail while its standard input stays open."""
    with started(*prefix, *PROGRAM, *line.split(), *words) as process:
        assert (process.wait(timeout=30), process.stdout.read()) == (2, "")
        return process.stderr.read()


@pytest.mark.parametrize(
    "redirection",
    [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/5 5>> log",
        "link.txt >> log",
        "descriptors/1 >> log",
        pytest.param("/proc/self/fd/1 >> log", marks=on_linux),
        pytest.param("/proc/thread-self/fd/1 >> log", marks=on_linux),
        pytest.param("/proc/$$/fd/7", marks=on_linux),
    ],
)
def test_output_to_a_descriptor_keeps_the_log(redirection):
    Path("log").write_text("old\n")
    Path("descriptors").symlink_to("/dev/fd")
    Path("first").symlink_to("/dev/stdout")
    Path("link.txt").symlink_to("first")
    assert shell(f"exec 7>> log; sandsaw identity 3x3 -o {redirection}") == (0, "", "")
    assert Path("log").read_text() == "old\n" + IDENTITY


def test_output_to_a_descriptor_shares_its_position():
    shell("{ echo before; sandsaw identity 3x3 -o /dev/stdout; echo after; } > log")
    assert Path("log").read_text() == f"before\n{IDENTITY}after\n"


def test_a_descriptor_that_is_open_for_reading_is_not_written():
    Path("pile").write_text("9")
    status, _, messages = shell("sandsaw topple - -o /dev/stdin < pile")
    assert (status, Path("pile").read_text()) == (2, "9")
    assert "Cannot write /dev/stdin" in messages


def test_a_named_pipe_is_opened_only_once():
    os.mkfifo("pipe")
    assert shell("cat pipe & sandsaw identity 3x3 -o pipe; wait") == (0, IDENTITY, "")


@pytest.mark.parametrize("name", ["new/", "new/.", "new/..", "file/", "link", "loop", ".", ""])
def test_a_name_that_is_not_a_files_makes_no_file(name):
    Path("file").write_text("old")
    Path("link").symlink_to("new/")
    Path("loop").symlink_to("loop")
    assert refusal("identity 16384 -o", name).startswith(f"sandsaw: Cannot write {name}: ")
    assert sorted(path.name for path in Path().iterdir()) == ["file", "link", "loop"]
    assert Path("file").read_text() == "old"


@pytest.mark.parametrize("line", LONG_WORK)
def test_a_bad_output_is_refused_before_the_work(line):
    assert "Cannot write absent/out: no such file" in refusal(line, "-o", "absent/out")
    assert ".docx" in refusal(line, "-o", "out.docx")
    assert not any(Path().iterdir())


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("file", "read-only"),
        ("folder/new", "permission denied"),
        ("folder", "is a directory"),
        ("file/new", "not a directory"),
        pytest.param("n" * 300, "too long", id="long"),
    ],
)
def test_an_unwritable_place_is_refused_before_the_work(name, complaint):
    Path("file").touch(0o444)
    Path("folder").mkdir(0o555)
    prefix = []
    if os.geteuid() == 0:  # the child gives up root's right to write anything
        prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
            pytest.skip("root may write anything")
    assert complaint in refusal("topple - -o", name, prefix=prefix)


@pytest.mark.parametrize(
    "line",
    [
        "topple - -o out.png --scale 0",
        "add - absent -o out.gif --scale 0",
        "source 4e8 -o out.svg --scale 0",
        "source 4e8 -o out.png --scale 5",
        "topple tall -o out.png --scale 100",
        "add tall tall -o out.svg --scale 100",
        "add tall tall -o out.gif --scale 2",
    ],
)
def test_a_bad_scale_is_refused_before_the_work(line):
    Path("tall").write_text(("9" * 3000 + "\n") * 2)
    assert "scale" in refusal(line)


def await_draft(process):
    """One with rows in it, as the check before the work makes an empty one for a moment."""
    while process.poll() is None:
        with suppress(FileNotFoundError):
            if any(path.stat().st_size for path in Path().glob(".sandsaw-*.tmp")):
                return
        time.sleep(0.01)
    pytest.fail(process.stderr.read())


def default_signals():
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        signal.signal(getattr(signal, name), signal.SIG_DFL)


ENDLESS_RAIN = ["avalanches", "8x8", "--drops", "1e12", "-o", "rain.csv"]
# Says when Numba starts to compile during a save, and then holds the compiler there.
HELD_IN_A_COMPILE = """
import sys, time
from pathlib import Path
from numba.core import event
class Hold(event.Listener):
    def on_start(self, _):
        while any(Path().glob(".sandsaw-*.tmp")):
            try:
                print(flush=True)
                time.sleep(60)
            except BaseException:
                pass  # as the compiler's callbacks do
    def on_end(self, _): pass
event.register("numba:compile", Hold())
import main
main._run_and_exit()
"""


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", -15), ("SIGHUP", -1), ("SIGINT", 130)])
def test_a_signal_leaves_the_old_file_and_no_draft(name, status):
    Path("rain.csv").write_text("old")
    with started(*PROGRAM, *ENDLESS_RAIN, preexec_fn=default_signals) as process:
        await_draft(process)
        process.send_signal(getattr(signal, name))
        assert process.wait(timeout=60) == status
        assert "Traceback" not in process.stderr.read()
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_signal_during_a_compile_leaves_no_draft(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", HELD_IN_A_COMPILE, *ENDLESS_RAIN]
    with started(*command, env=environment, preexec_fn=default_signals) as process:
        assert process.stdout.readline() == "\n"
        process.terminate()
        assert (process.wait(timeout=30), process.stderr.read()) == (-15, "")
    assert not any(Path().iterdir())


def test_nohup_is_respected():
    with started("nohup", *PROGRAM, *ENDLESS_RAIN) as process:
        await_draft(process)
        process.send_signal(signal.SIGHUP)
        process.terminate()
        assert process.wait(timeout=60) == -15


@pytest.mark.parametrize(
    ("line", "status", "output", "messages"),
    [
        ("topple - <&-", 2, "", "Cannot read standard input: it is closed."),
        ("assemble - 0> file", 2, "", "Cannot read standard input: it is closed."),
        ("identity 3x3 <&-", 0, IDENTITY, ""),
        ("identity 3x3 >&-", 2, "", "Cannot write the output: it is closed."),
        ("avalanches 3x3 --drops 1 >&-", 2, "", "Cannot write the output: it is closed."),
        ("--help >&-", 2, "", "Cannot write the output: it is closed."),
        ("cut 2x2 -o /dev/stdout >&-", 2, "", "Cannot write /dev/stdout: bad file descriptor."),
        ("identity 3x3 -o file <&- >&- 2>&- && cat file", 0, IDENTITY, ""),
        ("identity 2x1 --wrap 2>&-", 0, "x2\n", ""),
        ("topple absent 2>&-", 2, "", ""),
        ("topple 2>&-", 2, "", ""),
        pytest.param("identity 2x1 --wrap 2> /dev/full", 0, "x2\n", "", marks=on_linux),
        pytest.param("topple 2> /dev/full", 2, "", "", marks=on_linux),
        pytest.param(
            "--version > /dev/full",
            2,
            "",
            "Cannot write the output: No space left on device.",
            marks=on_linux,
        ),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(line, status, output, messages):
    assert shell(f"sandsaw {line}") == (status, output, messages and f"sandsaw: {messages}\n")


def test_on_windows_a_closed_pipe_is_an_invalid_argument():
    script = (
        "import errno, sys\nfrom core.cli.common.process import exit_status\n"
        "def write(): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "sys.platform = sys.argv[1]\nsys.exit(exit_status(write))"
    )
    for platform, status in (("win32", 0), ("linux", 2)):
        with started(sys.executable, "-c", script, platform, cwd=ROOT) as process:
            assert (bool(process.stderr.read()), process.wait()) == (status != 0, status)


@pytest.mark.parametrize("line", ["", "topple", "cut 2x2 -o", "cut 2x2", "topple pile --format"])
def test_messages_escape_the_words_of_the_command_line(line):
    Path("pile").write_text("1")
    assert f"a{ESCAPED}/b" in refusal(line, f"a{CONTROLS}/b")


def on_a_terminal(*words):
    import pty

    screen, terminal = pty.openpty()
    with (
        started(*PROGRAM, *words, stdout=terminal, stderr=terminal),
        os.fdopen(screen, "rb", 0) as shown,
    ):
        os.close(terminal)
        data = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while part := shown.read(4096):
                data += part
    return data.decode().replace("\r\n", "\n")


def write_pair(left_id, right_id):
    border = dict.fromkeys(("top", "right", "bottom", "left"), False)
    pieces = [border | {"right": left_id}, border | {"left": right_id, left_id: "note"}]
    Path("pair.json").write_text(json.dumps(pieces))
    return pieces


@pytest.mark.parametrize("flags", [[], ["-o", "/dev/stdout"]])
def test_ids_are_escaped_on_a_terminal_and_read_back_whole(flags):
    pieces = write_pair(CONTROLS, CONTROLS)
    shown = on_a_terminal("assemble", "pair.json", *flags)
    assert shown.replace("\n", "").isprintable()
    assert json.loads(shown) == [pieces]
    assert json.loads(shell(shlex.join(["sandsaw", "assemble", "pair.json", *flags]))[1]) == [
        pieces
    ]


def test_a_table_is_escaped_on_a_terminal_and_nowhere_else():
    write_pair("a\x1b[2J", "a\x1b[2J")
    Path("screen.csv").symlink_to("/dev/stdout")
    assert r"a\u001b[2J" in on_a_terminal("assemble", "pair.json", "-o", "screen.csv")
    assert "a\x1b[2J" in shell("sandsaw assemble pair.json -o screen.csv")[1]


def test_ids_in_a_diagnosis_are_escaped():
    write_pair(f"a{CONTROLS}", f"A{CONTROLS}")
    assert re.fullmatch(r"sandsaw: [ -~]*typo[ -~]*\n", on_a_terminal("assemble", "pair.json"))
