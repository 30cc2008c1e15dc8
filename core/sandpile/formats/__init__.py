"""The files that hold piles. Start at `reading` and `writing`.

`document`, `png` and `npy` are the binary formats. Text is `points`, or goes through `detection`
to `lists`, `tables` or `model/digits.py`; `cells`, `labels` and `blocks` serve the first two.
Files that hold a graph go to `graphs`.
"""
