"""Every way to choose some cards, as a sequence that is never built."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import overload

import attrs

from tramp_rules import masks
from tramp_rules.actions import PASS, Action, Pick
from tramp_rules.cards import BaseCard, mask_of


@attrs.frozen
class Selections(Sequence[Action]):
    """The distinct choices of so many of these cards, the smaller first; choosing none is `pass`."""

    cards: tuple[BaseCard, ...]
    """In the pack's order."""
    counts: tuple[int, ...]
    _copies: bytes = attrs.field(init=False, eq=False, repr=False)

    @_copies.default
    def _count_copies(self) -> bytes:
        return masks.counts(mask_of(self.cards)).replace(b"\0", b"")

    def __len__(self) -> int:
        return _total(self._copies, self.counts)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        index = range(len(self))[index]
        rows = _ways(self._copies, self.counts[-1])
        for left in self.counts if self.counts[0] else (*self.counts[1:], 0):
            if index < rows[0][left]:
                break
            index -= rows[0][left]
        chosen: list[BaseCard] = []
        at = 0
        for copies, ways in zip(self._copies, rows[1:], strict=True):
            if not left:
                break
            taken = copies if copies < left else left
            while index >= ways[left - taken]:
                index -= ways[left - taken]
                taken -= 1
            if taken:
                chosen += self.cards[at : at + taken]
                left -= taken
            at += copies
        return Pick(chosen) if chosen else PASS

    def __iter__(self) -> Iterator[Action]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Pick):
            return action == PASS and 0 in self.counts
        return is_selection(action.cards, self.cards, self.counts)


def is_selection(
    chosen: Sequence[BaseCard], cards: Sequence[BaseCard], counts: Sequence[int]
) -> bool:
    return (
        bool(chosen)
        and len(chosen) in counts
        and masks.contains(mask_of(cards), mask_of(chosen))
        and type(chosen[0]) is type(cards[0])
    )


@lru_cache(maxsize=1024)
def _total(copies: bytes, counts: tuple[int, ...]) -> int:
    return sum(_ways(copies, counts[-1])[0][count] for count in counts)


@lru_cache(maxsize=1024)
def _ways(copies: bytes, most: int) -> list[list[int]]:
    """Row i counts the ways to choose each number of cards from the i-th kind on."""
    rows = [[1] + [0] * most]
    for count in reversed(copies):
        last = rows[-1]
        rows.append([sum(last[max(0, n - count) : n + 1]) for n in range(most + 1)])
    return rows[::-1]
