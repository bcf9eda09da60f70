"""Which actions are legal in a climbing game. `objections` is the one judge of a play."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from tramp_rules import masks
from tramp_rules.actions import PASS, Action
from tramp_rules.cards import mask_of
from tramp_rules.climbing.context import Attempt
from tramp_rules.climbing.play import Play, Played
from tramp_rules.climbing.position import TRICK_ZONES, Breach, Stage, TrickPosition
from tramp_rules.climbing.verdicts import Allow, Forbid
from tramp_rules.errors import PluginError, blaming
from tramp_rules.kernel import PLAYING_CARDS, Engine, Mode, Refusal, Zone, not_held
from tramp_rules.kernel.hooks import Hook, Hooks
from tramp_rules.text import Text

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game

P = TypeVar("P", bound=TrickPosition)
MAX_PLANS = 20_000
_MAX_PAIRS = 128
_TOO_WEAK = ("", Forbid(Text("", "")))
_MUST_LEAD = Refusal(Text("親はパスできません", "The leader may not pass"))
_NO_ACTION = Refusal(Text("いまはその手を選べません", "That cannot be done now"))


class Plan:
    """What one play means under one rule set, worked out once: which rules it concerns."""

    __slots__ = (
        "after",
        "allows",
        "challenge",
        "exceptions",
        "forbids",
        "on_play",
        "play",
        "played",
    )

    def __init__(self, play: Any, hooks: Hooks) -> None:
        self.play = play
        self.allows = hooks.for_play("allows", play)
        self.forbids = hooks.for_play("forbids", play)
        self.challenge = hooks.for_play("challenge", play)
        self.on_play = hooks.for_play("on_play", play)
        is_paired = any(hooks.triggers[rule].after for rule, _ in self.on_play.impls)
        self.after: dict[str | None, Hook] | None = {} if is_paired else None
        """`on_play` narrowed further by the key of the play underneath, where a trigger asks that."""
        self.played: dict[int, Played] = {}
        self.exceptions: dict[str, int] | None = None

    def played_by(self, seat: int) -> Played:
        return self.played.setdefault(seat, Played(seat, self.play))

    def on_play_after(self, under: Play | None, hooks: Hooks) -> Hook:
        assert self.after is not None
        if len(self.after) >= _MAX_PAIRS:
            self.after.clear()
        hook = hooks.narrowed(self.on_play, "after", self.play, under)
        self.after[under.key if under else None] = hook
        return hook


class Judge(Engine[P]):
    """The legality half of a climbing engine. A game supplies its shapes by the abstract methods."""

    pack = PLAYING_CARDS
    shared_zones: ClassVar[tuple[Zone, ...]] = TRICK_ZONES
    attempt: ClassVar[type[Attempt[Any]]] = Attempt

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__(game, mode)
        self.plans: dict[str, Any] = {}
        self._allowable: dict[int, tuple[Play, ...]] = {}
        self._allows_pass = self.hooks["allows_pass"]
        self._forbids_pass = self.hooks["forbids_pass"]
        self._turn_actions = self.hooks["turn_actions"]
        self._has_bans = bool(self.hooks["forbids"].impls)
        self._has_plain_turns = not (
            self._allows_pass.impls or self._forbids_pass.impls or self._turn_actions.impls
        )

    @abstractmethod
    def plays_in(self, position: P, hand: int) -> Sequence[Play]:
        """Every play that these cards can make."""

    @abstractmethod
    def plays_over(self, position: P, hand: int, top: Any) -> Sequence[Play]:
        """Those that beat the top play, given as its `Plan`."""

    @abstractmethod
    def beats(self, position: P, plan: Any, top: Any) -> bool:
        """Whether one play beats another with no rule's help. Both are given as their `Plan`."""

    @abstractmethod
    def recognise(self, position: P, play: Play) -> Play | None:
        """This rule set's own form of a play that a caller passed, if it is a play here."""

    @abstractmethod
    def why_weaker(self, position: P, play: Any) -> tuple[Text, bool]:
        """Why a play does not beat the table, and whether it at least has the table's shape."""

    def plays_like(self, position: P, hand: int, like: Any) -> Sequence[Play]:
        """The plays of these cards that have the shape and size of another."""
        kind = (like.shape, len(like.cards))
        return [
            play for play in self.plays_in(position, hand) if (play.shape, len(play.cards)) == kind
        ]

    def one_by_one(self, plays: Sequence[Play]) -> Sequence[Play]:
        """Plays that are about to be judged singly. A game may refuse to go through too many."""
        return plays

    def make_plan(self, play: Play) -> Plan:
        return Plan(play, self.hooks)

    def card_count(self, play: Any) -> int:
        """The number of cards that a play takes from the hand."""
        return len(play.cards)

    def plan(self, play: Play) -> Any:
        """The plan of a play that this engine made or has recognised."""
        plan = self.plans.get(play.key)
        if plan is None:
            if len(self.plans) >= MAX_PLANS:
                self.plans.clear()
            plan = self.plans[play.key] = self.make_plan(play)
        return plan

    # Judging one action

    def objections(
        self, position: P, seat: int, plan: Plan, *, out_of_turn: bool = False
    ) -> list[tuple[str, Any]]:
        """Each rule's refusal of a play, in id order; then, if it is too weak, one without a rule."""
        top = position.top
        stronger = (
            top is None
            or out_of_turn
            or self.beats(position, plan, self.plans.get(top.key) or self.plan(top))
        )
        if stronger and not position.restrictions and not plan.forbids.impls:
            return []
        attempt = self.attempt(position, plan.play, seat, out_of_turn)
        found: list[tuple[str, Any]] = [] if out_of_turn else self._broken(position, attempt)
        if plan.forbids.impls:
            bans = plan.forbids.call(attempt, Forbid)
            found += [ban for ban in bans if not (out_of_turn and "lock" in ban[1].tags)]
            found.sort(key=lambda objection: objection[0])
        if (found or not stronger) and plan.allows.impls:
            for _, allow in plan.allows.call(attempt, Allow):
                stronger = stronger or allow.stronger
                found = [each for each in found if each[1].tags.isdisjoint(allow.waives)]
        return found if stronger else [*found, _TOO_WEAK]

    @staticmethod
    def _broken(position: P, attempt: Attempt[Any]) -> list[tuple[str, Any]]:
        broken = []
        for entry in position.restrictions:
            try:
                if not entry[1].permits(attempt):
                    broken.append(entry)
            except Exception as error:
                raise PluginError(entry[0], "permits", error) from error
        return broken

    def breaches(self, position: P, seat: int, plan: Plan) -> tuple[Breach, ...]:
        attempt = self.attempt(position, plan.play, seat)
        broken = self._broken(position, attempt)
        allowed = plan.allows.call(attempt, Allow) if broken else []
        return tuple(
            Breach(each, frozenset(rule for rule, allow in allowed if allow.waives & each.tags))
            for _, each in broken
        )

    def refusal(self, position: P, action: Action) -> Refusal | None:
        seat = position.turn
        if action is PASS and self._has_plain_turns:
            return _MUST_LEAD if position.top is None else None
        if not isinstance(action, Play):
            if action == PASS:
                return self._pass_refusal(position, seat)
            is_offered = action in self.offered(position, seat)
            return None if is_offered else self.why_not(position, action)
        rest = position.zones[seat] - action.mask
        if rest < 0 or rest & masks.GUARD:
            return not_held(position.zones[seat], action.cards)
        plan = self.plans.get(action.key)
        if plan is None or plan.play is not action or not action.mask:
            play = self.recognise(position, action)
            if play is None or (play.key, play.mask) != (action.key, action.mask):
                return Refusal(
                    Text("このルールでは役になりません", "That is no play under these rules")
                )
            plan = self.plan(play)
        return self.verdict(position, plan)

    def verdict(self, position: P, plan: Plan) -> Refusal | None:
        """The objection to the actor's play that is most worth telling, if there is any."""
        objections = self.objections(position, position.turn, plan)
        if not objections:
            return None
        if objections[-1] is _TOO_WEAK:
            reason, has_shape = self.why_weaker(position, plan.play)
            if len(objections) == 1 or not (has_shape or isinstance(objections[0][1], Forbid)):
                return Refusal(reason)
        return Refusal(objections[0][1].reason, objections[0][0])

    def why_not(self, position: P, action: Action) -> Refusal:
        """The refusal of an action that is no play, and that no rule offers."""
        return _NO_ACTION

    def answer_refusal(self, position: P, action: Action) -> Refusal | None:
        asking, seat = position.asking, position.actor
        if asking is None or seat is None or asking.stage != Stage.COUNTER:
            return None
        play = self.recognise(position, action) if isinstance(action, Play) else None
        if play is None or not masks.contains(position.zones[seat], play.mask):
            return None
        bans = self.objections(position, seat, self.plan(play), out_of_turn=True)
        return Refusal(bans[0][1].reason, bans[0][0]) if bans else None

    def _pass_refusal(
        self, position: P, seat: int, has_choice: bool | None = None
    ) -> Refusal | None:
        spot = self.outlook(position, None, seat)
        bans = self._forbids_pass.call(spot, Forbid)
        may_pass = position.top is not None
        if bans or not may_pass:
            for _, allow in self._allows_pass.call(spot, Allow):
                may_pass = may_pass or allow.stronger
                bans = [ban for ban in bans if ban[1].tags.isdisjoint(allow.waives)]
        if not may_pass:
            return _MUST_LEAD
        if bans and has_choice is None:
            has_choice = bool(self.legal_plays(position, seat) or self.offered(position, seat))
        return Refusal(bans[0][1].reason, bans[0][0]) if bans and has_choice else None

    # Listing actions

    def offered(self, position: P, seat: int) -> dict[Action, str]:
        """The actions that rules add to this turn, each with its rule."""
        offers: dict[Action, str] = {}
        for rule, action in self._turn_actions.call(self.outlook(position, None, seat), Action):
            if isinstance(action, Play) or action == PASS:
                problem = Text("出し方やパスは追加できません", "it cannot add a play or a pass")
                raise PluginError(rule, "turn_actions", problem)
            offers.setdefault(action, rule)
        return offers

    def legal_plays(self, position: P, seat: int) -> Sequence[Play]:
        hand, top = position.zones[seat], position.top
        if top is None:
            plays = self.plays_in(position, hand)
            if not self._has_bans:
                return plays
        else:
            under = self.plans.get(top.key) or self.plan(top)
            plays = self.plays_over(position, hand, under)
            span = self.exception_span(under)
            if span and (part := hand & span) and (allowable := self.allowable(position, part)):
                plays = [
                    *plays,
                    *[p for p in allowable if not self.beats(position, self.plan(p), under)],
                ]
            elif not (position.restrictions or self._has_bans):
                return plays
        plan, objections = self.plan, self.objections
        return [
            play for play in self.one_by_one(plays) if not objections(position, seat, plan(play))
        ]

    def exception_spans(self, top: Plan) -> dict[str, int]:
        """For each rule with `allows`, the span of the cards that it may allow over this play."""
        if top.exceptions is None:
            spans = {}
            for rule, _ in self.hooks["allows"].impls:
                over = self.hooks.triggers[rule].over
                with blaming(rule, "trigger"):
                    kinds = self.pack.kinds if over is None else set(over(top.play))
                    spans[rule] = masks.span(mask_of(kinds))
            top.exceptions = spans
        return top.exceptions

    def exception_span(self, top: Plan) -> int:
        return reduce(or_, self.exception_spans(top).values(), 0)

    def allowable(self, position: P, cards: int) -> tuple[Play, ...]:
        """The plays of these cards that some `allows` hook is concerned with.

        They are kept by the cards alone: a game whose shapes change in play must override this.
        """
        plays = self._allowable.get(cards)
        if plays is None:
            if len(self._allowable) >= MAX_PLANS:
                self._allowable.clear()
            found = [p for p in self.plays_in(position, cards) if self.plan(p).allows.impls]
            plays = self._allowable[cards] = tuple(sorted(found, key=lambda play: play.key))
        return plays

    def actions(self, position: P) -> Sequence[Action]:
        seat = position.turn
        plays = self.legal_plays(position, seat)
        if self._has_plain_turns:
            if position.top is not None:
                return (*plays, PASS)
            return tuple(plays) if isinstance(plays, list) else plays
        actions = (*plays, *self.offered(position, seat))
        return actions if self._pass_refusal(position, seat, bool(actions)) else (*actions, PASS)

    def attempts(self, position: P) -> Sequence[Action]:
        top = position.top
        return () if top is None else self.plays_like(position, position.zones[position.turn], top)

    def can_act(self, position: P) -> bool:
        is_free = position.top is not None or not self._has_bans
        return is_free or self.can_lead(position, position.turn)

    def can_lead(self, position: P, seat: int) -> bool:
        """Whether a leader has any action. A single card is tried first, as it nearly always serves."""
        hand = position.zones[seat]
        for cards in (1 << (hand.bit_length() - 1 & ~7), hand):
            for play in self.plays_in(position, cards):
                if not self.objections(position, seat, self.plan(play)):
                    return True
        return bool(self.offered(position, seat)) or not self._pass_refusal(position, seat, False)

    def read_word(self, position: P, text: str) -> Action | None:
        """The pass, or the action added by a rule, that text names."""
        words: list[Action] = [PASS]
        if position.prompt is None and self._turn_actions.impls:
            words += self.offered(position, position.turn)
        exact = [word for word in words if str(word) == text]
        return next((word for word in exact + words if word.answers_to(text)), None)
