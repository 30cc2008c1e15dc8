import pytest

from core.sandpile.engine import repair, sweeps


@pytest.fixture(params=["numpy", "compiled"])
def each_toppler(request, monkeypatch):
    """Run the test with each kind of sweep, whichever the engine would have picked."""
    toppler = sweeps.topple_in_numpy if request.param == "numpy" else sweeps.topple_compiled
    monkeypatch.setattr(repair, "topple", toppler)
