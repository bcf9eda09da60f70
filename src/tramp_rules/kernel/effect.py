"""What rules ask the engine to do: the effects that every game has."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

import attrs

from tramp_rules import masks
from tramp_rules.cards import BaseCard, mask_of
from tramp_rules.kernel.event import Announced, Event, Rotated, RulesSwitched, Scored
from tramp_rules.kernel.result import ScoreItem
from tramp_rules.kernel.zones import SHUFFLING, Where
from tramp_rules.text import Text, as_text

if TYPE_CHECKING:
    from tramp_rules.kernel.position import Position

AT_ONCE = 0
"""The stage before every game's own."""
NO_TAGS: frozenset[str] = frozenset()


def as_tags(tags: str | Iterable[str]) -> frozenset[str]:
    return frozenset((tags,) if isinstance(tags, str) else tags) if tags else NO_TAGS


def as_cards(cards: Iterable[BaseCard] | BaseCard | None) -> tuple[BaseCard, ...] | None:
    if isinstance(cards, BaseCard):
        return (cards,)
    if isinstance(cards, str):
        raise TypeError(f"cards are needed, not the text {cards!r}; use parse_cards")
    return None if cards is None else tuple(cards)


def as_seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seats)


def as_viewers(seats: bool | Iterable[int]) -> bool | tuple[int, ...]:
    if isinstance(seats, bool):
        return seats
    if isinstance(seats, int):
        raise TypeError(f"True or a list of seats is needed, such as [{seats}]")
    return tuple(seats)


@attrs.frozen
class Effect:
    """A change that a rule proposes.

    `tags` let other rules speak of it without naming its rule. `stage` moves it from the stage in
    which its kind is usually applied.
    """

    usual_stage: ClassVar[int | None] = None
    """`None` stands for the game's stage for moving cards."""

    tags: frozenset[str] = attrs.field(default=NO_TAGS, converter=as_tags, kw_only=True, repr=False)
    stage: int | None = attrs.field(default=None, kw_only=True, repr=False)

    def apply(self, position: Any, proposal: Proposal) -> None:
        """Make the change. Only the engine calls this."""
        raise NotImplementedError

    def all_tags(self) -> frozenset[str]:
        """`tags`, and those that its kind always has."""
        return self.tags

    def merge_key(self) -> Hashable:
        """Of the effects in one batch that have the same key other than `None`, the first stands."""
        return None

    def veiled(self, position: Position, viewer: int) -> Self:
        """This effect, still waiting, without anything that a viewer may not know."""
        return self


Effects = Effect | Iterable[Effect | None] | None
"""What an effect hook returns, or yields."""


class Proposal(NamedTuple):
    """An effect with the rule that proposed it, in which hook, and what caused that."""

    effect: Effect
    rule: str
    hook: str
    cause: Any
    stage: int

    @property
    def tags(self) -> frozenset[str]:
        return self.effect.all_tags()


@attrs.frozen
class Cancel:
    """From `review`: this proposal is not applied, whatever other reviewers say."""

    proposal: Proposal


@attrs.frozen
class Replace:
    """From `review`: this effect is proposed instead, unless another reviewer cancels."""

    proposal: Proposal
    effect: Effect = attrs.field(validator=attrs.validators.instance_of(Effect))


@attrs.frozen
class Step(Effect):
    """A game's own pending work: a call of the engine's `method` with the position and `args`."""

    method: str
    args: tuple[Any, ...] = ()

    def apply(self, position: Position, proposal: Proposal) -> None:
        getattr(position.engine, self.method)(position, *self.args)

    def veiled(self, position: Position, viewer: int) -> Self:
        return attrs.evolve(self, args=veil(self.args, position, viewer)) if self.args else self


class Secret(NamedTuple):
    """An argument of a `Step` that no view may hold. In a sampled state its value is `None`."""

    value: Any


def veil(value: Any, position: Position, viewer: int) -> Any:
    """A value of pending work, with every effect and secret in it veiled."""
    if isinstance(value, Effect):
        return value.veiled(position, viewer)
    if isinstance(value, Proposal):
        return value._replace(effect=value.effect.veiled(position, viewer))
    if isinstance(value, Secret):
        return Secret(None)
    return (
        tuple([veil(each, position, viewer) for each in value]) if type(value) is tuple else value
    )


@attrs.frozen
class Callback(Effect):
    """Call the rule's `on_callback` with `note` when the stage comes, to decide on fresh facts.

    `cause` names an earlier play as the cause of what follows. A note holds public facts only.
    """

    note: Any = None
    cause: Any = attrs.field(default=None, kw_only=True)

    def apply(self, position: Position, proposal: Proposal) -> None:
        position.call_back(proposal, self.note, self.cause or proposal.cause)


