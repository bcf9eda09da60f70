"""What a hook is given at load, before there is any position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game


@attrs.frozen
class Loading:
    """For `settings`, which is called once, when a rule set is loaded."""

    _game: Game

    @property
    def players(self) -> int:
        return self._game.players

    def rule(self, rule_id: str) -> Any:
        """The rule in force with this id, or `None`."""
        return self._game.rule(rule_id)
