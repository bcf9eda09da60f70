"""Pending work: reviewing effects, keeping them in stage order, and applying them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from tramp_rules.errors import LimitError, PluginError, TrampError
from tramp_rules.kernel.context import Review
from tramp_rules.kernel.effect import AT_ONCE, Cancel, Effect, Proposal, Replace, Step
from tramp_rules.text import Text, quoted

if TYPE_CHECKING:
    from tramp_rules.kernel.position import Position

MAX_PASSES = 8
MAX_STEPS = 5000
_FIRST = True
"""The cause of a step that opens its stage, where others close it."""
_make = tuple.__new__
_rule_of, _stage_of = attrgetter("rule"), attrgetter("stage")
_VERDICTS: tuple[type[Any], ...] = (Effect, Cancel, Replace)


def lacks_hook(rule: str, hook: str) -> PluginError:
    problem = Text(
        "質問や Callback を出したのに、このフックがありません",
        "it asked a question or for a callback, but does not implement this hook",
    )
    return PluginError(rule, hook, problem)


def _proposals(
    position: Position, effects: Iterable[tuple[str, Effect]], hook: str, cause: Any
) -> list[Proposal]:
    batch = []
    for rule, effect in effects:
        stage = effect.stage
        if stage is None:
            stage = effect.usual_stage
            if stage is None:
                is_urgent = AT_ONCE < position.stage <= position.engine.urgent_stage
                stage = position.stage if is_urgent else position.engine.card_stage
        elif not isinstance(stage, int):
            raise PluginError(rule, hook, TypeError(f"a stage is an integer, not {quoted(stage)}"))
        batch.append(_make(Proposal, (effect, rule, hook, cause, stage)))
    return batch


def reviewed(
    position: Position, effects: Iterable[tuple[str, Effect]], hook: str, cause: Any
) -> list[Proposal]:
    """What stands of a batch after every pass of review, with like effects merged."""
    engine = position.engine
    batch = _proposals(position, effects, hook, cause)
    if engine.reviews:
        for item in batch:
            if engine.is_reviewed[type(item.effect)]:
                batch = _review(position, batch, cause)
                break
    if len(batch) > 1:
        batch = _merged(batch)
    if cause is not None:
        engine.note_effects(position, batch)
    return batch


def _merged(batch: list[Proposal]) -> list[Proposal]:
    first: dict[Hashable, Proposal] = {}
    return [
        item
        for item in sorted(batch, key=_rule_of)
        if (key := item.effect.merge_key()) is None or first.setdefault(key, item) is item
    ]


def _review(position: Position, batch: list[Proposal], cause: Any) -> list[Proposal]:
    engine = position.engine
    standing: list[Proposal] = []
    for _ in range(MAX_PASSES):
        reviewers = engine.hooks.for_effects(frozenset([type(item.effect) for item in batch]))
        if batch and reviewers.impls and engine.hooks.is_selective:
            tags = frozenset().union(*[item.tags for item in batch])
            reviewers = engine.hooks.concerned(reviewers, tags, cause)
        if not batch or not reviewers.impls:
            return standing + batch
        verdicts = reviewers.call(Review(engine.context(position, cause), tuple(batch)), _VERDICTS)
        gone = [verdict.proposal for _, verdict in verdicts if isinstance(verdict, Cancel)]
        added = []
        for rule, verdict in verdicts:
            if isinstance(verdict, Effect):
                added.append((rule, verdict))
            elif verdict.proposal not in batch:
                problem = Text(
                    "提案にないものを取り消しました", "it cancelled what was not proposed"
                )
                raise PluginError(rule, "review", problem)
            elif isinstance(verdict, Replace) and verdict.proposal not in gone:
                gone.append(verdict.proposal)
                added.append((rule, verdict.effect))
        standing += [item for item in batch if item not in gone] if gone else batch
        batch = _proposals(position, added, "review", cause)
    if batch:
        problem = Text("効果を際限なく追加しています", "it keeps adding effects to review")
        raise PluginError(batch[0].rule, "review", problem)
    return standing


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


def _step(stage: int, method: str, args: tuple[Any, ...], first: bool) -> Proposal:
    return Proposal(Step(method, args), "", method, _FIRST if first else None, stage)


_plain_step = lru_cache(maxsize=256)(_step)


def schedule_step(
    position: Position, stage: int, method: str, args: tuple[Any, ...], first: bool
) -> None:
    """Put the engine's own step at the start or the end of its stage."""
    step = (_step if args else _plain_step)(stage, method, args, first)
    items = position.agenda
    at = 0
    while at < len(items) and items[at].stage < stage + (not first):
        at += 1
    position.agenda = (*items[:at], step, *items[at:])


def check_immutable(item: Proposal) -> None:
    """Refuse an effect that is to stay in a state, if it holds a list or the like."""
    try:
        hash(item.effect)
    except TypeError as error:
        problem = Text(
            f"効果は不変の値だけで作ってください（{error}）: {quoted(item.effect)}",
            f"an effect holds immutable values only ({error}): {quoted(item.effect)}",
        )
        raise PluginError(item.rule, item.hook, problem) from error


def settle(position: Position) -> None:
    """Apply pending work until a seat has to decide or the round is over."""
    culprit = None
    steps = 0
    while position.actor is None and position.result is None:
        steps += 1
        if steps > MAX_STEPS:
            raise _endless(culprit)
        pending = position.agenda
        if not pending:
            position.stage = AT_ONCE
            position.engine.resume(position)
            continue
        item = pending[0]
        effect, rule, hook, _, position.stage = item
        position.agenda = pending[1:]
        if not rule:
            effect.apply(position, item)
            continue
        culprit = item
        try:
            effect.apply(position, item)
        except (PluginError, LimitError):
            raise
        except Exception as error:
            if isinstance(error, ValueError | TypeError) and not isinstance(error, TrampError):
                error.args = (f"{type(effect).__name__}: {error}",)
            raise PluginError(rule, hook, error) from error
    position.stage = AT_ONCE
    if position.asking is not None:
        position.pause()
        for item in (position.asking, *position.agenda):
            if item.rule:
                check_immutable(item)


def _endless(culprit: Proposal | None) -> Exception:
    problem = Text(
        f"効果とイベントが{MAX_STEPS}回たっても終わりません",
        f"effects and events were still following each other after {MAX_STEPS} steps",
    )
    return PluginError(culprit.rule, culprit.hook, problem) if culprit else LimitError(problem)
