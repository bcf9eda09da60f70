"""A slow and obvious Daifugo, which shares no code with the engine's tables.

It tries every subset of a hand and every meaning of its jokers, under the shapes, inversions, suit
lock and three of spades of the `standard` preset. The table's state is followed from the plays.
"""

from itertools import combinations, product

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
JOKER = "JK"


def readings(cards):
    """Each (shape, size, places, suits, has a suitless card) that these cards can be."""
    naturals = [card for card in cards if card != JOKER]
    jokers = len(cards) - len(naturals)
    places = [RANKS.index(card[1:]) for card in naturals]
    suits = sorted(card[0] for card in naturals)
    if not naturals:
        return {("set", jokers, None, (), True)}
    found = set()
    for meanings in product(range(13), repeat=jokers):
        every = sorted([*places, *meanings])
        if len(set(every)) == 1:
            found.add(("set", len(cards), tuple(every), tuple(suits), jokers > 0))
        is_straight = every == list(range(every[0], every[0] + len(every)))
        if is_straight and len(every) >= 3 and len(set(suits)) == 1:
            found.add(("run", len(cards), tuple(every), (suits[0],), False))
    return found


class Table:
    def __init__(self):
        self.revolution = False
        self.clear()

    def clear(self):
        self.top, self.lock, self.jack = None, None, False

    def is_legal(self, cards, reading):
        if self.top is None:
            return True
        shape, size, places, suits, _ = reading
        if cards == ("S3",) and self.top[1:3] == (1, None):
            return True
        if (shape, size) != self.top[:2] or self.top[2] is None:
            return False
        if places is None:
            return True
        if self.lock and not all(suit in self.lock for suit in suits):
            return False
        is_inverted = self.revolution != self.jack
        return places[0] < self.top[2][0] if is_inverted else places[0] > self.top[2][0]

    def legal(self, hand):
        subsets = {c for n in range(1, len(hand) + 1) for c in combinations(sorted(hand), n)}
        return {(c, r) for c in subsets for r in readings(c) if self.is_legal(c, r)}

    def play(self, reading):
        shape, size, places, suits, is_suitless = reading
        if self.top and not is_suitless and not self.top[4] and suits == self.top[3]:
            self.lock = suits
        self.revolution ^= shape == "set" and size >= 4
        self.jack |= RANKS.index("J") in (places or ())
        self.top = reading


def as_plain(action):
    """An engine's play in these terms, from its text alone."""
    words = str(action).split()
    cards = tuple(sorted(word.split("=")[0] for word in words))
    meant = sorted(RANKS.index(w.split("=")[-1].lstrip("SHDC")) for w in words if w != JOKER)
    (reading,) = [r for r in readings(cards) if list(r[2] or ()) == meant]
    return cards, reading
