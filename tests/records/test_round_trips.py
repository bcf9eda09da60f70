import json
import os
import pickle
import subprocess
import sys

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.records.matches import GAMES, HIGH_CARD, cutting, moments, played

import tramp_rules as tr
from tramp_rules import records
from tramp_rules.games.daifugo import DaifugoRule
from tramp_rules.records import format
from tramp_rules.testing import strategies


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=10, derandomize=True, deadline=None)
@given(data=st.data(), seed=st.integers(0, 2**32), steps=st.integers(0, 160))
def test_a_loaded_match_is_equal_and_plays_on_alike(name, data, seed, steps):
    state = played(data.draw(strategies.rule_sets(game=name)).start(seed), steps, seed)
    text = tr.dumps(state)
    loaded = tr.loads(text)
    assert loaded == state
    assert loaded.history == state.history
    assert tr.dumps(loaded) == text
    assert played(loaded, 60) == played(state, 60)


def test_every_question_can_be_saved():
    asking = [s for s in moments(tr.load("daifugo", preset="party").start(3), 150) if s.prompt]
    assert len({state.prompt.rule for state in asking}) >= 3
    for state in asking[::2]:
        assert tr.loads(tr.dumps(state)).prompt == state.prompt


def test_saving_after_every_move_writes_what_saving_once_does():
    start = tr.load("daifugo", preset="basic").start(1)
    texts = {state.step: tr.dumps(state) for state in moments(start, 250)}
    fresh = played(tr.load("daifugo", preset="basic").start(1), 250)
    assert fresh.round > 2
    assert tr.dumps(fresh) == texts[fresh.step]


def test_branches_of_one_match_are_saved_apart():
    start = tr.load("daifugo").start(1)
    branches = [played(start, 200, seed) for seed in range(3)]
    assert [tr.loads(tr.dumps(branch)) for branch in branches] == branches


def test_rules_change_between_rounds():
    state = tr.load("daifugo", preset="bare", players=2).start(0, hands="S3 | H4").apply("S3")
    state = state.next_round(rules={"runs": {"min_length": 4}}, hands="S5 | H6", leader=1)
    state = state.apply("H6").next_round(rules={"runs": False, "eight_cut": True})
    record = records.read(tr.dumps(state))
    assert [list(each.rules) for each in record.rounds] == [[], ["runs"], ["eight_cut"]]
    assert record.rounds[1].result["order"] == [1, 0]
    assert record.replay() == state


def test_a_rule_that_a_player_switches_in_replays():
    game = tr.load("daifugo", preset="bare", players=2, rules={"reform": {"by": "champion"}})
    state = game.start(0, hands="S3 | H4").apply("S3").next_round(hands="S8 | H9", leader=0)
    switched = state.apply("eight_cut")
    kept = switched.apply("S8").next_round()
    undone = switched.apply("S8").next_round(rules={"eight_cut": False})
    assert kept.game.rule("eight_cut") and not undone.game.rule("eight_cut")
    for each in (state, switched, kept, undone):
        assert tr.loads(tr.dumps(each)) == each


def test_an_option_that_is_a_table_is_saved_in_any_order():
    rows = {"shiko": False, "akatan": {"points": 55}}
    state = played(tr.load("hanafuda", rules={"yaku_table.rows": rows}).start(1), 9)
    assert tr.loads(tr.dumps(state)) == state


def test_points_that_seats_start_with_are_not_a_rounds_result():
    start = tr.load("hanafuda", preset="koikoi_ai").start(1)
    state = next(each for each in moments(start, 200) if each.over)
    record = records.read(tr.dumps(state.next_round()))
    assert any(start.totals)
    assert record.rounds[0].result["points"] == list(state.result.points)
    assert record.replay() == state.next_round()


def test_a_changed_preset_does_not_change_a_record():
    before = tr.Preset("daifugo", "club", {"eight_cut": True})
    after = tr.Preset("daifugo", "club", {"revolution": True}, seats=(2, 2))
    state = played(tr.load("daifugo", preset="club", plugins=[before]).start(1), 20)
    for plugins in ([after], []):
        loaded = tr.loads(tr.dumps(state), plugins)
        assert loaded == state and loaded.game.preset == "club"


@pytest.mark.parametrize("seed", [None, "合言葉", "\ud800", -5, 2**200])
def test_any_seed_survives_a_file(seed, tmp_path):
    state = tr.load("daifugo").start(seed)
    records.save(state, tmp_path / "game.json")
    assert records.load(tmp_path / "game.json") == state


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_may_be_reformatted(encoding):
    state = played(tr.load("daifugo").start(1), 90)
    text = json.dumps(json.loads(tr.dumps(state)), indent=4, sort_keys=True)
    assert tr.loads(text.replace("\n", "\r\n").encode(encoding)) == state


