"""The cases of this folder, as material for tests that go across the catalogue."""

from functools import cache
from pathlib import Path

import tramp_rules as tr
from tramp_rules.testing import read_scenarios, scenario

RULES = tr.Catalogue("daifugo").rules()
SET_UP = ("preset", "players", "rules", "hands", "previous", "leader", "seed")


def set_up(case):
    return [line for line in case.lines if line.text.split()[0] in SET_UP]


@cache
def cases():
    """Every case that deals cards, with its first state."""
    paths = sorted(Path(__file__).parent.glob("*.cases"))
    found = [case for path in paths for case in read_scenarios(path)]
    dealt = [case for case in found if not case.lines[-1].text.startswith("refused")]
    return [(case, scenario("\n".join(line.text for line in set_up(case)))) for case in dealt]
