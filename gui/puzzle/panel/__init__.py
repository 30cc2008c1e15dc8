"""The side panel: the verdict, the findings, the game, Find, and the chosen piece."""
