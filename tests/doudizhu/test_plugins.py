import attrs
import pytest
from tests.doudizhu.positions import dealt, played, texts

import tramp_rules as tr
from tramp_rules.games.doudizhu import (
    Add,
    Allow,
    Appoint,
    Clear,
    DoudizhuRule,
    DrawWild,
    Hands,
    Multiply,
    Shape,
    Text,
    Without,
    hookimpl,
)
from tramp_rules.testing import check_rules


def rule_with(**hooks):
    members = {name: hookimpl(hook) for name, hook in hooks.items()}
    return attrs.frozen(
        type("House", (DoudizhuRule,), {"id": "house", "name": Text("家", "House"), **members})
    )


def game_with(*rules, **hooks):
    return tr.load("doudizhu", rules=[*rules, rule_with(**hooks)])


def two_pairs(self, loading):
    return Shape("two_pairs", "two pairs", loading.chains(2, 2, 2))


def test_a_new_combination_is_led_followed_and_bombed():
    state = played(dealt(game_with(shapes=two_pairs), "44559", "33667777"), "4455")
    assert state.table.shape == "two_pairs"
    assert texts(state) == ["6677", "7777", "pass"]


def test_wilds_complete_a_new_combination():
    state = dealt(game_with("laizi_heaven", shapes=two_pairs), "4459K", wild="9")
    assert "4459=4455" in texts(state)


def test_a_new_bomb_takes_its_level():
    def shapes(self, loading):
        return Shape("bomb_chain", "chain of bombs", loading.chains(4, 2), bomb=2)

    state = played(dealt(game_with(shapes=shapes), "22229", "333344445", "BR6"), "2222")
    assert texts(state) == ["33334444", "pass"]
    assert played(state, "33334444 BR pass pass 6").result.points == (-16, 8, 8)


def test_two_shapes_of_the_same_cards_are_told_apart_by_name():
    state = dealt(game_with(shapes=lambda self, loading: Shape("twins", "twins", ["33"])), "334")
    assert {"pair: 33", "twins: 33"} < set(texts(state))
    assert state.apply("twins: 33").table.shape == "twins"
    with pytest.raises(tr.AmbiguousAction):
        state.apply("33")


def test_sums_come_before_factors():
    game = game_with(stake=lambda self, scoring: [Multiply(3), Add(4, peasant=1)])
    assert played(dealt(game, "34", "5", "6"), "3 5").result.points == (-18, 15, 3)


class Borrowed(DoudizhuRule):
    id = "borrowed"
    name = Text("借り物", "Borrowed from Daifugo")

    @hookimpl
    def allows(self, attempt):
        is_answer = attempt.top and (attempt.play.ranks, attempt.top.ranks) == ("3", "R")
        return Allow() if is_answer else None

    @hookimpl
    def on_play(self, turn):
        return Clear() if turn.play.body == "8" else None


def test_the_hooks_of_climbing_games_work():
    game = tr.load("doudizhu", rules=["laizi_earth", Borrowed()])
    state = played(dealt(game, "8R9", "34", wild="K"), "8")
    assert (state.table, state.actor) == (None, 0)
    assert texts(state.apply("R")) == ["3", "pass"]
    check_rules(game, effort=0.03, rounds=1)


def test_rules_that_could_leave_a_leader_without_a_play_are_refused():
    with pytest.raises(tr.RulesError, match="by itself"):
        game_with(settings=lambda self, loading: Without("solo"))


def test_a_rule_may_choose_the_landlord():
    state = game_with({"bidding": False}, auction=lambda self, turn: Appoint(2, 5)).start(1)
    assert (state.landlord, state.bid, state.actor, state.sizes) == (2, 5, 2, (17, 17, 20))


@pytest.mark.parametrize(
    ("name", "hook"),
    [
        ("shapes", lambda self, loading: Shape("odd", "odd", ["10"])),
        ("deal", lambda self, dealing: Hands([dealing.deck] * 3)),
        ("on_deal", lambda self, turn: DrawWild()),
        ("on_landlord", lambda self, turn: Appoint(1)),
        ("first_leader", lambda self, turn: 7),
        ("stake", lambda self, scoring: Multiply(2, peasant=scoring.landlord)),
        ("stake", lambda self, scoring: Multiply(1.5)),
    ],
)
def test_a_faulty_rule_is_named_with_its_hook(name, hook):
    with pytest.raises(tr.PluginError) as caught:
        state = game_with({"bidding": False}, **{name: hook}).start(1)
        while not state.over:
            state = state.apply(state.legal_actions()[0])
    assert (caught.value.rule, caught.value.hook) == ("house", name)
