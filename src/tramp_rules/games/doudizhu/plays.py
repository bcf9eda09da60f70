"""A Dou Dizhu play, and the plays of a hand as a sequence that builds them when asked."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, overload

from tramp_rules import climbing, masks
from tramp_rules.actions import PASS, Action
from tramp_rules.cards import Card, labels, mask_of
from tramp_rules.games.doudizhu.book import Book
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS, SPANS, parts_of, spelled
from tramp_rules.kernel import PLAYING_CARDS
from tramp_rules.text import Text

_CARD_BITS = 8 * len(PLAYING_CARDS.kinds)
_LOW_RANKS = (1 << 8 * 6) - 1
_HIGH_RANKS = ALL_COUNTS - _LOW_RANKS


class Play(climbing.Play):
    """Cards read as a shape. Plays that differ only in their suits are equal.

    Ranks are written in the letters of `RANKS`. `body` and `kickers` give what wilds stand for.
    """

    __slots__ = ("_book", "_code")
    _book: Book
    _code: int

    def __init__(self, book: Book, code: int, mask: int) -> None:
        # A hand can have thousands of plays, so all else is worked out when it is read.
        _set_book(self, book)
        _set_code(self, code)
        _set_mask(self, mask)
        _set_key(self, (code << _CARD_BITS | mask, book.wild))

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, (self._book, self._code, self.mask)

    def _identity(self) -> Hashable:
        body = self._book.body(self._code)
        return self._code & ALL_COUNTS, body.shape.name, body.counts, self.strength

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self._identity() == other._identity()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._code & ALL_COUNTS)

    @property
    def shape(self) -> str:
        """The name of its combination, such as `trio_pair`."""
        return self._book.body(self._code).shape.name

    @property
    def title(self) -> Text:
        """Its combination in words."""
        return self._book.body(self._code).shape.title

    @property
    def cards(self) -> tuple[Card, ...]:
        return PLAYING_CARDS.cards(self.mask)

    @property
    def text(self) -> str:
        return self._book.reading(self._code).text

    @property
    def ranks(self) -> str:
        """The ranks printed on its cards, from low to high."""
        return spelled(self._code & ALL_COUNTS, self._book.tables.order)

    @property
    def body(self) -> str:
        return self._book.reading(self._code).body

    @property
    def kickers(self) -> str:
        return self._book.reading(self._code).kickers

    @property
    def size(self) -> int:
        """The number of its cards."""
        return self._book.body(self._code).size

    @property
    def length(self) -> int:
        """The number of ranks in its body."""
        return self._book.body(self._code).length

    @property
    def rank(self) -> int:
        """The place of its body's lowest rank, from 0 for the weakest to 14 for the red joker."""
        return self._book.body(self._code).rank

    @property
    def strength(self) -> int:
        """What it is compared by: its `rank`, or for a bomb a number above every rank."""
        return self._book.strength(self._code)

    @property
    def is_bomb(self) -> bool:
        """Whether it beats other shapes, as a bomb or the rocket does."""
        return bool(self._book.body(self._code).shape.bomb)

    @property
    def wilds(self) -> int:
        """The number of its wild cards."""
        return masks.size(self._code & self._book.wild_counts)

    @property
    def label(self) -> Text:
        cards, (_, sign, meant) = labels(self.cards), self.text.rpartition("=")
        if not sign and "-" not in meant and ":" not in meant:
            return cards
        return Text("{cards}（={meant}）", "{cards} (as {meant})").format(cards=cards, meant=meant)


_set_book, _set_code = vars(Play)["_book"].__set__, vars(Play)["_code"].__set__
_set_mask, _set_key = vars(climbing.Play)["mask"].__set__, vars(climbing.Play)["key"].__set__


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
    first_suit, mask = hand % 1_000_003 & 3, 0
    for rank, count in parts_of(counts):
        span = SPANS[rank]
        mask += _drawn(hand & span, exposed & span, count, first_suit)
    return mask


class Choices(Sequence[Action]):
    """The plays of a hand, and perhaps `pass` after them."""

    __slots__ = ("_book", "_codes", "_exposed", "_hand", "_size")

    def __init__(self, book: Book, codes: list[int], hand: int, exposed: int, passes: bool) -> None:
        self._book = book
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
        if not 0 <= index < len(self._codes):
            index = range(self._size)[index]
            if index == len(self._codes):
                return PASS
        code = self._codes[index]
        return Play(self._book, code, suited(code & ALL_COUNTS, self._hand, self._exposed))

    def plays(self) -> Iterator[Play]:
        book, hand, exposed = self._book, self._hand, self._exposed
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
            return code_in(self._book, action) in self._codes
        return action == PASS and self._size > len(self._codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:20]))
        return f"({shown}{', …' * (self._size > 20)})"


def code_in(book: Book, play: Play) -> int | None:
    """A play's code in this book, if it is a play there."""
    if play._book is book:
        return play._code
    codes = book.readings(play._code & ALL_COUNTS)
    return next((code for code in codes if Play(book, code, 0) == play), None)


def counts_in(actions: Sequence[Action]) -> set[int]:
    """The counts of the cards of each play among these actions."""
    if isinstance(actions, Choices):
        return {code & ALL_COUNTS for code in actions._codes}
    return {action._code & ALL_COUNTS for action in actions if isinstance(action, Play)}
