"""What rules state once, at load."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from tramp_rules.errors import RulesError
from tramp_rules.games.hanafuda.cards import KIND_MASKS, Flower, Kind
from tramp_rules.games.hanafuda.yaku import Book, Revise, Yaku
from tramp_rules.kernel import loading
from tramp_rules.text import Text


@attrs.frozen
class Loading(loading.Loading):
    """For `settings` and `check`. Only `check` sees `yaku`: every row, once revised."""

    yaku: tuple[Yaku, ...] = ()


@attrs.frozen
class Packets:
    """The deal: each pair is the cards for every seat in turn, and then those for the field."""

    packets: tuple[tuple[int, int], ...] = ((7, 6),)


@attrs.frozen
class Places:
    """At most `count` seats play a round: the first, from the dealer, that have not sat out."""

    count: int = attrs.field(validator=attrs.validators.ge(1))


@attrs.frozen
class Cuts:
    """The seat after the dealer cuts before the deal, and the one after the leader before play."""


@attrs.frozen
class Draws:
    """After the hand card, the top card of the stock is turned and captures in the same way."""


@attrs.frozen
class OpeningScore:
    """Every seat's total at the start of a match."""

    points: int


@attrs.frozen
class Counts:
    """The rows of this class are in force."""

    category: str


@attrs.frozen
class CountsAs:
    """A captured card counts as this kind as well as its own."""

    card: Flower
    kind: Kind


Setting = Packets | Places | Cuts | Draws | OpeningScore | Counts | CountsAs | Yaku | Revise
Stated = Sequence[tuple[str, Setting]]
"""Settings, each with its rule's id."""


def revised_rows(stated: Stated) -> list[tuple[str, Yaku]]:
    """Every row with the rule that it comes from."""
    rows: dict[str, Yaku] = {}
    owners: dict[str, str] = {}
    for rule, row in stated:
        if isinstance(row, Yaku):
            if row.id in rows:
                raise RulesError(
                    Text(
                        f"役 {row.id} が {owners[row.id]} と {rule} の両方にあります",
                        f"Both {owners[row.id]} and {rule} have a yaku {row.id}",
                    )
                )
            rows[row.id], owners[row.id] = row, rule
    for rule, change in stated:
        if isinstance(change, Revise):
            try:
                change.apply_to(rows)
            except RulesError as error:
                raise RulesError(Text.join([rule, error.message], ": ", ": ")) from None
            owners.setdefault(change.id, rule)
    return [(owners[row.id], row) for row in rows.values()]


def book_of(rows: Sequence[tuple[str, Yaku]], stated: Stated) -> Book:
    counted = {"", *(each.category for _, each in stated if isinstance(each, Counts))}
    kinds = dict(KIND_MASKS)
    for _, each in stated:
        if isinstance(each, CountsAs):
            kinds[each.kind] |= each.card.bit
    return Book([pair for pair in rows if pair[1].category in counted], kinds)
