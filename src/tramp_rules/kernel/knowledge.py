"""What each viewer knows about cards in zones that it cannot see.

A fact `(viewer, places, cards)` says that each of these cards lies in one of the zones in the bit
mask `places`. One viewer's facts never speak of the same copy of a card twice. A fact is *pinned*
when it names one zone; it widens when cards leave that zone unseen.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tramp_rules import masks

Fact = tuple[int, int, int]
Facts = tuple[Fact, ...]


def _tidy(facts: Iterable[Fact]) -> Facts:
    merged: dict[tuple[int, int], int] = {}
    for viewer, places, cards in facts:
        if cards:
            merged[viewer, places] = merged.get((viewer, places), 0) + cards
    return tuple(sorted([(viewer, places, cards) for (viewer, places), cards in merged.items()]))


@lru_cache(maxsize=1024)
def _members(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def pinned(facts: Facts, viewer: int, zone: int) -> int:
    """The cards that a viewer knows to be in this zone."""
    return next((c for v, places, c in facts if v == viewer and places == 1 << zone), 0)


def _unexplained(facts: Facts, fact: Fact, zone: int, seen: int) -> int:
    """The cards of a fact that are not among those that its viewer has just seen in this zone."""
    viewer, places, known = fact
    if places != 1 << zone:
        # The copies that were known to be in the zone explain the sight first.
        seen -= masks.common(seen, pinned(facts, viewer, zone))
    return known - (seen if masks.contains(known, seen) else masks.common(known, seen))


def after_move(
    facts: Facts, source: int, target: int, cards: int, *, watchers: int, blind: int, emptied: bool
) -> Facts:
    """The facts once cards have moved. `blind` are the watchers who cannot see into the target."""
    here = 1 << source
    kept = []
    is_regrouped = False
    for fact in facts:
        viewer, places, known = fact
        if places & here:
            if watchers >> viewer & 1:
                known = _unexplained(facts, fact, source, cards)
            else:
                places |= 1 << target
            if emptied:
                places &= ~here
            if not (places and known):
                continue
            is_regrouped = is_regrouped or places != fact[1]
            fact = (viewer, places, known)
        kept.append(fact)
    if not (blind or is_regrouped):
        return tuple(kept)
    return _tidy(kept + [(viewer, 1 << target, cards) for viewer in _members(blind)])


def after_show(facts: Facts, zone: int, cards: int, viewers: int) -> Facts:
    """The facts once these viewers have seen that cards are in a zone."""
    kept = [
        (viewer, places, _unexplained(facts, (viewer, places, known), zone, cards))
        if places >> zone & viewers >> viewer & 1
        else (viewer, places, known)
        for viewer, places, known in facts
    ]
    return _tidy(kept + [(viewer, 1 << zone, cards) for viewer in _members(viewers)])


def after_rotation(
    facts: Facts, moves: Mapping[int, int], zones: Sequence[int], sight: Sequence[int]
) -> Facts:
    """The facts once each zone in `moves` has passed all its cards on. `zones` is as before."""
    kept = []
    for viewer, places, known in facts:
        targets = [moves.get(zone, zone) for zone in _members(places)]
        for zone in _members(places):
            if sight[moves.get(zone, zone)] >> viewer & 1:
                known -= masks.common(known, zones[zone])
        if unseen := sum(1 << zone for zone in targets if not sight[zone] >> viewer & 1):
            kept.append((viewer, unseen, known))
    for source, target in moves.items():
        lost_sight = _members(sight[source] & ~sight[target])
        kept += [(viewer, 1 << target, zones[source]) for viewer in lost_sight]
    return _tidy(kept)


def place(choices: Sequence[Sequence[int]], room: dict[int, int]) -> list[int | None]:
    """Give each card one of its zones, preferring the earlier, within the room that zones have.

    A card that finds its zones full displaces one that can go elsewhere. `room` is used up.
    """
    placed: list[int | None] = [None] * len(choices)

    def settle(card: int, tried: set[int]) -> bool:
        zones = [zone for zone in choices[card] if zone not in tried]
        for zone in zones:
            if room.get(zone):
                room[zone] -= 1
                placed[card] = zone
                return True
        tried.update(zones)
        for other, zone_held in enumerate(placed):
            if zone_held in zones and other != card and settle(other, tried):
                placed[card] = zone_held
                return True
        return False

    for card in range(len(choices)):
        settle(card, set())
    return placed
