"""A turn: the hand card, the stock card, their captures and the yaku that those make."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import attrs

from tramp_rules.actions import PASS, Action, Pick
from tramp_rules.cards import mask_of
from tramp_rules.errors import PluginError
from tramp_rules.games.hanafuda.cards import (
    CARDS,
    DECK_MASK,
    MONTH_MASKS,
    Flower,
    are_alike,
    read_cards,
)
from tramp_rules.games.hanafuda.conditions import Gate
from tramp_rules.games.hanafuda.context import Meeting, Take, Turn
from tramp_rules.games.hanafuda.events import Captured, Completed, Played, Turned
from tramp_rules.games.hanafuda.position import (
    CAPTURED,
    DRAW,
    END_TURN,
    FIELD,
    PASS_ON,
    PLAYED,
    TURN,
    HanafudaPosition,
    with_item,
)
from tramp_rules.games.hanafuda.yaku import Book, worth_of
from tramp_rules.kernel import Engine, Event, Mode, Position, Proposal, Refusal, not_held
from tramp_rules.kernel.effect import AT_ONCE
from tramp_rules.kernel.game import Game
from tramp_rules.kernel.prompt import Prompt, Question
from tramp_rules.text import Text

_PICKS = tuple(Pick((card,)) for card in CARDS)
_ONE_CARD = Refusal(Text("手札から1枚を出してください", "Play one card from your hand"))


class Capture(NamedTuple):
    """One way for a card to capture."""

    cards: int
    """The mask of the card itself and of those that it takes."""
    gates: tuple[Gate, ...]
    events: tuple[Captured, ...]
    """By seat."""


class Outcome(NamedTuple):
    """What a card does on a field: its one capture, or else the question for each seat."""

    capture: Capture | None
    questions: tuple[tuple[Proposal, Prompt], ...]
    choices: dict[int, Capture]
    """By the index of the first card taken."""


@attrs.frozen
class ChooseCapture(Question):
    """The engine's own question: which of several ways `card`, in `PLAYED`, captures."""

    card: Flower

    def prompt(self, position: Position, proposal: Proposal) -> Prompt | None:
        prompt: Prompt = position.engine.question(position, self.card)
        return prompt

    def answer(self, position: Position, proposal: Proposal, seat: int, action: Action) -> None:
        position.engine.choose(position, seat, self.card, action.cards[0])


