"""Building the deck and dealing it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tramp_rules.cards import NATURALS, Card
from tramp_rules.errors import PluginError, RulesError, SetupError, blaming
from tramp_rules.games.daifugo.position import UNDEALT, DaifugoPosition
from tramp_rules.games.daifugo.settings import (
    AddCards,
    Fewer,
    LeaveOut,
    Loading,
    OddCards,
    RemoveCards,
    Setting,
    Share,
)
from tramp_rules.kernel import ASIDE, rest_of
from tramp_rules.text import Text

MAX_HAND = 54
MAX_COPIES = 32


def build_deck(settings: Sequence[Setting]) -> tuple[Card, ...]:
    added = [card for each in settings if isinstance(each, AddCards) for card in each.cards]
    removed = {card for each in settings if isinstance(each, RemoveCards) for card in each.cards}
    return tuple(sorted(card for card in (*NATURALS, *added) if card not in removed))


def check_table(loading: Loading) -> None:
    """Refuse a deck that cannot be dealt to this many players."""
    dealt, players = max(loading.dealt, 0), loading.players
    if dealt < players:
        raise RulesError(
            Text(
                f"配れるカードが{dealt}枚では{players}人に足りません",
                f"{dealt} cards to deal are too few for {players} players",
            )
        )
    if loading.hand_size > MAX_HAND:
        raise RulesError(
            Text(
                f"手札が{loading.hand_size}枚になります（上限は{MAX_HAND}枚）",
                f"A hand would be dealt {loading.hand_size} cards; the limit is {MAX_HAND}",
            )
        )
    if max(Counter(loading.deck).values()) > MAX_COPIES:
        raise RulesError(
            Text(
                f"同じカードは{MAX_COPIES}枚までです",
                f"A deck holds at most {MAX_COPIES} of one card",
            )
        )


def _shares(position: DaifugoPosition) -> tuple[Share, ...]:
    engine = position.engine
    shares = engine.hooks["deal"].call(engine.context(position), Share)
    for rule, share in shares:
        with blaming(rule, "deal"):
            for seat in share.to if isinstance(share, OddCards) else [share.seat]:
                engine.layout.seat(seat)
    left_out = {share.seat: rule for rule, share in shares if isinstance(share, LeaveOut)}
    if len(left_out) == engine.players:
        raise PluginError(left_out[0], "deal", ValueError("every seat is left out of the deal"))
    return tuple([share for _, share in shares])


def deal_given(position: DaifugoPosition, hands: Sequence[Sequence[Card]]) -> None:
    left_out = {share.seat for share in _shares(position) if isinstance(share, LeaveOut)}
    rest = rest_of(position.engine.deck, *hands)
    for seat, hand in enumerate(hands):
        if not hand and seat not in left_out:
            raise SetupError(Text(f"席{seat}の手札が空です", f"The hand of seat {seat} is empty"))
        if len(hand) > MAX_HAND:
            raise SetupError(
                Text(f"手札は{MAX_HAND}枚までです", f"A hand is dealt at most {MAX_HAND} cards")
            )
        position.put(seat, hand)
    position.put(ASIDE, rest)


def deal(position: DaifugoPosition, set_aside: int) -> None:
    shares = _shares(position)
    cards: list[Card] = position.chance().shuffled(position.engine.deck)
    if set_aside:
        position.put(ASIDE, cards[:set_aside])
        del cards[:set_aside]
    counts, plan = _counts(shares, len(cards), position.engine.players)
    if undealt := len(cards) - sum(counts):
        kept = sorted(cards, key=lambda card: card in plan.never)[:undealt]
        position.put(UNDEALT if plan.wait else ASIDE, kept)
        cards = position.chance().shuffled(rest_of(cards, kept))
    at = 0
    for seat, count in enumerate(counts):
        position.put(seat, cards[at : at + count])
        at += count


@lru_cache(maxsize=256)
def _counts(shares: tuple[Share, ...], cards: int, players: int) -> tuple[list[int], OddCards]:
    """How many of these cards each seat gets, and what is to become of the rest."""
    left_out = {share.seat for share in shares if isinstance(share, LeaveOut)}
    fewer = {seat: 0 for seat in range(players) if seat not in left_out}
    for share in shares:
        if isinstance(share, Fewer) and share.seat in fewer:
            fewer[share.seat] += share.count
    full = (cards + sum(fewer.values())) // len(fewer)
    while sum(max(0, full - count) for count in fewer.values()) > cards:
        full -= 1
    counts = [max(0, full - fewer[seat]) if seat in fewer else 0 for seat in range(players)]
    plan = next((share for share in shares if isinstance(share, OddCards)), OddCards(fewer))
    for seat in [seat for seat in plan.to if seat in fewer][: cards - sum(counts)]:
        counts[seat] += 1
    return counts, plan
