"""Calling the rules' hooks.

pluggy registers and validates every rule. For speed the implementations are then taken from it once
and called directly, and only those whose triggers match. Two other modes exist to check that path:
`pluggy` ignores triggers and goes through `pm.hook`, and `tapped` lets a tool watch each call.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextvars import ContextVar
from functools import partial, wraps
from itertools import islice
from types import GeneratorType, SimpleNamespace
from typing import Any, Literal, NamedTuple, TypeVar

import pluggy

from tramp_rules.errors import LimitError, PluginError, blaming
from tramp_rules.kernel.rule import PROJECT, Rule, Trigger, trigger_of
from tramp_rules.kernel.validation import register_rules
from tramp_rules.text import Text, quoted

T = TypeVar("T")
Mode = Literal["direct", "pluggy", "tapped"]
Implementation = Callable[[Any], Any]
Tap = Callable[[str, str, Implementation, Any], Any]
"""Given a rule's id, a hook's name, its implementation and its context, makes the call."""

_MAX_CONCERNS = 20_000
_MAX_RESULTS = 10_000
TAP: ContextVar[Tap | None] = ContextVar("tap", default=None)
_LEDGER: ContextVar[list[tuple[str, Any]]] = ContextVar("ledger")


class Hook:
    """One hook's implementations, in the order of their rules' ids."""

    __slots__ = ("impls", "name")

    def __init__(self, name: str, impls: Sequence[tuple[str, Implementation]]) -> None:
        self.name = name
        self.impls = tuple(impls)

    def narrow(self, concerns: Callable[[str], object]) -> Hook:
        """This hook with only the rules whose ids pass the test."""
        return Hook(self.name, [impl for impl in self.impls if concerns(impl[0])])

    def call(self, context: object, kind: type[T] | tuple[type[T], ...]) -> list[tuple[str, T]]:
        """Each value that a rule returns, alone or among several, with that rule's id."""
        found: list[tuple[str, T]] = []
        for rule, function in self.impls:
            try:
                result = function(context)
                if result is None:
                    continue
                if isinstance(result, kind):
                    found.append((rule, result))
                else:
                    self._gather(rule, result, kind, found)
            except (PluginError, LimitError):
                raise
            except Exception as error:
                raise PluginError(rule, self.name, error) from error
        return found

    def _gather(self, rule: str, result: Any, kind: Any, found: list[tuple[str, Any]]) -> None:
        if type(result) not in (list, tuple, GeneratorType):
            result = (result,)
        for item in result if type(result) is not GeneratorType else _settled(result):
            if isinstance(item, kind):
                found.append((rule, item))
            elif item is not None:
                kinds = kind if isinstance(kind, tuple) else (kind,)
                wanted = " | ".join(each.__name__ for each in kinds)
                problem = Text(
                    f"{wanted} ではなく {quoted(item)} を返しました",
                    f"it returned {quoted(item)} instead of {wanted} or None",
                )
                raise PluginError(rule, self.name, problem)


class _PluggyHook(Hook):
    """A hook called through pluggy itself, so that wrappers take part."""

    __slots__ = ("_caller",)

    def __init__(self, hook: Hook, caller: pluggy.HookCaller) -> None:
        super().__init__(hook.name, hook.impls)
        self._caller = caller

    def narrow(self, concerns: Callable[[str], object]) -> Hook:
        return self

    def call(self, context: object, kind: type[T] | tuple[type[T], ...]) -> list[tuple[str, T]]:
        assert self._caller.spec is not None
        ledger: list[tuple[str, Any]] = []
        token = _LEDGER.set(ledger)
        try:
            results = self._caller(**dict.fromkeys(self._caller.spec.argnames, context))
        finally:
            _LEDGER.reset(token)
        found: list[tuple[str, T]] = []
        for result in results:
            at = next((i for i, (_, given) in enumerate(ledger) if given is result), -1)
            self._gather(ledger.pop(at)[0], result, kind, found)
        return sorted(found, key=lambda pair: pair[0])


