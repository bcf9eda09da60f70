import random

import pytest
from tests.table.harness import serving


@pytest.fixture(autouse=True)
def fixed_deals(monkeypatch):
    """The table passes no seed. Servers in this process get the same ones on every run."""
    seeds = random.Random(0)
    monkeypatch.setattr("tramp_rules.kernel.game.fresh_seed", lambda: seeds.randbytes(32).hex())


@pytest.fixture
def db(tmp_path):
    return tmp_path / "rooms.sqlite"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table") / "rooms.sqlite", new_rooms_per_hour=500) as site:
        yield site


@pytest.fixture
def rng():
    return random.Random(0)
