"""New Puzzle, Options and Print. Each gives its result to the controller that opened it."""
