"""Most turns concern no rule. This takes those without going through the hooks' machinery.

Nothing is decided here: each shortcut keeps an answer of the general path and reuses it where no
rule can have a say. The mode `pluggy` takes none, and the checks hold the two modes together.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from tramp_rules.actions import PASS, Action
from tramp_rules.climbing import (
    Clear,
    Cleared,
    Played,
    Restrict,
    Restricted,
    Reverse,
    Reversed,
    Skip,
    Skipped,
)
from tramp_rules.errors import PluginError
from tramp_rules.games.daifugo.comparing import Comparer, RankedPlan
from tramp_rules.games.daifugo.context import Attempt, Turn
from tramp_rules.games.daifugo.effects import Invert, Inverted
from tramp_rules.games.daifugo.plays import Play
from tramp_rules.games.daifugo.position import DaifugoPosition
from tramp_rules.games.daifugo.tables import Lookups
from tramp_rules.kernel import Effect, Proposal, agenda
from tramp_rules.kernel.engine import ByType
from tramp_rules.kernel.hooks import Hook
from tramp_rules.masks import GUARD

_MAX_TOPS = 4096
_MAX_EXCEPTED = 64
_MAX_MEETINGS = 100_000
_EVENTS = {
    Clear.apply: Cleared,
    Invert.apply: Inverted,
    Restrict.apply: Restricted,
    Reverse.apply: Reversed,
    Skip.apply: Skipped,
}
"""The effects that move no card from a hand, each with the one event that it may cause."""
_make = tuple.__new__
_Meeting = tuple[RankedPlan | None, Hook | None]
"""A play's plan, if it beats the table and no rule judges it, and the `on_play` hooks it concerns."""


class _Footing:
    """What is known of one top play, or of an empty table, under one order."""

    __slots__ = ("end", "excepted", "exceptions", "met", "shelves")

    def __init__(self, shelves: Lookups | None, exceptions: int, end: tuple[Action, ...]) -> None:
        self.shelves = shelves
        """Tables of exactly the plays that beat it; `None` if plays have to be compared singly."""
        self.exceptions = exceptions
        """The span of the cards that a rule may allow over it."""
        self.excepted: dict[int, bool] = {}
        """For some of those cards, whether they make such a play."""
        self.end = end
        """The actions that are not plays."""
        self.met: dict[str, _Meeting] = {}
        """The plays that have been made on it."""


