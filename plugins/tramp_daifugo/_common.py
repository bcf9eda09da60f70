"""What the rules' modules share: the catalogue's headings, and rules that one kind of play sets off."""

from collections.abc import Callable
from typing import Any, ClassVar

from tramp_rules.games.daifugo import DaifugoRule, Play, Rank, Text, Trigger

DEAL = Text("配り方と席順", "Deal and seats")
JOKER_RULES = Text("ジョーカーと返し札", "Jokers and the cards that answer them")
SHAPES = Text("階段とその他の役", "Runs and other shapes")
REVOLUTIONS = Text("革命", "Revolution")
CUTS = Text("切り", "Cuts")
INVERSIONS = Text("一時的な逆転", "Temporary inversion")
LOCKS = Text("しばり", "Locks")
CARD_EFFECTS = Text("カードの効果", "Card effects")
FINISHING = Text("あがりと転落", "Finishing and falling")
BETWEEN_ROUNDS = Text("ゲームとゲームの間", "Between rounds")

RUN_SHAPES = ("run", "double_run", "skip_run")


def firing(**more: Any) -> Callable[[Any], Trigger]:
    """The trigger of a rule whose `fires(play)` says which plays concern it."""
    return lambda rule: Trigger(play=rule.fires, **more)


def idle_unless(condition: object, *hooks: str) -> tuple[str, ...]:
    return () if condition else hooks


class SetRule(DaifugoRule):
    """A rule that a set of exactly one size and rank sets off, such as three 9s."""

    set_off_by: ClassVar[tuple[int, Rank]]

    def fires(self, play: Play) -> bool:
        return play.is_set(self.set_off_by[1], size=self.set_off_by[0])


class RankRule(DaifugoRule):
    """A rule that any play holding one of some ranks sets off."""

    held_rank: ClassVar[Rank]

    def held_ranks(self) -> tuple[Rank, ...]:
        return (self.held_rank,)

    def fires(self, play: Play) -> int:
        """The number of cards that set it off."""
        return play.count(*self.held_ranks())
