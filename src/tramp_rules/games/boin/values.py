"""What the hooks of Boin return, other than effects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

import attrs

from tramp_rules.actions import Word
from tramp_rules.cards import Card
from tramp_rules.text import Text, as_text

NAMES_SUIT: Final = "names_suit"
"""The mark of cards whose player names the suit to follow."""

_INT = attrs.validators.instance_of(int)


def _as_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    found = tuple(cards)
    for card in found:
        if not isinstance(card, Card):
            raise TypeError(f"expected cards, not {card!r}")
    return found


@attrs.frozen
class Deal:
    """How many cards each seat gets, and how many jokers join the 52. The first by id counts."""

    hand_size: int = attrs.field(validator=[_INT, attrs.validators.ge(1)])
    jokers: int = attrs.field(validator=[_INT, attrs.validators.ge(0), attrs.validators.le(32)])


@attrs.frozen
class Mark:
    """Give cards a mark, by which the engine or other rules can know them."""

    name: str
    cards: tuple[Card, ...] = attrs.field(converter=_as_cards)


@attrs.frozen
class Limit:
    """A bound on a play: `only` these cards, at `most` so many, leaving `keep` in hand."""

    reason: Text = attrs.field(converter=as_text)
    only: tuple[Card, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(_as_cards), kw_only=True
    )
    most: int = attrs.field(default=99, validator=_INT, kw_only=True)
    keep: int = attrs.field(default=0, validator=_INT, kw_only=True)


Setting = Deal | Mark | Limit | Word
"""A `Word` is one that the rule may offer, so that typing it at the wrong time can be explained."""


@attrs.frozen
class Add:
    """Points that a payment starts from. Several add up; with none, it starts from 1."""

    points: int = attrs.field(validator=_INT)
    reason: Text = attrs.field(converter=as_text)


@attrs.frozen
class Multiply:
    """A factor of a payment. Factors are listed by `order`, which cannot change their product."""

    factor: int = attrs.field(validator=_INT)
    reason: Text = attrs.field(converter=as_text)
    order: int = attrs.field(default=0, validator=_INT, kw_only=True)


@attrs.frozen
class Opening:
    """Who starts a round, and who deals it."""

    leader: int
    dealer: int | None = None
