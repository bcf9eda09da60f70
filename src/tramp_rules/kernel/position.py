"""Everything about one moment of a match.

A position is a draft while one action is being applied to a fresh copy, and is never changed once
a `State` holds it. Its fields hold immutable values, apart from `zones`, which each copy has to
itself, and `memory`, which is replaced rather than changed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import attrs

from tramp_rules import masks
from tramp_rules.actions import in_pack_order
from tramp_rules.cards import BaseCard, mask_of, names
from tramp_rules.chance import Chance
from tramp_rules.kernel import agenda, knowledge
from tramp_rules.kernel.context import Answer, Notice, Reminder
from tramp_rules.kernel.effect import AT_ONCE, NO_TAGS, Effect, Proposal, missing
from tramp_rules.kernel.event import Dealt, Event, Moved, RoundEnded, Shown
from tramp_rules.kernel.result import Result, ScoreItem, ranked
from tramp_rules.kernel.rule import per_class
from tramp_rules.kernel.zones import Where
from tramp_rules.text import Text

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game
    from tramp_rules.kernel.hooks import Hook
    from tramp_rules.kernel.prompt import Prompt

P = TypeVar("P", bound="Position")
Memory = Mapping[tuple[str, str], tuple[Any, str, int]]
"""From a rule's id and a key to a value, how long it lasts, and its viewers."""
_round_ended = lru_cache(maxsize=256)(RoundEnded)