class Turns(Engine[HanafudaPosition]):
    """The part of the engine that runs between the deal and the scoring."""

    book: Book
    draws: bool

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__(game, mode)
        seats = range(self.players)
        self.field, self._in_play = self.layout[FIELD], self.layout[PLAYED]
        self.piles = tuple(self.layout[CAPTURED.of(seat)] for seat in seats)
        self._played = [[Played(seat, card) for card in CARDS] for seat in seats]
        self._turned = [[Turned(seat, card) for card in CARDS] for seat in seats]
        self._outcomes: list[dict[int, Outcome]] = [{} for _ in CARDS]
        self._is_heard = any(self.listeners[kind] for kind in (Played, Turned, Captured))
        self._after_turn, self._on_gain = self.hooks["after_turn"], self.hooks["on_gain"]

    # What may be done

    def actions(self, position: HanafudaPosition) -> Sequence[Action]:
        return tuple(compress(_PICKS, position.zones[position.turn].to_bytes(48, "little")))

    def refusal(self, position: HanafudaPosition, action: Action) -> Refusal | None:
        cards = action.cards
        if type(action) is not Pick or len(cards) != 1 or type(cards[0]) is not Flower:
            return _ONE_CARD
        hand = position.zones[position.turn]
        return None if hand & cards[0].bit else not_held(hand, cards)

    def read(self, position: HanafudaPosition, text: str) -> Sequence[Action]:
        if PASS.answers_to(text) or len(readings := read_cards(text)) != 1:
            return super().read(position, text)
        at_hand = position.zones[position.turn if position.prompt is None else self.field]
        cards = [card for card in readings[0] if at_hand & card.bit] or readings[0]
        return [_PICKS[card.index] for card in (cards[:1] if are_alike(cards) else cards)]

    # Doing it

    def act(self, position: HanafudaPosition, seat: int, action: Action) -> None:
        card: Flower = action.cards[0]  # type: ignore[assignment]
        if self.book.needs_played:
            position.played |= card.bit << seat
        position.phase = DRAW
        self._lay(position, seat, seat, card, self._played[seat][card.index])
        if position.actor is None and not position.agenda:
            self.play_on(position)

    def play_on(self, position: HanafudaPosition) -> None:
        """Go on with the turn until something is pending or the next seat is to play."""
        seat = position.turn
        if position.phase == DRAW:
            position.phase = END_TURN
            if position.stock and self.draws:
                card: Flower = position.stock[0]  # type: ignore[assignment]
                position.stock = position.stock[1:]
                self._lay(position, seat, self.layout.stock, card, self._turned[seat][card.index])
                if position.actor is not None or position.agenda:
                    return
        if position.phase == END_TURN and (position.before is not None or self._after_turn.impls):
            self._end_turn(position, seat)
            if position.agenda:
                return
        active = position.active
        position.turn = seat = active[active.index(seat) + 1 - len(active)]
        position.phase = TURN
        if position.zones[seat]:
            position.actor = seat

    def _end_turn(self, position: HanafudaPosition, seat: int) -> None:
        before, position.before = position.before, None
        position.phase = PASS_ON
        if self._after_turn.impls:
            position.run(self._after_turn, Turn(position))
        if before is not None and self._on_gain.impls and worth_of(position.made[seat]) > before:
            position.run(self._on_gain, Turn(position))

    def _lay(
        self, position: HanafudaPosition, seat: int, source: int, card: Flower, event: Event
    ) -> None:
        zones, field, bit = position.zones, self.field, card.bit
        matches = zones[field] & MONTH_MASKS[card.month]
        if position.marked & bit:
            position.move(source, field, bit)
        else:
            zones[source] -= bit
            zones[field] += bit
        if self._is_heard:
            position.emit(event)
        else:
            position.events.append(event)
        if not matches:
            return
        outcome = self._outcomes[card.index].get(matches) or self._outcome(card, matches)
        if outcome.capture is not None:
            self._capture(position, seat, outcome.capture)
        elif outcome.questions:
            position.move(field, self._in_play, bit)
            position.asking, position.prompt = outcome.questions[seat]
            position.actor = seat

    def _capture(self, position: HanafudaPosition, seat: int, capture: Capture) -> None:
        cards, gates, events = capture
        zones, own = position.zones, self.piles[seat]
        zones[self.field] -= cards
        zones[own] = pile = zones[own] + cards
        if self._is_heard:
            position.emit(events[seat])
        else:
            position.events.append(events[seat])
        for mask, count in gates:
            if (pile & mask).bit_count() >= count:
                self.recount(position, seat)
                return

    # Choosing between captures

    def _facing(self, position: HanafudaPosition, card: Flower) -> Outcome:
        matches = position.zones[self.field] & MONTH_MASKS[card.month]
        return self._outcomes[card.index].get(matches) or self._outcome(card, matches)

    def question(self, position: HanafudaPosition, card: Flower) -> Prompt:
        return self._facing(position, card).questions[position.turn][1]

    def choose(self, position: HanafudaPosition, seat: int, card: Flower, chosen: Flower) -> None:
        capture = self._facing(position, card).choices[chosen.index]
        position.move(self._in_play, self.field, card.bit)
        self._capture(position, seat, capture)
        if not position.agenda:
            self.play_on(position)

    def _outcome(self, card: Flower, matches: int) -> Outcome:
        """Ask the rules, once for each card and each set of its month's other cards."""
        meeting, seats = Meeting(card, self.pack.cards(matches)), range(self.players)
        ways: dict[int, Capture] = {}
        asker = ""
        for rule, take in self.hooks["captures"].call(meeting, Take):
            if not take.cards or not set(take.cards) <= set(meeting.matches):
                raise PluginError(rule, "captures", ValueError(f"{take} is not among the matches"))
            cards, asker = (card, *dict.fromkeys(take.cards)), asker or rule
            events = tuple(Captured(seat, cards, rule=rule) for seat in seats)
            mask = mask_of(cards)
            ways.setdefault(cards[1].index, Capture(mask, self.book.gates(mask), events))
        if len(ways) < 2:
            outcome = Outcome(next(iter(ways.values()), None), (), ways)
        else:
            text = Text("{card}でどの札を取りますか？", "Which card does {card} capture?")
            text, picks = text.format(card=card.label), tuple(_PICKS[i] for i in sorted(ways))
            asking = Proposal(ChooseCapture(card), "", "ask", None, AT_ONCE)
            prompts = [Prompt("play", seat, asker, text, picks) for seat in seats]
            outcome = Outcome(None, tuple((asking, prompt) for prompt in prompts), ways)
        self._outcomes[card.index][matches] = outcome
        return outcome

    # Yaku

    def reprice(self, position: HanafudaPosition, seat: int) -> None:
        """Bring the yaku of a seat's captures up to date."""
        played = position.played and position.played >> seat & DECK_MASK
        pile, called = position.zones[self.piles[seat]], seat in position.callers
        made = self.book.in_pile(pile, played, position.month, called)
        if made != position.made[seat]:
            position.made = with_item(position.made, seat, made)

    def recount(self, position: HanafudaPosition, seat: int) -> None:
        """As `reprice` once its captures have changed, telling the table what is new."""
        old = position.made[seat]
        self.reprice(position, seat)
        made = position.made[seat]
        if made is old:
            return
        is_own_turn = seat == position.turn and position.phase in (DRAW, END_TURN)
        if is_own_turn and position.before is None:
            position.before = worth_of(old)
        if new := tuple([each for each in made if each not in old]) if old else made:
            position.emit(Completed(seat, new, rule=new[0].rule))
