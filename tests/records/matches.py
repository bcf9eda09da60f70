"""Matches to save, and a game and rules that no package installs."""

import random
from typing import Annotated

import attrs

import tramp_rules as tr
from tramp_rules import kernel
from tramp_rules.cards import NATURALS
from tramp_rules.games.daifugo import Clear, DaifugoRule, Turn

GAMES = ("daifugo", "doudizhu", "boin", "hanafuda")


def moments(state, steps, seed=0):
    """The states of random play, from round to round."""
    rng = random.Random(seed)
    yield state
    for _ in range(steps):
        if state.match_over:
            return
        state = state.next_round() if state.over else state.apply(rng.choice(state.legal_actions()))
        yield state


def played(state, steps, seed=0):
    *_, last = moments(state, steps, seed)
    return last


def cutting(rule_id, cut_rank):
    """A rule class by which one rank clears the trick. Two ranks stand for two editions of it."""

    @attrs.frozen
    class Cut(DaifugoRule):
        """One rank clears the trick."""

        id = rule_id
        name = tr.Text("特別な切り", "Special cut")

        @tr.hookimpl
        def on_play(self, turn: Turn):
            return Clear() if turn.play.count(cut_rank) else None

    return Cut


class HighCardRule(kernel.GameRule):
    __slots__ = ()
    game = "high_card"

    @tr.hookspec
    def worth(self, card):
        """Extra points for laying a card."""


@attrs.frozen
class Hearts(HighCardRule):
    """Hearts are worth more."""

    id = "hearts"
    name = tr.Text("ハート", "Hearts")
    bonus: Annotated[int, tr.About("加点", "Extra points")] = 5

    @tr.hookimpl
    def worth(self, card):
        return self.bonus if card.suit is tr.Suit.HEARTS else None


class HighCard(kernel.Engine):
    """Each seat in turn lays a card and scores its number, until a seat has none."""

    title = tr.Text("ハイカード", "High card")
    rule_base = HighCardRule
    pack = kernel.PLAYING_CARDS
    seats = (2, 4)
    default_players = 2
    setup_keys = ("hands",)
    deck = NATURALS

    def begin(self, position, setup, last):
        cards = position.chance().shuffled(self.deck)
        hands = setup.hands() or [cards[3 * seat :][:3] for seat in range(self.players)]
        for seat, hand in enumerate(hands):
            position.put(seat, hand)
        position.put(kernel.ASIDE, kernel.rest_of(self.deck, *hands))

    def resume(self, position):
        seat = len(position.scores) % self.players
        if position.cards(seat):
            position.actor = seat
        else:
            position.finish()

    def actions(self, position):
        return [kernel.Pick([card]) for card in position.cards(position.actor)]

    def refusal(self, position, action):
        if action not in self.actions(position):
            return kernel.Refusal(tr.Text("手札を1枚出します", "Lay one of your cards"))
        return None

    def act(self, position, seat, action):
        (card,) = action.cards
        extra = sum(points for _, points in self.hooks["worth"].call(card, int))
        position.transfer(seat, kernel.ASIDE, [card], shown=True)
        position.scores += (kernel.ScoreItem(seat, card.rank.number + extra),)


HIGH_CARD = (
    tr.Package(game="high_card", engine=HighCard),
    tr.Preset("high_card", "standard"),
    Hearts,
)