@attrs.frozen
class Remember(Effect):
    """Keep an immutable value under `key` in the rule's memory; `None` forgets it.

    It is private unless `shown` is `True` or lists seats. Legality hooks and views get only what
    is shown to their seat.
    """

    usual_stage: ClassVar[int | None] = AT_ONCE
    value: Any
    lasts: Literal["trick", "round", "match"] = "round"
    key: str = attrs.field(default="", kw_only=True)
    shown: bool | tuple[int, ...] = attrs.field(default=False, converter=as_viewers, kw_only=True)

    def apply(self, position: Position, proposal: Proposal) -> None:
        if self.lasts not in ("trick", "round", "match"):
            raise ValueError(f"memory lasts for a trick, round or match, not {self.lasts!r}")
        try:
            hash(self.value)
        except TypeError as error:
            raise TypeError(f"memory holds immutable values only ({error})") from error
        memory = dict(position.memory)
        memory.pop((proposal.rule, self.key), None)
        if self.value is not None:
            viewers = position.engine.layout.viewers(self.shown)
            memory[proposal.rule, self.key] = (self.value, self.lasts, viewers)
        position.memory = memory

    def veiled(self, position: Position, viewer: int) -> Self:
        is_shown = position.engine.layout.viewers(self.shown) >> viewer & 1
        return self if is_shown else attrs.evolve(self, value=None)


@attrs.frozen
class Move(Effect):
    """Move `cards`, or `count` of them (from the stock's top, otherwise at random), or else all.

    Whoever sees either zone sees the cards; so do the seats in `shown`, or everyone if `True`.
    """

    source: Where
    target: Where
    cards: tuple[BaseCard, ...] | None = attrs.field(default=None, converter=as_cards)
    count: int | None = attrs.field(default=None, kw_only=True)
    shown: bool | tuple[int, ...] = attrs.field(default=False, converter=as_viewers, kw_only=True)

    def apply(self, position: Position, proposal: Proposal) -> None:
        cards = position.choose(self.source, self.count) if self.cards is None else self.cards
        position.transfer(self.source, self.target, cards, shown=self.shown, by=proposal)

    def veiled(self, position: Position, viewer: int) -> Self:
        if self.cards is None or position.sees(viewer, self.source):
            return self
        return attrs.evolve(self, cards=None, count=len(self.cards))


@attrs.frozen
class Show(Effect):
    """Show `cards` of a zone, or all of them, `to` some seats or to everyone. They stay known."""

    zone: Where
    cards: tuple[BaseCard, ...] | None = attrs.field(default=None, converter=as_cards)
    to: bool | tuple[int, ...] = attrs.field(default=True, converter=as_viewers, kw_only=True)

    def apply(self, position: Position, proposal: Proposal) -> None:
        cards = position.cards(self.zone) if self.cards is None else self.cards
        position.show(self.zone, cards, to=self.to, by=proposal)

    def veiled(self, position: Position, viewer: int) -> Self:
        is_known = self.cards is None or position.sees(viewer, self.zone)
        return self if is_known else attrs.evolve(self, cards=())


@attrs.frozen
class Rotate(Effect):
    """Each of these seats passes its whole hand to the next in the list; two seats swap."""

    seats: tuple[int, ...] = attrs.field(converter=as_seats)

    def apply(self, position: Position, proposal: Proposal) -> None:
        seats = [position.engine.layout.seat(seat) for seat in self.seats]
        if len(set(seats)) != len(seats):
            raise ValueError(f"a seat stands twice in {self.seats}")
        if len(seats) > 1:
            position.rotate(dict(zip(seats, seats[1:] + seats[:1], strict=True)))
            if not all(position.zones[seat] for seat in seats):
                position.engine.on_emptied(position)
            position.emit(Rotated(self.seats, rule=proposal.rule), proposal.cause)


def _as_zones(zones: Iterable[Where]) -> tuple[Where, ...]:
    return tuple(zones)


@attrs.frozen
class Redeal(Effect):
    """Shuffle all the cards of `sources` and deal them to `seats`: evenly, or `counts` each."""

    sources: tuple[Where, ...] = attrs.field(converter=_as_zones)
    seats: tuple[int, ...] = attrs.field(converter=as_seats)
    counts: tuple[int, ...] = attrs.field(default=(), converter=as_seats)

    def apply(self, position: Position, proposal: Proposal) -> None:
        if not self.seats:
            return
        layout = position.engine.layout
        for source in self.sources:
            position.move(layout[source], layout[SHUFFLING], position.zones[layout[source]])
            if layout[source] < layout.players:
                position.engine.on_emptied(position)
        cards = position.chance().shuffled(position.cards(SHUFFLING))
        share, extra = divmod(len(cards), len(self.seats))
        counts = self.counts or [share + (turn < extra) for turn in range(len(self.seats))]
        if sum(counts) != len(cards):
            raise ValueError(f"the counts add up to {sum(counts)}, not to {len(cards)} cards")
        for seat, count in zip(self.seats, counts, strict=True):
            position.transfer(SHUFFLING, seat, cards[:count], by=proposal)
            del cards[:count]


