"""How a state came about.

Inside a state the history is a chain of tuples, `(parent, step, seat, action, events)`, which states
with a common past share.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import attrs

from tramp_rules.actions import Action
from tramp_rules.chance import Seed
from tramp_rules.kernel.event import Event

if TYPE_CHECKING:
    from tramp_rules.kernel.game import Game

Link = tuple[Any, int, int | None, Any, tuple[Event, ...]]


@attrs.frozen
class RoundStart:
    """A call of `start` (which has the `seed`) or of `next_round`, under the rules of `game`.

    Where history was dropped, or a state was sampled, it begins with one that has no `setup`.
    """

    game: Game
    _setup: Mapping[str, Any] | None = attrs.field(hash=False)
    seed: Seed | None = attrs.field(repr=False)
    _position: Any = attrs.field(eq=False, repr=False)

    @property
    def setup(self) -> Mapping[str, Any] | None:
        """The arguments of the call, as plain JSON."""
        return deepcopy(self._setup)


@attrs.frozen
class Entry:
    """One action of `seat`, or the start of a round, with the step count after it."""

    step: int
    seat: int | None
    action: Action | RoundStart
    events: tuple[Event, ...]


def backwards(link: Link | None) -> Iterator[Link]:
    while link is not None:
        yield link
        link = link[0]


def flat(link: Link) -> list[tuple[Any, ...]]:
    return [each[1:] for each in backwards(link)][::-1]


def chained(rows: Iterable[tuple[Any, ...]]) -> Link:
    link: Any = None
    for row in rows:
        link = (link, *row)
    last: Link = link
    return last


def events_since(last: Link, step: int) -> list[Event]:
    """The events of every action after this step count, and of every deal from it on."""
    found = []
    for link in backwards(last):
        if link[1] < step or (link[1] == step and link[2] is not None):
            break
        found.append(link[4])
    return [event for events in reversed(found) for event in events]
