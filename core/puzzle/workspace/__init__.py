"""The puzzle in the app, free of Qt. Start at `session`, which holds the values in `state`.

`assembler` solves the puzzle on show, `helper` thinks for the player, and `game_clock` times the
game. `files` opens and saves the work.
"""

from core.puzzle.workspace.assembler import Assembler
from core.puzzle.workspace.examples import EXAMPLES, ExampleSet
from core.puzzle.workspace.files import PLAIN_FORMATS, PuzzleFiles
from core.puzzle.workspace.game_clock import GameClock, clock_text
from core.puzzle.workspace.helper import Help, Helper
from core.puzzle.workspace.session import PuzzleSession
from core.puzzle.workspace.state import Assembly, Mode, Origin, Puzzle, PuzzleState
