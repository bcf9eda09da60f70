from hypothesis import given, settings

import tramp_rules as tr
from tramp_rules.testing import check_rules
from tramp_rules.testing import strategies as st


def test_installing_it_does_not_switch_it_on():
    assert tr.load("daifugo").rule("underdog") is None
    assert tr.load("daifugo", rules={"判官びいき": True}).rule("underdog")


def test_its_preset_is_found_by_name():
    game = tr.load("daifugo", preset="underdog_night")
    assert game.rule("underdog") and game.rule("eight_cut") and not game.rule("miyako_ochi")


def test_it_keeps_the_invariants():
    assert check_rules("underdog", effort=0.1).fired["underdog"] > 0


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.matches(tr.load("daifugo", preset="bare", rules="underdog"), max_rounds=1))
def test_the_first_seat_out_still_wins(match):
    first_out = next(e.seat for state in match for e in state.events if e.kind == "finished")
    assert match[-1].result.order[0] == first_out
