"""Monte Carlo search over the deals that a view leaves possible."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence

from tramp_rules.actions import Action
from tramp_rules.bots.errors import BotError
from tramp_rules.bots.players import SeededBot
from tramp_rules.bots.style import Style, Thought
from tramp_rules.bots.styles import style_of
from tramp_rules.chance import Seed
from tramp_rules.kernel.state import State
from tramp_rules.kernel.view import View
from tramp_rules.text import Text, quoted

_MOST_CANDIDATES = 6
_LONGEST_ROLLOUT = 400
_MOST_SAMPLES = 100
_LISTED_PER_ACTION = 10
"""Listing and weighing this many actions takes about as long as playing one."""
_TRUST = 0.25
"""The head start of each action over the beginner's next choice, in rollouts won."""


class SearchBot(SeededBot):
    """Plays each likely action out on the same sampled deals, dropping the worst as it goes.

    `budget` is the work for one move, counted in actions tried, so that a seed fixes its play.
    `seconds` also stops it by the clock, and then its play depends on the machine.
    """

    def __init__(
        self,
        seed: Seed | None = None,
        *,
        budget: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(seed)
        for name, limit in (("budget", budget), ("seconds", seconds)):
            if limit is not None and not (type(limit) in (int, float) and 0 < limit < math.inf):
                raise BotError(
                    Text(
                        f"{name} は正の数です: {quoted(limit)}",
                        f"{name} is a positive number, not {quoted(limit)}",
                    )
                )
        self.budget = budget
        self.seconds = seconds

    def _choose(self, view: View, actions: Sequence[Action]) -> Action:
        began, style, seat = time.perf_counter(), style_of(view.game), view.seat
        assert seat is not None
        thought, horizon = Thought(self._rng), style.horizon(view)
        candidates = list(style.ranked(view, actions, thought)[:_MOST_CANDIDATES])
        scores = {action: -_TRUST * rank for rank, action in enumerate(candidates)}
        budget = self.budget or (math.inf if self.seconds else style.budget)
        # An ending is quick to play out, and by default is not played out over and over.
        most_samples = math.inf if self.budget or self.seconds else _MOST_SAMPLES
        count, samples = len(candidates), 0

        def used() -> float:
            by_clock = (time.perf_counter() - began) / self.seconds if self.seconds else 0.0
            return max(by_clock, thought.work / budget, samples / most_samples)

        while count > 1 and (share := used()) < 1:
            # The field narrows evenly, to two for the last third of the budget.
            del candidates[max(2, math.ceil(count - (count - 2) * share * 1.5)) :]
            state, worths = thought.whole(view), []
            for action in candidates:
                if used() >= 1:
                    return candidates[0]
                end = _roll_out(style, thought.apply(state, action), horizon, thought)
                worths.append(style.worth(end, seat))
            for action, worth in zip(candidates, worths, strict=True):
                scores[action] += worth
            candidates.sort(key=lambda action: -scores[action])
            samples += 1
        return candidates[0]


def _roll_out(
    style: Style, state: State, horizon: Callable[[State], bool], thought: Thought
) -> State:
    """Where the beginners' play leads."""
    most, quick = thought.work + _LONGEST_ROLLOUT, style.quick
    while thought.work < most and not horizon(state):
        actions = state.legal_actions()
        count = len(actions)
        if count >= _LISTED_PER_ACTION and state.prompt is None:
            thought.work += count // _LISTED_PER_ACTION
        state = state.apply(actions[0] if count == 1 else quick(state, actions, thought))
        thought.work += 1
    return state
