"""The files that hold pieces. Start at `reading` and `writing`; `document` is the .jigsaw file.

`entries` declares that file, and `games` is the game in it. `reading` hands text to `tables`, to
`objects`, or to `eternity`, which takes `unnamed` sides and asks `borders` and `orders` what they
mean. `headers` knows the names of sides. `pairs` reads a worksheet's list, which may be a `deck`.
"""
