"""A seed means the same on every machine, Python version and release."""

import hashlib
from collections import Counter

import tramp_rules as tr
from tramp_rules.chance import Chance


def test_a_pinned_seed_gives_a_pinned_deal():
    assert [" ".join(map(str, hand)) for hand in tr.load("daifugo").start(7).hands] == [
        "C3 C5 H7 D9 C9 D10 SQ CQ SK CK HA CA JK JK",
        "S3 H3 S5 D5 S7 S8 D8 S9 S10 H10 HJ DQ DK SA",
        "H4 C4 D6 C6 D7 H8 C8 SJ DJ HQ HK H2 C2",
        "D3 S4 D4 H5 S6 H6 C7 H9 C10 CJ DA S2 D2",
    ]


def test_the_deal_is_the_one_that_the_manual_describes():
    key = hashlib.shake_256(b"tramp_rules seed abc").digest(32)
    stream = hashlib.shake_256(key + b"1 1").digest(8 * 52)
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
    deck = [suit + rank for rank in ranks for suit in "SHDC"]
    numbers = {
        card: int.from_bytes(stream[8 * i : 8 * i + 8], "little") for i, card in enumerate(deck)
    }
    hand = tr.load("daifugo", preset="bare").start("abc").hands[0]
    assert set(map(str, hand)) == set(sorted(deck, key=numbers.get)[:13])


def test_every_order_is_about_as_likely():
    orders = Counter(tuple(Chance(b"%d" % n).shuffled("abcd")) for n in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24 and chi_squared < 49.7  # the 99.9th percentile for 23 degrees


def test_a_later_deal_does_not_depend_on_how_the_last_round_was_played():
    def second_deal(pick):
        state = tr.load("daifugo", preset="bare").start(3)
        while not state.over:
            state = state.apply(state.legal_actions()[pick])
        return state.next_round().hands

    assert second_deal(0) == second_deal(-1)
