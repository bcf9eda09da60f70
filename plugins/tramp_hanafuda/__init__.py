"""The rules of hanafuda: a family's game for three, and koi-koi."""

from pathlib import Path

from tramp_rules import Package
from tramp_rules.games.hanafuda import Hanafuda

_MODULES = "basics joining yaku_table yaku_classes settling matches koikoi koikoi_yaku lucky_hands"

PACKAGE = Package(
    game="hanafuda",
    engine=Hanafuda,
    modules=tuple(f"{__name__}.{module}" for module in _MODULES.split()),
    presets=Path(__file__).parent / "presets",
)
