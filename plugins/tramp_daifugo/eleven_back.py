"""Inversions that last for a trick."""

from collections.abc import Iterator
from typing import Annotated, Literal

import attrs

from tramp_daifugo._common import INVERSIONS, RankRule, SetRule, firing
from tramp_rules.games.daifugo import (
    About,
    Answer,
    Ask,
    Callback,
    Clear,
    DaifugoRule,
    Effect,
    Invert,
    Meta,
    Play,
    Rank,
    Reminder,
    Replace,
    Review,
    Stage,
    Text,
    Trigger,
    Turn,
    hookimpl,
)

_INVERT, _TOGGLE = Invert(temporary=True, to=True), Invert(temporary=True)
_ASK = Text("場が流れるまで強さを逆転させますか", "Invert the order for this trick?")


@attrs.frozen
class ElevenBack(DaifugoRule):
    id = "eleven_back"
    name = Text("イレブンバック", "Eleven back")
    meta = Meta(
        description=Text(
            "Jを含む出しで、場が流れるまで強さが逆転します。",
            "A play that holds a jack inverts the order until the trick clears.",
        ),
        rulings=Text(
            "同じ場での2度目のJは何も変えません。", "A second jack in the trick changes nothing."
        ),
        family=INVERSIONS,
        aliases=(
            *[
                "イレバ",
                "11革命",
                "小革命",
                "ジャックリバース",
                "ジャックダウン",
                "ジャックリターン",
                "ジャックリ",
            ],
            *[
                "ジャック返し",
                "Jバック",
                "11下がり",
                "11バック",
                "バックJ",
                "ジャッカル革命",
                "イレブンアップ",
            ],
        ),
        variants={
            "シックスアップ": {"revolution_rank": "6"},
            "セブンアップ": {"revolution_rank": "7"},
        },
        trigger=lambda rule: Trigger(play=lambda play: play.count(Rank.JACK, rule.revolution_rank)),
    )
    trigger: Annotated[
        Literal["any", "single"],
        About(
            "起こす出し方。any: Jを含む出しすべて、single: 1枚出しだけ",
            "What sets it off. any: any play that holds a jack; single: only a single",
        ),
    ] = "any"
    even_cancels: Annotated[
        bool, About("偶数枚では起こらない", "An even number of jacks does nothing")
    ] = False
    optional: Annotated[bool, About("起こすかどうかを選べる", "Its player may decline")] = False
    toggles: Annotated[
        bool, About("2度目のJで元に戻る", "A second jack in the trick undoes it")
    ] = False
    revolution_rank: Annotated[
        Literal[Rank.FOUR, Rank.SIX, Rank.SEVEN] | None,
        About("革命中にJの代わりをする数字", "The rank that does it instead during a revolution"),
    ] = None

    def is_set_off(self, play: Play, rank: Rank) -> bool:
        count = play.count(rank)
        is_cancelled = self.even_cancels and count % 2 == 0
        return bool(count) and not is_cancelled and (self.trigger == "any" or play.is_single)

    def rank_now(self, turn: Turn) -> Rank:
        return self.revolution_rank if self.revolution_rank and turn.revolution else Rank.JACK

    def inversion(self) -> Effect:
        return _TOGGLE if self.toggles else _INVERT

    def proposal(self, seat: int) -> Effect:
        return Ask(seat, _ASK, stage=Stage.ORDER) if self.optional else self.inversion()

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return self.proposal(turn.seat) if self.is_set_off(turn.play, self.rank_now(turn)) else None

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect | None:
        return self.inversion() if answer.yes else None


class TwoBack(RankRule):
    id = "two_back"
    name = Text("2バック", "Two back")
    meta = Meta(
        description=Text(
            "2を含む出しで、場が流れるまで強さが逆転します。",
            "A play that holds a 2 inverts the order until the trick clears.",
        ),
        rulings=Text(
            "イレブンバックのオプションに従い、同じ1つの逆転を共有します。revolution_rank が置き換えるのはJだけです。",
            "It follows the options of eleven_back, and the two share one inversion. revolution_rank replaces only the jack.",
        ),
        family=INVERSIONS,
        trigger=firing(),
    )
    held_rank = Rank.TWO

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        jacks: ElevenBack | None = turn.game.rule("eleven_back")
        if jacks and jacks.is_set_off(turn.play, jacks.rank_now(turn)):
            return None
        terms = jacks or ElevenBack()
        return terms.proposal(turn.seat) if terms.is_set_off(turn.play, Rank.TWO) else None

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect | None:
        terms: ElevenBack = answer.turn.game.rule("eleven_back")
        return terms.inversion() if answer.yes else None


class SixReturn(RankRule):
    id = "six_return"
    name = Text("6戻し", "Six return")
    meta = Meta(
        description=Text(
            "6を含む出しで、一時的な逆転が終わります。",
            "A play that holds a 6 ends a temporary inversion.",
        ),
        family=INVERSIONS,
        trigger=firing(),
    )
    held_rank = Rank.SIX

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return Callback(stage=Stage.ORDER) if self.fires(turn.play) else None

    @hookimpl
    def on_callback(self, reminder: Reminder) -> Effect | None:
        turn = reminder.turn
        return Invert(temporary=True, to=False) if turn.inverted != turn.revolution else None


class LongElevenBack(SetRule):
    id = "long_eleven_back"
    name = Text("強化Jバック", "Long eleven back")
    meta = Meta(
        description=Text(
            "Jの3枚出しによる逆転は、次の場が流れるまで続きます。",
            "The inversion from three jacks lasts through the next trick too.",
        ),
        family=INVERSIONS,
        trigger=lambda rule: Trigger(effects=(Invert,), cause=rule.fires),
    )
    set_off_by = (3, Rank.JACK)

    @hookimpl
    def review(self, review: Review) -> Iterator[Replace]:
        if review.turn.played and self.fires(review.turn.play):
            for item in review.proposals:
                effect = item.effect
                if isinstance(effect, Invert) and effect.temporary and effect.tricks == 1:
                    yield Replace(item, attrs.evolve(effect, tricks=2))


class Spare(RankRule):
    id = "spare"
    name = Text("スペア", "Spare")
    meta = Meta(
        description=Text(
            "Jを出した人は、場を流すかどうかを選べます。",
            "The player of a jack may choose to clear the trick.",
        ),
        rulings=Text("あがった人には尋ねません。", "A seat that has left play is not asked."),
        family=INVERSIONS,
        trigger=firing(),
    )
    held_rank = Rank.JACK

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return Callback(stage=Stage.CLEAR) if self.fires(turn.play) else None

    @hookimpl
    def on_callback(self, reminder: Reminder) -> Effect | None:
        turn = reminder.turn
        question = Ask(turn.seat, Text("場を流しますか", "Clear the trick?"))
        return question if turn.trick and turn.in_play(turn.seat) else None

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect | None:
        return Clear() if answer.yes else None
