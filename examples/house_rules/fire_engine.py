"""An effect: two jacks clear the trick."""

from typing import Annotated

import attrs

from tramp_rules.games.daifugo import (
    About,
    Clear,
    DaifugoRule,
    Effect,
    Meta,
    Play,
    Rank,
    Text,
    Trigger,
    Turn,
    hookimpl,
)


@attrs.frozen
class FireEngine(DaifugoRule):
    id = "fire_engine"
    name = Text(ja="消防車", en="Fire engine")
    meta = Meta(
        description=Text("Jの2枚出しで場が流れます。", "A pair of jacks clears the trick."),
        aliases=("119",),
        trigger=lambda rule: Trigger(play=rule.fires),
    )
    rank: Annotated[Rank, About("場を流す数字", "The rank that clears")] = Rank.JACK

    def fires(self, play: Play) -> bool:
        return play.is_set(self.rank, size=2)

    @hookimpl
    def on_play(self, turn: Turn) -> Effect | None:
        # The tag lets rules about any cut, such as forbidden_finish, apply to this one too.
        return Clear(tags="cut") if self.fires(turn.play) else None
