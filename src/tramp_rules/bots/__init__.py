"""Computer players. A bot is any callable from a `View` to an `Action`, so it cannot cheat."""

from tramp_rules.bots.choosing import NAMES, Bot, BotSpec, make_bot
from tramp_rules.bots.errors import BotError
from tramp_rules.bots.players import GreedyBot, RandomBot
from tramp_rules.bots.search import SearchBot

__all__ = [
    "NAMES",
    "Bot",
    "BotError",
    "BotSpec",
    "GreedyBot",
    "RandomBot",
    "SearchBot",
    "make_bot",
]
