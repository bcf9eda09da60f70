"""A change of ranking, and a preset that uses it."""

from typing import Annotated

import attrs

from tramp_rules import Preset
from tramp_rules.games.daifugo import (
    About,
    Card,
    DaifugoRule,
    Meta,
    Rank,
    Rerank,
    Scoring,
    Suit,
    Text,
    hookimpl,
)


@attrs.frozen
class Underdog(DaifugoRule):
    id = "underdog"
    name = Text(ja="判官びいき", en="Underdog")
    meta = Meta(
        description=Text(
            "♣3を持ったまま最下位になった人は、順位が1つ上がります。",
            "The last seat moves up one place if it still holds the ♣3.",
        ),
        rulings=Text(
            "反則や都落ちで落ちた人は上がりません。",
            "A seat that was sent to the bottom stays there.",
        ),
    )
    card: Annotated[Card, About("お守りのカード", "The lucky card")] = Card.of(
        Suit.CLUBS, Rank.THREE
    )

    @hookimpl
    def on_rank(self, scoring: Scoring) -> Rerank | None:
        last = scoring.places[-1]
        if not scoring.fallen and self.card in scoring.last_hand(last):
            return Rerank(last, scoring.players - 2)
        return None


UNDERDOG_NIGHT = Preset(
    "daifugo",
    "underdog_night",
    {"underdog": True, "miyako_ochi": False},
    extends="standard",
    description=Text("都落ちなしで、判官びいきあり", "The standard game, kinder to the unlucky"),
)
