"""Whole random rounds, held to invariants and to a plain count of their yaku."""

import random
from collections import Counter

import pytest
from benchmarks.hanafuda import TABLES, faulty_rounds

import tramp_rules as tr
from tramp_rules.games.hanafuda import Cut, parse_flowers
from tramp_rules.testing import check_rules


def ends(game, seeds):
    """Each seed's hands as play began, and its last state."""
    for seed in range(seeds):
        chance, state = random.Random(seed), game.start(seed)
        hands = state.hands
        while not state.over:
            state = state.apply(chance.choice(state.legal_actions()))
        yield hands, state


def holds(cards, text):
    return set(parse_flowers(text)) <= set(cards)


def family_yaku(hand, pile):
    dealt, taken = Counter(c.month for c in hand), Counter(c.month for c in pile)
    pictures = "".join(c.kind for c in hand if c.kind != "C" and c.month != 11)
    ribbons = 20 * (len(pictures) > 1 and set(pictures) == {"R"})
    return (
        {"": 40, "L": 40, "A": 30, "R": 30}.get(pictures, ribbons)
        + sum(20 + 10 * (taken[month] == 4) for month, count in dealt.items() if count >= 3)
        + 40 * (sum(count >= 2 for count in dealt.values()) >= 3)
        + 20 * (taken[1] == 4)
        + 40 * (holds(pile, "1R 2R 3R") + holds(pile, "6R 9R 10R"))
    )


def koikoi_base(pile):
    kinds = Counter(str(card.kind) for card in pile)
    lights = {(5, True): 10, (4, False): 8, (4, True): 7, (3, False): 5}
    sets = ("6A 7A 10A", "3L 9A", "8L 9A", "1R 2R 3R", "6R 9R 10R")
    counts = (kinds["A"] - 4, kinds["R"] - 4, kinds["C"] + holds(pile, "9A") - 9)
    return (
        lights.get((kinds["L"], holds(pile, "11L")), 0)
        + 5 * sum(holds(pile, cards) for cards in sets)
        + sum(max(count, 0) for count in counts)
    )


@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_rounds_end_with_every_card_and_a_zero_sum(preset, players):
    assert faulty_rounds(tr.load("hanafuda", preset=preset, players=players), 100) == []


def test_the_long_check_notices_points_that_do_not_sum_to_zero():
    assert faulty_rounds(tr.load("hanafuda", rules={"settlement.par": 70}), 10)


def test_family_scores_agree_with_a_plain_count():
    endings = Counter()
    for hands, state in ends(tr.load("hanafuda"), 500):
        piles, points = state.captured, list(state.result.points)
        if any(holds(p, "6A 7A 10A") or holds(p, "1L 3L 8L 12L") for p in piles):
            ending = "broken"
            assert sorted(points) in [[-n, -n, 2 * n] for n in (70, 100, 150)]
        elif any(sum(c.points for c in pile if c.month != 11) <= 30 for pile in piles):
            ending = "void"
            assert (state.result.void, points) == (True, [0, 0, 0])
        else:
            ending = "settled"
            yaku = list(map(family_yaku, hands, piles))
            cards = [sum(card.points for card in pile) for pile in piles]
            assert points == [c - 80 + 3 * y - sum(yaku) for c, y in zip(cards, yaku, strict=True)]
            assert state.field == state.zones["stock"] == ()
        endings[ending] += 1
    assert len(endings) == 3


def test_koikoi_yaku_agree_with_a_plain_count():
    for _, state in ends(tr.load("hanafuda", preset="koikoi"), 500):
        worth = [sum(made.points for made in yaku) for yaku in state.yaku]
        assert worth == list(map(koikoi_base, state.captured))


@pytest.mark.parametrize(("preset", "players"), [("family", 3), ("family", 5), ("koikoi_ai", 2)])
def test_the_presets_keep_every_invariant(preset, players):
    assert check_rules(tr.load("hanafuda", preset=preset, players=players), effort=0.2).actions


@pytest.mark.parametrize(("preset", "players"), [("family", 5), ("koikoi", 2)])
def test_a_sample_has_the_view_that_it_came_from_at_every_step(preset, players):
    chance, game = random.Random(0), tr.load("hanafuda", preset=preset, players=players)
    for seed in range(5):
        state = game.start(seed)
        while not state.over:
            state = state.apply(chance.choice(state.legal_actions()))
            for seat in (None, *range(players)):
                view = state.view(seat)
                assert view.sample(seed).view(seat) == view


@pytest.mark.parametrize("preset", ["family", "koikoi"])
def test_every_rule_can_be_switched_off_or_on_by_itself(preset):
    game = tr.load("hanafuda", preset=preset)
    for kind in game.catalogue().rules():
        changed = game.with_rules({kind.id: game.rule(kind.id) is None})
        assert all(state.over for _, state in ends(changed, 3))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_three_play_with_a_stock_of_21(players):
    state = tr.load("hanafuda", players=players).start(players)
    events = list(state.events)
    while state.prompt:
        assert len(state.zones["stock"]) == 42 - 7 * players
        state = state.apply("drop")
        events += state.events
    assert (len(state.in_play), len(state.field), len(state.zones["stock"])) == (3, 6, 21)
    cutters = [event.seat for event in events if isinstance(event, Cut)]
    assert cutters == [(state.dealer + 1) % players, state.in_play[1]]


def test_a_match_plays_each_month_once_and_void_months_again():
    chance, state, months = random.Random(1), tr.load("hanafuda").start(1), []
    while not state.match_over:
        state = (
            state.next_round() if state.over else state.apply(chance.choice(state.legal_actions()))
        )
        if state.over and not state.result.void:
            months.append(state.month)
    assert months == list(range(1, 13))
    assert state.round > 12


def test_a_field_and_the_top_of_the_stock_can_be_fixed_without_the_hands():
    state = tr.load("hanafuda").start(1, field="1L 2A", stock="12L 3L")
    assert (state.sizes, state.field) == ((7, 7, 7), parse_flowers("1L 2A"))
    assert state.zones["stock"][:2] == parse_flowers("12L 3L")


@pytest.mark.parametrize(
    "setup",
    [{"hands": "1L | 2A | 3L", "field": "1L"}, {"field": "S3"}, {"leader": 3}, {"kitty": "1L"}],
)
def test_a_bad_deal_is_refused(setup):
    with pytest.raises(tr.SetupError):
        tr.load("hanafuda").start(1, **setup)


def test_a_deal_that_the_deck_cannot_cover_is_refused():
    with pytest.raises(tr.RulesError, match="48"):
        tr.load("hanafuda", players=6, rules={"deal.hands": [8]})
