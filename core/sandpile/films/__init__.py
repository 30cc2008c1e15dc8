"""Sand in motion, made and written a frame at a time. Start at `film.py`.

`writing` picks the format. `camera` draws the frames for `gif`, `webp`, `video` and `numbered`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.films.camera import ASPECTS
    from core.sandpile.films.film import Film, cascade_film, harmonic_film, source_film, source_like
    from core.sandpile.films.numbered import describe_old_frames, old_frames
    from core.sandpile.films.writing import FILM_KINDS, USUAL_RATE, Shooting, write_film
else:
    __getattr__ = lazy_names(__name__)
