"""Which style goes with which game."""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module

from tramp_rules.bots.style import Style
from tramp_rules.kernel.game import Game

_STYLED = ("boin", "daifugo", "doudizhu", "hanafuda")
"""Each has a module here, whose `STYLE` is imported with the game."""


@lru_cache(maxsize=16)
def style_of(game: Game) -> Style:
    if game.name not in _STYLED:
        return Style(game)
    style: Style = import_module(f"{__package__}.{game.name}").STYLE(game)
    return style
