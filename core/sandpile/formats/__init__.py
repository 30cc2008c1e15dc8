"""The files that hold piles. Start at `reading` and `writing`.

`document`, `png` and `npy` are the binary formats. Text is `points`, or goes through `detection`
to `digits`, `lists` or `tables`; `cells`, `labels` and `blocks` serve those.
"""
