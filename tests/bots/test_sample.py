"""A sample holds all that its seat knows, and nothing else of the real deal."""

import random
from collections import Counter

import attrs
import pytest

import tramp_rules as tr
from tramp_rules.games.daifugo import (
    AskCards,
    DaifugoRule,
    Move,
    Rank,
    Rotate,
    Show,
    Text,
    hookimpl,
)

HANDS = ["S3 S4 S5 S6 S7 S9", "H3 H4 H5 H6 H7 H9", "D3 D4 D5 D6 D7 D9", "C3 C4 C5 C6 C7 C9"]


@attrs.frozen
class Tricks(DaifugoRule):
    """A 3 gives a card to the next seat, a 4 peeks at it, a 5 shows all, a 6 passes hands on."""

    id = "tricks"
    name = Text("手品", "Tricks")

    @hookimpl
    def on_play(self, turn):
        after = (turn.seat + 1) % 4
        return {
            Rank.THREE: AskCards(turn.seat, "Give", note=after),
            Rank.FOUR: Show(after, to=[turn.seat]),
            Rank.FIVE: Show(turn.seat),
            Rank.SIX: Rotate(range(4)),
            Rank.SEVEN: AskCards(turn.seat, "Give", note=after),
        }.get(turn.play.rank)

    @hookimpl
    def on_answer(self, answer):
        return Move(answer.seat, answer.note, answer.cards)


def after(*actions, hands=HANDS):
    state = tr.load("daifugo", preset="bare", rules=[Tricks()]).start(1, hands=hands, leader=0)
    for action in actions:
        state = state.apply(action)
    return state


def holders(state, seat, name):
    """Every seat that holds this card in some sample of a seat's view."""
    (card,) = tr.parse_cards(name)
    samples = [state.view(seat).sample(seed).hands for seed in range(60)]
    return {holder for hands in samples for holder, hand in enumerate(hands) if card in hand}


def test_an_unseen_card_may_be_in_any_other_hand():
    assert holders(after(), 0, "H9") == {1, 2, 3}


def test_a_given_card_stays_put_for_the_giver_alone():
    state = after("S3", "S9")
    assert holders(state, 0, "S9") == {1}
    assert holders(state, 2, "S9") == {0, 1, 3}


def test_a_card_seen_in_private_stays_put_for_that_seat_alone():
    state = after("S4")
    assert holders(state, 0, "H9") == {1}
    assert holders(state, 3, "H9") == {0, 1, 2}


def test_a_shown_card_stays_put_for_everyone():
    state = after("S5")
    assert [holders(state, seat, "S9") for seat in (1, 2, 3, None)] == [{0}] * 4


def test_a_known_card_that_may_have_moved_unseen_is_in_either_hand():
    state = after("S3", "S9", "H7", "H9")
    assert holders(state, 0, "S9") == {1, 2}


def test_only_as_many_known_cards_move_as_were_given():
    view, seen = after("S4", "H7", "H9").view(0), set(tr.parse_cards(HANDS[1]))
    for seed in range(60):
        assert [len(seen & set(hand)) for hand in view.sample(seed).hands] == [0, 4, 1, 0]


def test_once_the_card_that_moved_is_seen_the_rest_are_known_again():
    state = after("S4", "H7", "H9", "H9")
    assert holders(state, 0, "H3") == {1}


def test_a_hand_that_was_passed_on_is_remembered():
    state = after("S6")
    (holder,) = [seat for seat, hand in enumerate(state.hands) if "S9" in map(str, hand)]
    assert holder != 0
    assert holders(state, 0, "S9") == {holder}


def test_deals_that_look_alike_give_the_same_samples():
    swapped = [HANDS[0], HANDS[1], HANDS[3], HANDS[2]]
    first, second = after("S4").view(0), after("S4", hands=swapped).view(0)
    assert [first.sample(seed) for seed in range(5)] == [second.sample(seed) for seed in range(5)]


def test_unseen_cards_are_dealt_evenly():
    view = tr.load("daifugo", preset="bare").start(1).view(0)
    card = view.unseen[0]
    hands = [view.sample(seed).hands for seed in range(600)]
    counts = Counter(seat for each in hands for seat, hand in enumerate(each) if card in hand)
    assert all(160 < counts[seat] < 240 for seat in (1, 2, 3))


@pytest.mark.parametrize(
    ("name", "preset"),
    [("daifugo", "party"), ("doudizhu", None), ("boin", None), ("hanafuda", None)],
)
def test_a_sample_looks_the_same_to_its_seat_and_what_it_knows_is_true(name, preset):
    rng, state = random.Random(3), tr.load(name, preset=preset).start(3)
    for _ in range(250):
        state = state.next_round() if state.over else state
        if state.over:
            continue
        seat = rng.randrange(state.game.players)
        view = state.view(seat)
        assert view.sample(state.step).view(seat) == view
        for zone, known in view.zones.items():
            assert Counter(known) <= Counter(state.zones[zone])
        state = state.apply(rng.choice(state.legal_actions()))
