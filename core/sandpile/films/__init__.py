"""Sand in motion, made and written a frame at a time. Start at `film.py`.

`writing` picks the format, and `camera` draws the frames that `gif`, `webp` and `video` encode.
"""
