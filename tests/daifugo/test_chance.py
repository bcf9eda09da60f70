"""The rules that draw lots, over many seeds."""

import tramp_rules as tr

SEEDS = range(40)


def game(rules, players=5):
    return tr.load("daifugo", preset="bare", players=players, rules=rules)


def test_any_seat_may_win_the_janken():
    janken = game({"first_lead.first": "janken"})
    assert {janken.start(seed).actor for seed in SEEDS} == set(range(5))


def test_any_seat_may_get_one_odd_card():
    deals = [game({"remainder.to": "random"}).start(seed).sizes for seed in SEEDS]
    assert all(sorted(sizes) == [10, 10, 10, 11, 11] for sizes in deals)
    assert all(11 in sizes for sizes in zip(*deals, strict=True))


def test_the_cards_that_nobody_gets_are_never_jokers():
    short = game(["deck", "joker", {"remainder.to": "nobody"}], players=28)
    for seed in SEEDS:
        assert sum(hand.count(tr.JOKER) for hand in short.start(seed).hands) == 2


def test_the_two_player_deck_has_no_six_to_ten():
    ranks = {str(card.rank) for card in game("two_player_deck", players=2).deck}
    assert ranks == {"3", "4", "5", "J", "Q", "K", "A", "2"}


def test_a_new_turn_order_is_any_order_and_lasts():
    orders, hands = set(), "S3 | H4 | D5"
    for seed in SEEDS:
        state, seen = game({"reseat.every": 2}, players=3).start(seed, hands=hands), []
        for _ in range(3):
            while not state.over:
                state = state.apply(state.legal_actions()[0])
            state = state.next_round(hands=hands)
            seen.append(state.facts["turn_order"])
        assert seen[0] == (0, 1, 2) and seen[1] == seen[2]
        orders.add(seen[1])
    assert orders == {(0, 1, 2), (0, 2, 1)}


def test_a_cyclone_mixes_the_hands():
    cyclone, hands = game("cyclone", players=2), "S3 HA D9 C6 SK | H4 H5"
    kept = {
        str(cyclone.start(seed, hands=hands).apply("S3 HA D9 C6").hands[0][0]) for seed in SEEDS
    }
    assert kept == {"SK", "H4", "H5"}