def _settled(result: Any) -> Any:
    if type(result) is not GeneratorType:
        return result
    items = tuple(islice(result, _MAX_RESULTS))
    if len(items) == _MAX_RESULTS:
        raise ValueError(f"it yields {_MAX_RESULTS:,} results or more")
    return items


class Rewrote(NamedTuple):
    """What a tap sees of a wrapper that changed the other rules' results: the new ones."""

    results: tuple[Any, ...]


def _signing(rule: str, hook: str, impl: pluggy.HookImpl, is_tapped: bool) -> Callable[..., Any]:
    """An implementation that notes whose its results are, which pluggy does not keep."""
    function: Callable[..., Any] = impl.function

    def plain(*context: object) -> Any:
        with blaming(rule, hook):
            if is_tapped:
                result = _tapped(rule, hook, lambda _: function(*context), *context or [None])
            else:
                result = function(*context)
            result = _settled(result)
        _LEDGER.get().append((rule, result))
        return result

    def wrapper(*context: object) -> Generator[None, Any, Any]:
        with blaming(rule, hook):
            results = list((yield from function(*context)))
        if is_tapped:
            given = [result for _, result in _LEDGER.get() if result is not None]
            change = None if results == given else Rewrote(tuple(results))
            _tapped(rule, hook, lambda _: change, *context or [None])
        _LEDGER.get().extend((rule, result) for result in results)
        return results

    return wraps(function)(wrapper if impl.wrapper else plain)


def _tapped(rule: str, hook: str, function: Implementation, context: object) -> Any:
    tap = TAP.get()
    if tap is None:
        return function(context)
    return tap(rule, hook, lambda given: _settled(function(given)), context)


def _without_context(function: Callable[[], Any], context: object) -> Any:
    return function()


