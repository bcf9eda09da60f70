"""The local rules of Daifugo, one module for each rule or close family."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from tramp_rules import Package, Text
from tramp_rules.games.daifugo import Daifugo

__all__ = ["PACKAGE", "League"]

# Modules are imported in this order until a rule is found, so those of `standard` come first.
_MODULES = """
    deck jokers runs leading cuts revolution suit_locks spade_three miyako_ochi eleven_back exchange
    scoring dealing seating rank_locks lock_breaking other_shapes fixed_hands revolution_plays
    revolution_limits cut_answers exceptions turn_effects giving discarding taking hand_effects
    auction finishing forbidden_finish dobon doubt taxes beggar reform
"""

PACKAGE = Package(
    game="daifugo",
    engine=Daifugo,
    modules=tuple(f"{__name__}.{module}" for module in _MODULES.split()),
    presets=Path(__file__).parent / "presets",
    ambiguous={
        "激しば": Text(
            "chain_lock（連しば）か、suit_lock と number_lock の併用かを指定してください",
            "choose chain_lock, or suit_lock together with number_lock",
        ),
        **dict.fromkeys(
            ("二軍制", "三軍制"),
            Text(
                "複数の卓は tramp_daifugo.League で組みます",
                "several tables are played with tramp_daifugo.League",
            ),
        ),
    },
)

if TYPE_CHECKING:
    from tramp_daifugo.league import League
else:

    def __getattr__(name: str) -> Any:
        if name != "League":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tramp_daifugo.league import League

        return League
