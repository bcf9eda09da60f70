"""The rules of Boin, one module for each family."""

from pathlib import Path

from tramp_rules import Package
from tramp_rules.games.boin import Boin

PACKAGE = Package(
    game="boin",
    engine=Boin,
    modules=tuple(
        f"{__name__}.{module}" for module in ("turns", "action_cards", "wins", "scoring", "rounds")
    ),
    presets=Path(__file__).parent / "presets",
)
