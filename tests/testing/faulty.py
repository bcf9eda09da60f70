"""Deliberately faulty rules. `FAULTS` says which invariant must catch each."""

import random
from typing import ClassVar

import attrs

from tramp_rules.games.daifugo import (
    CLEARED,
    JOKER,
    TRICK,
    Allow,
    Announce,
    Ask,
    Clear,
    Cleared,
    DaifugoRule,
    Effect,
    Emit,
    Event,
    Forbid,
    Meta,
    Move,
    Rank,
    Remember,
    Suit,
    Text,
    Trigger,
    Word,
    hookimpl,
)

FAULTS = {}


def caught_by(check):
    def register(kind):
        kind.id = "".join(f"_{c.lower()}" if c.isupper() else c for c in kind.__name__)[1:]
        kind.name = Text.of(kind.__name__)
        FAULTS[kind] = check
        return kind

    return register


def next_hand(turn):
    return turn.cards((turn.seat + 1) % turn.players)


@caught_by("no_leak")
class AnnouncesAHand(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        if turn.play.holds(Rank.FIVE):
            return Announce(" ".join(map(str, next_hand(turn))))


@caught_by("no_leak")
class WhispersARank(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        if turn.play.holds(Rank.FIVE) and next_hand(turn):
            return Announce(f"best: {max(next_hand(turn)).rank}", to=[turn.seat])


@caught_by("no_leak")
class ShowsItsMemory(DaifugoRule):
    @hookimpl
    def on_round_start(self, turn):
        return Remember(turn.cards(0), shown=True)


@caught_by("no_leak")
class TellsWhatItRemembered(DaifugoRule):
    @hookimpl
    def on_round_start(self, turn):
        return Remember(turn.cards(0))

    @hookimpl
    def on_play(self, turn):
        if turn.play.holds(Rank.NINE):
            return Announce(str(turn.recall(self, ())))


@caught_by("no_leak")
class OffersAnotherHand(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        if turn.play.holds(Rank.SEVEN):
            return Ask(turn.seat, "Which?", [Word(f"take {card}") for card in next_hand(turn)])

    @hookimpl
    def on_answer(self, answer):
        return None


@attrs.frozen
class Glimpsed(Event):
    cards: tuple

    def wording(self, name):
        return Text.of("A glimpse")


@caught_by("no_leak")
class EmitsAHand(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        return Emit(Glimpsed(turn.hand)) if turn.play.holds(Rank.TEN) else None


@caught_by("no_leak")
class PeeksToForbid(DaifugoRule):
    @hookimpl
    def forbids(self, attempt):
        others = [attempt._position.cards(seat) for seat in attempt.others(attempt.seat)]
        if attempt.top and any(card.rank is Rank.TWO for hand in others for card in hand):
            return Forbid("Someone holds a 2")


@attrs.frozen
class Burn(Effect):
    seat: int

    def apply(self, position, proposal):
        for card in position.cards(self.seat)[:1]:
            position.zones[self.seat] -= card.bit


@caught_by("cards_conserved")
class LosesACard(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        return Burn(turn.seat) if turn.play.is_set(Rank.TEN, size=2) else None


@caught_by("no_dead_end")
class BlocksEveryLead(DaifugoRule):
    @hookimpl
    def forbids(self, attempt):
        return Forbid("No") if attempt.top is None else None


@caught_by("rounds_end")
class NeverEnds(DaifugoRule):
    @hookimpl
    def on_play(self, turn):
        return Move(TRICK, turn.seat) if not turn.hand else None


@caught_by("hooks_pure")
class CountsInAList(DaifugoRule):
    seen: ClassVar[list] = []

    @hookimpl
    def on_play(self, turn):
        self.seen.append(turn.play)
        return Clear() if len(self.seen) % 5 == 0 else None


@caught_by("hooks_pure")
class RollsItsOwnDice(DaifugoRule):
    dice = random.Random(0)

    @hookimpl
    def on_play(self, turn):
        return Clear() if turn.play.holds(Rank.SIX) and self.dice.random() < 0.5 else None


@caught_by("fast_path")
class NarrowPlayTrigger(DaifugoRule):
    meta = Meta(trigger=Trigger(play=lambda play: play.is_set(Rank.NINE, size=1)))

    @hookimpl
    def on_play(self, turn):
        return Clear() if turn.play.holds(Rank.NINE) else None


@caught_by("fast_path")
class NarrowOverTrigger(DaifugoRule):
    meta = Meta(trigger=Trigger(over=lambda top: ()))

    @hookimpl
    def allows(self, attempt):
        return Allow() if attempt.play.is_single and attempt.top.is_single else None


@caught_by("no_error")
class FailsInARevolution(DaifugoRule):
    """It looks for a stronger rank by adding one, and in a revolution by taking one away."""

    @hookimpl
    def on_play(self, turn):
        if turn.play.is_set(Rank.THREE):
            stronger = Rank(turn.play.rank + (-1 if turn.revolution else 1))
            return Announce(f"Next comes {stronger}")


@caught_by("no_error")
class MovesWhatIsNotThere(DaifugoRule):
    @hookimpl
    def on_event(self, notice):
        if isinstance(notice.event, Cleared) and notice.turn.top.holds(Rank.ACE, Suit.SPADES):
            return Move(CLEARED, 0, [JOKER])


@caught_by("round_trips")
class CannotBeTyped(DaifugoRule):
    @hookimpl
    def turn_actions(self, spot):
        return Word(" ") if spot.top else None

    @hookimpl
    def on_answer(self, answer):
        return Clear()


@attrs.frozen
class Spoil(Effect):
    def apply(self, position, proposal):
        position.closing = position.closing._replace(order=position.closing.order[:-1])


@caught_by("places_complete")
class DropsTheLoser(DaifugoRule):
    @hookimpl
    def on_score(self, scoring):
        return Spoil()


@caught_by("views_sample")
class NeedsItsSecret(DaifugoRule):
    """It has no `sample_memory`, yet counts on its hidden memory being there."""

    @hookimpl
    def on_round_start(self, turn):
        return Remember((Rank.FOUR,))

    @hookimpl
    def on_play(self, turn):
        return Clear() if turn.play.holds(turn.recall(self, ())[0]) else None
