"""Plays without their suits, and how a hand gives them suits.

In a fixed order of suits, playing the last would tell the table that no other is held. So the order
turns with the whole hand, and cards that the table has seen go first.
"""

from __future__ import annotations

from functools import lru_cache

from tramp_rules import masks
from tramp_rules.cards import mask_of
from tramp_rules.climbing import Played
from tramp_rules.games.doudizhu.book import Book
from tramp_rules.games.doudizhu.plays import Play
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS, SPANS, parts_of
from tramp_rules.kernel import PLAYING_CARDS

MAX_FORMS = 16384
MAX_WILD_FORMS = 256
"""For each set of wild ranks, of which a long match meets many."""
_PRIME = 1_000_003
"""A hand's order of suits begins at `hand % _PRIME & 3`."""
_SEVERAL = sum(SPANS) - mask_of(PLAYING_CARDS.kinds)
"""The bits that show a second copy of a card."""


@lru_cache(maxsize=16384)
def _drawn(pile: int, exposed: int, count: int, first_suit: int) -> int:
    """So many of a pile's cards: the exposed ones, and then by suit from this one round."""
    known = masks.common(pile, exposed)
    others = sorted(PLAYING_CARDS.cards(pile - known), key=lambda c: (c.index - first_suit) % 4)
    return mask_of([*PLAYING_CARDS.cards(known), *others][:count])


def suited(counts: int, hand: int, exposed: int) -> int:
    """The cards with which a hand plays these ranks."""
    first_suit, mask = hand % _PRIME & 3, 0
    for rank, count in parts_of(counts):
        pile = hand & SPANS[rank]
        if pile.bit_count() != count or pile & _SEVERAL:
            pile = _drawn(pile, exposed & SPANS[rank], count, first_suit)
        mask += pile
    return mask


class Form:
    """A play without its suits. Those of one rank are few and frequent, so their plays are kept."""

    __slots__ = (
        "_by_mask",
        "_by_pile",
        "_shift",
        "book",
        "code",
        "events",
        "kind",
        "shelves",
        "span",
        "strength",
    )

    def __init__(self, book: Book, code: int) -> None:
        self.book, self.code = book, code
        self.kind = book.body(code).kind
        self.strength = book.strength(code)
        self.shelves = book.tables.over(self.kind, self.strength)
        parts = parts_of(code & ALL_COUNTS)
        self.span = span = sum([SPANS[rank] for rank, _ in parts])
        self._shift = (span & -span).bit_length() - 1
        self._by_pile: dict[int, Play] | None = {} if len(parts) == 1 else None
        self._by_mask: dict[int, Play] = {}
        self.events: dict[int, Played] = {}
        """The event of each kept play, by its mask with the seat in two more bits."""

    def play(self, hand: int, exposed: int) -> Play:
        """The play as a hand that holds its ranks makes it."""
        kept, span = self._by_pile, self.span
        if kept is None or (exposed and exposed & span):
            return Play(self.book, self.code, suited(self.code & ALL_COUNTS, hand, exposed))
        key = (hand & span) >> self._shift << 2 | hand % _PRIME & 3
        play = kept.get(key)
        if play is None:
            mask = suited(self.code & ALL_COUNTS, hand, 0)
            play = kept[key] = self._by_mask.setdefault(mask, Play(self.book, self.code, mask))
        return play

    def event(self, seat: int, play: Play) -> Played:
        played = Played(seat, play)
        if self._by_pile is not None:
            self.events[play.mask << 2 | seat] = played
        return played


class Forms:
    """A book's forms, by their codes. Where time matters, look in `known` first."""

    __slots__ = ("book", "known")

    def __init__(self, book: Book) -> None:
        self.book = book
        self.known: dict[int, Form] = {}

    def __getitem__(self, code: int) -> Form:
        if len(self.known) >= (MAX_WILD_FORMS if self.book.wild else MAX_FORMS):
            self.known.clear()
        return self.known.get(code) or self.known.setdefault(code, Form(self.book, code))
