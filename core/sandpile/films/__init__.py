"""Sand in motion, made and written a frame at a time. Start at `film.py`.

`writing` picks the format. `camera` draws the frames for `gif`, `webp`, `video` and `numbered`.
"""
