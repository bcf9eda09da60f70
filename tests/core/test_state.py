import json
import math
import pickle

import attrs
import pytest

import tramp_rules as tr


def start(hands, preset="bare", rules=None, **setup):
    game = tr.load("daifugo", players=hands.count("|") + 1, preset=preset, rules=rules)
    return game.start(1, hands=hands, **setup)


def play(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def test_states_cards_and_plays_are_frozen():
    state = start("S3 S4 | H5")
    for value, field in [
        (state, "_position"),
        (state.hands[0][0], "rank"),
        (state.legal_actions()[0], "cards"),
    ]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, field, None)


def test_equality_finds_transpositions():
    state = start("S3 S4 S9 | H5 H6")
    one, two = play(state, "S3", "pass", "S4", "pass"), play(state, "S4", "pass", "S3", "pass")
    assert one == two and hash(one) == hash(two)
    assert one.history != two.history
    assert one == one.without_history() != state


def test_a_stale_or_misaddressed_action_is_refused_first():
    state = start("S3 S4 | H5 H6").apply("S3", seat=0, step=0)
    with pytest.raises(tr.IllegalAction, match="stale"):
        state.apply("H5", step=0)
    with pytest.raises(tr.IllegalAction, match="turn of seat 1"):
        state.apply("nonsense", seat=0)
    assert state.apply("H5", seat=1, step=1).step == 2


def test_a_refusal_names_its_rule_in_both_languages():
    state = play(start("H3 S4 | H5 S5 | S9 H9", rules="しばり"), "H3", "H5")
    explanation = state.explain("S9")
    assert (explanation.legal, explanation.rule) == (False, "suit_lock")
    assert explanation.message == tr.Text("しばり: ♥ しばり中です", "Suit lock: ♥ is locked")
    with pytest.raises(tr.IllegalAction) as refusal:
        state.apply("S9")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (type(copy), copy.rule, str(copy)) == (
        tr.IllegalAction,
        "suit_lock",
        "しばり: ♥ しばり中です / Suit lock: ♥ is locked",
    )


def test_ambiguous_text_lists_its_readings():
    with pytest.raises(tr.AmbiguousAction) as error:
        start("S4 S5 JK | H3", "standard").apply("S4 S5 JK")
    assert list(map(str, error.value.readings)) == ["JK=S3 S4 S5", "S4 S5 JK=S6"]


def test_cards_with_two_shapes_print_the_shape():
    state = start("S3 S4 S5 S6 S7 S8 | H3", rules=["runs", "banana_ice"])
    readings = state.explain("S3 S4 S5 S6 S7 S8").readings
    assert [str(each).split(":")[0] for each in readings] == ["banana_ice", "run"]
    assert [state.explain(str(each)).action for each in readings] == list(readings)


def test_a_play_of_another_rule_set_is_judged_by_this_one():
    run = start("S3 S4 S5 | H3", rules="runs").explain("S3 S4 S5").action
    assert not start("S3 S4 S5 | H3").explain(run).legal
    quiet = start("S7 S8 S9 S3 | H3", rules={"runs": {"effects": False}}).explain("S7 S8 S9").action
    assert start("S7 S8 S9 S3 | H3", rules=["runs", "eight_cut"]).apply(quiet).table is None


def test_a_choice_of_many_cards_is_lazy():
    game = tr.load(
        "daifugo", players=2, rules={"exchange": {"counts": [12]}, "deck": {"jokers": 0}}
    )
    state = game.start(3, previous=[0, 1])
    actions = state.legal_actions()
    assert (state.prompt.kind, state.prompt.min, state.prompt.max) == ("cards", 12, 12)
    assert len(actions) == math.comb(38, 12)
    assert actions[-1] in actions and actions[10**9] != actions[10**9 + 1]
    assert state.view(0).to_dict()["legal_actions"] is None
    assert state.apply(actions[10**9]).sizes == (26, 26)


def test_choices_among_like_cards_are_each_listed_once():
    rules = {"deck": {"packs": 2, "jokers": 0}, "ten_discard": {"up_to": True}}
    state = start("S10 H10 S3 S3 H4 | H5", rules=rules).apply("S10 H10")
    assert list(map(str, state.legal_actions())) == ["S3", "H4", "S3 S3", "S3 H4", "pass"]


def test_rules_change_between_rounds_and_the_history_keeps_both():
    over = play(start("S3 | H4 | D5", "minige"), "S3", "H4")
    state = over.next_round(rules={"11バック": True, "exchange": False}, hands="SJ S3 | H4 | D5")
    assert state.apply("SJ").inverted and state.totals == (3, 1, 0)
    deals = [entry.action.game for entry in state.history if entry.seat is None]
    assert [bool(game.rule("eleven_back")) for game in deals] == [False, True]
    assert state.undo() == over and over.undo().undo().step == 0


def test_events_say_who_may_see_them():
    state = start("S3 S4 | H5 H6 | D7 D2", "basic", previous=[0, 1, 2])
    gifts = [event for event in state.events if event.kind == "moved"]
    assert [(event.rule, event.seen_by) for event in gifts] == [("exchange", {0, 2})] * 2
    assert [event.cards for event in state.view(1).events if event.kind == "moved"] == [(), ()]
    assert "D2" not in json.dumps(state.view(None, since=0).to_dict())


def test_a_view_holds_no_secret_even_in_private():
    game = tr.load("daifugo", preset="bare", players=3)
    one = game.start("first seed", hands="S3 | H4 H5 | D6 D7").view(0)
    two = game.start("other seed", hands="S3 | D6 C9 | H4 CK").view(0)
    assert pickle.dumps(one) == pickle.dumps(two)


def test_a_view_sorts_by_the_order_in_force_and_guides_a_selection():
    state = play(start("S6 H6 D6 C6 S9 | S3 H3 D3 C3 S2 H9", rules="revolution"), "S6 H6 D6 C6")
    view = state.view(1)
    assert " ".join(map(str, view.hand)) == "S2 H9 C3 D3 H3 S3"
    assert " ".join(map(str, view.selectable("S3 H3"))) == "C3 D3"
    assert view.why_not("S3").legal and "4 cards" in view.why_not("S2").message.en
    assert state.view(0).legal_actions() == state.view(0).selectable() == ()


def test_no_seed_gives_a_deal_that_does_not_repeat():
    game = tr.load("daifugo")
    assert len({game.start().hands for _ in range(5)}) == 5


def double_run_leads(ranks, rest):
    hand = " ".join(suit + rank for rank in ranks for suit in "SHDC")
    return start(f"{hand} {rest} | S2", "standard", "double_runs", leader=0)


def test_millions_of_leads_are_listed_without_being_built():
    state = double_run_leads("345678", "S9 JK JK")
    leads = state.legal_actions()
    assert len(leads) > 1_000_000
    for index in (0, 5000, 999_999, -1):
        assert leads[index] in leads and state.explain(str(leads[index])).action == leads[index]
        assert state.apply(leads[index]).sizes[0] == 27 - len(leads[index].cards)
    assert tr.PASS not in leads
    assert double_run_leads("9TJ", "").legal_actions()[-1] not in leads
    assert len(state.view(0).to_dict()["selectable"]) == 26


def test_lazy_leads_are_the_leads_that_counting_gives():
    leads = double_run_leads("34567", "").legal_actions()
    sets, runs = 5 * 15, 4 * (3 + 2 + 1)
    double_runs = sum((5 - length + 1) * 6**length for length in range(2, 6))
    assert (
        not isinstance(leads, tuple) and len(set(leads)) == len(leads) == sets + runs + double_runs
    )
    assert list(leads)[::97] == list(leads[::97])
