"""Bust: play a card onto a running count, and do not be the one who takes it past 31."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

import attrs

import tramp_rules as tr
from tramp_rules import Card, Text, kernel

LIMIT = 31
HAND_SIZE = 3
PILE = kernel.name_zone(kernel.Zone("pile", "all"), Text("場", "the pile"))


class BustRule(kernel.GameRule[kernel.Context[Card], kernel.Outlook[Card]]):
    game: ClassVar[str] = "bust"

    @tr.hookspec
    def worth(self, card: Card) -> int | None:
        """What a card adds to the count, if not its number. The first rule by id wins."""


@kernel.position_class
@attrs.define(eq=False)
class BustPosition(kernel.Position):
    turn: int = 0
    count: int = 0


class Bust(kernel.Engine[BustPosition]):
    title = Text("バースト", "Bust")
    rule_base = BustRule
    position_type = BustPosition
    pack = kernel.PLAYING_CARDS
    deck = tuple(card for card in pack.kinds if not card.is_joker)
    shared_zones = (PILE,)
    seats = (2, 6)
    default_players = 3

    def begin(self, position: BustPosition, setup: kernel.Setup, last: BustPosition | None) -> None:
        hands = setup.hands()
        stock = position.chance().shuffled(kernel.rest_of(self.deck, *hands or ()))
        for seat in range(self.players):
            position.put(seat, hands[seat] if hands else [stock.pop() for _ in range(HAND_SIZE)])
        position.put(kernel.STOCK, stock)
        leader = setup.seat("leader")
        position.turn = (last.turn if last else 0) if leader is None else leader

    def resume(self, position: BustPosition) -> None:
        seat = position.turn
        if position.count > LIMIT:
            bust = [(None, self.title, 1)]
            for other in self.others(position, seat):
                position.scores += tuple(kernel.payment(seat, other, bust))
            position.finish()
        elif position.cards(seat):
            position.actor = seat
        else:
            position.finish(void=True)

    def actions(self, position: BustPosition) -> Sequence[tr.Action]:
        return [kernel.Pick([card]) for card in position.cards(position.turn)]

    def refusal(self, position: BustPosition, action: tr.Action) -> kernel.Refusal | None:
        if not isinstance(action, kernel.Pick) or len(action.cards) != 1:
            return kernel.Refusal(Text("カードを1枚出してください", "Play one card"))
        return kernel.not_held(position.zones[position.turn], action.cards)

    def act(self, position: BustPosition, seat: int, action: tr.Action) -> None:
        card: Any = action.cards[0]
        position.transfer(seat, PILE, [card])
        worths = self.hooks["worth"].call(card, int)
        position.count += worths[0][1] if worths else card.rank.number
        if position.count <= LIMIT:
            position.transfer(kernel.STOCK, seat, position.choose(kernel.STOCK, 1))
            position.turn = (seat + 1) % self.players

    def facts(self, position: BustPosition) -> Mapping[str, Any]:
        return {"count": position.count}

    def status(self, position: BustPosition) -> Sequence[Text]:
        return [Text(f"合計 {position.count}/{LIMIT}", f"Count {position.count} of {LIMIT}")]


@attrs.frozen
class FreeCard(BustRule):
    """A king adds nothing to the count."""

    id = "free_card"
    name = Text("ゼロのカード", "Free card")
    rank: Annotated[tr.Rank, tr.About("0と数える数字", "The rank that is free")] = tr.Rank.KING

    @tr.hookimpl
    def worth(self, card: Card) -> int | None:
        return 0 if card.rank is self.rank else None


PACKAGE = tr.Package(game="bust", engine=Bust)
STANDARD = tr.Preset("bust", "standard", {"free_card": True})