@attrs.define(eq=False, repr=False, on_setattr=attrs.setters.NO_OP, weakref_slot=False)
class Position:
    """A game subclasses this, with `@position_class`, to add its own fields.

    Whatever a view may not hold belongs in a zone or in memory. A field that holds a secret all the
    same must be cleared by `veil` and drawn again by `unveil`.
    """

    copy: ClassVar[Callable[[Any], Any]]

    engine: Any = attrs.field(eq=False)
    key: bytes = b""
    round: int = 1
    totals: tuple[int, ...] = ()
    zones: list[int] = attrs.field(factory=list, eq=False)
    stock: tuple[BaseCard, ...] = ()
    """The order of the cards in `STOCK`, top first."""
    facts: knowledge.Facts = ()
    marked: int = attrs.field(default=0, eq=False)
    """The span of every card that a fact names."""
    memory: Memory = attrs.field(factory=dict, eq=False)
    draws: int = 0
    agenda: tuple[Proposal, ...] = ()
    stage: int = attrs.field(default=AT_ONCE, eq=False)
    asking: Proposal | None = None
    prompt: Prompt | None = attrs.field(default=None, eq=False)
    actor: int | None = None
    scores: tuple[ScoreItem, ...] = ()
    result: Result | None = None
    events: tuple[Event, ...] = attrs.field(default=(), eq=False)
    """What has happened since this position was copied."""

    def identity(self) -> tuple[Hashable, ...]:
        """What equality and hashing look at."""
        fields = _compared(type(self))(self)
        return (self.engine.game, tuple(self.zones), frozenset(self.memory.items()), fields)

    def pause(self) -> None:
        """A question is open, and this draft is about to become a state."""

    def veil(self, viewer: int) -> None:
        """Clear the game's own fields of what a viewer may not know. A spectator is `players`."""

    def unveil(self) -> None:
        """Draw again what `veil` cleared, once the cards of a sampled state are dealt."""

    def adopt(self, game: Game) -> None:
        """Go on under other rules."""
        self.engine = game.engine(self.engine.mode)
        self.memory = {key: entry for key, entry in self.memory.items() if game.rule(key[0])}
        self.agenda = tuple(item for item in self.agenda if not item.rule or game.rule(item.rule))

    def forget(self, *lasting: str) -> None:
        if self.memory:
            self.memory = {key: kept for key, kept in self.memory.items() if kept[1] not in lasting}

    def chance(self) -> Chance:
        """The next draw. Each round has its own series, so a deal does not depend on earlier play."""
        self.draws += 1
        return Chance(self.key + b"%d %d" % (self.round, self.draws))

    # Cards

    def cards(self, where: Where) -> tuple[Any, ...]:
        cards: tuple[Any, ...] = self.engine.pack.cards(self.zones[self.engine.layout[where]])
        return cards

    def sees(self, viewer: int, where: Where) -> bool:
        layout = self.engine.layout
        return bool(layout.sight[layout[where]] >> viewer & 1)

    def put(self, where: Where, cards: Sequence[BaseCard]) -> None:
        """Bring cards into the round, as a deal does. For the stock, they come top first."""
        layout = self.engine.layout
        zone = layout[where]
        self.zones[zone] += mask_of(cards)
        if zone == layout.stock:
            self.stock += tuple(cards)
        elif zone < layout.players and cards:
            self.emit(Dealt(zone, tuple(cards), seen_by=layout.only[zone]))

    def gather(self) -> None:
        """Take every card out of the round, to deal again."""
        self.zones = [0] * len(self.zones)
        self.stock = ()
        self.learn(())

    def choose(self, where: Where, count: int | None) -> Sequence[BaseCard]:
        """Up to `count` cards, from the top of the stock or at random from another zone."""
        if count is not None and count < 0:
            raise ValueError(f"cannot take {count} cards")
        if self.engine.layout[where] == self.engine.layout.stock:
            return self.stock[:count]
        cards = self.cards(where)
        return cards if count is None else self.chance().shuffled(cards)[:count]

    def learn(self, facts: knowledge.Facts) -> None:
        self.facts = facts
        marked = 0
        for fact in facts:
            marked |= fact[2]
        self.marked = masks.span(marked) if marked else 0

    def move(self, source: int, target: int, mask: int, shown: int = 0) -> int:
        """Move cards between numbered zones, unchecked and with no event. Returns who saw them.

        This does not keep the stock's order; `transfer` does.
        """
        layout = self.engine.layout
        watchers: int = layout.sight[source] | layout.sight[target] | shown
        if not mask or source == target:
            return watchers
        zones = self.zones
        zones[source] -= mask
        zones[target] += mask
        blind = watchers & ~layout.sight[target]
        if blind or (self.facts and self._concerns_facts(source, mask, watchers)):
            self.learn(
                knowledge.after_move(
                    self.facts,
                    source,
                    target,
                    mask,
                    watchers=watchers,
                    blind=blind,
                    zones=zones,
                )
            )
        return watchers

    def _concerns_facts(self, source: int, mask: int, watchers: int) -> bool:
        if watchers != self.engine.layout.everyone or self.marked & mask:
            for _, places, _, _, _ in self.facts:
                if places >> source & 1:
                    return True
        return False

    def _held(self, zone: int, cards: Sequence[BaseCard]) -> int:
        mask = mask_of(cards)
        if not masks.contains(self.zones[zone], mask):
            lacking = names(missing(self.zones[zone], cards))
            raise ValueError(f"{self.engine.layout.zones[zone]} does not hold {lacking}")
        return mask

    def transfer(
        self,
        source: Where,
        target: Where,
        cards: Sequence[BaseCard],
        *,
        shown: bool | Iterable[int] = False,
        by: Proposal | None = None,
    ) -> None:
        """Move cards and tell the table. Cards put on the stock come top first."""
        layout = self.engine.layout
        start, end = layout[source], layout[target]
        if not cards or start == end:
            return
        is_draw = start == layout.stock and self.stock[: len(cards)] == cards
        mask = mask_of(cards) if is_draw else self._held(start, cards)
        watchers = self.move(start, end, mask, layout.viewers(shown) if shown else 0)
        if is_draw:
            self.stock = self.stock[len(cards) :]
        elif start == layout.stock:
            rest = list(self.stock)
            for card in cards:
                rest.remove(card)
            self.stock = tuple(rest)
        elif end == layout.stock:
            self.stock = (*cards, *self.stock)
        if start < layout.players and not self.zones[start]:
            self.engine.on_emptied(self)
        event = Moved(
            layout.zones[start],
            layout.zones[end],
            len(cards),
            in_pack_order(cards) if len(cards) > 1 else (cards[0],),
            rule=by.rule if by else None,
            seen_by=layout.audience(watchers),
        )
        self.emit(event, by.cause if by else None)

    def show(
        self,
        where: Where,
        cards: Sequence[BaseCard],
        *,
        to: bool | Iterable[int] = True,
        by: Proposal | None = None,
        once: bool = False,
    ) -> None:
        """Let viewers know that these cards are there. With `once`, old news makes no event."""
        layout = self.engine.layout
        zone, viewers = layout[where], layout.viewers(to)
        mask = self._held(zone, cards)
        facts = knowledge.after_show(
            self.facts, zone, mask, viewers & ~layout.sight[zone], self.zones
        )
        if cards and not (once and facts == self.facts):
            self.learn(facts)
            audience = layout.audience(viewers | layout.sight[zone])
            rule = by.rule if by else None
            event = Shown(layout.zones[zone], len(cards), tuple(cards), rule=rule, seen_by=audience)
            self.emit(event, by.cause if by else None)

    def rotate(self, moves: Mapping[int, int]) -> None:
        before = list(self.zones)
        self.learn(knowledge.after_rotation(self.facts, moves, before, self.engine.layout.sight))
        for source, target in moves.items():
            self.zones[target] = before[source]

    # Rules

    def emit(self, event: Event, cause: Any = None) -> None:
        """Record an event, and schedule what the rules make of it."""
        self.events += (event,)
        hook = self.engine.listeners[type(event)]
        if hook is not None:
            if self.engine.hooks.is_selective:
                hook = self.engine.hooks.concerned(hook, getattr(event, "tags", NO_TAGS), cause)
                if not hook.impls:
                    return
            self.run(hook, Notice(self.engine.context(self, cause), event), cause)

    def run(self, hook: Hook, context: object, cause: Any = None) -> None:
        """Call an effect hook, have its effects reviewed, and schedule them."""
        if hook.impls and (results := hook.call(context, Effect)):
            agenda.schedule(self, agenda.reviewed(self, results, hook.name, cause))

    def propose(self, effects: Iterable[tuple[str, Effect]], hook: str, cause: Any = None) -> None:
        """Have one batch of rules' effects reviewed, and schedule them."""
        agenda.schedule(self, agenda.reviewed(self, effects, hook, cause))

    def later(self, stage: int, method: str, *args: Any, first: bool = False) -> None:
        """Schedule a call of the engine's `method`, after that stage's effects or `first`."""
        agenda.schedule_step(self, stage, method, args, first)

    def is_pending(self, *methods: str) -> bool:
        """Whether `later` has scheduled a call of one of these methods."""
        return bool(self.agenda) and any(item.hook in methods for item in self.agenda)

    def ask(self, question: Effect, cause: Any = None) -> None:
        """Put the game's own question next. `Engine.on_answer` takes the answer."""
        self.agenda = (Proposal(question, "", "ask", cause, self.stage), *self.agenda)

    def call_back(self, proposal: Proposal, note: Any, cause: Any) -> None:
        reminder = Reminder(self.engine.context(self, cause), note)
        self.run(self._addressed("on_callback", proposal.rule), reminder, cause)

    def deliver(self, rule: str, answer: Answer[Any], cause: Any) -> None:
        if rule:
            self.run(self._addressed("on_answer", rule), answer, cause)
        else:
            self.engine.on_answer(self, answer)

    def _addressed(self, name: str, rule: str) -> Hook:
        hook: Hook = self.engine.hooks.own(name, rule)
        if not hook.impls:
            raise agenda.lacks_hook(rule, name)
        return hook

    def finish(
        self,
        order: Sequence[int] | None = None,
        *,
        titles: Sequence[Text] = (),
        standings: Sequence[int] | None = None,
        notes: Sequence[Text] = (),
        void: bool = False,
        match_over: bool = False,
    ) -> None:
        """End the round with the `scores` so far. Without `order`, seats rank by their points."""
        points = [0] * self.engine.players
        for item in self.scores:
            points[item.seat] += item.points
        totals = tuple(map(int.__add__, self.totals, points))
        self.result = Result(
            ranked(points) if order is None else tuple(order),
            tuple(titles),
            tuple(points),
            totals,
            ranked(totals) if standings is None else tuple(standings),
            self.scores,
            tuple(notes),
            void,
            match_over,
        )
        self.agenda, self.actor = (), None
        self.events += (_round_ended(self.result.order),)


@per_class
def _compared(kind: type[Position]) -> Callable[[Position], Any]:
    return attrgetter(*[field.name for field in attrs.fields(kind) if field.eq])


def position_class(kind: type[P]) -> type[P]:
    """Give a position class its `copy`. Put this above `@attrs.define(eq=False)`.

    The method is written out field by field, as attrs writes `__init__`, since every action calls it.
    """
    special = {"zones": "self.zones.copy()", "events": "()"}
    lines = [f"new.{f.name} = {special.get(f.name, 'self.' + f.name)}" for f in attrs.fields(kind)]
    scope: dict[str, Any] = {"make": object.__new__, "kind": kind}
    exec("\n    ".join(["def copy(self):", "new = make(kind)", *lines, "return new"]), scope)
    kind.copy = scope["copy"]
    return kind


def draft(position: P) -> P:
    """A copy to change."""
    copy: P = position.copy()
    return copy


position_class(Position)
