"""Slips in what a rule returns are blamed on that rule, and pending work keeps its secrets."""

import itertools
import pickle

import attrs
import pytest

import tramp_rules as tr
from tramp_rules.games import daifugo as d


def rule(**hooks):
    marked = {name: d.hookimpl(function) for name, function in hooks.items()}
    return type(
        "Slip", (d.DaifugoRule,), {"id": "slip", "name": d.Text("失敗", "Slip"), **marked}
    )()


class Mute(d.Restriction):
    def permits(self, attempt):
        return True


class Wordless(d.Event):
    pass


@attrs.frozen
class Listy(d.Shape):
    name = "listy"
    sizes: list = attrs.field(factory=list)


SLIPS = {
    "replace with nothing": rule(
        on_play=lambda self, turn: d.Clear(),
        review=lambda self, review: d.Replace(review.proposals[0], None),
    ),
    "a seat that is not there": rule(on_play=lambda self, turn: d.Poll(0, "?", seats=(1, 3))),
    "no reason": rule(on_play=lambda self, turn: d.Restrict(Mute())),
    "no restriction": rule(on_play=lambda self, turn: d.Restrict("x")),
    "no wording": rule(on_play=lambda self, turn: d.Emit(Wordless())),
    "a fraction": rule(on_play=lambda self, turn: d.Skip(1.0)),
    "cards for a seat": rule(on_play=lambda self, turn: d.Show(turn.hand)),
    "no end": rule(on_play=lambda self, turn: (d.Clear() for _ in itertools.count())),
    "an unhashable shape": rule(shapes=lambda self, loading: Listy()),
    "text for a card": rule(settings=lambda self, loading: d.AddCards(["JK"])),
    "a negative count": rule(settings=lambda self, loading: d.SetAside(-5)),
    "no one dealt": rule(deal=lambda self, turn: [d.LeaveOut(seat) for seat in range(3)]),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_a_plugin_error_that_names_the_rule(slip):
    with pytest.raises(tr.PluginError) as error:
        state = tr.load("daifugo", players=3, preset="bare", rules=[SLIPS[slip]]).start(1)
        state.apply(state.legal_actions()[0])
    assert error.value.rule == "slip"


def test_an_exception_in_a_hook_gives_its_file_and_line():
    state = tr.load(
        "daifugo", preset="bare", rules=[rule(on_play=lambda self, turn: turn.hands)]
    ).start(1)
    with pytest.raises(tr.PluginError, match=r"no attribute 'hands' \(test_faulty_values.py:\d+\)"):
        state.apply(state.legal_actions()[0])


def test_hands_given_for_a_deal_that_waits_for_an_answer_are_in_no_view():
    game = tr.load("daifugo", players=3, preset="bare", rules={"reform": {"by": "champion"}})
    one, two = (
        game.start(1, hands=hands, previous=[0, 1, 2]) for hands in ("S3 | H4 | D5", "S3 | C9 | CK")
    )
    assert one != two and pickle.dumps(one.view(0)) == pickle.dumps(two.view(0))
    assert one.apply("pass").sizes == (1, 1, 1)


def test_work_that_an_answer_may_replace_keeps_its_secrets():
    spy = rule(on_play=lambda self, turn: d.Remember(turn.cards(2), stage=d.Stage.TURN))
    game = tr.load(
        "daifugo", players=3, preset="bare", rules=[spy, "eight_cut", "four_stop", "dobon"]
    )

    def view(hand):
        state = game.start(1, hands=["S8 S3", "H4 D4 H9", hand])
        for action in ("S8", "pass", "pass", "H4 D4"):
            state = state.apply(action)
        return state.view(1)

    assert view("CK CQ") == view("DK DQ")


def test_a_state_hashes_though_a_finished_callback_had_a_list_for_a_note():
    asker = rule(
        on_play=lambda self, turn: d.Callback([1]),
        on_callback=lambda self, reminder: d.Ask(0, "?"),
        on_answer=lambda self, answer: None,
    )
    state = tr.load("daifugo", players=2, preset="bare", rules=[asker]).start(1, hands="S3 S4 | H5")
    assert len({state.apply("S3"), state.apply("S3")}) == 1


def test_a_leader_that_a_house_rule_leaves_with_no_play_falls_without_a_foul():
    ban = rule(
        forbids=lambda self, attempt: (
            d.Forbid("no aces") if attempt.play.holds(d.Rank.ACE) else None
        )
    )
    state = tr.load("daifugo", players=3, preset="bare", rules=[ban]).start(1, hands="SA | H3 | H4")
    (fall,) = [event for event in state.events if event.kind == "finished"]
    assert (fall.seat, fall.how, fall.tags, fall.rule) == (0, "bottom", frozenset(), "slip")


def test_a_history_cannot_be_changed_through_its_set_up():
    state = tr.load("daifugo", players=2).start(1, hands=["S3", "H4"])
    state.history[0].action.setup["hands"][0] = "C3"
    assert state.history[0].action.setup["hands"] == ["S3", "H4"]


def test_messages_take_the_players_names():
    text = tr.Text("席1の番です（席12）", "It is the turn of seat 1, not Seat 12")
    assert text.with_names(["a", r"\1"]) == tr.Text(
        r"\1の番です（席12）", r"It is the turn of \1, not Seat 12"
    )
