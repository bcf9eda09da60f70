"""The plays of a hand, given their suits only when they are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import overload

from tramp_rules import masks
from tramp_rules.actions import PASS, Action
from tramp_rules.cards import mask_of
from tramp_rules.climbing import Played
from tramp_rules.games.doudizhu.book import Book
from tramp_rules.games.doudizhu.plays import Play, code_in
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS, SPANS, parts_of
from tramp_rules.kernel import PLAYING_CARDS

MAX_FORMS = 16384
MAX_WILD_FORMS = 256
"""For each set of wild ranks, of which a long match meets many."""
_LOW_RANKS = (1 << 8 * 6) - 1
_HIGH_RANKS = ALL_COUNTS - _LOW_RANKS
_PRIME = 1_000_003
_SEVERAL = sum(SPANS) - mask_of(PLAYING_CARDS.kinds)
"""The bits that show a second copy of a card."""


@lru_cache(maxsize=16384)
def _drawn(pile: int, exposed: int, count: int, first_suit: int) -> int:
    """So many of a pile's cards: the exposed ones, and then by suit from this one round."""
    known = masks.common(pile, exposed)
    others = sorted(PLAYING_CARDS.cards(pile - known), key=lambda c: (c.index - first_suit) % 4)
    return mask_of([*PLAYING_CARDS.cards(known), *others][:count])


def suited(counts: int, hand: int, exposed: int) -> int:
    """The cards with which a hand plays these ranks.

    In a fixed order of suits, playing the last would tell the table that no other is held. So the
    order turns with the whole hand, and cards that the table has seen go first.
    """
    first_suit, mask = hand % _PRIME & 3, 0
    for rank, count in parts_of(counts):
        pile = hand & SPANS[rank]
        if pile.bit_count() != count or pile & _SEVERAL:
            pile = _drawn(pile, exposed & SPANS[rank], count, first_suit)
        mask += pile
    return mask


class Form:
    """A play without its suits: what it is compared by, and the bodies that beat it."""

    __slots__ = ("_book", "_code", "_plays", "events", "kind", "shelves", "span", "strength")

    def __init__(self, book: Book, code: int) -> None:
        self._book, self._code = book, code
        self.kind = book.body(code).kind
        self.strength = book.strength(code)
        self.shelves = book.tables.over(self.kind, self.strength)
        parts = parts_of(code & ALL_COUNTS)
        self.span = sum(SPANS[rank] for rank, _ in parts)
        # Plays of one rank are few and frequent, so they are kept.
        self._plays: dict[int, Play] | None = {} if len(parts) == 1 else None
        self.events: dict[int, tuple[Played]] = {}

    def play(self, hand: int, exposed: int) -> Play:
        """The play as a hand that holds its ranks makes it."""
        plays, code = self._plays, self._code
        if plays is None or exposed & self.span:
            return Play(self._book, code, suited(code & ALL_COUNTS, hand, exposed))
        key = (hand & self.span) << 2 | hand % _PRIME & 3
        play = plays.get(key)
        if play is None:
            play = plays[key] = Play(self._book, code, suited(code & ALL_COUNTS, hand, 0))
        return play

    def event(self, seat: int, play: Play) -> tuple[Played]:
        """The events of a seat's making one of these plays, which `events` keeps with the play."""
        events = (Played(seat, play),)
        if self._plays is not None:
            self.events[play.mask << 2 | seat] = events
        return events


class Forms(dict[int, Form]):
    """A book's forms, by their codes."""

    __slots__ = ("book",)

    def __init__(self, book: Book) -> None:
        self.book = book

    def __missing__(self, code: int) -> Form:
        if len(self) >= (MAX_WILD_FORMS if self.book.wild else MAX_FORMS):
            self.clear()
        form = self[code] = Form(self.book, code)
        return form


class Choices(Sequence[Action]):
    """The plays of a hand, and perhaps `pass` after them."""

    __slots__ = ("_codes", "_exposed", "_forms", "_hand", "_size")

    def __init__(
        self, forms: Forms, codes: list[int], hand: int, exposed: int, passes: bool
    ) -> None:
        self._forms = forms
        self._codes = codes
        self._hand = hand
        self._exposed = exposed
        self._size = len(codes) + passes

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple([self[at] for at in range(self._size)[index]])
        if not 0 <= index < self._size:
            index = range(self._size)[index]
        if index == len(self._codes):
            return PASS
        return self._forms[self._codes[index]].play(self._hand, self._exposed)

    def plays(self) -> Iterator[Play]:
        book, hand, exposed = self._forms.book, self._hand, self._exposed
        # Many plays agree in their low or in their high ranks.
        cards = cache(lambda counts: suited(counts, hand, exposed))
        for code in self._codes:
            yield Play(book, code, cards(code & _LOW_RANKS) + cards(code & _HIGH_RANKS))

    def __iter__(self) -> Iterator[Action]:
        yield from self.plays()
        if self._size > len(self._codes):
            yield PASS

    def __contains__(self, action: object) -> bool:
        if isinstance(action, Play):
            return code_in(self._forms.book, action) in self._codes
        return action == PASS and self._size > len(self._codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:20]))
        return f"({shown}{', …' * (self._size > 20)})"


def counts_in(actions: Sequence[Action]) -> set[int]:
    """The counts of the cards of each play among these actions."""
    if isinstance(actions, Choices):
        return {code & ALL_COUNTS for code in actions._codes}
    return {action._code & ALL_COUNTS for action in actions if isinstance(action, Play)}
