"""The colours of cells, and a pile as rows of pixels. Start at `pixels.py`."""
