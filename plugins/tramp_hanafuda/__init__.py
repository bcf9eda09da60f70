"""The rules of hanafuda: a family's game for three, and koi-koi."""

from pathlib import Path

from tramp_rules import Package, Text
from tramp_rules.games.hanafuda import Hanafuda

_MODULES = "basics joining yaku_table yaku_classes settling matches koikoi koikoi_yaku lucky_hands"

_ROWS = """
    aka tanichi toichi pikaichi karasu sanbon tobikomi tsukiyaku akatan aotan inoshikacho sanko shiko
    ame_shiko goko hanami tsukimi tane tan kasu 飛び込み 月役 赤たん 青たん 赤短 青短 猪鹿蝶 三光 四光 雨四光 五光
"""
_ROW_HINT = Text(
    '役の表の1行です。yaku_table.rows で変更します（例: {"akatan": false}）',
    'it is a row of the yaku table, which yaku_table.rows changes (as in {"akatan": false})',
)

PACKAGE = Package(
    game="hanafuda",
    engine=Hanafuda,
    modules=tuple(f"{__name__}.{module}" for module in _MODULES.split()),
    presets=Path(__file__).parent / "presets",
    ambiguous=dict.fromkeys(_ROWS.split(), _ROW_HINT),
)
