"""The state of a trick and of the turn."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from tramp_rules.climbing.play import Played
from tramp_rules.kernel import Position, Proposal, Zone, name_zone, position_class
from tramp_rules.text import Text

if TYPE_CHECKING:
    from tramp_rules.climbing.verdicts import Restriction

TRICK = name_zone(Zone("trick", "all"), Text("場", "the table"))
CLEARED = name_zone(Zone("cleared", "all"), Text("流れた札", "the cleared cards"))
DISCARDS = name_zone(Zone("discards", "all"), Text("捨て札", "the discards"))
UNDER_CHALLENGE = Zone("under_challenge", "nobody")
"""The cards of a face-down play, until it stands."""
FACE_DOWN = Zone("face_down", "nobody")
"""The cards of this trick's face-down plays."""
CLEARED_UNSEEN = Zone("cleared_unseen", "nobody")
TRICK_ZONES = (TRICK, CLEARED, DISCARDS, UNDER_CHALLENGE, FACE_DOWN, CLEARED_UNSEEN)


class Stage:
    """The order in which one play resolves. Numbers in between are stages too."""

    AT_ONCE = 0
    DEAL = 5
    CHALLENGE = 10
    ORDER = 20
    LOCKS = 30
    HANDS = 40
    PLACES = 50
    COUNTER = 60
    CLEAR = 70
    TURN = 80


class Mark(NamedTuple):
    """The rule and tags of an effect that a play has set off."""

    rule: str
    tags: frozenset[str]


_mark = lru_cache(maxsize=1024)(Mark)


class Breach(NamedTuple):
    """A restriction that a play broke, and the rules that let it."""

    restriction: Restriction
    waived_by: frozenset[str]


class Resolution(NamedTuple):
    """The play whose effects are being applied."""

    played: Played
    went_out: bool
    before: Any
    """What the game noted of the position before the play."""


@lru_cache(maxsize=256)
def laps_of(ring: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each seat, the seats in turn order from the next one round to itself."""
    starts = [ring.index(seat) + 1 for seat in range(len(ring))]
    return tuple(ring[start:] + ring[:start] for start in starts)


@position_class
@attrs.define(eq=False, repr=False, weakref_slot=False)
class TrickPosition(Position):
    """Sets of seats are bit masks."""

    trick: tuple[Played, ...] = ()
    top: Any = attrs.field(default=None, eq=False)
    restrictions: tuple[tuple[str, Restriction], ...] = ()
    laps: tuple[tuple[int, ...], ...] = ()
    turned: bool = False
    """Whether the direction of play goes back when the trick clears."""
    active: int = 0
    locked_out: int = 0
    turn: int = 0
    """The seat whose turn it is or last was; on an empty table, the seat to lead."""
    detour: Detour | None = None
    resolution: Resolution | None = None
    set_off: tuple[Proposal | Mark, ...] = ()
    """The effects of that play so far."""
    breaches: tuple[Breach, ...] | None = None
    opened: bool = False
    """Whether a play has been made this round."""

    def marks(self) -> tuple[Mark, ...]:
        return tuple(
            [
                _mark(item.rule, item.effect.all_tags()) if isinstance(item, Proposal) else item
                for item in self.set_off
            ]
        )

    def pause(self) -> None:
        if self.set_off and type(self.set_off[-1]) is not Mark:
            self.set_off = self.marks()


class Detour(NamedTuple):
    """What keeps the turn from simply moving on."""

    seat: int | None = None
    """Takes the next turn."""
    is_extra: bool = False
    """Whether that turn was given by a rule; passing it locks no one out."""
    has_begun: bool = False
    """Whether `on_turn` has been called for it."""
    skips: int = 0
    wraps: bool = False
    skipper: str | None = None


NO_DETOUR = Detour()
