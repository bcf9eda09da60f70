"""The error of a bot."""

from tramp_rules.errors import TrampError


class BotError(TrampError, ValueError):
    """A bot cannot be made, was asked out of turn, or failed to give a legal action."""
