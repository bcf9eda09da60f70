"""What each viewer knows about cards in zones that it cannot see.

A fact `(viewer, places, cards, home, strays)` says that each of these cards lies in one of the zones
in the bit mask `places`, and that at most `strays` of them lie outside the zone whose bit is `home`.
One viewer's facts never speak of the same copy of a card twice. A fact is *pinned* when it names one
zone; it widens when cards leave that zone unseen.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tramp_rules import masks

Fact = tuple[int, int, int, int, int]
Facts = tuple[Fact, ...]


def pin(viewer: int, zone: int, cards: int) -> Fact:
    return viewer, 1 << zone, cards, 1 << zone, 0


def _tidy(facts: Iterable[Fact]) -> Facts:
    merged: dict[tuple[int, int, int], tuple[int, int]] = {}
    for viewer, places, cards, home, strays in facts:
        if not cards:
            continue
        if not places & (places - 1):
            home, strays = places, 0
        elif not places & home or strays >= masks.size(cards):
            home, strays = 0, masks.size(cards)
        elif not strays:
            places = home
        more, more_strays = merged.get((viewer, places, home), (0, 0))
        merged[viewer, places, home] = cards + more, strays + more_strays
    return tuple(sorted([(v, p, cards, h, n) for (v, p, h), (cards, n) in merged.items()]))


@lru_cache(maxsize=1024)
def _members(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def pinned(facts: Facts, viewer: int, zone: int) -> int:
    """The cards that a viewer knows to be in this zone."""
    here = 1 << zone
    for fact in facts:
        if fact[1] == here and fact[0] == viewer:
            return fact[2]
    return 0


def _unexplained(facts: Facts, fact: Fact, zone: int, seen: int, zones: Sequence[int]) -> Fact:
    """A fact without the cards that its viewer has just seen in this zone."""
    viewer, places, known, home, strays = fact
    if places != 1 << zone:
        # The copies that were known to be in the zone explain the sight first.
        seen -= masks.common(seen, pinned(facts, viewer, zone))
    if not masks.contains(known, seen):
        seen = masks.common(known, seen)
    if seen and home != 1 << zone:
        # Only a card with no twin is surely one that strayed.
        deck = sum(zones)
        twins = masks.span(deck - masks.span(deck) // 127)
        strays = max(0, strays - masks.size(seen & ~twins))
    return viewer, places, known - seen, home, strays


def after_move(
    facts: Facts,
    source: int,
    target: int,
    cards: int,
    *,
    watchers: int,
    blind: int,
    zones: Sequence[int],
) -> Facts:
    """The facts once cards have moved, leaving `zones`.

    `blind` are the watchers who cannot see into the target.
    """
    here = 1 << source
    kept = []
    is_regrouped = False
    for fact in facts:
        if fact[1] == here and watchers >> fact[0] & 1:  # most often: pinned, and seen to leave
            if fact[2] == cards or not zones[source]:
                continue
            if known := fact[2] - masks.common(fact[2], cards):
                kept.append((fact[0], here, known, here, 0))
            continue
        if fact[1] & here:
            if watchers >> fact[0] & 1:
                viewer, places, known, home, strays = _unexplained(
                    facts, fact, source, cards, zones
                )
            else:
                viewer, places, known, home, strays = fact
                places |= 1 << target
                if home == here:
                    strays += masks.size(cards)
            if not zones[source]:
                places &= ~here
            if not (places and known):
                continue
            is_regrouped = is_regrouped or places != here or fact[1] != here
            fact = (viewer, places, known, home, strays)
        kept.append(fact)
    for viewer in _members(blind):
        is_regrouped = is_regrouped or pinned(facts, viewer, target) > 0
        kept.append(pin(viewer, target, cards))
    return _tidy(kept) if is_regrouped else tuple(sorted(kept) if blind else kept)


def after_show(facts: Facts, zone: int, cards: int, viewers: int, zones: Sequence[int]) -> Facts:
    """The facts once these viewers have seen that cards are in a zone."""
    kept = [
        _unexplained(facts, fact, zone, cards, zones)
        if fact[1] >> zone & viewers >> fact[0] & 1
        else fact
        for fact in facts
    ]
    return _tidy(kept + [pin(viewer, zone, cards) for viewer in _members(viewers)])


def after_rotation(
    facts: Facts, moves: Mapping[int, int], zones: Sequence[int], sight: Sequence[int]
) -> Facts:
    """The facts once each zone in `moves` has passed all its cards on. `zones` is as before."""
    kept = []
    for viewer, places, known, home, strays in facts:
        targets = [moves.get(zone, zone) for zone in _members(places)]
        for zone in _members(places):
            if sight[moves.get(zone, zone)] >> viewer & 1:
                known -= masks.common(known, zones[zone])
        if unseen := sum(1 << zone for zone in targets if not sight[zone] >> viewer & 1):
            home = sum(1 << moves.get(zone, zone) for zone in _members(home))
            kept.append((viewer, unseen, known, home, strays))
    for source, target in moves.items():
        lost_sight = _members(sight[source] & ~sight[target])
        kept += [pin(viewer, target, zones[source]) for viewer in lost_sight]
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
