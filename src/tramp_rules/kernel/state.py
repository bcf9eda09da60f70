"""A moment of a match, as an immutable value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from tramp_rules.actions import Action
from tramp_rules.cards import BaseCard
from tramp_rules.chance import Seed
from tramp_rules.errors import IllegalAction, SetupError
from tramp_rules.kernel import history, legality
from tramp_rules.kernel.agenda import settle
from tramp_rules.kernel.event import Event, RoundBegan
from tramp_rules.kernel.history import Entry, Link, RoundStart
from tramp_rules.kernel.hooks import Mode
from tramp_rules.kernel.legality import Explanation
from tramp_rules.kernel.position import Position, draft
from tramp_rules.kernel.prompt import Prompt
from tramp_rules.kernel.setup import Setup
from tramp_rules.kernel.surface import Surface
from tramp_rules.text import Text, quoted

if TYPE_CHECKING:
    from tramp_rules.kernel.ruleset import RuleChanges
    from tramp_rules.kernel.trace import Trace
    from tramp_rules.kernel.view import View

Given = Action | str | BaseCard | Sequence[BaseCard | str]
"""An action, its text, or its cards."""


@attrs.frozen(eq=False, repr=False, getstate_setstate=False, weakref_slot=False)
class State(Surface):
    """Everything about a match at one moment, hidden cards included.

    States compare and hash by the position alone: history, events and the step count are left out.
    """

    _link: Link

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._position.identity() == other._position.identity()

    def __hash__(self) -> int:
        return hash(self._position.identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._position, history.flat(self._link))

    def __repr__(self) -> str:
        turn = "over" if self.over else f"seat {self.actor} to act"
        return f"<State {self.game.name}, round {self.round}, step {self.step}, {turn}>"

    @property
    def step(self) -> int:
        """The number of actions so far in the match."""
        return self._link[1]

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action, or the start of the round, caused. Some of it is secret."""
        return self._link[4]

    @property
    def prompt(self) -> Prompt | None:
        """The open question, or `None` on an ordinary turn."""
        return self._position.prompt

    @property
    def hands(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(map(self._position.cards, range(self.game.players)))

    @property
    def zones(self) -> Mapping[str, tuple[Any, ...]]:
        """Every card of the round, by the name of the zone where it lies. The stock is top first."""
        position = self._position
        zones = {str(zone): position.cards(zone) for zone in position.engine.layout.zones}
        return zones | {"stock": position.stock}

    def legal_actions(self) -> Sequence[Action]:
        """What the actor may do, in a fixed order. Empty only when the round is over."""
        position = self._position
        if position.prompt is None and position.result is None:
            return position.engine.actions(position)  # type: ignore[no-any-return]
        return () if position.prompt is None else position.prompt.actions()

    def explain(self, action: Given) -> Explanation:
        """Whether the actor may do this and, if not, which rule refuses and why."""
        return legality.explain(self._position, action)

    def apply(self, action: Given, *, seat: int | None = None, step: int | None = None) -> State:
        """The state after the actor does this. Raises `IllegalAction` if it may not.

        Pass `seat` and `step` to refuse an action from the wrong seat, or a stale or doubled one.
        """
        old = self._position
        if seat is not None or step is not None:
            self._check_turn(seat, step)
        if old.asking or old.result or (new := old.engine.shortcut(old, action)) is None:
            new, action = _acted(old, action)
        if new.actor is None:
            settle(new)
        link = self._link
        state = _new(State)
        _set_position(state, new)
        _set_link(state, (link, link[1] + 1, old.actor, action, new.events))
        return state

    def _check_turn(self, seat: int | None, step: int | None) -> None:
        if step is not None and step != self.step:
            given = step if type(step) is int and abs(step) < 10**9 else quoted(step)
            raise IllegalAction(
                Text(
                    f"その手は古くなっています（{given} 手目ではなく {self.step} 手目です）",
                    f"That action is stale: the step is {self.step}, not {given}",
                )
            )
        if seat is not None and self.actor is not None and seat != self.actor:
            raise IllegalAction(
                Text(f"いまは席{self.actor}の番です", f"It is the turn of seat {self.actor}")
            )

    def next_round(self, *, rules: RuleChanges = None, **setup: Any) -> State:
        """The next deal, with ranks, points and memory carried over.

        `rules` changes the rules from here on; the other arguments are those of `Game.start`.
        """
        last = self._position
        if last.result is None:
            raise SetupError(Text("このゲームはまだ終わっていません", "The round is not over yet"))
        if last.result.match_over:
            raise SetupError(Text("試合はもう終わっています", "The match is over"))
        position = type(last)(last.engine, last.key, last.round + 1, last.result.totals)
        position.memory = last.memory
        position.forget("trick", "round")
        if rules is not None:
            position.adopt(self.game.with_rules(rules))
        return open_round(position, setup, before=self)

    def view(self, seat: int | None, *, since: int | None = None) -> View:
        """What a seat, or with `None` a spectator, knows.

        Its events are those of the last action or deal, or else all from the step count `since` on.
        """
        from tramp_rules.kernel.view import make_view

        if since is not None and type(since) is not int:
            raise SetupError(
                Text(
                    f"since は手数です: {quoted(since)}",
                    f"since is a step count, not {quoted(since)}",
                )
            )
        events = self._link[4] if since is None else history.events_since(self._link, since)
        return make_view(self._position, seat, self.step, events)

    def trace(self, action: Given) -> Trace:
        """Apply an action, and list every hook that was asked and what it returned."""
        from tramp_rules.kernel.trace import trace

        return trace(self, action)

    @property
    def history(self) -> tuple[Entry, ...]:
        """Every deal and action of the match, oldest first. It holds hidden cards and the seed."""
        return tuple(Entry(*row) for row in history.flat(self._link))

    def without_history(self) -> State:
        """An equal state that keeps no past, so that a long run takes no more memory as it goes."""
        return rooted(self._position, self.step, self._link[4])

    def undo(self) -> State:
        """The state before the last action or deal. It replays the round; keeping states is faster."""
        links: list[Link] = []
        for link in history.backwards(self._link[0]):
            if link[2] is None:
                state = State(link[3]._position, link)
                for later in reversed(links):
                    state = state.apply(later[3])
                return state
            links.append(link)
        raise SetupError(Text("これより前の履歴はありません", "There is no earlier state"))


_round_began = lru_cache(maxsize=64)(RoundBegan)
_new = object.__new__
_set_position = Surface.__dict__["_position"].__set__
_set_link = State.__dict__["_link"].__set__


def _acted(old: Position, given: Given) -> tuple[Any, Action]:
    """A copy of a position in which a checked action has been made, and that action."""
    actor, asking = old.actor, old.asking
    if asking is not None or actor is None or not isinstance(given, Action):
        given = legality.resolve(old, given)
    elif (refusal := old.engine.refusal(old, given)) is not None:
        raise legality.error_for(old, refusal)
    new = old.copy()
    new.actor = None
    if asking is None:
        old.engine.act(new, actor, given)
    else:
        new.asking = new.prompt = None
        new.stage = asking.stage
        asking.effect.answer(new, asking, actor, given)  # type: ignore[attr-defined]
    return new, given


def _unpickle(position: Position, rows: list[tuple[Any, ...]]) -> State:
    return State(position, history.chained(rows))


def rooted(position: Position, step: int, events: Sequence[Event]) -> State:
    """A state whose history begins here."""
    start = RoundStart(position.engine.game, None, None, position)
    return State(position, (None, step, None, start, tuple(events)))


def in_mode(state: State, mode: Mode) -> State:
    """An equal state whose hooks, and its successors', are called in another mode."""
    position = draft(state._position)
    position.engine = state.game.engine(mode)
    return State(position, state._link)


def open_round(
    position: Position,
    given: Mapping[str, Any],
    *,
    seed: Seed | None = None,
    before: State | None = None,
) -> State:
    """Play a new position up to the first decision."""
    engine = position.engine
    setup = Setup(engine, given)
    position.zones = [0] * len(engine.layout.zones)
    position.events = (_round_began(position.round),)
    engine.begin(position, setup, before._position if before else None)
    settle(position)
    start = RoundStart(engine.game, setup.to_dict(), seed, position)
    parent, step = (before._link, before.step) if before else (None, 0)
    return State(position, (parent, step, None, start, position.events))
