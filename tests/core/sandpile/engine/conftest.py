import pytest

from core.base.compiling import Loop
from core.sandpile.engine.counting import first_try
from core.sandpile.engine.sweeping import sweeps


@pytest.fixture
def guessing(monkeypatch):
    """Small piles would settle in plain steps, and never come to a guess."""
    monkeypatch.setattr(first_try, "_worth", lambda *_: 0)


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(sweeps, "_MOST_NUMPY_CELLS", 0)


@pytest.fixture(params=["numpy", "compiled"])
def each_toppler(request, monkeypatch, guessing):
    """Run the test with each kind of sweep, whichever the engine would have picked."""
    if request.param == "compiled":
        request.getfixturevalue("compiled")
    else:
        monkeypatch.setattr(sweeps, "_SWEEP", Loop(sweeps._find_sweep))
        monkeypatch.setattr(sweeps, "_NUMPY_SECONDS", float("inf"))
