# FORWARD core.puzzle.diagnosis.findings=core.puzzle.model.findings
from core.puzzle.model.findings import *  # noqa: F403