class Hooks(dict[str, Hook]):
    """All the hooks of one rule set, by name."""

    def __init__(self, base: type[Rule], rules: Sequence[Rule], mode: Mode) -> None:
        self.manager = register_rules(base, rules)
        self.triggers = {rule.id: self._trigger(rule, mode) for rule in rules}
        self._mode = mode
        self._narrowed: dict[tuple[str, ...], Hook] = {}
        self._own: dict[tuple[str, str], Hook] = {}
        self.is_selective = any(t.tags is not None or t.cause for t in self.triggers.values())
        """Whether `concerned` can narrow anything."""
        self._concerned: dict[tuple[object, ...], Hook] = {}
        self._by_topic: dict[str, Hook] = {}
        self._by_type: dict[tuple[str, object], Hook] = {}

    @staticmethod
    def _trigger(rule: Rule, mode: Mode) -> Trigger:
        with blaming(rule.id, "trigger"):
            trigger = trigger_of(rule)
            if not isinstance(trigger, Trigger):
                raise TypeError(f"meta.trigger must give a Trigger, not {quoted(trigger)}")
        return Trigger() if mode == "pluggy" else trigger

    def __missing__(self, name: str) -> Hook:
        caller: pluggy.HookCaller = getattr(self.manager.hook, name)
        impls = sorted(caller.get_hookimpls(), key=lambda impl: impl.plugin_name)
        hook = self._direct(name, impls)
        if self._mode == "pluggy" or any(impl.wrapper for impl in impls):
            hook = _PluggyHook(hook, self._signed(caller, impls))
        else:
            hook = hook.narrow(lambda rule: name not in self.triggers[rule].idle)
        self[name] = hook
        return hook

    def _direct(self, name: str, impls: Sequence[pluggy.HookImpl]) -> Hook:
        functions: list[tuple[str, Implementation]] = []
        for impl in impls:
            function: Any = impl.function
            if not impl.argnames:
                function = partial(_without_context, function)
            if self._mode == "tapped":
                function = partial(_tapped, impl.plugin_name, name, function)
            functions.append((impl.plugin_name, function))
        return Hook(name, functions)

    def _signed(
        self, caller: pluggy.HookCaller, impls: Sequence[pluggy.HookImpl]
    ) -> pluggy.HookCaller:
        assert caller.spec is not None
        manager = pluggy.PluginManager(PROJECT)
        spec = {caller.name: getattr(caller.spec.namespace, caller.name)}
        manager.add_hookspecs(type("Spec", (), spec))
        for impl in impls:
            function = _signing(impl.plugin_name, caller.name, impl, self._mode == "tapped")
            manager.register(SimpleNamespace(**{caller.name: function}), impl.plugin_name)
        signed: pluggy.HookCaller = getattr(manager.hook, caller.name)
        return signed

    def own(self, name: str, rule: str) -> Hook:
        """One rule's implementation of a hook that is addressed to it alone."""
        hook = self._own.get((name, rule))
        if hook is None:
            impls = getattr(self.manager.hook, name).get_hookimpls()
            hook = self._direct(name, [impl for impl in impls if impl.plugin_name == rule])
            self._own[name, rule] = hook
        return hook

    def for_play(self, name: str, play: object) -> Hook:
        """A hook with only the rules whose triggers name this play."""
        hook = self[name]
        return self.narrowed(hook, "play", play) if hook.impls else hook

    def narrowed(self, hook: Hook, test: str, *plays: object) -> Hook:
        """A hook with only the rules whose triggers pass this test, or do not make it."""
        rules = []
        for rule, _ in hook.impls:
            function = getattr(self.triggers[rule], test)
            try:
                if function is None or function(*plays):
                    rules.append(rule)
            except Exception as error:
                raise PluginError(rule, "trigger", error) from error
        key = (hook.name, *rules)
        if key not in self._narrowed:
            self._narrowed[key] = hook.narrow(rules.__contains__)
        return self._narrowed[key]

    def concerned(self, hook: Hook, tags: frozenset[str], cause: Any) -> Hook:
        """`on_event` or `review` with only the rules that these tags and this cause concern."""
        play = getattr(cause, "play", None)
        key = (hook, tags, getattr(play, "key", play))
        found = self._concerned.get(key)
        if found is None:

            def concerns(rule: str) -> bool:
                trigger = self.triggers[rule]
                is_tagged = trigger.tags is None or not tags.isdisjoint(trigger.tags)
                return is_tagged and (trigger.cause is None or play is not None)

            if len(self._concerned) >= _MAX_CONCERNS:
                self._concerned.clear()
            found = self._concerned[key] = self.narrowed(hook.narrow(concerns), "cause", play)
        return found

    def for_topic(self, topic: str) -> Hook:
        """`offers` with only the rules that this topic concerns."""
        hook = self._by_topic.get(topic)
        if hook is None:
            topics = {rule: trigger.topics for rule, trigger in self.triggers.items()}
            deaf = {rule for rule, own in topics.items() if own is not None and topic not in own}
            hook = self._by_topic[topic] = self["offers"].narrow(lambda rule: rule not in deaf)
        return hook

    def for_event(self, kind: type) -> Hook:
        """`on_event` with only the rules that this kind of event concerns."""
        return self._by_type.get(("events", kind)) or self._for("on_event", "events", kind, [kind])

    def for_effects(self, kinds: frozenset[type]) -> Hook:
        """`review` with only the rules that one of these kinds of effect concerns."""
        found = self._by_type.get(("effects", kinds))
        return found or self._for("review", "effects", kinds, list(kinds))

    def _for(self, name: str, field: str, key: object, kinds: list[type]) -> Hook:
        def concerns(rule: str) -> bool:
            wanted = getattr(self.triggers[rule], field)
            return wanted is None or any(issubclass(kind, wanted) for kind in kinds)

        hook = self._by_type[field, key] = self[name].narrow(concerns)
        return hook
