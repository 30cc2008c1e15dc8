"""Plots as plain data, in `chart.py`. `figure.py` draws them for print, and the window live."""
