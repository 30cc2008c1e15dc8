"""Saving a film in the format that a file's extension names."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.films.camera import Camera, Framing, framing
from core.sandpile.films.film import Film
from core.sandpile.films.gif import write_gif
from core.sandpile.films.numbered import MAX_FRAMES, write_numbered
from core.sandpile.films.webp import write_webp
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import whole_number
from core.sandpile.model.rule import Rule
from core.sandpile.pictures import CellStyle, picture_of
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, palette_notices
from core.sandpile.rules import ORDINARY

FILM_KINDS = {
    ".mp4": "MP4 video",
    ".gif": "Animated GIF",
    ".webp": "Animated WebP",
    ".png": "Numbered PNG frames",
}
USUAL_FRAMES, USUAL_RATE = 200, 25
MAX_RATE = 60

# A GIF counts in hundredths of a second, and browsers show a frame of 10 ms for 100 ms.
_GIF_TICK_MS, _MAX_GIF_RATE = 10, 50
_PLAY_MS, _QUICKEST_MS, _SLOWEST_MS, _REST_MS = 8000, 40, 400, 1500


class Shooting(NamedTuple):
    """`side` is the longer one in pixels, and `scale` the pixels to a cell. `rate` is per second.

    With no `frames` or `rate`, a cascade as GIF or WebP has a frame a step, at a pace to suit.
    """

    frames: int | None = None
    rate: int | None = None
    side: int | None = None
    scale: int | None = None
    palette: str = DEFAULT_PALETTE
    replace: bool = False  # whether numbered frames may replace an earlier film's
    cells: CellStyle | None = None
    aspect: str | None = None  # one of `ASPECTS`, or else that of the board

    def check(self, path: FilePath, board: AnyBoard, rule: Rule = ORDINARY) -> Framing:
        if (kind := Path(path).suffix.lower()) not in FILM_KINDS:
            raise SandsawError(
                f"A film is saved as {', '.join(FILM_KINDS)}, not as {kind or 'this'}."
            )
        if self.frames is not None:
            whole_number(self.frames, "The number of frames", least=1, most=MAX_FRAMES)
        if self.rate is not None:
            most = _MAX_GIF_RATE if kind == ".gif" else MAX_RATE
            whole_number(self.rate, f"The frame rate for {kind}", least=1, most=most)
        picture = picture_of(board, rule, self.palette, self.cells)
        return framing(picture, self.scale, self.side, self.aspect, _noun(kind))

    def camera(self, film: Film, path: FilePath, progress: Progress) -> Camera:
        framed = self.check(path, film.board, film.rule)
        picture = picture_of(film.board, film.rule, self.palette, self.cells)
        return Camera(picture, framed, film.ground if picture.is_flat else None, progress)


def write_film(
    film: Film, path: FilePath, shooting: Shooting, progress: Progress = no_progress
) -> tuple[str, ...]:
    """Returns notices of what was left out."""
    camera, kind = shooting.camera(film, path, part_of(progress, 0, 0)), Path(path).suffix.lower()
    count, rate = shooting.frames or USUAL_FRAMES, shooting.rate or USUAL_RATE
    durations = _even(count, rate, _GIF_TICK_MS if kind == ".gif" else 1)
    notices = list(palette_notices(shooting.palette, film.board))
    if (
        film.steps is not None
        and kind in (".gif", ".webp")
        and not (shooting.frames or shooting.rate)
    ):
        count = min(count, film.steps + 1)
        durations = _paced(count)
    frames = film.frames(count, progress)
    if kind == ".png":
        notices.append(write_numbered(path, camera, frames, count, replace=shooting.replace))
    elif kind == ".mp4":
        from core.sandpile.films.video import write_video

        with atomic_write(path) as stream:
            write_video(stream, camera, frames, rate)
    else:
        with atomic_write(path) as stream:
            (write_gif if kind == ".gif" else write_webp)(
                stream, camera, zip(frames, durations, strict=True)
            )
    name = _noun(kind)
    if film.steps is not None and count <= film.steps:
        notices.append(f"The {name} shows {count} evenly spaced frames of {film.steps:,} steps.")
    if (stride := camera.framed.stride) > 1:
        notices.append(f"The {name} shows one row and one column in every {stride}.")
    return tuple(notices)


def _noun(kind: str) -> str:
    return "GIF" if kind == ".gif" else "film"


def _even(count: int, rate: int, tick: int) -> Iterator[int]:
    """Milliseconds in whole ticks, with no error that adds up."""
    ticks = 1000 // tick
    return (tick * (ticks * (done + 1) // rate - ticks * done // rate) for done in range(count))


def _paced(count: int) -> Iterator[int]:
    pace = min(max(_PLAY_MS // count // 10 * 10, _QUICKEST_MS), _SLOWEST_MS)
    return (
        _REST_MS if n == count else _SLOWEST_MS if n == 1 else pace for n in range(1, count + 1)
    )
