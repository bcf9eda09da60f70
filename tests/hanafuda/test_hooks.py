"""Rules written as a stranger would write them."""

import attrs
import pytest

import tramp_rules as tr
from tramp_rules.games import hanafuda as h
from tramp_rules.games.hanafuda import HanafudaRule, Text, hookimpl
from tramp_rules.testing import check_rules


@attrs.frozen
class Thunder(HanafudaRule):
    """Whoever captures the lightning may take the sake cup from another's captures."""

    id = "thunder"
    name = Text("雷", "Thunder")

    @hookimpl
    def on_event(self, notice):
        event = notice.event
        if isinstance(event, h.Captured) and h.parse_flowers("鬼")[0] in event.cards:
            return h.Ask(event.seat, Text("盃を取りますか？", "Take the cup?"))
        return None

    @hookimpl
    def on_answer(self, answer):
        (cup,) = h.parse_flowers("9A")
        for other in answer.turn.others(answer.seat):
            if answer.yes and cup in answer.turn.captured(other):
                yield h.Move(h.CAPTURED.of(other), h.CAPTURED.of(answer.seat), [cup])


@attrs.frozen
class Tip(HanafudaRule):
    id = "tip"
    name = Text("心付け", "Tip")

    @hookimpl
    def on_turn_end(self, turn):
        return h.Score(turn.seat, 1)


def test_yaku_follow_captured_cards_that_a_rule_moves():
    game = tr.load("hanafuda", preset="koikoi", rules=[Thunder()])
    hands = ["3L 4C1 5C1", "8L 11C1 6C1"]
    state = game.start(1, hands=hands, field="3C1 9C1 8C1 11R", stock="9A", leader=0)
    for action in ("3L", "koi", "8L", "4C1", "11C1", "yes"):
        state = state.apply(action)
    assert [[made.id for made in yaku] for yaku in state.yaku] == [[], ["tsukimi"]]
    assert state.apply("stop").result.points == (-10, 10)


def test_after_turn_is_called_once_for_each_turn():
    game = tr.load("hanafuda", preset="bare", players=2, rules=[Tip()])
    state = game.start(1, hands=["1L 2A", "3L"], field="1C1 1C2")
    for action in ("1L", "1C2", "3L", "2A"):
        state = state.apply(action)
    assert state.result.points == (2, 1)


def test_a_rule_that_asks_in_the_middle_of_a_turn_keeps_the_invariants():
    assert check_rules([Thunder()], effort=0.2).fired["thunder"]


@pytest.mark.parametrize(
    ("hook", "result"),
    [
        ("next_dealer", 7),
        ("on_round_start", h.DealAgain("late")),
        ("on_round_start", h.SitOut(0)),
        ("on_deal", h.Win(9)),
        ("captures", h.Take(h.parse_flowers("12L"))),
        ("on_score", h.ScoreItem(5, 1)),
    ],
)
def test_a_faulty_rule_is_named(hook, result):
    members = {"id": "broken", "name": Text("故障", "Broken"), hook: hookimpl(lambda self: result)}
    rule = attrs.frozen(type("Broken", (HanafudaRule,), members))
    game = tr.load("hanafuda", preset="bare", players=2, rules=[rule()])
    with pytest.raises(tr.PluginError) as caught:
        game.start(1, hands=["1L", "1R"]).apply("1L").apply("1R")
    assert (caught.value.rule, caught.value.hook) == ("broken", hook)


def test_two_rules_cannot_give_the_same_row():
    with pytest.raises(tr.RulesError, match="hanami"):
        tr.load("hanafuda", rules={"yaku_table.base": "hachihachi", "sake": True})


def test_a_rule_reads_other_rules_at_load():
    @attrs.frozen
    class Ante(HanafudaRule):
        id = "ante"
        name = Text("持ち点", "Ante")

        @hookimpl
        def settings(self, loading):
            return h.OpeningScore(loading.players * loading.rule("match").rounds)

    game = tr.load("hanafuda", preset="bare", players=2, rules=[{"match.rounds": 3}, Ante()])
    assert game.start(1).totals == (6, 6)


def test_calls_are_shown_by_the_name_of_their_rule():
    @attrs.frozen
    class Sage(HanafudaRule):
        id = "sage"
        name = Text("下げ", "Sage")

        @hookimpl
        def on_turn_end(self, turn):
            return h.Call(turn.seat)

    game = tr.load("hanafuda", preset="bare", players=2, rules=[Sage()])
    state = game.start(1, hands=["3L 4C1", "8L"], leader=0).apply("3L")
    assert state.view(1).status[-1] == Text("席0: 下げ1回", "Seat 0: Sage ×1")
