"""The files that hold pieces. Start at `reading` and `writing`; `document` is the .jigsaw file.

`reading` hands text to `tables`, `eternity` or `source`, which chooses among what `scanning` finds.
"""
