"""A question and a memory: a bet on who will come last."""

from collections.abc import Iterator
from typing import Annotated

import attrs

from tramp_rules.games.daifugo import (
    About,
    Answer,
    AskSeat,
    DaifugoRule,
    Effect,
    Meta,
    Rank,
    Remember,
    Score,
    Scoring,
    Text,
    Turn,
    hookimpl,
)

_QUESTION = Text("最下位になる人を予言してください", "Name the seat that will come last")


@attrs.frozen
class Prophecy(DaifugoRule):
    id = "prophecy"
    name = Text(ja="予言", en="Prophecy")
    meta = Meta(
        description=Text(
            "そのゲームで初めてQを出したときに最下位を予言し、当たれば得点します。",
            "With its first queen of a round a seat foretells the loser, and scores if it is right.",
        )
    )
    points: Annotated[int, About("当たったときの得点", "Points for being right", min=1)] = 2

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        has_spoken = turn.recall(self, None, key=str(turn.seat)) is not None
        if turn.play.holds(Rank.QUEEN) and not has_spoken:
            return AskSeat(turn.seat, _QUESTION)
        return None

    @hookimpl
    def on_answer(self, answer: Answer) -> Effect:
        # The table heard the answer, so the memory is shown, and views and bots have it too.
        return Remember(answer.named, "round", key=str(answer.seat), shown=True)

    @hookimpl
    def on_score(self, scoring: Scoring) -> Iterator[Effect]:
        for seat in range(scoring.players):
            if scoring.recall(self, -1, key=str(seat)) == scoring.places[-1]:
                yield Score(seat, self.points, self.name)