def test_another_process_plays_on_alike(tmp_path):
    state = played(tr.load("daifugo", preset="party").start(), 70)
    records.save(state, tmp_path / "game.json")
    code = (
        "import sys, tramp_rules as tr; from tramp_rules import records\n"
        "state = records.load(sys.argv[1])\n"
        "for _ in range(99):\n"
        "    state = state.next_round() if state.over else state.apply(state.legal_actions()[0])\n"
        "records.save(state, sys.argv[1])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    subprocess.run(
        [sys.executable, "-c", code, tmp_path / "game.json"], check=True, env=environment
    )
    for _ in range(99):
        state = state.next_round() if state.over else state.apply(state.legal_actions()[0])
    assert (tmp_path / "game.json").read_text("utf-8") == tr.dumps(state)


def test_a_thousand_rounds_save_load_pickle_compare_and_hash():
    state = tr.load("daifugo", preset="bare", players=2).start(0, hands="S3 | H4").apply("S3")
    hundredth = ""
    while state.round < 1000:
        state = state.next_round(hands="S3 | H4", leader=0).apply("S3")
        hundredth = tr.dumps(state) if state.round == 100 else hundredth
    text = tr.dumps(state)
    assert 9 < len(text) / len(hundredth) < 11
    for copy in (tr.loads(text), pickle.loads(pickle.dumps(state))):
        assert copy == state and hash(copy) == hash(state) and copy.step == 1000
        assert tr.dumps(copy) == text


def test_a_game_of_ones_own():
    state = played(tr.load("high_card", rules=["hearts"], plugins=HIGH_CARD).start(2), 17)
    assert state.round == 3
    assert tr.loads(tr.dumps(state), HIGH_CARD) == state
    with pytest.raises(records.RecordError, match="no game 'high_card'"):
        tr.loads(tr.dumps(state))


@pytest.mark.parametrize("rule_id", ["jack_cut", "eight_cut"])
def test_a_rule_of_ones_own_is_passed_in_or_else_named(rule_id):
    rule = cutting(rule_id, tr.Rank.JACK)
    state = tr.load("daifugo", rules=[rule]).start(1)
    assert tr.loads(tr.dumps(state), [rule]) == state
    with pytest.raises(records.RecordError, match=f"Missing rule: '{rule_id}'"):
        tr.loads(tr.dumps(state))


def test_a_state_without_its_history_is_refused():
    state = played(tr.load("daifugo").start(1), 5)
    for rootless in (state.without_history(), state.view(0).sample(1)):
        with pytest.raises(records.RecordError, match="without its history"):
            tr.dumps(played(rootless, 100))


def test_an_option_that_would_not_read_back_is_refused_when_saving():
    @attrs.frozen
    class Odd(DaifugoRule):
        id = "odd"
        name = tr.Text("奇妙", "Odd")
        when: range = range(3)

    with pytest.raises(records.RecordError, match=r"odd\.when"):
        tr.dumps(tr.load("daifugo", rules=[Odd()]).start(1))


def test_a_record_too_large_to_load_is_not_written(monkeypatch):
    monkeypatch.setattr(format, "MAX_BYTES", 2048)
    with pytest.raises(records.RecordError, match="too large"):
        tr.dumps(played(tr.load("daifugo").start(1), 200))


def test_a_failed_save_keeps_the_old_file_and_leaves_no_other(tmp_path, monkeypatch):
    path, state = tmp_path / "game.json", tr.load("daifugo").start(1)
    records.save(state, path)

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(records.RecordError, match=r"game\.json.*No space left"):
        records.save(played(state, 3), path)
    assert list(tmp_path.iterdir()) == [path]
    assert records.load(path) == state


@pytest.mark.parametrize("name", [".", "missing/game.json"])
def test_a_path_that_cannot_be_written_is_named(name, tmp_path):
    with pytest.raises(records.RecordError, match="cannot be saved"):
        records.save(tr.load("daifugo").start(1), tmp_path / name)


def test_a_seats_history_holds_no_secret():
    game = tr.load("daifugo", preset="bare", players=2)
    state = game.start("the secret", hands="S3 SK | H4 DQ", leader=0).apply("S3").apply("H4")
    mine, anyones = records.seat_history(state, 0), records.seat_history(state, None)
    assert "SK" in mine and "SK" not in anyones
    for text in (mine, anyones):
        assert [entry["step"] for entry in json.loads(text)["steps"]] == [0, 1, 2]
        assert "H4" in text and "DQ" not in text and "♦Q" not in text and "secret" not in text
        with pytest.raises(records.RecordError, match="one seat's history"):
            tr.loads(text)
