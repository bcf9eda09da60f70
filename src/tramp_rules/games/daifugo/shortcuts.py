"""Most turns concern no rule. This takes those without going through the hooks' machinery.

Nothing is decided here: each shortcut keeps an answer of the general path and reuses it where no
rule can have a say. The mode `pluggy` takes none, and the checks hold the two modes together.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tramp_rules.actions import PASS, Action
from tramp_rules.climbing import Passed
from tramp_rules.games.daifugo.comparing import Comparer, RankedPlan
from tramp_rules.games.daifugo.plays import Play
from tramp_rules.games.daifugo.position import DaifugoPosition
from tramp_rules.games.daifugo.tables import Shelves
from tramp_rules.masks import GUARD

_MAX_TOPS = 4096
_MAX_QUIET = 100_000


class _Footing:
    """What is known of one top play, or of an empty table, under one order."""

    __slots__ = ("end", "exceptions", "quiet", "shelves", "unsure")

    def __init__(
        self, shelves: Shelves, unsure: int, exceptions: int, end: tuple[Action, ...]
    ) -> None:
        self.shelves = shelves
        """Tables of plays that all beat it."""
        self.unsure = unsure
        """The span of the cards that may make other plays that do."""
        self.exceptions = exceptions
        """The span of the cards that a rule may allow over it."""
        self.end = end
        """The actions that are not plays."""
        self.quiet: dict[str, RankedPlan | None] = {}
        """The plays met so far: the plan of each that beats it and concerns no rule."""


class Shortcuts(Comparer):
    def load_shortcuts(self) -> None:
        is_plain = self.mode != "pluggy" and self._has_plain_turns
        self._lists_quickly = is_plain and not self._has_bans
        self._moves_quickly = is_plain and not (
            self._on_turn.impls or self._hears_plays or self._hears_passes
        )
        self._pass_events = [(Passed(seat),) for seat in range(self.players)]
        self._footings: tuple[dict[str | None, _Footing], ...] = ({}, {})
        self._quiet_count = 0

    def _footing(self, position: DaifugoPosition) -> _Footing:
        footings, top = self._footings[position.inverted], position.top
        if len(footings) >= _MAX_TOPS:
            footings.clear()
        if top is None:
            footing = _Footing(self.tables.paired(self._leads), 0, 0, ())
        else:
            plan = self.plan(top)
            sources = self.sources(position, plan)
            sure = self.tables.paired(
                [(span, shelf) for span, shelf, all_beat in sources if all_beat]
            )
            unsure = 0
            for span, _, all_beat in sources:
                unsure |= 0 if all_beat else span
            footing = _Footing(sure, unsure, self.exception_span(plan), (PASS,))
        footings[top and top.key] = footing
        return footing

    def actions(self, position: DaifugoPosition) -> Sequence[Action]:
        if not self._lists_quickly:
            return Comparer.actions(self, position)
        top, hand = position.top, position.zones[position.turn]
        footing = self._footings[position.inverted].get(top and top.key) or self._footing(position)
        if (
            footing.exceptions
            and (cards := hand & footing.exceptions)
            and self.allowable(position, cards)
        ):
            return Comparer.actions(self, position)
        plays: Any = ()
        if footing.unsure:
            plays = tuple(self.plays_over(position, hand, self.plan(top)))
        else:
            for span, shelf in footing.shelves:
                if cards := hand & span:
                    plays += shelf[cards]
        if plays and position.restrictions:
            plays = tuple(self.unopposed(position, position.turn, plays))
        actions: tuple[Action, ...] = plays + footing.end
        return actions

    def shortcut(self, old: DaifugoPosition, action: Any) -> DaifugoPosition | None:
        seat, top = old.turn, old.top
        if old.detour or not self._moves_quickly:
            return None
        if action is PASS and top is not None:
            new: Any = old.copy()
            new.locked_out |= self.passing_is_final << seat
            new.events = self._pass_events[seat]
        elif type(action) is Play and not old.restrictions:
            footing = self._footings[old.inverted].get(top and top.key) or self._footing(old)
            plan = footing.quiet.get(action.key) or self._quiet_plan(old, footing, action)
            mask = action.mask
            rest = old.zones[seat] - mask
            if plan is None or plan.play is not action or rest <= 0 or rest & GUARD:
                return None
            new = old.copy()
            if old.marked & mask:
                new.move(seat, self._trick, mask)
            else:
                new.zones[seat] = rest
                new.zones[self._trick] += mask
            new.events = played = (plan.played.get(seat) or plan.played_by(seat),)
            new.trick += played
            new.top = action
            new.opened = True
        else:
            return None
        follower = self._follower(new)
        if follower is None:
            new.events, new.actor = list(new.events), None
            self.next_turn(new)
        else:
            new.actor = new.turn = follower
        position: DaifugoPosition = new
        return position

    def _quiet_plan(
        self, position: DaifugoPosition, footing: _Footing, play: Play
    ) -> RankedPlan | None:
        if play.key in footing.quiet or self.tables.known.get(play.key) is not play:
            return None
        self._quiet_count += 1
        if self._quiet_count > _MAX_QUIET:
            self.load_shortcuts()
        plan, top = self.plan(play), position.top
        hook = (
            plan.on_play
            if plan.after is None
            else self.hooks.narrowed(plan.on_play, "after", play, top)
        )
        is_quiet = not (hook.impls or plan.challenge.impls or plan.forbids.impls)
        is_quiet = is_quiet and (top is None or self.beats(position, plan, self.plan(top)))
        found = footing.quiet[play.key] = plan if is_quiet else None
        return found