class Shortcuts(Comparer):
    def load_shortcuts(self) -> None:
        is_plain = self.mode != "pluggy" and self._has_plain_turns
        self._lists_quickly = is_plain and not self._has_bans
        self._moves_quickly = is_plain and not (
            self._on_turn.impls or self._hears_plays or self._hears_passes
        )
        self._watchers = ByType(self._watchers_of)
        self._footings: tuple[dict[str | None, _Footing], ...] = ({}, {})
        self._meetings = 0

    def _footing(self, position: DaifugoPosition) -> _Footing:
        footings, top = self._footings[position.inverted], position.top
        if len(footings) >= _MAX_TOPS:
            footings.clear()
        if top is None:
            footing = _Footing(self._leads, 0, ())
        else:
            plan = self.plan(top)
            sources = self.sources(position, plan)
            sure = [shelf for _, shelf, all_beat in sources if all_beat]
            shelves = self.tables.lookups(sure, self._deck_mask)
            is_sure = len(sure) == len(sources)
            footing = _Footing(shelves if is_sure else None, self.exception_span(plan), (PASS,))
        footings[top and top.key] = footing
        return footing

    def actions(self, position: DaifugoPosition) -> Sequence[Action]:
        if not self._lists_quickly:
            return Comparer.actions(self, position)
        top, hand = position.top, position.zones[position.turn]
        footing = self._footings[position.inverted].get(None if top is None else top.key)
        if footing is None:
            footing = self._footing(position)
        if footing.exceptions and (cards := hand & footing.exceptions):
            is_excepted = footing.excepted.get(cards)
            if is_excepted or (
                is_excepted is None and self._has_exception(position, footing, cards)
            ):
                return Comparer.actions(self, position)
        plays: Any = ()
        if footing.shelves is None:
            plays = tuple(self.plays_over(position, hand, self.plan(top)))
        else:
            for span, shelf in footing.shelves:
                if cards := hand & span:
                    plays += shelf[cards]
        if plays and position.restrictions:
            plays = self._permitted(position, plays)
        actions: tuple[Action, ...] = plays + footing.end
        return actions

    def shortcut(self, old: DaifugoPosition, action: Any) -> DaifugoPosition | None:
        seat, top = old.turn, old.top
        if old.detour is not None or not self._moves_quickly:
            return None
        new: Any
        if action is PASS and top is not None:
            new = old.copy()
            new.locked_out |= self.passing_is_final << seat
            new.events = (self._passed[seat],)
        elif type(action) is Play:
            footing = self._footings[old.inverted].get(None if top is None else top.key)
            if footing is None:
                footing = self._footing(old)
            plan, on_play = footing.met.get(action.key) or self._meet(old, footing, action)
            mask = action.mask
            rest = old.zones[seat] - mask
            if plan is None or plan.play is not action or rest < 0 or rest & GUARD:
                return None
            if old.restrictions and not self._permitted(old, (action,)):
                return None
            new = old.copy()
            if old.marked & mask:
                new.move(seat, self._trick, mask)
            else:
                new.zones[seat] = rest
                new.zones[self._trick] += mask
            played = plan.played.get(seat) or plan.played_by(seat)
            new.events = laid = (played,)
            new.trick += laid
            new.top = action
            new.opened = True
            effects = on_play and on_play.call(Turn(new, played), Effect)
            if effects or not rest:
                effects = effects or []
                new.actor = None
                if rest and self._applied_at_once(new, played, effects):
                    self.next_turn(new)
                else:
                    self._resolve(new, played, not rest, effects)
                return new  # type: ignore[no-any-return]
        else:
            return None
        follower = self._follower(new)
        if follower is None:
            new.actor = None
            self.clear(new)
            if not new.agenda:
                if self._has_bans or not new.active >> new.turn & 1:
                    self.next_turn(new)
                else:
                    new.actor = new.turn
        else:
            new.actor = new.turn = follower
        return new  # type: ignore[no-any-return]

    def _applied_at_once(
        self, position: DaifugoPosition, played: Played, effects: list[tuple[str, Effect]]
    ) -> bool:
        """Apply effects without the agenda, if none moves a card and no rule reviews or hears of any."""
        for _, effect in effects:
            watchers = self._watchers[type(effect)]
            if watchers is None or effect.stage is not None:
                return False
            for hook in watchers:
                if self.hooks.concerned(hook, effect.all_tags(), played).impls:
                    return False
        if len(effects) == 1:
            batch = [_make(Proposal, (effects[0][1], effects[0][0], "on_play", played, 0))]
        else:
            batch = agenda.reviewed(position, effects, "on_play", played)
            batch.sort(key=attrgetter("stage"))
        for item in batch:
            try:
                item.effect.apply(position, item)
            except Exception as error:
                raise PluginError(item.rule, item.hook, error) from error
        return True

    def _watchers_of(self, kind: type) -> list[Hook] | None:
        """The hooks that may review an effect or hear of it; `None` if it may move cards."""
        event = _EVENTS.get(kind.apply)  # type: ignore[attr-defined]
        if event is None:
            return None
        hooks = (self.hooks.for_effects(frozenset([kind])), self.hooks.for_event(event))
        return [hook for hook in hooks if hook.impls]

    def _has_exception(self, position: DaifugoPosition, footing: _Footing, cards: int) -> bool:
        """Whether these cards make a play that some rule may allow over the table."""
        spans = self.exception_spans(self.plan(position.top))
        found = any(
            play.mask & spans[rule] == play.mask
            for play in self.allowable(position, cards)
            for rule, _ in self.plan(play).allows.impls
        )
        if len(footing.excepted) >= _MAX_EXCEPTED:
            footing.excepted.clear()
        footing.excepted[cards] = found
        return found

    def _permitted(self, position: DaifugoPosition, plays: Sequence[Play]) -> tuple[Play, ...]:
        """Those of some plays, which beat the table and meet no ban, that the restrictions let by."""
        seat, found = position.turn, []
        for play in plays:
            if not self._broken(position, Attempt(position, play, seat)) or (
                (plan := self.plans.get(play.key) or self.plan(play)).allows.impls
                and not self.objections(position, seat, plan)
            ):
                found.append(play)
        return tuple(found)

    def _meet(self, position: DaifugoPosition, footing: _Footing, play: Play) -> _Meeting:
        if self.tables.known.get(play.key) is not play:
            return None, None
        self._meetings += 1
        if self._meetings > _MAX_MEETINGS:
            self.load_shortcuts()
        plan, top = self.plan(play), position.top
        meeting: _Meeting = (None, None)
        is_free = not (plan.challenge.impls or plan.forbids.impls)
        if is_free and (top is None or self.beats(position, plan, self.plan(top))):
            hook = (
                plan.on_play
                if plan.after is None
                else self.hooks.narrowed(plan.on_play, "after", play, top)
            )
            meeting = (plan, hook if hook.impls else None)
        footing.met[play.key] = meeting
        return meeting
