"""Answering an 8-cut out of turn. Each seat is asked once, and offered every rule's answers."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

import attrs

from tramp_daifugo._common import CUTS
from tramp_daifugo.cuts import EightCutClear
from tramp_rules.games.daifugo import (
    JOKERS,
    About,
    Answer,
    Card,
    Clear,
    DaifugoRule,
    Effect,
    Lay,
    Meta,
    Offer,
    Play,
    Poll,
    Rank,
    Review,
    Spot,
    Stage,
    Suit,
    Text,
    Trigger,
    hookimpl,
    of_rank,
)

_TOPIC = "cut"
_QUESTION = Text("8切りに応じますか", "Answer the cut?")
_RULING = Text(
    "返しも1回の出しで、効果もあがりも反則もあります。しばりとパス後の制限は及びません。",
    "An answer is a play, with its own effects, finish or foul. Locks and lock-outs do not bind it.",
)


def cutting_rank(review: Review) -> Rank | None:
    """The rank of the 8-cut among the proposals, if there is one."""
    return next(
        (p.effect.rank for p in review.proposals if isinstance(p.effect, EightCutClear)), None
    )


def _meta(description: Text) -> Meta:
    return Meta(
        description=description,
        rulings=_RULING,
        family=CUTS,
        trigger=Trigger(effects=(EightCutClear,)),
    )


class _CutAnswer(DaifugoRule):
    only_singles: ClassVar[bool] = True

    def answers(self, spot: Spot, cut: Play, rank: Rank) -> Iterable[Play]:
        raise NotImplementedError

    def sequel(self, rank: Rank) -> Iterable[Effect]:
        """What the answer does beside its own effects."""
        return [Clear()]

    @hookimpl
    def review(self, review: Review) -> Effect | None:
        rank, turn = cutting_rank(review), review.turn
        if rank is None or (self.only_singles and not turn.play.is_single):
            return None
        return Poll(turn.seat, _QUESTION, topic=_TOPIC, note=rank, stage=Stage.COUNTER)

    @hookimpl
    def offers(self, offer: Offer) -> Iterable[Play]:
        cut = offer.spot.top
        if offer.topic != _TOPIC or cut is None or (self.only_singles and not cut.is_single):
            return ()
        return list(self.answers(offer.spot, cut, offer.note))

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect | None:
        play = answer.action
        return Lay(answer.seat, play, self.sequel(answer.note)) if isinstance(play, Play) else None


class EightCounter(_CutAnswer):
    id = "eight_counter"
    name = Text("8切り返し", "Eight counter")
    meta = _meta(
        Text(
            "8切りには、8を含む同じ形の出しで切り返せます。",
            "An 8-cut may be answered by a play of the same shape and size that holds an 8, which is a new cut.",
        )
    )
    only_singles = False

    def answers(self, spot: Spot, cut: Play, rank: Rank) -> Iterable[Play]:
        return [play for play in spot.answers(like=cut) if play.holds(rank)]

    def sequel(self, rank: Rank) -> Iterable[Effect]:
        return [EightCutClear(rank=rank, tags="cut")]


@attrs.frozen
class FourStop(_CutAnswer):
    id = "four_stop"
    name = Text("4止め", "Four stop")
    meta = _meta(
        Text(
            "8の1枚による8切りは、4の2枚で止められます。",
            "A cut by a single 8 may be answered by a pair of 4s.",
        )
    )
    rank: Annotated[Rank, About("止められる数字", "The rank of the pair")] = Rank.FOUR
    then: Annotated[
        Literal["lead", "continue"],
        About(
            "その後。lead: 場が流れて止めた人が親、continue: その2枚から続ける",
            "Then the trick clears and the stopper leads, or play goes on from the pair",
        ),
    ] = "lead"

    def answers(self, spot: Spot, cut: Play, rank: Rank) -> Iterable[Play]:
        plays = spot.answers(*of_rank(self.rank), *JOKERS)
        return [play for play in plays if play.rank is self.rank and play.size == 2]

    def sequel(self, rank: Rank) -> Iterable[Effect]:
        return [Clear(tags="cut")] if self.then == "lead" else []


class SevenCounter(_CutAnswer):
    id = "seven_counter"
    name = Text("7カウンター", "Seven counter")
    meta = _meta(
        Text(
            "8の1枚による8切りには♠7で返せ、返した人が親になります。",
            "A cut by a single 8 may be answered by the ♠7, whose player leads.",
        )
    )

    def answers(self, spot: Spot, cut: Play, rank: Rank) -> Iterable[Play]:
        return [play for play in spot.answers(Card.of(Suit.SPADES, Rank.SEVEN)) if play.is_single]


class TenCounter(_CutAnswer):
    id = "ten_counter"
    name = Text("10返し", "Ten counter")
    meta = _meta(
        Text(
            "8の1枚による8切りには同じスートの10で返せ、返した人が親になります。",
            "A cut by a single 8 may be answered by the 10 of its suit, whose player leads.",
        )
    )

    def answers(self, spot: Spot, cut: Play, rank: Rank) -> Iterable[Play]:
        plays = spot.answers(*of_rank(Rank.TEN))
        return [play for play in plays if play.is_single and play.suits == cut.suits]
