"""What a yaku asks for: the small language of a row's `cards`."""

from __future__ import annotations

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

import attrs

from tramp_rules.cards import mask_of, names
from tramp_rules.errors import NotationError, RulesError
from tramp_rules.games.hanafuda.cards import (
    DECK_MASK,
    KIND_MASKS,
    MONTH_MASKS,
    Flower,
    Kind,
    month_counts,
    parse_flowers,
)
from tramp_rules.notation import normalize
from tramp_rules.text import Text, quoted

Kinds = Mapping[Kind, int]
"""The mask of the cards that count as each kind."""
Counter = Callable[[int, int, int], int]
"""From a seat's captures, the cards it has played and the month, to how often a condition is met."""


class Gate(NamedTuple):
    """A capture matters only if it adds to some gate's `mask`, and then passes that gate."""

    mask: int
    captured: int
    """The fewest cards of the mask that the seat must have captured."""
    played: int = 0
    """The fewest that it must have played from its hand."""
    month: int = 0
    """The month that it must be, if it matters."""


class HandShape(NamedTuple):
    """All that a condition may ask of a hand."""

    kinds: tuple[int, ...]
    """The number of cards of each `Kind`, with rain as chaff."""
    sets: tuple[int, ...]
    """The number of months of which it holds one card, two, three and four."""


