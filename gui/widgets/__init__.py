"""Controls that both tabs use, and their theme. They know nothing of piles or puzzles."""
