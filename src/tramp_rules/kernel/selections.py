"""Every way to choose some cards, as a sequence that is never built."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

import attrs

from tramp_rules.actions import PASS, Action, Pick
from tramp_rules.cards import BaseCard


@attrs.frozen
class Selections(Sequence[Action]):
    """The distinct choices of so many of these cards, the smaller first; choosing none is `pass`."""

    cards: tuple[BaseCard, ...]
    counts: tuple[int, ...]

    @cached_property
    def _kinds(self) -> list[tuple[BaseCard, int]]:
        return list(Counter(self.cards).items())

    @cached_property
    def _ways(self) -> list[list[int]]:
        """`_ways[i][n]` counts the choices of n cards from the kinds from the i-th on."""
        most = max(self.counts)
        rows = [[1] + [0] * most]
        for _, copies in reversed(self._kinds):
            last = rows[-1]
            rows.append([sum(last[max(0, n - copies) : n + 1]) for n in range(most + 1)])
        return rows[::-1]

    def __len__(self) -> int:
        return sum([self._ways[0][count] for count in self.counts])

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        index = range(len(self))[index]
        for count in sorted(self.counts, key=lambda count: (count == 0, count)):
            if index < self._ways[0][count]:
                break
            index -= self._ways[0][count]
        chosen: list[BaseCard] = []
        for (card, copies), ways in zip(self._kinds, self._ways[1:], strict=True):
            left = count - len(chosen)
            if not left:
                break
            for taken in range(min(copies, left), -1, -1):
                if index < ways[left - taken]:
                    chosen += [card] * taken
                    break
                index -= ways[left - taken]
        return Pick(chosen) if chosen else PASS

    def __iter__(self) -> Iterator[Action]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, action: object) -> bool:
        if action == PASS:
            return 0 in self.counts
        return (
            isinstance(action, Pick)
            and bool(action.cards)
            and len(action.cards) in self.counts
            and not Counter(action.cards) - Counter(self.cards)
        )
