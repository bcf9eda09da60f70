"""What a state and a view have in common: the facts that everyone knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from tramp_rules import masks
from tramp_rules.kernel.position import Position
from tramp_rules.kernel.result import Result
from tramp_rules.text import Text

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game


@attrs.frozen(eq=False, repr=False, getstate_setstate=False, weakref_slot=False)
class Surface:
    _position: Position

    @property
    def game(self) -> Game:
        """The game with the rules now in force."""
        game: Game = self._position.engine.game
        return game

    @property
    def actor(self) -> int | None:
        """The seat that has to decide, in turn or out of it; `None` when the round is over."""
        return self._position.actor

    @property
    def over(self) -> bool:
        """Whether the round is over."""
        return self._position.result is not None

    @property
    def match_over(self) -> bool:
        """Whether no round follows."""
        result = self._position.result
        return result is not None and result.match_over

    @property
    def result(self) -> Result | None:
        """How the round came out, once it is over."""
        return self._position.result

    @property
    def round(self) -> int:
        """The number of this deal, from 1."""
        return self._position.round

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points from the rounds that are over."""
        position = self._position
        return position.totals if position.result is None else position.result.totals

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand."""
        return tuple(map(masks.size, self._position.zones[: self._position.engine.players]))

    @property
    def table(self) -> Any:
        """The top play, or `None`."""
        return self._position.engine.table(self._position)

    @property
    def facts(self) -> Mapping[str, Any]:
        """The game's own public facts. The main ones are also attributes."""
        facts: Mapping[str, Any] = self._position.engine.facts(self._position)
        return facts

    @property
    def status(self) -> tuple[Text, ...]:
        """Short notes on what is in force, for a display to show."""
        return tuple(self._position.engine.status(self._position))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _fact(name: str) -> property:
    def read(self: Surface) -> Any:
        try:
            return self.facts[name]
        except KeyError:
            raise AttributeError(f"{self.game.name} has no {name!r}") from None

    return property(read, doc=f"`facts[{name!r}]`.")


def expose_facts(*names: str) -> None:
    """Make facts attributes of states and views. A `__getattr__` would slow every other lookup."""
    for name in names:
        if not hasattr(Surface, name):
            setattr(Surface, name, _fact(name))
