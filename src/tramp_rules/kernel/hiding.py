"""Taking out of a position what a viewer may not know, and dealing it back in at random."""

from __future__ import annotations

import attrs

from tramp_rules import masks
from tramp_rules.cards import BaseCard
from tramp_rules.kernel import knowledge
from tramp_rules.kernel.agenda import settle
from tramp_rules.kernel.effect import Proposal, Remember, veil
from tramp_rules.kernel.position import P, Position, draft
from tramp_rules.kernel.prompt import Question

_MAX_DEALS = 500


def veiled(position: P, viewer: int) -> tuple[P, int]:
    """A position with only what a viewer knows, and the mask of all the cards that it cannot see.

    A hidden zone keeps its size. Which cards are unseen is no secret: they are the rest of the deck.
    """
    engine = position.engine
    kinds = len(engine.pack.kinds)
    known = draft(position)
    unseen = 0
    for zone, mask in enumerate(position.zones):
        if mask and not engine.layout.sight[zone] >> viewer & 1:
            unseen += mask
            known.zones[zone] = masks.nameless(masks.size(mask), kinds)
    known.key, known.stock, known.draws = b"", (), 0
    if position.facts:
        public = [f for f in position.facts if f[0] == engine.players and _is_pinned(f)]
        own = [fact for fact in position.facts if fact[0] == viewer]
        known.learn(tuple(sorted({*own, *public})))
    if position.memory:
        known.memory = {k: entry for k, entry in position.memory.items() if entry[2] >> viewer & 1}
    known.agenda = veil(position.agenda, position, viewer)
    if position.asking is not None and position.prompt is not None:
        known.asking = veil(position.asking, position, viewer)
        if position.actor != viewer:
            # Even the kind of a poll's prompt can depend on the hand of the seat that is asked.
            kind = "word" if position.prompt.kind == "play" else position.prompt.kind
            known.prompt = attrs.evolve(position.prompt, kind=kind, choices=())
    known.veil(viewer)
    return known, unseen


def _is_pinned(fact: knowledge.Fact) -> bool:
    return not fact[1] & (fact[1] - 1)


def filled(known: P, viewer: int, unseen: int, key: bytes) -> P:
    """A whole position that this viewer cannot tell from the one that was veiled."""
    for attempt in range(_MAX_DEALS):
        position = _dealt(known, viewer, unseen, key + b"%d" % attempt)
        # Another seat is to act, so it holds cards with which it can.
        if position.actor in (None, viewer) or _can_act(position):
            return position
    position.actor = position.asking = position.prompt = None
    settle(position)
    return position


def _can_act(position: Position) -> bool:
    if position.asking is not None:
        return position.prompt is not None
    return bool(position.engine.can_act(position))


def _dealt(known: P, viewer: int, unseen: int, key: bytes) -> P:
    position = draft(known)
    position.key = key
    _deal_unseen(position, viewer, unseen)
    engine = position.engine
    # The other seats are taken to know what everyone knows.
    public = [fact for fact in known.facts if fact[0] == engine.players and _is_pinned(fact)]
    shared = [
        knowledge.pin(seat, places.bit_length() - 1, cards)
        for seat in range(engine.players)
        for _, places, cards, _, _ in public
        if seat != viewer and not engine.layout.sight[places.bit_length() - 1] >> seat & 1
    ]
    position.learn(tuple(sorted([*known.facts, *shared])))
    position.unveil()
    hook = engine.hooks["sample_memory"]
    for rule, effect in hook.call(engine.context(position), Remember):
        is_shown = engine.layout.viewers(effect.shown) >> viewer & 1
        if not is_shown and (rule, effect.key) not in known.memory:
            effect.apply(position, Proposal(effect, rule, hook.name, None, 0))
    asking = position.asking
    if asking is not None and position.actor != viewer:
        assert isinstance(asking.effect, Question)
        position.prompt = asking.effect.prompt(position, asking)
    return position


def _deal_unseen(position: Position, viewer: int, unseen: int) -> None:
    layout, pack = position.engine.layout, position.engine.pack
    room = {
        zone: masks.size(mask)
        for zone, mask in enumerate(position.zones)
        if mask and not layout.sight[zone] >> viewer & 1
    }
    for zone in room:
        position.zones[zone] = 0
    loose: list[tuple[BaseCard, int]] = []
    for fact in position.facts:
        who, places, cards, home, strays = fact
        if who != viewer:
            continue
        cards = masks.common(cards, unseen)
        if _is_pinned(fact):
            zone = places.bit_length() - 1
            position.zones[zone] += cards
            room[zone] = room.get(zone, 0) - masks.size(cards)
        else:
            known = position.chance().shuffled(pack.cards(cards))
            loose += [(card, places if i < strays else home) for i, card in enumerate(known)]
        unseen -= cards
    if loose:
        loose = position.chance().shuffled(loose)
        slots = [zone for zone, free in room.items() for _ in range(free)]
        choices = []
        for (_, places), number in zip(loose, position.chance().numbers(len(loose)), strict=True):
            # A zone is preferred in proportion to its size.
            zones = [zone for zone in slots if places >> zone & 1]
            start = number % len(zones) if zones else 0
            choices.append(list(dict.fromkeys(zones[start:] + zones[:start])))
        for (card, _), placed in zip(loose, knowledge.place(choices, room), strict=True):
            if placed is None:
                unseen += card.bit
            else:
                position.zones[placed] += card.bit
    rest = iter(position.chance().shuffled(pack.cards(unseen)))
    for zone, free in room.items():
        position.zones[zone] += sum([next(rest).bit for _ in range(free)])
    if position.zones[layout.stock]:
        stock = pack.cards(position.zones[layout.stock])
        position.stock = tuple(position.chance().shuffled(stock))
