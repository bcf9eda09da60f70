"""Monte Carlo search over the deals that a view leaves possible."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence

from tramp_rules.actions import Action
from tramp_rules.bots.errors import BotError
from tramp_rules.bots.players import SeededBot
from tramp_rules.bots.style import Style
from tramp_rules.bots.styles import style_of
from tramp_rules.chance import Seed
from tramp_rules.kernel.state import State
from tramp_rules.kernel.view import View
from tramp_rules.text import Text, quoted

DEFAULT_BUDGET = 3500
_MOST_CANDIDATES = 6
_LONGEST_ROLLOUT = 400
_SAMPLE_COST = 6
"""Dealing a sample takes about as long as this many actions."""
_TRUST = 0.25
"""The head start of each action over the beginner's next choice, in rollouts won."""


class SearchBot(SeededBot):
    """Plays each likely action out on the same sampled deals, dropping the worst as it goes.

    `budget` is the number of actions that it may try for one move, so that a seed fixes its play.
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
        self.budget = DEFAULT_BUDGET if budget is None and seconds is None else budget
        self.seconds = seconds

    def _choose(self, view: View, actions: Sequence[Action]) -> Action:
        began, style, seat = time.perf_counter(), style_of(view.game), view.seat
        assert seat is not None
        candidates = list(style.advise(view, actions, self._rng)[:_MOST_CANDIDATES])
        scores = {action: -_TRUST * rank for rank, action in enumerate(candidates)}
        spent, count, horizon = 0, len(candidates), style.horizon(view)

        def used() -> float:
            by_clock = (time.perf_counter() - began) / self.seconds if self.seconds else 0.0
            return max(by_clock, spent / self.budget if self.budget else 0.0)

        while len(candidates) > 1 and (share := used()) < 1:
            # The field narrows evenly, to two for the last third of the budget.
            del candidates[max(2, math.ceil(count - (count - 2) * share * 1.5)) :]
            state, worths = view.sample(self._rng.getrandbits(60)), []
            spent += _SAMPLE_COST
            for action in candidates:
                end = self._roll_out(style, state.apply(action), horizon)
                worths.append(style.worth(end, seat))
                spent += end.step - state.step
                if used() >= 1:
                    break
            if len(worths) == len(candidates):
                for action, worth in zip(candidates, worths, strict=True):
                    scores[action] += worth
                candidates.sort(key=lambda action: -scores[action])
        return candidates[0]

    def _roll_out(self, style: Style, state: State, horizon: Callable[[State], bool]) -> State:
        rng, quick = self._rng, style.quick
        for _ in range(_LONGEST_ROLLOUT):
            if horizon(state):
                break
            actions = state.legal_actions()
            state = state.apply(actions[0] if len(actions) == 1 else quick(state, actions, rng))
        return state
