# FORWARD core.puzzle.diagnosis.fixing=core.puzzle.model.findings
from core.puzzle.model.findings import *  # noqa: F403
