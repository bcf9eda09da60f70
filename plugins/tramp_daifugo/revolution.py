"""The revolution, whose options govern every revolution, whichever rule raises it."""

from collections.abc import Iterator
from typing import Annotated, Literal

import attrs

from tramp_daifugo._common import REVOLUTIONS, idle_unless
from tramp_rules.games.daifugo import (
    About,
    Answer,
    Ask,
    Attempt,
    Callback,
    Cancel,
    Clear,
    Cleared,
    DaifugoRule,
    Effect,
    Forbid,
    Invert,
    Inverted,
    Meta,
    Notice,
    Play,
    Played,
    Remember,
    Reminder,
    Review,
    Scoring,
    Stage,
    Text,
    Trigger,
    Turn,
    hookimpl,
)

MAY_REVOLT = "may_revolt"
"""The tag of a question whose answer may raise a revolution."""
_AGREED, _DUE = "agreed", "due"
_ASK = Text("革命を起こしますか", "Raise a revolution?")
_BANNED = Text("前回の1位は革命を起こせません", "The champion may not raise a revolution")


def _trigger(rule: "Revolution") -> Trigger:
    is_banning = rule.champion == "banned"
    governs = attrs.evolve(rule, size=4, exact=False, clears=False, persists=False) != Revolution()
    return Trigger(
        play=None if is_banning else rule.fires,
        effects=(Invert,),
        events=(Inverted,) * rule.clears + (Cleared,) * (rule.timing == "after_clear"),
        idle=idle_unless(is_banning, "forbids")
        + idle_unless(governs, "review")
        + idle_unless(rule.persists, "on_round_start", "on_score"),
    )


@attrs.frozen
class Revolution(DaifugoRule):
    id = "revolution"
    name = Text("革命", "Revolution")
    meta = Meta(
        description=Text(
            "同じ数字を4枚以上出すと、そのゲームの間、強さが逆転します。",
            "A set of four or more flips the order for the round.",
        ),
        rulings=Text(
            "オプションは、どのルールが起こす革命にも及びます。1回の出しで起こる革命は1つだけです。banned が禁じるのは、実際に革命になる出しだけです。persists はセットの区切りも越えます。",
            "Its options govern every revolution, whichever rule raises it. One play raises at most one. banned refuses only a play that would flip the order. persists carries past the end of a set too.",
        ),
        family=REVOLUTIONS,
        variants={"革命返し": {"counter": True}},
        trigger=_trigger,
    )
    size: Annotated[int, About("必要な枚数", "Cards in the set", min=2, max=54)] = 4
    exact: Annotated[
        bool, About("ちょうどその枚数のときだけ", "Only a set of exactly that size")
    ] = False
    jokers: Annotated[
        bool, About("ジョーカーを代わりに使っても起こる", "A play with a wild joker counts")
    ] = True
    counter: Annotated[bool, About("革命返しができる", "A revolution can be undone")] = True
    optional: Annotated[bool, About("起こすかどうかを選べる", "Its player may decline")] = False
    timing: Annotated[
        Literal["at_once", "after_clear"],
        About(
            "逆転する時。at_once: すぐ、after_clear: 場が流れてから",
            "When the order flips. at_once: at once; after_clear: after the trick clears",
        ),
    ] = "at_once"
    clears: Annotated[bool, About("革命で場が流れる", "A revolution clears the trick")] = False
    persists: Annotated[bool, About("次のゲームにも続く", "It carries into later rounds")] = False
    champion: Annotated[
        Literal["free", "banned", "no_effect", "counter_only"],
        About(
            "前回の1位の革命。free: 自由、banned: 出せない、no_effect: 出せるが起こらない、counter_only: 革命返しだけ",
            "The champion's revolutions. free: allowed; banned: refused; no_effect: legal but flip nothing; counter_only: only undo one",
        ),
    ] = "free"

    def fires(self, play: Play) -> bool:
        return play.is_set() and (play.size == self.size if self.exact else play.size >= self.size)

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        return Invert() if self.fires(turn.play) else None

    @hookimpl
    def forbids(self, attempt: Attempt) -> Forbid | None:
        if self.champion != "banned" or attempt.seat != attempt.champion:
            return None
        revolts = any(item.tags & {"revolution", MAY_REVOLT} for item in attempt.preview())
        return Forbid(_BANNED) if revolts else None

    @hookimpl
    def review(self, review: Review) -> Iterator[Effect | Cancel]:
        turn = review.turn
        flips = [item for item in review.of(Invert) if "revolution" in item.tags]
        if not flips or turn.played is None or _DUE in flips[0].tags:
            return
        waiting: tuple[Played, ...] = turn.recall(self, (), "waiting")
        instead: list[Effect]
        if not self._permits(turn, is_undoing=turn.revolution != len(waiting) % 2):
            instead = []
        elif self.optional and _AGREED not in flips[0].tags:
            instead = [Ask(turn.seat, _ASK, stage=Stage.ORDER, tags=MAY_REVOLT)]
        elif self.timing == "after_clear":
            plays = (*waiting, turn.played)
            instead = [Remember(plays, "trick", key="waiting", shown=True, tags="revolution")]
            instead += [Clear(tags="revolution")] * self.clears
        else:
            return
        yield from map(Cancel, flips)
        yield from instead

    def _permits(self, turn: Turn, is_undoing: bool) -> bool:
        if not self.jokers and turn.play.jokers and turn.play.stand_ins:
            return False
        if turn.seat == turn.champion and self.champion in ("no_effect", "counter_only"):
            return self.champion == "counter_only" and is_undoing and self.counter
        return self.counter or not is_undoing

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect | None:
        return Invert(tags=_AGREED) if answer.yes else None

    @hookimpl
    def on_event(self, notice: Notice) -> Iterator[Effect]:
        event, turn = notice.event, notice.turn
        if isinstance(event, Cleared):
            waiting: tuple[Played, ...] = turn.recall(self, (), "waiting")
            yield from [Callback(cause=played, stage=Stage.ORDER) for played in waiting]
        elif self.clears and is_revolution(notice) and turn.trick:
            yield Clear()

    @hookimpl
    def on_callback(self, reminder: Reminder) -> Effect:
        return Invert(tags=_DUE)

    @hookimpl
    def on_score(self, scoring: Scoring) -> Effect | None:
        return Remember(scoring.revolution or None, "match", shown=True) if self.persists else None

    @hookimpl
    def on_round_start(self, turn: Turn) -> Effect | None:
        return Invert(to=True) if self.persists and turn.recall(self, False) else None


def is_revolution(notice: Notice) -> bool:
    """Whether a play has just flipped the order for the round."""
    event = notice.event
    return isinstance(event, Inverted) and not event.temporary and notice.turn.played is not None
