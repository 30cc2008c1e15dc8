"""New Puzzle, Worksheet, Options and Print. Each gives its result to whoever opened it."""
