"""The champion who fails to stay on top falls to the bottom."""

from collections.abc import Iterator
from typing import Annotated, Literal

import attrs

from tramp_daifugo._common import FINISHING, idle_unless
from tramp_daifugo.revolution import is_revolution
from tramp_rules.games.daifugo import (
    CALL,
    About,
    Announce,
    Answer,
    AskSeat,
    Callback,
    DaifugoRule,
    Effect,
    Effects,
    Finished,
    Inverted,
    Meta,
    Move,
    Notice,
    Place,
    Poll,
    Redeal,
    Remember,
    Reminder,
    Rerank,
    Scoring,
    SeatChoice,
    Show,
    Stage,
    Text,
    Trigger,
    Turn,
    hookimpl,
)

FELLED = "felled"
"""The key under which a finished round shows the seat of a champion that fell."""

_FALL = Stage.PLACES
_DOOMED = Text("{seat}の都落ちが決まりました", "{seat} can no longer stay champion")
_CALL = Text("都落ちを指摘しますか", "Call the champion's fall?")
_GIVE = Text(
    "いちばん弱いカードを渡す相手を選んでください", "Name the seat that gets your weakest card"
)


@attrs.frozen
class MiyakoOchi(DaifugoRule):
    id = "miyako_ochi"
    name = Text("都落ち", "Fall of the champion")
    meta = Meta(
        description=Text(
            "前回の1位は、ほかの人に1位を取られると最下位に落ちます。",
            "When another seat takes first place, the champion is sent to the bottom.",
        ),
        rulings=Text(
            "反則は1位を取ったことになりません。先にあがっていても、後から1位を奪われれば落ちます。手札を渡すときは、その時の強さで弱いカードから順です。二軍制・三軍制（League）では、下の卓の最下位から始めます。",
            "A foul does not take first place. A champion already out falls too if another seat is sent to the top. Cards are given away from the weakest up, in the order then in force. In a League it starts the next table down as its loser.",
        ),
        family=FINISHING,
        aliases=("みやこおち",),
        trigger=lambda rule: Trigger(
            events=(Finished,) + (Inverted,) * (rule.on_revolution != "no"),
            idle=idle_unless(rule.timing == "when_called", "on_turn"),
        ),
    )
    timing: Annotated[
        Literal["at_once", "play_on", "when_called"],
        About(
            "落ちる時。at_once: すぐ、play_on: 最後まで続けてから、when_called: 指摘されたら",
            "When it falls. at_once: at once; play_on: after playing to the end; when_called: when another seat calls it",
        ),
    ] = "at_once"
    hand: Annotated[
        Literal["discard", "redeal", "give", "reveal"],
        About(
            "手札の扱い。discard: 捨てる、redeal: 切って配る、give: 選んで配る、reveal: 見せて捨てる",
            "Its cards. discard: discarded; redeal: shuffled and dealt to the others; give: given away one by one; reveal: shown and discarded",
        ),
    ] = "discard"
    on_revolution: Annotated[
        Literal["no", "falls", "unless_countered"],
        About(
            "ほかの人の革命で。no: 落ちない、falls: すぐ落ちる、unless_countered: 自分で返さなければ落ちる",
            "Another seat's revolution. no: does not fell it; falls: fells it at once; unless_countered: fells it unless it undoes the revolution",
        ),
    ] = "no"
    below_fouls: Annotated[
        bool, About("反則した人より下になる", "It ranks below seats that fouled")
    ] = False

    @hookimpl
    def on_event(self, notice: Notice) -> Effects:
        event, turn = notice.event, notice.turn
        champion = turn.champion
        if champion is None or any(fall.seat == champion for fall in turn.fallen):
            return None
        if is_revolution(notice) and turn.in_play(champion):
            is_other = turn.seat != champion
            if self.on_revolution == "falls" and is_other:
                return Callback(stage=_FALL)
            if self.on_revolution == "unless_countered":
                return Remember(is_other or None, key="threatened", shown=True)
        if not isinstance(event, Finished) or not event.is_first:
            return None
        if event.seat == champion:
            return self._fell(turn, champion) if turn.recall(self, False, "threatened") else None
        if self.timing == "at_once":
            return self._fell(turn, champion)
        if self._doom(turn) >= 0:
            return None
        doom = Remember(len(turn.fallen), key="doomed", shown=True)
        return [doom, Announce(_DOOMED, champion)] if self.timing == "play_on" else doom

    def _doom(self, turn: Turn) -> int:
        """How many seats were at the bottom when the champion lost first place; -1 until it has."""
        return turn.recall(self, -1, "doomed")

    def _fell(self, turn: Turn, champion: int) -> Iterator[Effect]:
        takers = turn.holders(champion) if self.hand != "discard" and turn.size(champion) else ()
        if self.hand == "give" and takers:
            yield AskSeat(champion, _GIVE, holding=True, stage=_FALL)
            return
        if self.hand == "redeal":
            yield Redeal([champion], takers, stage=_FALL)
        elif self.hand == "reveal":
            yield Show(champion, stage=_FALL)
        yield Place(champion, "bottom", tags=self.id)

    @hookimpl
    def on_callback(self, reminder: Reminder) -> Effects:
        champion = reminder.turn.champion
        is_due = champion is not None and reminder.turn.in_play(champion)
        return self._fell(reminder.turn, champion or 0) if is_due else None

    @hookimpl
    def on_turn(self, turn: Turn) -> Effect | None:
        is_doomed = turn.seat == turn.champion and self._doom(turn) >= 0
        return (
            Poll(turn.seat, _CALL, [CALL]) if is_doomed and self.timing == "when_called" else None
        )

    @hookimpl
    def on_answer(self, answer: Answer) -> Iterator[Effect]:
        turn = answer.turn
        if isinstance(answer.action, SeatChoice):
            weakest = turn.order.sorted(turn.cards(answer.seat))[:1]
            yield Move(answer.seat, answer.named, weakest, stage=_FALL)
        if not answer.passed:
            yield Callback(stage=_FALL)

    def _is_felled(self, scoring: Scoring) -> bool:
        tags = [
            tag for fall in scoring.fallen if fall.seat == scoring.champion for tag in fall.tags
        ]
        plays_on = self.timing == "play_on" and self._doom(scoring) >= 0
        return self.id in tags or (plays_on and "foul" not in tags)

    @hookimpl
    def on_score(self, scoring: Scoring) -> Effect | None:
        is_felled = self._is_felled(scoring)
        return Remember(scoring.champion, key=FELLED, shown=True) if is_felled else None

    @hookimpl(optionalhook=True)
    def ranks_last(self, turn: Turn) -> int | None:
        return turn.champion if self.timing == "play_on" and self._doom(turn) >= 0 else None

    @hookimpl
    def on_rank(self, scoring: Scoring) -> Rerank | None:
        champion, order = scoring.champion, list(scoring.places)
        if champion is None or not self._is_felled(scoring):
            return None
        if self.timing == "play_on" and self._doom(scoring) >= 0:
            order.remove(champion)
            order.insert(len(order) - self._doom(scoring), champion)
        places = [order.index(each.seat) for each in scoring.fallen if "foul" in each.tags]
        return Rerank(
            champion, (max if self.below_fouls else min)([order.index(champion), *places])
        )
