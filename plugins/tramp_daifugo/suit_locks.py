"""Locks on suits and colours. Their restrictions carry the tags `lock` and `suit`."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, Literal

import attrs

from tramp_daifugo._common import LOCKS
from tramp_rules.games.daifugo import (
    About,
    Attempt,
    DaifugoRule,
    Effect,
    Meta,
    Play,
    Restrict,
    Restriction,
    Suit,
    Text,
    Trigger,
    Turn,
    hookimpl,
)


@attrs.frozen
class Suits(Restriction):
    """Each play includes these suits. A card without a suit fills any of them."""

    tags = frozenset({"lock", "suit"})
    suits: tuple[Suit, ...]

    @property
    def reason(self) -> Text:
        symbols = "".join([suit.symbol for suit in self.suits])
        return Text(f"{symbols} しばり中です", f"{symbols} is locked")

    def permits(self, attempt: Attempt) -> bool:
        play = attempt.play
        if len(play.suits) == len(self.suits) and not play.suitless:
            return play.suits == self.suits
        lacking = list(self.suits)
        for suit in play.suits:
            if suit in lacking:
                lacking.remove(suit)
        return len(lacking) <= play.suitless or play.jokers_alone


@attrs.frozen
class Colour(Restriction):
    tags = frozenset({"lock", "suit"})
    is_red: bool

    @property
    def reason(self) -> Text:
        return (
            Text("赤しばり中です", "Red is locked")
            if self.is_red
            else Text("黒しばり中です", "Black is locked")
        )

    def permits(self, attempt: Attempt) -> bool:
        return all(suit.is_red == self.is_red for suit in attempt.play.suits)


@lru_cache(maxsize=256)
def _lock(suits: tuple[Suit, ...]) -> Effect:
    return Restrict(Suits(suits))


def last_alike(turn: Turn, count: int) -> list[Play]:
    """The trick's last plays, if there are so many, of one shape and size and with known suits."""
    trick = turn.trick
    if len(trick) < count:
        return []
    plays: list[Play] = [played.play for played in trick[-count:]]
    family, size = plays[0].family, plays[0].size
    for play in plays:
        if play.suitless or play.family != family or play.size != size:
            return []
    return plays


@attrs.frozen
class SuitLock(DaifugoRule):
    id = "suit_lock"
    name = Text("しばり", "Suit lock")
    meta = Meta(
        description=Text(
            "同じスートが2回続くと、場が流れるまでそのスートしか出せません。",
            "Two plays in a row with the same suits lock those suits until the trick clears.",
        ),
        rulings=Text(
            "ジョーカーはどのスートも満たしますが、スートが決まらない限り、しばりを始めません。",
            "A joker satisfies any suit, but starts no lock unless its suit is declared or fixed by a run.",
        ),
        family=LOCKS,
        aliases=(
            "縛り",
            "ロックスート",
            "ロック",
            "カギ",
            "二枚縛り",
            "スートしばり",
            "スート縛り",
        ),
        variants={
            "片しば": {"partial": True},
            "完しば": {"partial": False},
            "途中しばり": {"start": "anywhere"},
        },
        trigger=lambda rule: Trigger(after=rule.may_lock),
    )
    start: Annotated[
        Literal["anywhere", "lead"],
        About(
            "しばりが始まる所。anywhere: 途中でも、lead: 最初の2回だけ",
            "Where a lock may form. anywhere: anywhere in the trick; lead: only on its first two plays",
        ),
    ] = "anywhere"
    mid_count: Annotated[
        Literal[2, 3],
        About("途中しばりに必要な回数", "Plays in a row that it takes later in the trick"),
    ] = 2
    partial: Annotated[
        bool,
        About(
            "共通するスートだけでもしばる（片しば）",
            "The suits that the plays share lock, even if others differ",
        ),
    ] = False

    def may_lock(self, play: Play, under: Play | None) -> bool:
        return under is not None and (self.partial or play.suits == under.suits)

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        trick = turn.trick
        if len(trick) < 2 or (len(trick) > 2 and self.start == "lead"):
            return None
        plays = last_alike(turn, self.mid_count if len(trick) > 2 else 2)
        suits = plays[0].suits if plays else ()
        for play in plays:
            if play.suits != suits:
                suits = (
                    tuple((Counter(suits) & Counter(play.suits)).elements()) if self.partial else ()
                )
        return _lock(suits) if suits else None


@attrs.frozen
class ColourLock(DaifugoRule):
    id = "colour_lock"
    name = Text("色しばり", "Colour lock")
    meta = Meta(
        description=Text(
            "同じ色が続くと、場が流れるまでその色しか出せません。",
            "Plays in a row that are all of one colour lock it until the trick clears.",
        ),
        rulings=Text("枚数ではなく、出した回数で数えます。", "It counts plays, not cards."),
        family=LOCKS,
        aliases=("色縛り", "色しば", "color_lock"),
        variants={"赤3・黒5": {"red": 3, "black": 5}},
    )
    red: Annotated[
        int, About("赤をしばるのに必要な回数", "Red plays that lock red", min=1, max=13)
    ] = 2
    black: Annotated[
        int, About("黒をしばるのに必要な回数", "Black plays that lock black", min=1, max=13)
    ] = 2

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        if not turn.play.suits:
            return None
        is_red = turn.play.suits[0].is_red
        count = self.red if is_red else self.black
        plays = [played.play for played in turn.trick[-count:]]
        is_locked = len(plays) == count and all(
            not play.suitless and all(suit.is_red == is_red for suit in play.suits)
            for play in plays
        )
        return Restrict(Colour(is_red)) if is_locked else None


class SuitFollow(DaifugoRule):
    id = "suit_follow"
    name = Text("スートフォロー", "Suit follow")
    meta = Meta(
        description=Text(
            "親が出した時点で、そのスートにしばられます。", "The lead alone locks its suits."
        ),
        family=LOCKS,
    )

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        is_lock = turn.beaten is None and not turn.play.suitless
        return Restrict(Suits(turn.play.suits)) if is_lock else None
