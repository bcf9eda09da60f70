"""Searching for a position where two rule sets disagree, and making it small."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tramp_rules.actions import PASS, Action
from tramp_rules.comparison.contrast import MAX_LISTED, deck_contrast
from tramp_rules.comparison.deals import Dealer, explicit
from tramp_rules.comparison.trials import Deal, Finding, Lockstep, Pair, Step, following
from tramp_rules.kernel.rule import trigger_of
from tramp_rules.kernel.state import State

_SHRINKING = 2500
"""The actions that may be spent on making one finding smaller."""
_MAX_MOTIFS = 40


class Search:
    """Random trials of two games that differ in one rule.

    The rule's trigger and its events show which cards concern it, and later deals favour those.
    """

    def __init__(self, games: Pair, rule_id: str, seed: int) -> None:
        self._rng = Random(f"{seed} {rule_id}")
        self._rule_id = rule_id
        self._lockstep = Lockstep(games)
        self._dealer = Dealer(games, self._rng)
        rules = [rule for game in games if (rule := game.rule(rule_id))]
        self._concerns = [test for rule in rules if (test := trigger_of(rule).play)]
        self._eagerness = 0.0
        self._last: Action = PASS

    def findings(self, budget: int) -> Iterator[Finding]:
        """Small disagreements, for as long as the trials have played fewer than `budget` actions."""
        lockstep = self._lockstep
        one, other = (game.start(0) for game in lockstep.games)
        if question := deck_contrast(one, other):
            yield Finding(0, ({},), (), question, (one, other))
        while lockstep.spent < budget:
            self._eagerness = self._rng.choice((0.3, 0.7, 0.95))
            found = lockstep.run(self._rng.randrange(100), self._dealer.match(), self._choose)
            if found is not None:
                yield self._shrunk(found)

    def _choose(self, state: State) -> Action:
        if any(event.rule == self._rule_id for event in state.events):
            self._keep(self._last)
        self._last = self._pick(state)
        return self._last

    def _pick(self, state: State) -> Action:
        rng, actions = self._rng, state.legal_actions()
        if len(actions) > MAX_LISTED or state.prompt or rng.random() > self._eagerness:
            return actions[rng.randrange(len(actions))]
        plays = [action for action in actions if action.cards]
        if telling := [play for play in plays if any(test(play) for test in self._concerns)]:
            return self._keep(rng.choice(telling))
        if not plays:
            return rng.choice(actions)
        return rng.choices(plays, [len(play.cards) ** 3 for play in plays])[0]

    def _keep(self, action: Action) -> Action:
        motifs = self._dealer.motifs
        if action.cards and action.cards not in motifs:
            motifs[:] = [*motifs[-_MAX_MOTIFS:], action.cards]
        return action

    # Shrinking

    def _shrunk(self, best: Finding) -> Finding:
        limit, has_shrunk = self._lockstep.spent + _SHRINKING, True
        while has_shrunk:
            has_shrunk = False
            for deals, steps in _simpler(best):
                if self._lockstep.spent > limit:
                    return best
                found = self._lockstep.run(best.seed, deals, following(steps, _quietly))
                if found is not None and found.size() < best.size():
                    best, has_shrunk = found, True
                    break
        return best


def _quietly(state: State) -> Action:
    actions = state.legal_actions()
    return PASS if PASS in actions else actions[0]


def _simpler(finding: Finding) -> Iterator[tuple[Sequence[Deal], Sequence[Step]]]:
    """Deals and actions that may show the same thing with less, the boldest cuts first."""
    deals, steps = finding.deals, finding.steps
    for index in range(len(deals) - 1):
        yield deals[index + 1 :], [step for step in steps if step.round > index]
    if len(deals) == 1:
        yield from _from_later(finding)
    for index, deal in enumerate(deals):
        opening = next((step.before for step in steps if step.round == index), finding.states[0])
        for smaller in _smaller(deal) if "hands" in deal else [explicit(opening, deal)]:
            yield (*deals[:index], smaller, *deals[index + 1 :]), steps
    for index in range(len(steps)):
        yield deals, steps[:index] + steps[index + 1 :]


def _from_later(finding: Finding) -> Iterator[tuple[Sequence[Deal], Sequence[Step]]]:
    """The round begun afresh from each of its later positions."""
    states = [*(step.before for step in finding.steps), finding.states[0]]
    (deal,), keys = finding.deals, states[0].game.engine().setup_keys
    for index in reversed(range(len(states))):
        state = states[index]
        if state.actor is not None and all(state.hands) and "hands" in keys:
            zones = {name: cards for name, cards in state.zones.items() if name in keys}
            leader = {"leader": state.actor} if "leader" in keys else {}
            yield [{**deal, **zones, **leader, "hands": state.hands}], finding.steps[index:]


def _smaller(deal: Deal) -> Iterator[Deal]:
    hands = deal["hands"]
    for key, value in deal.items():
        if key != "hands" and isinstance(value, tuple):
            yield {name: each for name, each in deal.items() if name != key}
            if value and not isinstance(value[0], int):
                yield from ({**deal, key: part} for part in _parts(value))
    for seat in sorted(range(len(hands)), key=lambda seat: -len(hands[seat])):
        for part in filter(None, _parts(hands[seat])):
            yield {**deal, "hands": (*hands[:seat], part, *hands[seat + 1 :])}


def _parts(cards: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The cards without a stretch of them: long stretches first, and single cards last."""
    for length in sorted({len(cards) - 1, len(cards) // 2, len(cards) // 4, 1} - {0}, reverse=True):
        for start in range(0, len(cards), length):
            yield cards[:start] + cards[start + length :]
