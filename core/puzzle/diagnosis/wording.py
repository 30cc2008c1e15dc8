# FORWARD core.puzzle.diagnosis.wording=core.puzzle.model.wording
from core.puzzle.model.solution import Uniqueness
from core.puzzle.model.wording import *  # noqa: F403

# SHIM: dead once the command prints `verdict.value`.
UNIQUENESS_WORDS = {answer: answer.value for answer in Uniqueness}
