"""Most decisions are passes by seats that cannot claim. This takes them in one step each.

Nothing is decided here: the rules are still asked, and where none offers a claim, a step that the
general path has made before is reused. Only the mode `direct` does so, and the checks compare it
with the mode `pluggy`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from tramp_rules.actions import PASS
from tramp_rules.games.boin.context import CLAIM, Spot
from tramp_rules.games.boin.effects import Window
from tramp_rules.games.boin.position import BoinPosition
from tramp_rules.kernel import Action, Effect, Engine, Event, Offer, Proposal
from tramp_rules.kernel.agenda import settle
from tramp_rules.kernel.effect import AT_ONCE
from tramp_rules.kernel.event import Answered
from tramp_rules.kernel.prompt import Poll, Prompt

_MAX_STEPS = 1024
_PLAIN = (CLAIM, None, None)


class _Step(NamedTuple):
    """From `origin`, with these events, to asking a seat that can only pass."""

    origin: object
    """It holds the poll by whose identity the step is found, and so keeps that alive."""
    events: tuple[Event, ...]
    asking: Proposal
    prompt: Prompt


class Shortcuts:
    def __init__(self, engine: Engine[Any]) -> None:
        is_watched = engine.reviews or engine.listeners[Answered] is not None
        self._is_on = engine.mode == "direct" and not is_watched
        self._offers = engine.hooks.for_topic(CLAIM)
        self._openings: dict[int, _Step] = {}
        self._passes: dict[int, _Step] = {}

    def challenge(self, position: BoinPosition, effects: list[tuple[str, Effect]]) -> None:
        """Schedule what `challenge` returned."""
        first = effects[0]
        is_alone = len(effects) == 1 and not position.agenda
        if is_alone and self._repeat(position, self._openings.get(id(first[1])), first):
            return
        position.propose(effects, "challenge")
        if is_alone and self._is_on and isinstance(first[1], Poll) and first[1].seats:
            settle(position)
            self._keep(self._openings, first[1], first, (), position)

    def answer(self, position: BoinPosition, poll: Poll, asking: Proposal, seat: int) -> None:
        """Take a pass in a poll that has another seat to ask."""
        if not self._repeat(position, self._passes.get(id(poll)), asking):
            Poll.answer(poll, position, asking, seat, PASS)
            if position.asking is not None and self._is_on:
                self._keep(self._passes, poll, asking, position.events, position)

    def _repeat(self, position: BoinPosition, step: _Step | None, origin: object) -> bool:
        if step is None:
            return False
        before, events, asking, prompt = step
        seat = prompt.seat
        if before != origin or self._offers.call(
            Offer(Spot(position, None, seat), CLAIM, None), Action
        ):
            return False
        position.events += events
        position.asking, position.prompt, position.actor = asking, prompt, seat
        position.stage = AT_ONCE
        return True

    @staticmethod
    def _keep(
        steps: dict[int, _Step],
        poll: Poll,
        origin: object,
        events: tuple[Event, ...],
        position: BoinPosition,
    ) -> None:
        asking, prompt = position.asking, position.prompt
        if asking is None or prompt is None or prompt.choices != (PASS,):
            return
        is_plain = type(poll) is Window and (poll.topic, poll.note, asking.cause) == _PLAIN
        if is_plain and all(said == PASS for _, said in poll.answers):
            if len(steps) >= _MAX_STEPS:
                steps.clear()
            steps[id(poll)] = _Step(origin, events, asking, prompt)
