"""The recurrent piles of a board: testing, drawing and counting them. Start at `recurrence.py`."""
