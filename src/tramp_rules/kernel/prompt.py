"""Questions: the effects that put them, and the prompt that a seat then sees."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

import attrs

from tramp_rules.actions import NO, PASS, YES, Action, Pick, SeatChoice
from tramp_rules.cards import BaseCard, mask_of
from tramp_rules.kernel.context import Answer, Offer
from tramp_rules.kernel.effect import Effect, Proposal, missing
from tramp_rules.kernel.event import Answered
from tramp_rules.kernel.selections import Selections
from tramp_rules.kernel.zones import Where
from tramp_rules.text import Text, as_text

if TYPE_CHECKING:
    from tramp_rules.kernel.position import Position


@attrs.frozen
class Prompt:
    """An open question, complete enough to draw without knowing its rule.

    For the kind `cards`, the answer is `min` to `max` of the cards in `choices`, or `pass` if `min`
    is 0. For `seat`, `rank`, `word` and `play`, it is one of the actions in `choices`.
    """

    kind: str
    seat: int
    rule: str | None
    text: Text
    choices: tuple[Any, ...] = ()
    min: int = 1
    max: int = 1
    counts: tuple[int, ...] = ()
    """For the kind `cards`: each number of cards that may be chosen."""

    def actions(self) -> Sequence[Action]:
        return Selections(self.choices, self.counts) if self.kind == "cards" else self.choices

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "seat": self.seat,
            "rule": self.rule,
            "text": self.text.to_dict(),
            "choices": [str(choice) for choice in self.choices],
            "labels": [choice.label.to_dict() for choice in self.choices],
            "min": self.min,
            "max": self.max,
            "counts": list(self.counts),
        }


def _as_actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    found = tuple(dict.fromkeys(actions))
    for action in found:
        if not isinstance(action, Action):
            raise TypeError(f"a choice is an action such as Word('stop'), not {action!r}")
    return found


def _as_numbers(numbers: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if numbers is None else tuple(numbers)


@attrs.frozen
class Question(Effect):
    """An effect that waits for a seat. Its rule's `on_answer` gets the answer and the `note`.

    A note, like a list of choices, holds public facts only; the `offers` hook gives the choices
    that depend on a hand.
    """

    note: Any = attrs.field(default=None, kw_only=True)

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        """The question as it stands now, or `None` if there is nothing to ask."""
        raise NotImplementedError

    def apply(self, position: Position, proposal: Proposal) -> None:
        prompt = self.prompt(position, proposal)
        if prompt is not None:
            position.engine.layout.seat(prompt.seat)
            position.asking, position.prompt, position.actor = proposal, prompt, prompt.seat

    def answer(self, position: Position, proposal: Proposal, seat: int, action: Action) -> None:
        self._record(position, proposal, seat, action, secret=isinstance(action, Pick))
        self._deliver(position, proposal, proposal.rule, seat, action)

    @staticmethod
    def _record(
        position: Position, proposal: Proposal, seat: int, action: Action, *, secret: bool
    ) -> None:
        audience = frozenset([seat]) if secret else None
        event = Answered(seat, action, rule=proposal.rule or None, seen_by=audience)
        position.emit(event, proposal.cause)

    def _deliver(
        self,
        position: Position,
        proposal: Proposal,
        rule: str,
        seat: int,
        action: Action,
        answers: tuple[tuple[int, Action], ...] = (),
    ) -> None:
        turn = position.engine.context(position, proposal.cause)
        position.deliver(rule, Answer(turn, seat, action, self.note, answers), proposal.cause)


@attrs.frozen
class Ask(Question):
    """Ask a seat to pick one of `choices`: `yes` or `no` unless given."""

    seat: int
    text: Text = attrs.field(converter=as_text)
    choices: tuple[Action, ...] = attrs.field(default=(YES, NO), converter=_as_actions)

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        if not self.choices:
            return None
        kind = self.choices[0].kind
        kind = "play" if kind == "cards" else kind
        return Prompt(kind, self.seat, proposal.rule or None, self.text, self.choices)


@attrs.frozen
class AskSeat(Question):
    """Ask a seat to name another seat in play; with `holding`, one that has cards."""

    seat: int
    text: Text = attrs.field(converter=as_text)
    holding: bool = attrs.field(default=False, kw_only=True)

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        others = position.engine.others(position, self.seat)
        seats = sorted(seat for seat in others if position.zones[seat] or not self.holding)
        return Ask(self.seat, self.text, map(SeatChoice, seats)).prompt(position, proposal)


@attrs.frozen
class AskCards(Question):
    """Ask a seat for `count` cards of its hand, or of another `zone`, which it is then shown.

    `count` may list several numbers; 0 among them allows `pass`. The cards are counted when the
    question is put: a seat with too few gives what it has, and one with none is not asked.
    `excluding` takes one copy of each of its cards out of the choice.
    """

    seat: int
    text: Text = attrs.field(converter=as_text)
    count: int | Sequence[int] = 1
    zone: Where | None = attrs.field(default=None, kw_only=True)
    excluding: tuple[BaseCard, ...] = attrs.field(default=(), kw_only=True)

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        there = position.cards(self.seat if self.zone is None else self.zone)
        cards = tuple(missing(mask_of(self.excluding), there)) if self.excluding else there
        wanted = [self.count] if isinstance(self.count, int) else self.count
        counts = tuple(sorted({max(0, min(count, len(cards))) for count in wanted}))
        if not any(counts):
            return None
        if self.zone is not None and not position.sees(self.seat, self.zone):
            position.show(self.zone, there, to=(self.seat,), by=proposal, once=True)
        rule = proposal.rule or None
        return Prompt("cards", self.seat, rule, self.text, cards, counts[0], counts[-1], counts)


@attrs.frozen
class Poll(Question):
    """Ask `seats` in turn, or else every seat in play after `after`, whether or not it can answer.

    Each may pass, or take one of `choices` or of what any rule's `offers` gives for `topic`. The
    first answer ends the asking and goes to the rule that offered it; if all pass, the polling rule
    gets `pass`. Polls of one topic in one batch become one poll.

    A `sealed` poll asks everyone, shows no one's answer, and gives them all to the polling rule.
    """

    after: int
    text: Text = attrs.field(converter=as_text)
    choices: tuple[Action, ...] = attrs.field(default=(), converter=_as_actions)
    topic: str = attrs.field(default="", kw_only=True)
    seats: tuple[int, ...] | None = attrs.field(default=None, converter=_as_numbers, kw_only=True)
    sealed: bool = attrs.field(default=False, kw_only=True)
    answers: tuple[tuple[int, Action], ...] = attrs.field(default=(), kw_only=True, repr=False)

    def merge_key(self) -> Hashable:
        return ("poll", self.topic) if self.topic else None

    def _waiting(self, position: Position) -> Sequence[int]:
        return position.engine.others(position, self.after) if self.seats is None else self.seats

    def _offers(self, position: Position, proposal: Proposal, seat: int) -> dict[Action, str]:
        offers = dict.fromkeys(self.choices, proposal.rule)
        if self.topic:
            engine = position.engine
            offer = Offer(engine.outlook(position, proposal.cause, seat), self.topic, self.note)
            for rule, action in engine.hooks["offers"].call(offer, Action):
                offers.setdefault(action, rule)
        offers.pop(PASS, None)
        return offers

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        waiting = self._waiting(position)
        if not waiting:
            return None
        offers = self._offers(position, proposal, waiting[0])
        kind = "play" if any(action.cards for action in offers) else "word"
        return Prompt(kind, waiting[0], proposal.rule or None, self.text, (*offers, PASS))

    def apply(self, position: Position, proposal: Proposal) -> None:
        if self._waiting(position):
            Question.apply(self, position, proposal)
        else:
            said = next((pair for pair in self.answers if pair[1] != PASS), (self.after, PASS))
            self._deliver(position, proposal, proposal.rule, *said, self.answers)

    def answer(self, position: Position, proposal: Proposal, seat: int, action: Action) -> None:
        self._record(position, proposal, seat, action, secret=self.sealed)
        answers = (*self.answers, (seat, action))
        if action == PASS or self.sealed:
            rest = attrs.evolve(self, seats=self._waiting(position)[1:], answers=answers)
            position.agenda = (proposal._replace(effect=rest), *position.agenda)
        else:
            rule = self._offers(position, proposal, seat)[action]
            self._deliver(position, proposal, rule, seat, action, answers)

    def veiled(self, position: Position, viewer: int) -> Self:
        answers = tuple((seat, said if seat == viewer else PASS) for seat, said in self.answers)
        return attrs.evolve(self, answers=answers)
