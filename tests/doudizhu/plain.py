"""A slow recogniser of combinations, written straight from the rules, to hold the engine to."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import attrs

RANKS = "3456789TJQKA2BR"
CHAIN = RANKS[:12]


@attrs.frozen
class Rules:
    packs: int = 1
    wild: str = ""
    joker_with_wild: bool = False
    max_bomb_size: int = 8
    solo_copies: int = 1
    both_jokers: bool = False
    adjacent_trio: bool = False
    body_rank: bool = False
    pair_repeats: bool = False


def in_order(ranks):
    return "".join(sorted(ranks, key=RANKS.index))


def subsets(hand):
    ways = product(*[[rank * n for n in range(count + 1)] for rank, count in Counter(hand).items()])
    return [in_order("".join(way)) for way in ways if any(way)]


@cache
def frames(size, packs):
    """Each shape of this size as its name, a body, and the number and size of its kickers."""

    def sets(width):
        return [rank * width for rank in (RANKS if width <= packs else RANKS[:13])]

    def chains(width, shortest):
        stretches = [CHAIN[low:high] for low in range(12) for high in range(low + shortest, 13)]
        return [in_order(stretch * width) for stretch in stretches]

    found = [("rocket", in_order("BR" * packs), 0, 0)]
    for name, bodies in {
        "solo": sets(1),
        "pair": sets(2),
        "trio": sets(3),
        "bomb": [body for width in range(4, 4 * packs + 1) for body in sets(width)],
        "solo_chain": chains(1, 5),
        "pair_chain": chains(2, 3),
        "plane": chains(3, 2),
    }.items():
        found += [(name, body, 0, 0) for body in bodies]
    for word, width in [("solo", 1), ("pair", 2)][packs - 1 :]:
        found += [(f"trio_{word}", body, 1, width) for body in sets(3)]
        found += [(f"plane_{word}", body, len(body) // 3, width) for body in chains(3, 2)]
        found += [(f"quad_{word}", body, 2, width) for body in sets(4) if packs == 1]
    return [frame for frame in found if len(frame[1]) + frame[2] * frame[3] == size]


def may_carry(shape, body, kickers, width, rules):
    if {"B", "R"} <= set(kickers) and not rules.both_jokers:
        return False
    for rank, count in Counter(kickers).items():
        if rank in body and not (shape == "plane_solo" and rules.body_rank and count == 1):
            return False
        if count > (rules.solo_copies if width == 1 else 1 + rules.pair_repeats):
            return False
        touches = rank + body[0] in CHAIN or body[-1] + rank in CHAIN
        if count >= 3 and touches and not rules.adjacent_trio:
            return False
    return True


def can_be(cards, body, kickers, width, wild):
    """Whether the cards can be shared out among a body and its kickers."""
    left = Counter(cards)
    for rank in kickers:
        # A kicker has a natural card, or else is wholly of its face.
        left[rank] -= width if rank in wild + "BR" else 1
    if min(left.values()) < 0:
        return False
    naturals = Counter({rank: n for rank, n in left.items() if n and rank not in wild})
    gaps = Counter([rank for rank in kickers if rank not in wild + "BR"] * (width - 1))
    if not naturals <= Counter(body) + gaps or any(body.count(j) > left[j] for j in "BR"):
        return False
    return any(rank in body for rank in naturals) or Counter(body) <= left


def readings(cards, rules):
    """The shape and body of each play that takes all of these cards."""
    naturals = [rank for rank in cards if rank not in rules.wild]
    if len(naturals) < len(cards):
        has_joker = bool({"B", "R"} & set(cards))
        if has_joker and not rules.joker_with_wild:
            return set()
        if len(set(naturals)) <= 1 and not has_joker and len(cards) <= rules.max_bomb_size:
            body = naturals[0] * len(cards) if naturals else cards
            if len(cards) >= 4:
                return {("bomb", body)}
            return (
                {(["solo", "pair", "trio"][len(body) - 1], body)} if len(set(body)) == 1 else set()
            )
    return {
        (shape, body)
        for shape, body, count, width in frames(len(cards), rules.packs)
        if len(set(naturals) - set(body)) <= count
        for kickers in combinations_with_replacement(set(cards), count)
        if set(naturals) <= {*body, *kickers}
        and may_carry(shape, body, kickers, width, rules)
        and can_be(cards, body, kickers, width, rules.wild)
    }


def leads(hand, rules):
    return {(cards, *reading) for cards in subsets(hand) for reading in readings(cards, rules)}
