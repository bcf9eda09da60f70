"""The promises of the design, over random rounds of the presets."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.core import plain

import tramp_rules as tr

PRESETS = ["bare", "basic", "standard", "minige", "uecda", "federation", "two_player", "party"]
seeded = settings(max_examples=25, deadline=None, derandomize=True, database=None)
presets, seeds = st.sampled_from(PRESETS), st.integers(0, 2**32)


def walk(game, seed, rounds=2, **setup):
    """Each state of a random match, with the action taken from it."""
    rng, state = random.Random(seed), game.start(seed, **setup)
    for number in range(rounds):
        state = state.next_round() if number else state
        for _ in range(600):
            if state.over:
                break
            action = rng.choice(state.legal_actions())
            yield state, action
            state = state.apply(action)
        assert state.over, "the round did not end"
        yield state, None


@seeded
@given(presets, seeds)
def test_cards_are_conserved_and_rounds_end_with_every_seat_placed(preset, seed):
    game = tr.load("daifugo", preset=preset)
    for state, _ in walk(game, seed):
        assert sorted(card for zone in state.zones.values() for card in zone) == sorted(game.deck)
        if state.over:
            assert sorted(state.result.order) == list(range(game.players))


@seeded
@given(presets, seeds)
def test_listing_applying_and_explaining_agree(preset, seed):
    rng, seen = random.Random(seed), [tr.PASS]
    for state, action in walk(tr.load("daifugo", preset=preset), seed):
        if action is None:
            continue
        legal = state.legal_actions()
        seen += legal[:3]
        hand = state.hands[state.actor]
        for tried in [
            action,
            *rng.sample(seen, min(3, len(seen))),
            rng.sample(hand, len(hand) > 0),
        ]:
            explanation = state.explain(tried)
            if isinstance(tried, tr.Action):
                assert explanation.legal == (tried in legal)
            if explanation.legal:
                assert state.apply(tried) == state.apply(str(explanation.action))
            else:
                with pytest.raises(tr.IllegalAction) as refusal:
                    state.apply(tried)
                assert (refusal.value.rule, refusal.value.message) == (
                    explanation.rule,
                    explanation.message,
                )


@settings(seeded, max_examples=60)
@given(seeds, st.integers(4, 7), st.sampled_from(["345678", "3789TJ", "39TJQKA2"]))
def test_legal_plays_are_those_that_trying_every_subset_finds(seed, size, ranks):
    cards = [f"{suit}{rank}" for suit in "SHDC" for rank in ranks] + ["JK", "JK"]
    random.Random(seed).shuffle(cards)
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(3)]
    table = plain.Table()
    for state, action in walk(tr.load("daifugo", players=3), seed, rounds=1, hands=hands):
        if action is None:
            break
        if state.table is None:
            table.clear()
        listed = [plain.as_plain(each) for each in state.legal_actions() if each.cards]
        assert len(listed) == len(set(listed))
        assert set(listed) == table.legal(list(map(str, state.hands[state.actor])))
        if action.cards:
            table.play(plain.as_plain(action)[1])


@seeded
@given(presets, seeds)
def test_an_old_state_never_changes(preset, seed):
    def portrait(state):
        return hash(state), state.zones, state.events, state.view(0).to_dict()

    steps = walk(tr.load("daifugo", preset=preset), seed)
    kept = [(state, portrait(state)) for n, (state, _) in enumerate(steps) if n % 7 == 0]
    assert all(portrait(state) == before for state, before in kept)


@seeded
@given(presets, seeds)
def test_the_order_of_loading_changes_nothing(preset, seed):
    game = tr.load("daifugo", preset=preset)
    shuffled = random.Random(seed).sample(game.rules, len(game.rules))
    other = tr.load("daifugo", preset="bare", players=game.players, rules=shuffled)
    assert (other == game and other.engine() is not game.engine()) or preset == "bare"
    for (one, _), (two, _) in zip(walk(game, seed), walk(other, seed), strict=True):
        assert (one, one.events) == (two, two.events)


@settings(seeded, max_examples=40)
@given(st.sampled_from(["bare", "basic", "federation"]), seeds, st.integers(0, 3))
def test_changing_cards_that_a_seat_cannot_see_does_not_change_its_view(preset, seed, seat):
    game = tr.load("daifugo", preset=preset)
    hands = [list(hand) for hand in game.start(seed).hands]
    steps = list(walk(game, seed, rounds=1, hands=hands))[:20]
    left = steps[-1][0].hands
    unseen = [
        (s, i)
        for s in range(4)
        if s != seat
        for i, c in enumerate(hands[s])
        if c in left[s] and not c.is_joker
    ]
    cards = random.Random(seed).sample([hands[s][i] for s, i in unseen], len(unseen))
    for (s, i), card in zip(unseen, cards, strict=True):
        hands[s][i] = card
    twin = game.start(seed + 1, hands=hands)
    assert twin.hands != steps[0][0].hands
    for state, action in steps[:-1]:
        assert twin.view(seat) == state.view(seat)
        assert twin.view(seat, since=0).to_dict() == state.view(seat, since=0).to_dict()
        twin = twin.apply(action)


@seeded
@given(presets, seeds)
def test_values_pickle_and_play_on_alike(preset, seed):
    steps = list(walk(tr.load("daifugo", preset=preset), seed))
    for state, action in random.Random(seed).sample(steps, 4):
        for value in (state, state.game, state.view(0), state.view(None), action):
            copy = pickle.loads(pickle.dumps(value))
            assert copy == value and hash(copy) == hash(value)
        copy = pickle.loads(pickle.dumps(state))
        assert copy.history == state.history
        if action is not None:
            assert copy.apply(pickle.loads(pickle.dumps(action))) == state.apply(action)


def test_threads_that_share_a_game_play_as_one_thread_does():
    game = tr.load("daifugo", preset="party", rules={"runs": {"min_length": 2}})

    def last(seed):
        return list(walk(game, seed))[-1][0]

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(last, range(24)))
    assert together == [last(seed) for seed in range(24)]
