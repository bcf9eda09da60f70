"""The order of strength."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

import attrs

from tramp_rules.cards import Card, Rank
from tramp_rules.games.daifugo.plays import TOP, Play
from tramp_rules.notation import PLAYING_CARDS

_index_of = attrgetter("index")


@attrs.frozen
class Weighing:
    """For `strength`: a `play`, and the strength that it has by its ranks alone, from 0 to 12."""

    play: Play
    inverted: bool
    usual: int


class Order:
    """How strong ranks, cards and plays are, in the usual order or the inverted one."""

    def __init__(
        self,
        ranks: Sequence[Rank],
        inverted: bool,
        weigh: Callable[[Weighing], float | None],
        singles: Iterable[Play],
    ) -> None:
        self.inverted = inverted
        self.ranks = tuple(ranks[::-1] if inverted else ranks)
        """The thirteen ranks, weakest first."""
        self.weakest, self.strongest = self.ranks[0], self.ranks[-1]
        self._weigh = weigh
        self._cards = {play.cards[0].index: self.strength(play) for play in singles}
        by_strength = sorted(self._cards, key=lambda index: (self._cards[index], -index))
        self._places = {index: place for place, index in enumerate(by_strength)}
        self._by_place = [PLAYING_CARDS.kinds[index] for index in by_strength]

    def strength(self, play: Play | Card) -> float:
        """A number to compare plays of one shape and size by. A card counts as a single."""
        if isinstance(play, Card):
            return self._cards[play.index]
        usual = TOP - play.high if self.inverted else play.low
        given = self._weigh(Weighing(play, self.inverted, usual))
        return usual if given is None else given

    def step(self, weaker: Play, stronger: Play) -> int:
        """How many ranks one play starts above another; negative if it is below."""
        return weaker.high - stronger.high if self.inverted else stronger.low - weaker.low

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Cards from the weakest up. Equal ones go ♣ ♦ ♥ ♠."""
        places = map(self._places.__getitem__, map(_index_of, cards))
        return tuple(map(self._by_place.__getitem__, sorted(places)))

    def strongest_of(self, cards: Iterable[Card], count: int) -> tuple[Card, ...]:
        return self.sorted(cards)[::-1][:count]
