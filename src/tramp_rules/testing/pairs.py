"""Trying rules beside each other rule that is installed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tramp_rules.errors import RulesError
from tramp_rules.kernel.game import Game
from tramp_rules.kernel.registry import Plugin
from tramp_rules.kernel.ruleset import RuleChanges
from tramp_rules.testing.checking import CheckError, Report, check_rules
from tramp_rules.testing.rulesets import Subject, plain_preset
from tramp_rules.testing.walking import Property


class Pairing(NamedTuple):
    """How the rules under test fared beside the rule `other`.

    The outcome is a `RulesError` where the two cannot be loaded together, which is no fault.
    """

    other: str
    outcome: Report | CheckError | RulesError


def smallest_table(subject: Subject, preset: str | None = None, players: int | None = None) -> Game:
    """The rules with as little else as will load, for `players` or else for any number."""
    return subject.any_table([preset or plain_preset(subject.catalogue.game), preset], players)


def check_pairs(
    rules: RuleChanges,
    *,
    game: str | None = None,
    preset: str | None = None,
    players: int | None = None,
    plugins: Iterable[Plugin] = (),
    properties: Iterable[Property] = (),
    effort: float = 1.0,
    seed: int = 0,
    skip: Iterable[str] = (),
    progress: Callable[[float], object] | None = None,
) -> list[Pairing]:
    """Run a short `check_rules` beside every other rule in turn, and raise the first fault.

    The error's `.pairings` holds every outcome. Rules that never fire are only reported.
    """
    __tracebackhide__ = True
    subject = Subject.of(rules, game, plugins)
    smallest_table(subject, preset, players)
    own = {rule.id for rule in subject.rules}
    others = [kind.id for kind in subject.catalogue.rules() if kind.id not in own]
    properties, skip = tuple(properties), [skip] if isinstance(skip, str) else list(skip)
    pairings = []
    for done, other in enumerate(others, 1):
        outcome: Report | CheckError | RulesError
        try:
            pair = Subject.of([*subject.changes, other], subject.catalogue.game, subject.plugins)
            table = smallest_table(pair, preset, players)
            outcome = check_rules(
                table, properties=properties, effort=effort / 8, seed=seed + done, skip=skip
            )
        except (CheckError, RulesError) as error:
            outcome = error
        pairings.append(Pairing(other, outcome))
        if progress:
            progress(done / len(others))
    faults = {other: fault for other, fault in pairings if isinstance(fault, CheckError)}
    for fault in faults.values():
        fault.pairings = tuple(pairings)
        fault.add_note(f"Faults beside: {', '.join(faults)}")
        raise fault
    return pairings
