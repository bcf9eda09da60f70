"""Playing the same deals and actions under two rule sets, until they disagree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tramp_rules.actions import Action
from tramp_rules.comparison.contrast import Question, contrast
from tramp_rules.errors import IllegalAction, LimitError, SetupError
from tramp_rules.kernel.game import Game
from tramp_rules.kernel.state import State

Deal = Mapping[str, Any]
"""The arguments of `start` or `next_round`, with cards in tuples."""
Policy = Callable[[State], Action]
Pair = tuple[Game, Game]
MAX_ROUND = 150


class Step(NamedTuple):
    """An action in the round with this index, and the state that it was chosen in."""

    round: int
    action: Action
    before: State


class Finding(NamedTuple):
    """Deals and actions, after which two states answer a question differently."""

    seed: int
    deals: tuple[Deal, ...]
    steps: tuple[Step, ...]
    question: Question
    states: tuple[State, State]
    exact: bool = False
    """Whether the states are those of the tables being compared."""


class Lockstep:
    """Two games side by side. `spent` counts the work done, in actions."""

    def __init__(self, games: Pair) -> None:
        self.games = games
        self.spent = 0

    def run(self, seed: int, deals: Sequence[Deal], policy: Policy) -> Finding | None:
        """The first disagreement when these rounds are played by `policy`."""
        try:
            return self._run(seed, deals, policy)
        except (IllegalAction, LimitError, SetupError):
            return None

    def _run(self, seed: int, deals: Sequence[Deal], policy: Policy) -> Finding | None:
        steps: list[Step] = []
        self.spent += 4
        one, other = (game.start(seed, **deals[0]) for game in self.games)
        for index, deal in enumerate(deals):
            if index:
                self.spent += 4
                one, other = one.next_round(**deal), other.next_round(**deal)
            for _ in range(MAX_ROUND):
                if question := contrast(one, other):
                    played = tuple(deals[: index + 1])
                    return Finding(seed, played, tuple(steps), question, (one, other))
                if one.over:
                    break
                self.spent += 1
                action = policy(one)
                steps.append(Step(index, action, one))
                one, other = one.apply(action), _after(other, action)
        return None


def _after(state: State, action: Action, seat: int | None = None) -> State:
    """Apply another game's action, which this one may know only by its text."""
    try:
        return state.apply(action, seat=seat)
    except IllegalAction:
        return state.apply(str(action), seat=seat)


def retold(finding: Finding, games: Pair) -> Finding | None:
    """The same finding under other games, if it plays there and they give the same two answers."""
    try:
        one, other = (
            state if state.game == game else _played(finding, game)
            for state, game in zip(finding.states, games, strict=True)
        )
    except (IllegalAction, LimitError, SetupError):
        return None
    if list(map(finding.question, (one, other))) != list(map(finding.question, finding.states)):
        return None
    return finding._replace(states=(one, other), exact=True)


def _played(finding: Finding, game: Game) -> State:
    state = game.start(finding.seed, **finding.deals[0])
    for index, deal in enumerate(finding.deals):
        state = state.next_round(**deal) if index else state
        for step in finding.steps:
            if step.round == index:
                state = _after(state, step.action, step.before.actor)
    return state


def following(steps: Iterable[Step], fallback: Policy) -> Policy:
    """A policy by which each seat repeats its earlier actions, as far as they are still legal."""
    left = [(step.before.actor, step.action) for step in steps]

    def choose(state: State) -> Action:
        own = [place for place, (seat, _) in enumerate(left) if seat == state.actor]
        for place in own[:3]:
            if state.explain(left[place][1]).legal:
                return left.pop(place)[1]
        return fallback(state)

    return choose
