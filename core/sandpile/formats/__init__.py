"""Reading and writing piles."""
