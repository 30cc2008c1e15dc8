"""New puzzles: `cutting` makes a shuffled set, and `new_puzzle` the document around it."""
