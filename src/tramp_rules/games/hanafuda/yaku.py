"""Yaku as rows of data, and finding those that a seat has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

import attrs

from tramp_rules.errors import RulesError
from tramp_rules.games.hanafuda.cards import KIND_MASKS, MONTH_MASKS, RAIN, Kind, month_counts
from tramp_rules.games.hanafuda.conditions import (
    Condition,
    HandCondition,
    HandShape,
    Kinds,
    PileCondition,
    parse_condition,
)
from tramp_rules.notation import name_key, nearest
from tramp_rules.text import Text, as_text, quoted

_DRY = tuple(KIND_MASKS[kind] & ~MONTH_MASKS[RAIN] for kind in Kind if kind is not Kind.CHAFF)
Gates = tuple[tuple[int, int, tuple[tuple[int, int], ...]], ...]
"""Gates with the same mask and count in one entry, each with its `played` and `month`."""
_points_of = attrgetter("points")
_whole = attrs.validators.instance_of(int)


@attrs.frozen
class Yaku:
    """A row of the yaku table: `Yaku("pines", "松づくし", "all(1L 1R 1C1 1C2)", 20)`."""

    id: str
    name: Text = attrs.field(converter=as_text)
    cards: Condition = attrs.field(converter=parse_condition)
    points: int = attrs.field(validator=_whole)
    category: str = attrs.field(default="", kw_only=True)
    """Its class. A row that has one is in force only while some rule `Counts` that class."""
    extra: int = attrs.field(default=0, validator=_whole, kw_only=True)
    """Points for each card or month beyond those that the condition needs."""
    group: str = attrs.field(default="", kw_only=True)
    """Of the rows that share a group, only the best counts."""
    points_after_call: int | None = attrs.field(default=None, kw_only=True)
    """Replaces `points` once the holder has called this round."""

    def worth(self, times: int = 1, *, called: bool = False) -> int:
        """Its points when its condition is met so many times."""
        is_raised = called and self.points_after_call is not None
        points = (self.points_after_call or 0) if is_raised else self.points
        return points * (times if self.cards.per_month else 1) + self.extra * (times - 1)


def _as_fields(
    fields: Mapping[str, Any] | Iterable[tuple[str, Any]] | None,
) -> tuple[tuple[str, Any], ...] | None:
    return None if fields is None else tuple(sorted(dict(fields).items()))


@attrs.frozen
class Revise:
    """Change `fields` of any rule's row, make a row of them if it is new, or with `None` drop it."""

    id: str
    fields: tuple[tuple[str, Any], ...] | None = attrs.field(converter=_as_fields)

    def _find(self, rows: Iterable[Yaku]) -> Yaku | None:
        """The row that this names, by its id or else by its name."""
        key = name_key(self.id)
        named = {name_key(name): row for row in rows for name in (row.name.ja, row.name.en)}
        return (named | {name_key(row.id): row for row in rows}).get(key)

    def apply_to(self, rows: dict[str, Yaku]) -> None:
        """Make the change to rows by id. Raises `RulesError` if there is nothing to change."""
        old, fields = self._find(rows.values()), dict(self.fields or ())
        if old is not None and self.fields is None:
            del rows[old.id]
        elif old is not None:
            rows[old.id] = attrs.evolve(old, **fields)
        elif {"category", "cards", "points"} <= set(fields):
            rows[self.id] = Yaku(**{"id": self.id, "name": self.id, **fields})
        else:
            template = Text(
                "役 {id} は表にありません（新しい役には class、cards、points が必要です）{hint}",
                "There is no yaku {id} (a new one needs class, cards and points){hint}",
            )
            raise RulesError(template.format(id=quoted(self.id), hint=nearest(self.id, rows)))


@attrs.frozen(cache_hash=True)
class Made:
    """A yaku that a seat has, with what it is worth now and the rule whose row it is."""

    id: str
    name: Text
    category: str
    points: int
    rule: str


def worth_of(yaku: Iterable[Made]) -> int:
    return sum(map(_points_of, yaku))


class Book:
    """The rows in force, each with its rule, made ready to be checked against masks."""

    def __init__(self, rows: Sequence[tuple[str, Yaku]], kinds: Kinds) -> None:
        self._hand_rows = [pair for pair in rows if pair[1].cards.from_hand]
        self._pile_rows = [pair for pair in rows if not pair[1].cards.from_hand]
        piles = [row.cards for _, row in rows if isinstance(row.cards, PileCondition)]
        self._hands = {row.id: row.cards for _, row in rows if isinstance(row.cards, HandCondition)}
        self._counters = [(*each.floor(kinds)[:2], each.counter(kinds)) for each in piles]
        self._gates = list(dict.fromkeys(gate for each in piles for gate in each.gates(kinds)))
        self.needs_played = any(gate.played for gate in self._gates)
        self.minds_calls = any(row.points_after_call is not None for _, row in rows)
        self._of_times = lru_cache(4096)(self._pile_yaku)
        self._of_shape = lru_cache(4096)(self._hand_yaku)

    def gates(self, captured: int) -> Gates:
        """The gates that these cards bear on."""
        found: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}
        for mask, count, played, month in self._gates:
            if mask & captured:
                found[mask, count] = (*found.get((mask, count), ()), (played, month))
        return tuple((*gate, further) for gate, further in found.items())

    def in_pile(self, pile: int, played: int, month: int, called: bool) -> tuple[Made, ...]:
        times = [
            count(pile, played, month) if (pile & mask).bit_count() >= least else 0
            for mask, least, count in self._counters
        ]
        return self._of_times(called, *times)

    def in_hand(self, hand: int) -> tuple[Made, ...]:
        if not hand:
            return ()
        (lights, animals, ribbons), months = _DRY, month_counts(hand).count
        return self._of_shape(
            (hand & lights).bit_count(),
            (hand & animals).bit_count(),
            (hand & ribbons).bit_count(),
            months(1),
            months(2),
            months(3),
            months(4),
        )

    def proof(self, hand: int, yaku: Iterable[Made]) -> int:
        """The cards of a hand that make these yaku."""
        mask = 0
        for made in yaku:
            if made.id in self._hands:
                mask |= self._hands[made.id].proof(hand)
        return mask

    def _pile_yaku(self, called: bool, *times: int) -> tuple[Made, ...]:
        return _best(self._pile_rows, times, called)

    def _hand_yaku(self, lights: int, animals: int, ribbons: int, *sets: int) -> tuple[Made, ...]:
        size = sum(cards * months for cards, months in enumerate(sets, 1))
        shape = HandShape((lights, animals, ribbons, size - lights - animals - ribbons), sets)
        return _best(self._hand_rows, [each.times(shape) for each in self._hands.values()], False)


def _best(rows: Sequence[tuple[str, Yaku]], times: Sequence[int], called: bool) -> tuple[Made, ...]:
    best: dict[tuple[str, str], Made] = {}
    for (rule, row), count in zip(rows, times, strict=True):
        if count:
            made = Made(row.id, row.name, row.category, row.worth(count, called=called), rule)
            place = ("group", row.group) if row.group else ("row", row.id)
            if place not in best or made.points > best[place].points:
                best[place] = made
    return tuple(best.values())