@attrs.frozen
class Announce(Effect):
    """Tell the table, or only the seats in `to`, something. `{seat}` in it stands for `seat`."""

    usual_stage: ClassVar[int | None] = AT_ONCE
    message: Text = attrs.field(converter=as_text)
    seat: int | None = None
    to: bool | tuple[int, ...] = attrs.field(default=True, converter=as_viewers, kw_only=True)

    def apply(self, position: Position, proposal: Proposal) -> None:
        layout = position.engine.layout
        seat = None if self.seat is None else layout.seat(self.seat)
        audience = layout.audience(layout.viewers(self.to))
        event = Announced(self.message, seat, rule=proposal.rule, seen_by=audience)
        position.emit(event, proposal.cause)

    def veiled(self, position: Position, viewer: int) -> Self:
        is_told = position.engine.layout.viewers(self.to) >> viewer & 1
        return self if is_told else attrs.evolve(self, message=Text("", ""))


@attrs.frozen
class Emit(Effect):
    """Make an event of the rule's own kind happen, for displays and for other rules' `on_event`."""

    usual_stage: ClassVar[int | None] = AT_ONCE
    event: Event | None

    def apply(self, position: Position, proposal: Proposal) -> None:
        if self.event is not None:
            if type(self.event).wording is Event.wording:
                raise TypeError(f"{type(self.event).__name__} needs the method wording")
            position.emit(attrs.evolve(self.event, rule=proposal.rule), proposal.cause)

    def veiled(self, position: Position, viewer: int) -> Self:
        return attrs.evolve(self, event=self.event and self.event.seen_from(viewer))


@attrs.frozen
class Score(Effect):
    """Add points to a seat's score for this round."""

    usual_stage: ClassVar[int | None] = AT_ONCE
    seat: int
    points: int
    reason: Text | None = None

    def apply(self, position: Position, proposal: Proposal) -> None:
        if not isinstance(self.points, int):
            raise TypeError(f"points are integers, not {self.points!r}")
        seat = position.engine.layout.seat(self.seat)
        item, event = _scored(seat, int(self.points), proposal.rule, self.reason)
        position.scores += (item,)
        position.emit(event, proposal.cause)


@lru_cache(maxsize=1024)
def _scored(seat: int, points: int, rule: str, reason: Text | None) -> tuple[ScoreItem, Scored]:
    return ScoreItem(seat, points, rule, reason), Scored(seat, points, rule=rule)


@attrs.frozen
class EndRound(Effect):
    """End the round now and drop whatever was pending. `order`, best first, is then final."""

    usual_stage: ClassVar[int | None] = AT_ONCE
    order: tuple[int, ...] = attrs.field(default=(), converter=as_seats)

    def apply(self, position: Position, proposal: Proposal) -> None:
        if self.order and sorted(self.order) != list(range(position.engine.players)):
            raise ValueError(f"an order lists every seat once, not {self.order}")
        position.agenda = ()
        position.engine.end_round(position, self.order or None)


def _frozen(changes: Mapping[str, Any]) -> tuple[tuple[str, Any], ...]:
    flat: dict[str, Any] = {}
    for rule, setting in changes.items():
        if isinstance(setting, Mapping) and setting:
            flat |= {f"{rule}.{option}": value for option, value in setting.items()}
        else:
            flat[rule] = True if isinstance(setting, Mapping) else setting
    return tuple(flat.items())


@attrs.frozen
class SwitchRules(Effect):
    """Change the rules for the rest of the match, as `load` would. Only before the deal."""

    usual_stage: ClassVar[int | None] = AT_ONCE
    changes: tuple[tuple[str, Any], ...] = attrs.field(converter=_frozen)

    def apply(self, position: Position, proposal: Proposal) -> None:
        if any(position.zones):
            raise ValueError("rules can be switched only before the deal")
        old = position.engine.game
        new = old.with_rules(dict(self.changes))
        position.adopt(new)
        on = tuple(rule.name for rule in new.rules if rule not in old.rules)
        off = tuple(rule.name for rule in old.rules if new.rule(rule.id) is None)
        position.emit(RulesSwitched(on, off, rule=proposal.rule))


def missing(held: int, cards: Iterable[BaseCard]) -> list[BaseCard]:
    """Those of the cards that a mask does not hold."""
    lacking = []
    for card in cards:
        if masks.contains(held, mask_of([card])):
            held -= card.bit
        else:
            lacking.append(card)
    return lacking
