"""What a round of Dou Dizhu keeps beside the trick."""

from __future__ import annotations

import attrs

from tramp_rules.cards import Card
from tramp_rules.climbing import Played, TrickPosition
from tramp_rules.kernel import Zone, name_zone, position_class
from tramp_rules.text import Text

KITTY = name_zone(Zone("kitty", "nobody"), Text("底札", "the kitty"))
"""The cards that the landlord will take."""


@position_class
@attrs.define(eq=False, repr=False, weakref_slot=False)
class DoudizhuPosition(TrickPosition):
    first_bidder: int | None = None
    bids: tuple[tuple[int, int], ...] = ()
    """Each seat that spoke and its bid, oldest first. A pass is 0."""
    landlord: int | None = None
    bid: int = 0
    kitty: tuple[Card, ...] = ()
    """The kitty, once it has been shown."""
    wild: str = ""
    fixed_wild: str = ""
    """The ranks that the caller chose for the draws, which are secret until they are drawn."""
    earlier: tuple[Played, ...] = ()
    """The plays of the tricks that have been cleared."""
    winner: int | None = None

    def veil(self, viewer: int) -> None:
        TrickPosition.veil(self, viewer)
        self.fixed_wild = ""
