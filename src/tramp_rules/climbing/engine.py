"""Playing out tricks: what a play or a pass does, and whose turn comes next."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from tramp_rules import masks
from tramp_rules.actions import PASS, Action
from tramp_rules.cards import BaseCard, mask_of, names
from tramp_rules.climbing.judging import Judge, P, Plan
from tramp_rules.climbing.play import Cleared, Passed, Play, Played, Skipped, Voided
from tramp_rules.climbing.position import (
    CLEARED,
    CLEARED_UNSEEN,
    DISCARDS,
    FACE_DOWN,
    NO_DETOUR,
    TRICK,
    UNDER_CHALLENGE,
    Detour,
    Resolution,
    Stage,
    laps_of,
)
from tramp_rules.kernel import Answer, Effect, Mode, Proposal, agenda, hiding
from tramp_rules.kernel.effect import Step
from tramp_rules.kernel.event import Answered
from tramp_rules.text import Text

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game

_CLEARED = (Cleared(),)
_make = tuple.__new__
_cleared_by = lru_cache(maxsize=256)(Cleared)
_skipped = lru_cache(maxsize=256)(Skipped)
Extra = tuple[tuple[str, Effect], ...]


class ClimbingEngine(Judge[P]):
    """A game in which each play of a trick must beat the last."""

    card_stage = Stage.HANDS
    urgent_stage = Stage.CHALLENGE
    passing_is_final = False
    """Whether a seat that passed gets no turn until the trick clears."""
    top_plays_on = False
    """Whether the seat on top gets its turn too, so that the trick clears only when all pass."""

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__(game, mode)
        self._trick, self._cleared = self.layout[TRICK], self.layout[CLEARED]
        self._face_down = self.layout[FACE_DOWN]
        self._under_challenge = self.layout[UNDER_CHALLENGE]
        self._passed = [Passed(seat) for seat in range(self.players)]
        self._hears_passes = self.listeners[Passed] is not None
        self._hears_clears = self.listeners[Cleared] is not None
        self._hears_plays = self.listeners[Played] is not None
        self._on_turn = self.hooks["on_turn"]

    @abstractmethod
    def settle_places(self, position: P) -> None:
        """Deal with hands that are empty, and end the round if it is over."""

    def on_stuck(self, position: P, seat: int) -> None:
        """A leader has no legal action. By default the lead moves on while another seat has one."""
        able = [other for other in self.others(position, seat) if self.can_lead(position, other)]
        if able:
            position.turn = able[0]
        else:
            self.end_round(position, None)

    def before_play(self, position: P) -> Any:
        """What rules may later want to know of the position before a play."""
        return None

    def seat_everyone(self, position: P, ring: Sequence[int] = ()) -> None:
        """Put every seat in play, in this turn order or up the seat numbers."""
        position.laps = laps_of(tuple(ring or range(self.players)))
        position.active = (1 << self.players) - 1

    def others(self, position: P, seat: int) -> tuple[int, ...]:
        return _in_play(position.laps[self.layout.seat(seat)], position.active)

    def table(self, position: P) -> Action | None:
        top: Action | None = position.top
        return top

    def facts(self, position: P) -> Mapping[str, Any]:
        seats = range(self.players)
        return {
            "trick": tuple((played.seat, played.play) for played in position.trick),
            "in_play": tuple(seat for seat in seats if position.active >> seat & 1),
            "locked_out": tuple(seat for seat in seats if position.locked_out >> seat & 1),
            "turn_order": (0, *position.laps[0][:-1]),
        }

    def status(self, position: P) -> Sequence[Text]:
        return [restriction.reason for _, restriction in position.restrictions]

    # Acting

    def act(self, position: P, seat: int, action: Action) -> None:
        if isinstance(action, Play):
            plan = self.plans.get(action.key) or self.plan(
                self.recognise(position, action) or action
            )
            if position.restrictions and plan.challenge.impls:
                position.breaches = self.breaches(position, seat, plan)
            mask, zones = action.mask, position.zones
            if position.marked & mask:
                position.move(seat, self._trick, mask)
            else:
                zones[seat] -= mask
                zones[self._trick] += mask
            self._lay(position, seat, plan, ())
        elif action is not PASS and action != PASS:
            self._take_offer(position, seat, action)
            return
        else:
            self._pass(position, seat)
        if not position.agenda and position.result is None:
            self.next_turn(position)

    def _pass(self, position: P, seat: int) -> None:
        detour = position.detour
        if position.top is None:
            position.turn = position.laps[seat][0]
        elif self.passing_is_final and not (detour and detour.is_extra):
            position.locked_out |= 1 << seat
        if detour:
            position.detour = Detour(None, False, False, *detour[3:]) if detour.skips else None
        position.emit(self._passed[seat])

    def _take_offer(self, position: P, seat: int, action: Action) -> None:
        offers = self.offered(position, seat)
        action = next(each for each in offers if each == action)
        position.detour = (position.detour or NO_DETOUR)._replace(seat=seat, has_begun=True)
        position.emit(Answered(seat, action, rule=offers[action]))
        position.deliver(offers[action], Answer(self.context(position), seat, action), None)

    def lay_for(
        self, position: P, seat: int, play: Play, extra: Extra, face_down: Sequence[BaseCard] | None
    ) -> None:
        """Lay a play that a rule has made for a seat."""
        if face_down == ():  # a sampled state does not know which cards they were
            face_down = position.choose(seat, self.card_count(play))
        cards = play.cards if face_down is None else face_down
        if not masks.contains(position.zones[self.layout.seat(seat)], mask_of(cards)):
            raise ValueError(f"seat {seat} does not hold {names(cards)}")
        target = self._trick if face_down is None else self._under_challenge
        position.move(seat, target, mask_of(cards))
        position.stage = Stage.AT_ONCE
        self._lay(position, seat, self.plan(play), extra)

    def _lay(self, position: P, seat: int, plan: Plan, extra: Extra) -> None:
        played = plan.played.get(seat) or plan.played_by(seat)
        position.trick += (played,)
        position.top = plan.play
        position.turn = seat
        position.detour = None
        position.opened = True
        if position.agenda or plan.challenge.impls or not plan.play.mask or self._hears_plays:
            self._lay_slowly(position, plan, played, extra)
        else:
            position.events += (played,)
            self._land(position, plan, played, extra)

    def _lay_slowly(self, position: P, plan: Plan, played: Played, extra: Extra) -> None:
        # What an answered play had pending is kept aside, in case the answer is voided.
        replaced = tuple(item for item in position.agenda if item.stage >= Stage.COUNTER)
        position.agenda = position.agenda[: len(position.agenda) - len(replaced)]
        position.resolution, position.set_off = None, ()
        position.later(Stage.CHALLENGE, "land", played, extra, replaced)
        position.emit(played, played)
        position.stage = Stage.CHALLENGE
        position.run(plan.challenge, self.context(position, played), played)

    def land(self, position: P, played: Played, extra: Extra, replaced: object) -> None:
        """The play under challenge stands."""
        position.breaches = None
        if position.trick and position.trick[-1] == played:
            position.stage = Stage.AT_ONCE
            position.move(
                self._under_challenge, self._face_down, position.zones[self._under_challenge]
            )
            self._land(position, self.plan(played.play), played, extra)

    def _land(self, position: P, plan: Plan, played: Played, extra: Extra) -> None:
        hook = plan.on_play
        if plan.after is not None:
            trick = position.trick
            under = trick[-2].play if len(trick) > 1 else None
            hook = plan.after.get(under and under.key) or plan.on_play_after(under, self.hooks)
        effects: Any = hook.call(self.context(position, played), Effect) if hook.impls else None
        went_out = not position.zones[played.seat]
        if effects or extra or went_out:
            self._resolve(position, played, went_out, [*(effects or ()), *extra])

    def _resolve(self, position: P, played: Played, went_out: bool, effects: list[Any]) -> None:
        position.resolution = _make(Resolution, (played, went_out, self.before_play(position)))
        if not effects and not position.agenda:
            position.stage = Stage.PLACES
            self.settle_places(position)
            return
        agenda.schedule(position, agenda.reviewed(position, effects, "on_play", played))
        if went_out or not position.agenda:
            position.later(Stage.PLACES, "settle_places", first=True)

    def on_emptied(self, position: P) -> None:
        is_early = position.resolution and position.stage < Stage.PLACES
        if is_early and not position.is_pending("settle_places"):
            position.later(Stage.PLACES, "settle_places", first=True)

    def note_effects(self, position: P, effects: Sequence[Proposal]) -> None:
        now = position.resolution
        if now and effects and (effects[0].cause is now.played or effects[0].cause == now.played):
            position.set_off += tuple(effects)

    def preview(self, position: P, seat: int, play: Play) -> list[Proposal]:
        plan = self.plan(play)
        if not plan.on_play.impls:
            return []
        known, _ = hiding.veiled(position, seat)
        known.move(seat, self._trick, play.mask)
        played = Played(seat, play)
        known.trick += (played,)
        known.top, known.resolution = play, None
        effects = plan.on_play.call(self.context(known, played), Effect)
        return agenda.reviewed(known, effects, "on_play", played)

    def void(self, position: P, rule: str, leader: int | None = None) -> None:
        at = next((i for i, item in enumerate(position.agenda) if _is_landing(item)), None)
        if at is None:
            raise ValueError("only a play that is under challenge can be voided")
        played, _, replaced = position.agenda[at].effect.args  # type: ignore[attr-defined]
        # Other rules' challenges lapse with the play.
        kept = [item for item in position.agenda[:at] if item.rule == rule]
        position.agenda = (*kept, *position.agenda[at + 1 :])
        position.trick = position.trick[:-1]
        position.top = position.trick[-1].play if position.trick else None
        position.breaches = None
        if leader is None:
            agenda.schedule(position, list(replaced))
            lying = masks.common(position.zones[self._trick], played.play.mask)
            position.move(self._trick, self.layout[DISCARDS], lying)
        else:
            position.later(Stage.CLEAR, "clear_for", self.layout.seat(leader), rule)
        unseen = position.zones[self._under_challenge]
        position.move(self._under_challenge, self.layout[CLEARED_UNSEEN], unseen)
        position.emit(Voided(played.seat, rule=rule), played)

    def clear_for(self, position: P, leader: int, rule: str) -> None:
        """End a trick that no one has won, even if its only play was voided."""
        self.clear(position, rule, False)
        position.turn = leader

    def clear(self, position: P, rule: str | None = None, won: bool = True) -> None:
        """End the trick, and whatever lasts for one."""
        zones, top = position.zones, position.trick[-1] if won else None
        if rule or self._hears_clears:
            position.emit(_cleared_by(rule=rule), top)
        else:
            position.events += _CLEARED
        zones[self._cleared] += zones[self._trick]
        zones[self._trick] = 0
        if zones[self._face_down] or zones[self._under_challenge]:
            for zone in (self._face_down, self._under_challenge):
                position.move(zone, self.layout[CLEARED_UNSEEN], zones[zone])
        position.trick = position.restrictions = ()
        position.top = position.detour = None
        position.locked_out = 0
        if top is not None:
            position.turn = top.seat
        if position.turned:
            position.laps, position.turned = laps_of(position.laps[0][::-1]), False
        if position.memory:
            position.forget("trick")

    # The next turn

    def resume(self, position: P) -> None:
        active = position.active
        if active & (active - 1) and all(_hands_of(active)(position.zones)):
            position.resolution, position.set_off = None, ()
            self.next_turn(position)
        else:
            position.stage = Stage.PLACES
            self.settle_places(position)

    def next_turn(self, position: P) -> None:
        """Find the seat to act, clearing the trick if the turn has come round."""
        detour = position.detour
        if detour is not None:
            if not self._take_detour(position, detour):
                return
        elif position.top is not None:
            follower = self._follower(position)
            if follower is None:
                self.clear(position)
                if position.agenda:
                    return
            else:
                position.turn = follower
        seat = position.turn
        if not position.active >> seat & 1:
            seat = position.turn = self.others(position, seat)[0]
        if self._on_turn.impls and not (position.detour and position.detour.has_begun):
            position.run(self._on_turn, self.context(position, None, seat))
            if position.agenda:
                position.detour = (position.detour or NO_DETOUR)._replace(seat=seat, has_begun=True)
                return
        if self._has_bans and position.top is None and not self.can_lead(position, seat):
            position.detour = None
            self.on_stuck(position, seat)
        else:
            position.actor = seat

    def _take_detour(self, position: P, detour: Detour) -> bool:
        """Set the turn as rules have asked. Returns whether nothing has to be done before it."""
        if detour.seat is not None and position.active >> detour.seat & 1:
            position.turn = detour.seat
            return True
        position.detour = None
        if position.top is not None:
            follower = self._skip(position, detour)
            if follower is None:
                self.clear(position)
            else:
                position.turn = follower
                position.detour = Detour(follower) if position.agenda else None
        return not position.agenda

    def _follower(self, position: P) -> int | None:
        top_seat = -1 if self.top_plays_on else position.trick[-1].seat
        free = position.active & ~position.locked_out
        for seat in position.laps[position.turn]:
            if seat == top_seat:
                break
            if free >> seat & 1:
                return seat
        return None

    def _skip(self, position: P, detour: Detour) -> int | None:
        lap, free = position.laps[position.turn], position.active & ~position.locked_out
        due = [seat for seat in lap[: lap.index(position.trick[-1].seat)] if free >> seat & 1]
        if not due or not detour.skips:
            return self._follower(position)
        skips = detour.skips % len(due) if detour.wraps else detour.skips
        for seat in due[:skips]:
            position.emit(_skipped(seat, rule=detour.skipper), position.trick[-1])
        return due[skips] if skips < len(due) else None


@lru_cache(maxsize=4096)
def _in_play(lap: tuple[int, ...], active: int) -> tuple[int, ...]:
    return tuple([seat for seat in lap[:-1] if active >> seat & 1])


@lru_cache(maxsize=1024)
def _hands_of(seats: int) -> Callable[[list[int]], tuple[int, ...]]:
    """Picks the hands of two or more seats from the zones."""
    return itemgetter(*[seat for seat in range(seats.bit_length()) if seats >> seat & 1])


def _is_landing(item: Proposal) -> bool:
    return isinstance(item.effect, Step) and item.effect.method == "land"
