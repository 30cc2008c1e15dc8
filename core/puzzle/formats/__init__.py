"""The files that hold pieces. Start at `reading` and `writing`; `document` is the .jigsaw file.

`games` is the game in that file. `reading` hands text to one of three readers. `tables` reads
under what `headers` finds. `source` chooses among what `scanning` finds. `eternity` takes unnamed
sides from `numbers` or `tuples`, and asks `borders` and `orders` what they mean.
"""
