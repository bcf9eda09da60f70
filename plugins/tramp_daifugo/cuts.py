"""Plays that clear the trick. Their effects carry the tag `cut`."""

from functools import cache
from typing import Annotated

import attrs

from tramp_daifugo._common import CUTS, RankRule, SetRule, firing
from tramp_rules.games.daifugo import (
    About,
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
)


@attrs.frozen
class EightCutClear(Clear):
    """The clear of an 8-cut, which other rules may answer. `rank` is the one that cut."""

    rank: Rank = attrs.field(kw_only=True)


@cache
def _eight_cut(rank: Rank) -> Effect:
    return EightCutClear(rank=rank, tags="cut")


@attrs.frozen
class EightCut(DaifugoRule):
    id = "eight_cut"
    name = Text("8切り", "Eight cut")
    meta = Meta(
        description=Text(
            "8を含む出しで場が流れ、出した人が親になります。",
            "A play that holds an 8 clears the trick, and its player leads.",
        ),
        family=CUTS,
        aliases=(
            "8流し",
            "はちながし",
            "やぎり",
            "はちぎり",
            "はちきり",
            "やつぎり",
            "8切り刃",
            "やぎりば",
            "八切り",
            "8切",
        ),
        variants={"6切り": {"inverted_rank": "6"}, "6流し": {"inverted_rank": "6"}},
        trigger=lambda rule: Trigger(play=lambda play: play.count(rule.rank, rule.inverted_rank)),
    )
    rank: Annotated[Rank, About("場を流す数字", "The rank that cuts")] = Rank.EIGHT
    inverted_rank: Annotated[
        Rank | None,
        About("革命中に代わりに場を流す数字", "The rank that cuts instead during a revolution"),
    ] = None

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        rank = self.inverted_rank if self.inverted_rank and turn.revolution else self.rank
        return _eight_cut(rank) if turn.play.holds(rank) else None


class _Cut(DaifugoRule):
    def fires(self, play: Play) -> object:
        raise NotImplementedError

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return Clear(tags="cut") if self.fires(turn.play) else None


def _cut(ja: str, en: str, *aliases: str) -> Meta:
    description = Text(
        f"{ja}で場が流れ、出した人が親になります。", f"{en} clears the trick, and its player leads."
    )
    return Meta(description=description, family=CUTS, aliases=aliases, trigger=firing())


class NineCut(RankRule, _Cut):
    id = "nine_cut"
    name = Text("9切り", "Nine cut")
    meta = _cut("9を含む出し", "A play that holds a 9", "くぎり")
    held_rank = Rank.NINE


class QueenCut(RankRule, _Cut):
    id = "queen_cut"
    name = Text("Q切り", "Queen cut")
    meta = _cut("Qを含む出し", "A play that holds a queen")
    held_rank = Rank.QUEEN


class FourCut(RankRule, _Cut):
    id = "four_cut"
    name = Text("4切り", "Four cut")
    meta = _cut("4を含む出し", "A play that holds a 4", "よぎり")
    held_rank = Rank.FOUR


class KingOfHearts(_Cut):
    id = "king_of_hearts"
    name = Text("キングオブハート", "King of hearts")
    meta = _cut("♥Kを含む出し", "A play that holds the ♥K")

    def fires(self, play: Play) -> bool:
        return play.holds(Rank.KING, Suit.HEARTS)


class Ambulance(SetRule, _Cut):
    id = "ambulance"
    name = Text("救急車", "Ambulance")
    meta = _cut("9の2枚出し", "A pair of 9s", "99車", "救急車(99車)")
    set_off_by = (2, Rank.NINE)


class Rokurokubi(SetRule, _Cut):
    id = "rokurokubi"
    name = Text("ろくろ首", "Rokurokubi")
    meta = _cut("6の2枚出し", "A pair of 6s")
    set_off_by = (2, Rank.SIX)
