"""Nothing shows who could have claimed, or what another seat drew."""

import pickle
import random

import pytest

import tramp_rules as tr


def played(hand, *actions, rules=None):
    """Every state of a round in which seat 0 plays a seven and seat 2 holds `hand`."""
    game = tr.load("boin", rules=rules)
    hands = ["S7 H10 D10", "S4 CJ", hand, "D5 DJ"]
    states = [game.start(1, hands=hands, stock="S3 C4", leader=0)]
    for action in ("S7", *actions):
        states.append(states[-1].apply(action))
    return states


def assert_alike(first, second, seats):
    for one, other in zip(first, second, strict=True):
        assert one.actor == other.actor
        for seat in seats:
            mine, theirs = one.view(seat, since=0), other.view(seat, since=0)
            assert mine == theirs and hash(mine) == hash(theirs)
            assert mine.events == theirs.events
            assert mine.to_dict() == theirs.to_dict()
            assert mine.sample(5) == theirs.sample(5)


def test_a_seat_that_would_not_claim_looks_like_one_that_could_not():
    could, could_not = (played(hand, "pass", "pass", "pass") for hand in ("H3 D4", "H3 D6"))
    assert could[2].explain("boin") and not could_not[2].explain("boin")
    assert_alike(could, could_not, [0, 1, 3, None])


def test_a_claim_looks_like_a_pass_until_the_last_answer():
    claimed, passed = played("H3 D4", "pass", "boin"), played("H3 D6", "pass", "pass")
    assert_alike(claimed, passed, [0, 1, 3, None])
    assert claimed[-1].apply("pass").over and not passed[-1].apply("pass").over


def test_a_claim_that_loses_is_never_published():
    game = tr.load("boin", players=3)
    ends = [
        game.start(1, hands=["S7 H10 D10", "H3 D4", hand], stock="S3", leader=0)
        .apply("S7")
        .apply("boin")
        .apply(answer)
        for hand, answer in (("C3 C4", "boin"), ("C3 C5", "pass"))
    ]
    assert_alike(ends[:1], ends[1:], [0, 1, None])


def test_a_claimant_keeps_its_claim_in_a_sample():
    sample = played("H3 D4", "pass", "boin")[-1].view(2).sample(3)
    assert sample.apply("pass").facts["winners"] == (2,)


def test_a_draw_that_could_win_looks_like_any_other():
    game = tr.load("boin", players=2, rules={"draw_one.after_draw": "drawn_only"})
    runs = []
    for stock in ("S7 H4 D9", "S7 D9 H4"):
        drawn = game.start(1, hands=["C4", "H3 H10"], stock=stock, leader=0).apply("draw")
        runs.append([drawn, drawn.apply("pass")])
    assert runs[0][0].explain("tsumo") and not runs[1][0].explain("tsumo")
    assert_alike(*runs, [1, None])


def test_a_sample_never_takes_an_exposed_card_for_the_one_just_drawn():
    game = tr.load("boin", players=2, rules={"draw_one.after_draw": "drawn_only"})
    state = game.start(1, hands=["SK H5 H6", "S4 D4"], stock="S7 C9", leader=0)
    for action in ("SK", "pass", "expose", "draw"):
        state = state.apply(action)
    for seed in range(30):
        assert not state.view(0).sample(seed).explain("S4")


def test_an_exposed_card_that_is_played_and_drawn_again_is_hidden():
    game = tr.load("boin", players=2, rules={"draw_two.count": 3})
    state = game.start(1, hands=["SK S2 D10 DJ", "S6 C4 C7"], stock="S7", leader=0)
    for action in ("SK", "pass", "expose", "S6", "pass", "S2", "pass", "draw"):
        state = state.apply(action)
    assert "S6" in map(str, state.hands[1])
    assert state.view(0).exposed == ((), tr.parse_cards("C4 C7"))


@pytest.mark.parametrize(
    "rules", [{}, {"free_pass": False, "draw_one.after_draw": "drawn_only", "deal.jokers": 5}]
)
def test_every_view_of_a_round_survives_sampling_and_pickling(rules):
    rng = random.Random(2)
    state = tr.load("boin", players=3, rules=rules).start(2)
    for step in range(250):
        state = state.next_round() if state.over else state
        for seat in (0, 1, 2, None):
            view = state.view(seat)
            sample = view.sample(step)
            assert sample.view(seat) == view
            sample.apply(rng.choice(sample.legal_actions()))
        action = rng.choice(state.legal_actions())
        copy, state = pickle.loads(pickle.dumps(state.without_history())), state.apply(action)
        assert copy.apply(action) == state