class Condition(ABC):
    """`str()` gives the text that `parse_condition` reads back."""

    __slots__ = ()
    from_hand: ClassVar[bool] = False
    """Whether it is about the hand as dealt, and not about captures."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def describe(self) -> Text:
        """The condition in words, for a rule sheet."""

    @property
    def per_month(self) -> bool:
        """Whether each month that meets it scores again."""
        return False


class PileCondition(Condition):
    __slots__ = ()

    @abstractmethod
    def counter(self, kinds: Kinds) -> Counter: ...

    @abstractmethod
    def gates(self, kinds: Kinds) -> list[Gate]: ...

    def floor(self, kinds: Kinds) -> Gate:
        """A gate that every pile which meets this condition passes."""
        gates = self.gates(kinds)
        return gates[0] if len(gates) == 1 else Gate(DECK_MASK, 0)


class HandCondition(Condition):
    __slots__ = ()
    from_hand: ClassVar[bool] = True

    @abstractmethod
    def times(self, shape: HandShape) -> int: ...

    def proof(self, hand: int) -> int:
        """The cards that have to be shown."""
        return hand


def _title(card: Flower) -> Text:
    """Chaff of one month share a name, so their notation goes with it."""
    return Text.join([card.title, f"({card})"], "", " ") if card.kind is Kind.CHAFF else card.title


@attrs.frozen
class AtLeast(PileCondition):
    """`count` or more of these cards and kinds. Each further card meets it once more."""

    count: int
    cards: tuple[Flower, ...]
    kinds: tuple[Kind, ...] = ()

    def __str__(self) -> str:
        if not self.kinds and self.count == len(self.cards):
            return f"all({names(self.cards)})"
        return f"at_least({self.count}, {' '.join(map(str, (*self.kinds, *self.cards)))})"

    def describe(self) -> Text:
        titles = [*(kind.label for kind in self.kinds), *map(_title, self.cards)]
        template = Text("{cards}を{count}枚以上取る", "capture {count} or more of: {cards}")
        if not self.kinds and self.count == len(self.cards):
            template = Text("{cards}を取る", "capture {cards}")
        return template.format(cards=Text.join(titles, "・"), count=self.count)

    def gates(self, kinds: Kinds) -> list[Gate]:
        mask = mask_of(self.cards)
        for kind in self.kinds:
            mask |= kinds[kind]
        return [Gate(mask, self.count)]

    def counter(self, kinds: Kinds) -> Counter:
        mask, count, _, _ = self.floor(kinds)

        def times(pile: int, played: int, month: int) -> int:
            spare = (pile & mask).bit_count() - count
            return spare + 1 if spare >= 0 else 0

        return times


@attrs.frozen
class CurrentMonth(PileCondition):
    def __str__(self) -> str:
        return "current_month"

    def describe(self) -> Text:
        return Text("その月の札を4枚とも取る", "capture all four cards of the month being played")

    def gates(self, kinds: Kinds) -> list[Gate]:
        return [Gate(MONTH_MASKS[month], 4, month=month) for month in range(1, 13)]

    def counter(self, kinds: Kinds) -> Counter:
        return lambda pile, played, month: (pile & MONTH_MASKS[month]).bit_count() >> 2


@attrs.frozen
class CompletedSet(PileCondition):
    """Cards that have been captured were played in the open, so this needs no hidden hand."""

    def __str__(self) -> str:
        return "completed_set"

    def describe(self) -> Text:
        return Text(
            "手札に3枚以上あった月の札を4枚とも取る",
            "capture all four cards of a month of which three or more were dealt to the hand",
        )

    @property
    def per_month(self) -> bool:
        return True

    def gates(self, kinds: Kinds) -> list[Gate]:
        return [Gate(mask, 4, played=3) for mask in MONTH_MASKS[1:]]

    def counter(self, kinds: Kinds) -> Counter:
        def times(pile: int, played: int, month: int) -> int:
            # Eight for each card captured and one for each played: all four, and three or four.
            counts = month_counts(8 * pile + played)
            return counts.count(35) + counts.count(36)

        return times


@attrs.frozen
class Together(PileCondition):
    """The first condition, as long as the others are met too."""

    parts: tuple[PileCondition, ...]

    def __str__(self) -> str:
        return " & ".join(map(str, self.parts))

    def describe(self) -> Text:
        return Text.join([part.describe() for part in self.parts], "、かつ", ", and ")

    @property
    def per_month(self) -> bool:
        return self.parts[0].per_month

    def gates(self, kinds: Kinds) -> list[Gate]:
        first, *others = [part.gates(kinds) for part in self.parts]
        # Every part must hold, so a lone first gate also stands for any that lie within it.
        within = first[0].mask if len(first) == 1 else 0
        return first + [g for gates in others for g in gates if g.played or g.mask & ~within]

    def counter(self, kinds: Kinds) -> Counter:
        first, *others = [part.counter(kinds) for part in self.parts]

        def times(pile: int, played: int, month: int) -> int:
            count = first(pile, played, month)
            return count if count and all(other(pile, played, month) for other in others) else 0

        return times


_SIGNS = {
    "=": (operator.eq, Text("{kind}{n}枚", "exactly {n} {kind}")),
    ">=": (operator.ge, Text("{kind}{n}枚以上", "{n} or more {kind} cards")),
    "<=": (operator.le, Text("{kind}{n}枚以下", "{n} or fewer {kind} cards")),
    ">": (operator.gt, Text("{kind}{n}枚超", "more than {n} {kind} cards")),
    "<": (operator.lt, Text("{kind}{n}枚未満", "fewer than {n} {kind} cards")),
}


@attrs.frozen
class HandKinds(HandCondition):
    bounds: tuple[tuple[Kind, str, int], ...]

    def __str__(self) -> str:
        return f"hand_kinds({', '.join(f'{kind}{sign}{n}' for kind, sign, n in self.bounds)})"

    def describe(self) -> Text:
        if not self.bounds:
            return Text("手札がすべてカスか雨", "a hand of nothing but chaff and rain")
        bounds = [_SIGNS[sign][1].format(kind=kind.label, n=n) for kind, sign, n in self.bounds]
        template = Text(
            "手札が{bounds}で、ほかはカスか雨", "a hand with {bounds}, and otherwise chaff or rain"
        )
        return template.format(bounds=Text.join(bounds))

    def times(self, shape: HandShape) -> int:
        held = dict(zip(Kind, shape.kinds, strict=True))
        allowed = {Kind.CHAFF, *(kind for kind, _, _ in self.bounds)}
        if any(count and kind not in allowed for kind, count in held.items()):
            return 0
        return int(all(_SIGNS[sign][0](held[kind], count) for kind, sign, count in self.bounds))


@attrs.frozen
class HandSets(HandCondition):
    size: int
    months: int

    def __str__(self) -> str:
        return f"hand_sets({self.size}, {self.months})"

    def describe(self) -> Text:
        size, months = self.size, self.months
        if months == 1:
            return Text(
                f"手札に同じ月が{size}枚以上", f"a hand with {size} or more cards of a month"
            )
        return Text(
            f"手札に同じ月の{size}枚以上が{months}組",
            f"a hand with {size} or more cards of each of {months} months",
        )

    @property
    def per_month(self) -> bool:
        return self.months == 1

    def times(self, shape: HandShape) -> int:
        return max(0, sum(shape.sets[self.size - 1 :]) - self.months + 1)

    def proof(self, hand: int) -> int:
        return sum([hand & mask for mask in MONTH_MASKS if (hand & mask).bit_count() >= self.size])


_FORMS = (
    "all(1R 2R 3R), at_least(5, A), hand_kinds(R>=2), hand_sets(3, 1), current_month, completed_set"
)
_BOUND = r"([LARC]) ?(==?|[<>]=?) ?([0-9]{1,2})[ ,、]*"


def _at_least(count: int | None, listed: str) -> AtLeast | None:
    words = re.split(r"([ ,、]+)", listed)
    kinds = tuple(kind for kind in Kind if kind in words and count is not None)
    cards = tuple(sorted(set(parse_flowers("".join(w for w in words if w not in kinds)))))
    condition = AtLeast(len(cards) if count is None else count, cards, kinds)
    gate = condition.floor(KIND_MASKS)
    return condition if 0 < gate.captured <= gate.mask.bit_count() else None


def _read(text: str) -> Condition | None:
    match = re.fullmatch(r"([A-Z_]+) ?(?:\((.*)\))?", text.strip())
    if match is None:
        return None
    form, inside = match[1], (match[2] or "").strip()
    if form == "ALL":
        return _at_least(None, inside)
    if form == "AT_LEAST" and (parts := re.fullmatch(r"([0-9]{1,2})[ ,、]+(.+)", inside)):
        return _at_least(int(parts[1]), parts[2])
    if form == "HAND_KINDS" and not re.sub(_BOUND, "", inside):
        bounds = re.findall(_BOUND, inside.replace("==", "="))
        return HandKinds(tuple((Kind(kind), sign, int(count)) for kind, sign, count in bounds))
    if form == "HAND_SETS" and (parts := re.fullmatch(r"([1-4])[ ,、]+([1-9]|1[0-2])", inside)):
        return HandSets(int(parts[1]), int(parts[2]))
    words = {"CURRENT_MONTH": CurrentMonth(), "COMPLETED_SET": CompletedSet()}
    return None if inside else words.get(form)


def parse_condition(given: Condition | str) -> Condition:
    """A condition from its text. Raises `RulesError` for anything else."""
    if isinstance(given, Condition):
        return given
    why = Text(f"書き方の例: {_FORMS}", f"the forms are {_FORMS}")
    try:
        texts = normalize(given).replace("≥", ">=").replace("≤", "<=").split("&")
        parts = [_read(text) for text in texts]
    except NotationError as error:
        why, parts = error.message, [None]
    if len(parts) == 1 and parts[0] is not None:
        return parts[0]
    piles = tuple(part for part in parts if isinstance(part, PileCondition))
    if len(piles) == len(parts):
        return Together(piles)
    template = Text("条件 {text} を読めません（{why}）", "Cannot read the condition {text} ({why})")
    raise RulesError(template.format(text=quoted(given), why=why))
