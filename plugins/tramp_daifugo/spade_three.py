"""Threes that answer a joker."""

from typing import Annotated

import attrs

from tramp_daifugo._common import JOKER_RULES
from tramp_rules.games.daifugo import (
    About,
    Allow,
    Attempt,
    Card,
    Clear,
    DaifugoRule,
    Effect,
    Meta,
    Play,
    Rank,
    Suit,
    Text,
    Trigger,
    Turn,
    hookimpl,
    of_rank,
)


@attrs.frozen
class JokerAnswerQuery:
    """For `answers_joker`: would this play answer jokers, with the order as given?"""

    play: Play
    inverted: bool


def low_rank(mirror: bool, inverted: bool) -> Rank:
    """The 3, or the 2 in a mirrored rule while the order is inverted."""
    return Rank.TWO if mirror and inverted else Rank.THREE


def is_natural_triple(play: Play, rank: Rank) -> bool:
    return play.is_set(rank, size=3) and not play.jokers


def _trigger(rule: "_JokerAnswer") -> Trigger:
    cards = of_rank(Rank.THREE, Rank.TWO)
    return Trigger(
        play=lambda play: rule.jokers_answered(play, False) or rule.jokers_answered(play, True),
        over=lambda top: cards if top.jokers_alone else (),
    )


@attrs.frozen
class _JokerAnswer(DaifugoRule):
    clears: Annotated[bool, About("返すと場が流れる", "The answer clears the trick")] = True
    mirror: Annotated[
        bool, About("逆転中は3の代わりに2で返す", "While the order is inverted, 2s do it instead")
    ] = False

    def jokers_answered(self, play: Play, inverted: bool) -> int:
        """The number of jokers that this play answers."""
        raise NotImplementedError

    def _answers(self, play: Play, under: Play | None, inverted: bool) -> bool:
        return (
            under is not None
            and under.jokers_alone
            and under.size == self.jokers_answered(play, inverted)
        )

    @hookimpl
    def allows(self, attempt: Attempt) -> Allow | None:
        return (
            Allow(waives="lock")
            if self._answers(attempt.play, attempt.top, attempt.inverted)
            else None
        )

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return (
            Clear()
            if self.clears and self._answers(turn.play, turn.beaten, turn.inverted)
            else None
        )

    @hookimpl(optionalhook=True)
    def answers_joker(self, query: JokerAnswerQuery) -> bool:
        return bool(self.jokers_answered(query.play, query.inverted))


@attrs.frozen
class SpadeThree(_JokerAnswer):
    id = "spade_three"
    name = Text("スペ3", "Three of spades")
    meta = Meta(
        description=Text("単独のジョーカーには♠3で返せます。", "The ♠3 beats a lone joker."),
        rulings=Text(
            "しばりや強さの向きに関係なく返せます。", "It does so whatever the locks or the order."
        ),
        family=JOKER_RULES,
        aliases=("スペ3返し",),
        trigger=_trigger,
    )
    suit: Annotated[Suit, About("返せる3のスート", "The suit of that 3")] = Suit.SPADES
    multiple: Annotated[
        bool, About("複数のジョーカーにも同じ枚数で返せる", "Several of them beat as many jokers")
    ] = False

    def jokers_answered(self, play: Play, inverted: bool) -> int:
        is_answer = set(play.cards) == {Card.of(self.suit, low_rank(self.mirror, inverted))}
        return play.size if is_answer and (self.multiple or play.size == 1) else 0


class TripleThree(_JokerAnswer):
    id = "triple_three"
    name = Text("33返し", "Triple three")
    meta = Meta(
        description=Text(
            "単独のジョーカーには3の3枚で返せます。", "Three natural 3s beat a lone joker."
        ),
        rulings=Text("しばりに関係なく返せます。", "They do so whatever the locks."),
        family=JOKER_RULES,
        trigger=_trigger,
    )

    def jokers_answered(self, play: Play, inverted: bool) -> int:
        return is_natural_triple(play, low_rank(self.mirror, inverted))
