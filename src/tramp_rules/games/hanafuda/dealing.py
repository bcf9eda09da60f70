"""Dealing, at random or as the caller fixed it, and cutting."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tramp_rules.errors import RulesError, SetupError
from tramp_rules.games.hanafuda.cards import CARDS, Flower
from tramp_rules.games.hanafuda.events import Cut
from tramp_rules.games.hanafuda.position import HanafudaPosition
from tramp_rules.games.hanafuda.settings import Packets
from tramp_rules.kernel import Setup, rest_of
from tramp_rules.text import Text


class Deal(NamedTuple):
    hands: Sequence[Sequence[Flower]]
    """By seat."""
    field: Sequence[Flower]
    stock: Sequence[Flower]
    aside: Sequence[Flower] = ()


class Dealer:
    """Deals for one table. `cutting` is the id of the rule that has the cards cut, if one does."""

    def __init__(self, players: int, packets: Packets, cutting: str | None) -> None:
        self._players, self._packets = players, packets.packets
        self._in_hands = players * sum(hand for hand, _ in self._packets)
        self._needed = self._in_hands + sum(field for _, field in self._packets)
        self._cuts = [Cut(seat, rule=cutting) for seat in range(players)] if cutting else []
        self.cuts = cutting is not None
        if self._needed > len(CARDS):
            raise RulesError(
                Text(
                    f"{players}人に配るには札が{self._needed}枚必要ですが、48枚しかありません",
                    f"Dealing to {players} seats takes {self._needed} cards, and there are 48",
                )
            )

    def cut(
        self, position: HanafudaPosition, after: int, cards: Sequence[Flower]
    ) -> Sequence[Flower]:
        """The cards once the seat in play after this one has cut them, anywhere or nowhere."""
        if not self._cuts or not cards:
            return cards
        active = position.active
        position.emit(self._cuts[active[active.index(after) + 1 - len(active)]])
        at = position.chance().choice(range(len(cards)))
        return (*cards[at:], *cards[:at])

    def at_random(
        self,
        position: HanafudaPosition,
        pack: Sequence[Flower] = CARDS,
        field: Sequence[Flower] | None = None,
    ) -> Deal:
        """Shuffle, cut and deal in packets, from the dealer's left. A given field gets none."""
        cards: Sequence[Flower] = position.chance().shuffled(pack)
        if self.cuts:
            cards = self.cut(position, position.dealer, cards)
        order = (*position.active[1:], position.dealer)
        hands: list[list[Flower]] = [[] for _ in order]
        laid, at = list(field or ()), 0
        for to_hand, to_field in self._packets:
            for seat in order:
                hands[seat] += cards[at : (at := at + to_hand)]
            if field is None:
                laid += cards[at : (at := at + to_field)]
        return Deal(hands, laid, cards[at:])

    def as_given(self, position: HanafudaPosition, setup: Setup) -> Deal | None:
        """The deal that the caller fixed, in whole or in part."""
        hands, field, stock = setup.hands(), setup.cards("field"), setup.cards("stock")
        if hands is None and field is None and stock is None:
            return None
        rest = rest_of(CARDS, *hands or (), field or (), stock or ())
        if hands is not None:
            return Deal(hands, field or (), stock or (), rest)
        needed = self._needed if field is None else self._in_hands
        if len(rest) < needed:
            raise SetupError(
                Text(
                    f"配るには{needed}枚必要ですが、field と stock を除くと{len(rest)}枚です",
                    f"The deal takes {needed} cards, but field and stock leave {len(rest)}",
                )
            )
        deal = self.at_random(position, rest, field)
        return deal._replace(stock=(*(stock or ()), *deal.stock))
