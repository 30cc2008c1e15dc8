"""New puzzles: `cutting` makes a shuffled set; `new_puzzle` and `worksheet` make documents."""
