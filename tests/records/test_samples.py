"""Records of format version 1, which every release must load. They are kept for good."""

import hashlib
import json
from pathlib import Path

import pytest
from tests.records.matches import GAMES, moments, played

import tramp_rules as tr
from tramp_rules import records

SAMPLES = Path(__file__).parent / "samples"
NAMES = (*GAMES, "mid-question")


def sample(name):
    """A match for a new sample, a few rounds in."""
    if name != "mid-question":
        return next(
            s for s in moments(tr.load(name).start(1), 2000) if s.round == 3 and s.step % 7 == 0
        )
    game = tr.load("daifugo", preset="party", players=3)
    state = next(s for s in moments(game.start("合言葉", leader=2), 2000) if s.over)
    state = state.next_round(rules={"runs": {"min_length": 4}, "reverse": False})
    return next(s for s in moments(played(state, 4), 2000) if s.prompt)


@pytest.mark.parametrize("name", NAMES)
def test_a_version_1_record_loads_and_plays_on(name):
    data = json.loads((SAMPLES / f"v1-{name}.json").read_bytes())
    state = records.load(SAMPLES / f"v1-{name}.json")
    assert data["version"] == 1
    assert state.round == len(data["rounds"]) > 1
    assert state.step == sum(len(each["actions"]) for each in data["rounds"])
    assert list(state.totals) == data["rounds"][-2]["result"]["totals"]
    assert state.prompt is not None or name != "mid-question"
    assert played(state, 5).history[-1].step > state.step


@pytest.mark.parametrize("name", NAMES)
def test_the_checksums_are_as_the_manual_defines_them(name):
    def link(before, part):
        text = json.dumps(part, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256((before + text).encode()).hexdigest()[:16]

    data = json.loads((SAMPLES / f"v1-{name}.json").read_bytes())
    rounds = data.pop("rounds")
    check = link("", data)
    for each in rounds:
        stated = each.pop("checksum")
        check = link(check, each)
        assert check == stated


if __name__ == "__main__":
    # Writes only the samples that are missing: one that a release has shipped must never change.
    for each in NAMES:
        path = SAMPLES / f"v{records.VERSION}-{each}.json"
        if not path.exists():
            path.write_bytes(tr.dumps(sample(each)).encode())
