"""The error of pieces that were read but do not make one puzzle."""

from core.base.errors import SandsawError
from core.puzzle.diagnosis.findings import Diagnosis


class PuzzleError(SandsawError):
    """The pieces do not make one puzzle, or the search ran out of time. `diagnosis` says why."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        super().__init__(diagnosis)
        self.diagnosis = diagnosis
