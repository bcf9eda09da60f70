"""Pending work: reviewing effects, keeping them in stage order, and applying them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from tramp_rules.errors import PluginError, TrampError
from tramp_rules.kernel.context import Review
from tramp_rules.kernel.effect import AT_ONCE, Cancel, Effect, Proposal, Replace, Step
from tramp_rules.text import Text, quoted

if TYPE_CHECKING:
    from tramp_rules.kernel.position import Position

MAX_PASSES = 8
MAX_STEPS = 5000
_VERDICTS: tuple[type[Any], ...] = (Effect, Cancel, Replace)


def lacks_hook(rule: str, hook: str) -> PluginError:
    problem = Text(
        "質問や Callback を出したのに、このフックがありません",
        "it asked a question or for a callback, but does not implement this hook",
    )
    return PluginError(rule, hook, problem)


def _proposal(position: Position, rule: str, effect: Effect, hook: str, cause: Any) -> Proposal:
    stage = effect.stage
    if stage is None:
        stage = effect.usual_stage
        if stage is None:
            stage = position.engine.card_stage
            if AT_ONCE < position.stage <= position.engine.urgent_stage:
                stage = position.stage
    try:
        hash(effect)
        if not isinstance(stage, int):
            raise TypeError(f"a stage is an integer, not {stage!r}")
    except TypeError as error:
        problem = Text(
            f"効果は不変の値だけで作ってください（{error}）: {quoted(effect)}",
            f"an effect holds immutable values only ({error}): {quoted(effect)}",
        )
        raise PluginError(rule, hook, problem) from error
    return Proposal(effect, rule, hook, cause, stage)


def reviewed(
    position: Position, effects: Iterable[tuple[str, Effect]], hook: str, cause: Any
) -> list[Proposal]:
    """What stands of a batch after every pass of review, with like effects merged."""
    engine = position.engine
    batch = [_proposal(position, rule, effect, hook, cause) for rule, effect in effects]
    standing: list[Proposal] = []
    passes = 0
    while batch and engine.reviews:
        reviewers = engine.hooks.for_effects(frozenset([type(item.effect) for item in batch]))
        if not reviewers.impls:
            break
        passes += 1
        if passes > MAX_PASSES:
            problem = Text("効果を際限なく追加しています", "it keeps adding effects to review")
            raise PluginError(batch[0].rule, "review", problem)
        verdicts = reviewers.call(Review(engine.context(position, cause), tuple(batch)), _VERDICTS)
        gone = {verdict.proposal for _, verdict in verdicts if isinstance(verdict, Cancel)}
        added = []
        for rule, verdict in verdicts:
            if isinstance(verdict, Effect):
                added.append(_proposal(position, rule, verdict, "review", cause))
            elif verdict.proposal not in batch:
                problem = Text(
                    "提案にないものを取り消しました", "it cancelled what was not proposed"
                )
                raise PluginError(rule, "review", problem)
            elif isinstance(verdict, Replace) and verdict.proposal not in gone:
                gone.add(verdict.proposal)
                added.append(_proposal(position, rule, verdict.effect, "review", cause))
        standing += [item for item in batch if item not in gone] if gone else batch
        batch = added
    standing += batch
    if len(standing) > 1:
        standing.sort(key=_rule_of)
        first: dict[Hashable, Proposal] = {}
        standing = [
            item
            for item in standing
            if (key := item.effect.merge_key()) is None or first.setdefault(key, item) is item
        ]
    engine.note_effects(position, standing)
    return standing


def _rule_of(item: Proposal) -> str:
    return item.rule


def _stage_of(item: Proposal) -> int:
    return item.stage


def schedule(position: Position, batch: list[Proposal]) -> None:
    """Put effects into the agenda.

    One whose stage has come or gone continues what is being done, so it goes ahead of that stage's
    other work. One for a later stage takes its place there by its rule's id.
    """
    if len(batch) > 1:
        batch.sort(key=_stage_of)
    if not position.agenda:
        position.agenda = tuple(batch)
        return
    items = list(position.agenda)
    at = 0
    for new in batch:
        while at < len(items) and _goes_before(items[at], new, position.stage):
            at += 1
        items.insert(at, new)
        at += 1
    position.agenda = tuple(items)


def _goes_before(old: Proposal, new: Proposal, now: int) -> bool:
    if old.stage != new.stage:
        return old.stage < new.stage
    if new.stage <= now:
        return False
    return old.rule <= new.rule if old.rule else old.cause is _FIRST


_FIRST = True


def schedule_step(position: Position, step: Proposal, first: bool) -> None:
    """Put the engine's own step at the start or the end of its stage."""
    items = position.agenda
    at = 0
    while at < len(items) and items[at].stage < step.stage + (not first):
        at += 1
    position.agenda = (*items[:at], step._replace(cause=_FIRST) if first else step, *items[at:])


def settle(position: Position) -> None:
    """Apply pending work until a seat has to decide or the round is over."""
    culprit = None
    for _ in range(MAX_STEPS):
        if position.actor is not None or position.result is not None:
            position.stage = AT_ONCE
            return
        if not position.agenda:
            position.stage = AT_ONCE
            position.engine.resume(position)
            continue
        item = position.agenda[0]
        position.agenda = position.agenda[1:]
        position.stage = item.stage
        if type(item.effect) is Step and not item.rule:
            item.effect.apply(position, item)
            continue
        culprit = item
        try:
            item.effect.apply(position, item)
        except PluginError:
            raise
        except Exception as error:
            if not item.rule or (
                isinstance(error, TrampError) and not isinstance(error, ValueError)
            ):
                raise
            raise PluginError(item.rule, item.hook, error) from error
    problem = Text(
        f"効果とイベントが{MAX_STEPS}回たっても終わりません",
        f"effects and events were still following each other after {MAX_STEPS} steps",
    )
    raise PluginError(*((culprit.rule, culprit.hook) if culprit else ("?", "?")), problem)
